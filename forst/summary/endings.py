"""The ways in which a sentence can end: at its last predicate, or at an earlier one in the same mood."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from forst.resources import read_table
from forst.summary.conjugation import Verb, conjugate
from forst.summary.phrases import Phrase
from forst.summary.rewriting import Style

_TABLE = read_table("endings.toml")
_MOODS = [(re.compile(row["pattern"]), row) for row in _TABLE["mood"]]
_JOINTS = [(re.compile(row["pattern"]), row) for row in _TABLE["joint"]]
_SHORTER = [(re.compile(row["pattern"]), row) for row in _TABLE["shorter"]]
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
        for index in range(last):
            if not phrases[index].traits.isdisjoint(_COORDINATE) and (
                ending := _inner_ending(phrases, index)
            ):
                yield ending
                yield from _shortened(ending, phrases[index])


def _shortened(ending: Ending, phrase: Phrase) -> Iterator[Ending]:
    for pattern, row in _SHORTER:
        if (found := pattern.search(ending.text)) and (verb := _main_verb(phrase)):
            before = ending.text[: found.start()]
            if before.endswith(form := getattr(verb, row["after"])) and "negative" not in phrase.traits:
                yield Ending(ending.phrase, before.removesuffix(form) + verb.plain + "。", row["name"])


def _main_verb(phrase: Phrase) -> Verb | None:
    return conjugate(phrase.stem.tokens[-1]) if "verb" in phrase.traits else None


def _inner_ending(phrases: Sequence[Phrase], index: int) -> Ending | None:
    clause = phrases[index]
    if clause.bond == "cut" or not _is_coordinate(phrases, index):
        return None
    for pattern, joint in _JOINTS:
        if not (found := pattern.search(clause.text)):
            continue
        before = clause.text[: found.start()]
        if "to" in joint:
            return Ending(index, before + joint["to"], joint["name"])
        verb = _main_verb(clause)
        if verb and before.endswith(form := getattr(verb, joint["after"])) and _shares_mood(phrases, index):
            for mood_pattern, mood in _MOODS:
                if mood_pattern.search(phrases[-1].text):
                    text = before.removesuffix(form) + getattr(verb, mood["form"]) + mood["then"]
                    return Ending(index, text.replace("するべき", "すべき"), mood["name"])
    return None


def _is_coordinate(phrases: Sequence[Phrase], index: int) -> bool:
    """Whether the clause is asserted in its own right, and takes along whatever stands before it."""
    clause, root = phrases[index], phrases[-1]
    if "has-argument" not in clause.traits or not clause.traits.isdisjoint(
        ("exact", "meanwhile", "has-question")
    ):
        return False
    # A parser cannot be trusted to tell 「Aし、[Bするよう]求める」 from 「[Aし、Bするよう]求める」.
    later = phrases[index + 1 : -1]
    embeds = any(
        not phrase.traits.isdisjoint(("purpose", "question", "quoting", "condition")) for phrase in later
    )
    embeds |= any("predicate" in phrase.traits and "with" in phrase.traits for phrase in later)
    embeds |= any("formal" in phrase.traits and "comma" not in phrase.traits for phrase in later)
    embeds &= (
        "verb" not in root.traits
        or not root.traits.isdisjoint(("reporting", "framed"))
        or root.stem.tokens[0].lemma == "為る"
    )
    if embeds or not root.traits.isdisjoint(("negative", "has-question", "question")):
        return False
    head = clause
    while head is not root:
        if head.traits.isdisjoint(_COORDINATE):
            return False
        head = phrases[head.head]
    return all(
        phrase.head <= index or phrase.bond in ("free", "cut") or not phrase.traits.isdisjoint(_MAY_PRECEDE)
        for phrase in phrases[:index]
    )


def _shares_mood(phrases: Sequence[Phrase], index: int) -> bool:
    """Whether the last predicate's tense and mood are the clause's too."""
    clause, root = phrases[index], phrases[-1]
    if "has-object" not in clause.traits or not clause.traits.isdisjoint(
        ("adverbial", "negative", "passive")
    ):
        return False
    if "verb" not in root.traits or "passive" in root.traits:
        return False
    later = phrases[index + 1 :]
    if not root.traits.isdisjoint(("has-agent", "has-subject")) and any(
        _is_subject(phrase) for phrase in later[:-1]
    ):
        return False
    # 昨年Aし、今後Bする: a time on either side may part the tenses.
    if any("time" in phrase.traits and "genitive" not in phrase.traits for phrase in later):
        return False
    return "past" in root.traits or not any("earlier" in phrase.traits for phrase in phrases[:index])


def _is_subject(phrase: Phrase) -> bool:
    return not phrase.traits.isdisjoint(("subject", "topic")) and "oblique" not in phrase.traits
