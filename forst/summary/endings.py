"""The ways in which a sentence can end: at its last predicate, or at an earlier one in the same mood."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from forst.resources import read_table
from forst.summary.anaphors import DANGLING
from forst.summary.conjugation import Verb, conjugate
from forst.summary.dependents import is_subject
from forst.summary.phrases import Phrase
from forst.summary.rewriting import Style

_TABLE = read_table("endings.toml")
_MOODS = [(re.compile(row["pattern"]), row) for row in _TABLE["mood"]]
_JOINTS = [(re.compile(row["pattern"]), row) for row in _TABLE["joint"]]
_SHORTER = [(re.compile(row["pattern"]), row) for row in _TABLE["shorter"]]
_NEED = re.compile(_TABLE["need"]["pattern"])
_COORDINATE = frozenset(("clause", "instance", "besides"))
_MAY_PRECEDE = frozenset(
    ("clause", "topic", "about", "subject", "time", "condition", "as", "formal", "purpose", "aim", "sequel")
)


class Ending(NamedTuple):
    phrase: int  # the index of the one that ends the sentence
    text: str
    rule: str = ""  # why the text differs from the phrase's own


def find_endings(phrases: Sequence[Phrase], style: Style) -> Iterator[Ending]:
    last = len(phrases) - 1
    if phrases[last].bond != "cut":
        yield Ending(last, phrases[last].text)
        if style == "newsletter":
            yield from _shortened(Ending(last, phrases[last].text), phrases[last])
    if style == "newsletter":
        if "asked" in phrases[last].traits:
            yield from _inner_questions(phrases)
        for index in range(last):
            if not phrases[index].traits.isdisjoint(_COORDINATE) and (
                ending := _inner_ending(phrases, index)
            ):
                yield ending
                yield from _shortened(ending, phrases[index])


def _inner_questions(phrases: Sequence[Phrase]) -> Iterator[Ending]:
    """Of 「何校あるのか、どう使うのか」, the first question can stand alone."""
    root = len(phrases) - 1
    for index, phrase in enumerate(phrases[:-1]):
        is_question = {"question", "has-question", "predicate"} <= phrase.traits and phrase.text.endswith(
            "のか、"
        )
        beside_another = phrase.head == root or (
            "question" in phrases[phrase.head].traits and phrases[phrase.head].head == root
        )
        if is_question and beside_another and phrase.bond != "cut" and "framed" not in phrases[root].traits:
            yield Ending(index, phrase.text[:-1] + "。", "end at a question")


def _shortened(ending: Ending, phrase: Phrase) -> Iterator[Ending]:
    for pattern, row in _SHORTER:
        if (found := pattern.search(ending.text)) and (verb := _main_verb(phrase)):
            before = ending.text[: found.start()]
            if before.endswith(form := getattr(verb, row["after"])) and "negative" not in phrase.traits:
                yield Ending(ending.phrase, before.removesuffix(form) + verb.plain + "。", row["name"])


def _main_verb(phrase: Phrase) -> Verb | None:
    verb = phrase.stem.tokens[-1]
    is_ambiguous = verb.surface == "行っ" and (verb.lemma != "行う" or "has-object" not in phrase.traits)
    return conjugate(verb) if "verb" in phrase.traits and not is_ambiguous else None


def _inner_ending(phrases: Sequence[Phrase], index: int) -> Ending | None:
    clause = phrases[index]
    if clause.bond == "cut":
        return None
    for pattern, joint in _JOINTS:
        if not (found := pattern.search(clause.text)):
            continue
        before = clause.text[: found.start()]
        if "to" in joint:
            ending = Ending(index, before + joint["to"], joint["name"])
            return ending if _is_coordinate(phrases, index) and _stands_as_a_fact(phrases, index) else None
        verb = _main_verb(clause)
        if verb and before.endswith(form := getattr(verb, joint["after"])):
            return _in_last_mood(phrases, index, before.removesuffix(form), verb)
    return None


def _stands_as_a_fact(phrases: Sequence[Phrase], index: int) -> bool:
    """Before a demand, a fact is only its premise; and 〜ためには waits for the demand."""
    return "urged" not in phrases[-1].traits and not any(
        {"aim", "wa"} <= phrase.traits for phrase in phrases[:index]
    )


def _in_last_mood(phrases: Sequence[Phrase], index: int, before: str, verb: Verb) -> Ending | None:
    frame = "".join([each.text for each in phrases[-2:]])
    if index < len(phrases) - 3 and _NEED.fullmatch(frame):
        urged = phrases[:-2]
        if _is_coordinate(urged, index) and _shares_mood(urged, index) and _is_urged(urged, index):
            return Ending(index, before + verb.plain + frame, _TABLE["need"]["name"])
    elif _is_coordinate(phrases, index) and _shares_mood(phrases, index):
        for pattern, mood in _MOODS:
            if pattern.search(phrases[-1].text):
                text = before + getattr(verb, mood["form"]) + mood["then"]
                return Ending(index, text.replace("するべき", "すべき"), mood["name"])
    return None


def _is_urged(phrases: Sequence[Phrase], index: int) -> bool:
    """In 「台風が家屋を壊し、対策を急ぐ必要がある」, the first clause has its own subject and is a fact."""
    return all(
        not is_subject(phrase.traits)
        or phrase.head < index
        or not phrase.traits.isdisjoint(("addressee", "own"))
        for phrase in phrases[:index]
    )


def _is_coordinate(phrases: Sequence[Phrase], index: int) -> bool:
    """Whether the clause is asserted in its own right, and takes along whatever stands before it."""
    clause, root = phrases[index], phrases[-1]
    if "has-argument" not in clause.traits or not clause.traits.isdisjoint(
        ("exact", "meanwhile", "has-question")
    ):
        return False
    # A parser cannot be trusted to tell 「Aし、[Bするよう]求める」 from 「[Aし、Bするよう]求める」.
    later = [phrase.traits for phrase in phrases[index + 1 : -1]]
    quotes = any(
        not each.isdisjoint(("question", "quoting")) or {"predicate", "with"} <= each for each in later
    )
    embeds = any(
        "purpose" in each or "condition" in each or ("formal" in each and "comma" not in each)
        for each in later
    )
    frames = (
        "verb" not in root.traits
        or not root.traits.isdisjoint(("reporting", "framed"))
        or root.stem.tokens[0].lemma == "為る"
    )
    if quotes or (embeds and frames) or not root.traits.isdisjoint(("negative", "has-question", "question")):
        return False
    link = index
    while link < len(phrases) - 1:
        if phrases[link].traits.isdisjoint(_COORDINATE):
            return False
        link = phrases[link].head
    return all(phrase.head <= index or _may_precede(phrase) for phrase in phrases[:index])


def _may_precede(phrase: Phrase) -> bool:
    """Whether a phrase that hangs on a later predicate lets the sentence end before that."""
    if phrase.bond == "cut":  # a condition that cannot be printed still holds
        return phrase.rule != DANGLING or phrase.traits.isdisjoint(
            ("condition", "conditional", "sequel", "about")
        )
    return phrase.bond == "free" or not phrase.traits.isdisjoint(_MAY_PRECEDE)


def _shares_mood(phrases: Sequence[Phrase], index: int) -> bool:
    """Whether the last predicate's tense and mood are the clause's too."""
    clause, root = phrases[index], phrases[-1]
    if clause.traits.isdisjoint(("has-object", "endeavour")) or not clause.traits.isdisjoint(
        ("adverbial", "negative", "passive")
    ):
        return False
    if "verb" not in root.traits or "passive" in root.traits:
        return False
    later = phrases[index + 1 :]
    if not root.traits.isdisjoint(("has-agent", "has-subject")) and any(
        is_subject(phrase.traits) for phrase in later[:-1]
    ):
        return False
    # 総理は、日本が主導し、声明を出すべき: the topic cannot stand before a clause with a subject of its own.
    if "has-agent" in clause.traits and any(
        is_subject(each.traits) and each.head > index for each in phrases[:index]
    ):
        return False
    # 昨年Aし、今後Bする: a time on either side may part the tenses.
    if any("time" in phrase.traits and "genitive" not in phrase.traits for phrase in later):
        return False
    return "past" in root.traits or not any("earlier" in phrase.traits for phrase in phrases[:index])
