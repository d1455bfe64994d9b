"""Demonstratives: each is kept with what it points at, or cut with whatever needs it."""

from collections.abc import Sequence

from forst.summary.dependents import CLAUSES, NAMES_NOTHING, SAYS_HOW
from forst.summary.phrases import Phrase
from forst.summary.traits import MODIFIERS
from forst.syntax.tree import ROOT

DANGLING = "demonstrative with nothing to point at"
_POINTED_AT = CLAUSES | {"about", "listing"}
_PASSED_OVER = NAMES_NOTHING | {"jointly"}
_NO_STATEMENT = SAYS_HOW | {"talk", "aim"}
_TOLD_APART = frozenset(("has-modifier", "time"))
_NEEDS_DETERMINER = frozenset(("formal", "number", "time", "counted", "view"))


def resolve_anaphors(phrases: Sequence[Phrase]) -> None:
    """Adjust the bonds of a bound sentence."""
    for index, phrase in enumerate(phrases):
        if _points_back(phrase):
            phrase.traits.add("anaphor")
        if "anaphor" not in phrase.traits or phrase.bond == "cut":
            continue
        is_idiom = "determiner" in phrase.traits and "idiomatic" in phrases[index + 1 - len(phrases)].traits
        # A bare question is printed only after the sentence before it.
        if is_idiom or "follows" in phrases[-1].traits:
            phrase.bond, phrase.rule = "required", "antecedent"
            continue
        # In 引き継ぐ、その具体化 the noun is already told apart.
        is_spare = "determiner" in phrase.traits and not phrases[phrase.head].traits.isdisjoint(_TOLD_APART)
        is_inward = "inward" in phrase.traits and "open" not in phrase.traits and not is_spare
        antecedent = _antecedent(phrases, index) if is_inward else None
        if antecedent is not None and _is_tied(phrases, index, phrases[antecedent].head):
            for each in (phrases[antecedent], phrase):
                each.bond, each.rule = "required", "antecedent"
        else:
            _cut(phrases, phrase)


def _points_back(phrase: Phrase) -> bool:
    """以上 and 双方 are demonstratives only where nothing hangs on them."""
    if phrase.stem.name == "以上":
        return "opening" in phrase.traits
    return "pair" in phrase.traits and "branch" not in phrase.traits


def points_inside(phrases: Sequence[Phrase]) -> bool:
    """Whether a clause of the sentence comes before its first demonstrative, for it to point at."""
    first = next((index for index, phrase in enumerate(phrases) if "anaphor" in phrase.traits), 0)
    return not phrases[first].stem.name.startswith(("本", "同", "当該")) and any(
        {"predicate", "comma"} <= traits and traits.isdisjoint(_NO_STATEMENT)
        for traits in (phrase.traits for phrase in phrases[:first])
    )


def _antecedent(phrases: Sequence[Phrase], index: int) -> int | None:
    """The nearest clause or theme before a demonstrative, if it can be kept and names something."""
    for earlier in reversed(range(index)):
        traits = phrases[earlier].traits
        if (
            phrases[earlier].head >= index
            and not traits.isdisjoint(_POINTED_AT)
            and traits.isdisjoint(_PASSED_OVER)
        ):
            names = not traits.isdisjoint(("has-argument", "has-object", "noun"))
            return earlier if names and phrases[earlier].bond != "cut" else None
    return None


def _is_tied(phrases: Sequence[Phrase], anaphor: int, ancestor: int) -> bool:
    """Whether the word that the demonstrative stands for or modifies is kept whenever `ancestor` is."""
    index = anaphor if phrases[anaphor].traits.isdisjoint(MODIFIERS) else phrases[anaphor].head
    while 0 <= index < ancestor:
        if phrases[index].bond not in ("required", "firm"):
            return False
        index = phrases[index].head
    return True


def _cut(phrases: Sequence[Phrase], anaphor: Phrase) -> None:
    current, needed = anaphor, anaphor.head != ROOT and _is_needed(anaphor, phrases[anaphor.head])
    while True:
        current.bond, current.rule = "cut", DANGLING
        if not needed:
            return
        current = phrases[current.head]
        needed = current.head != ROOT and current.bond in ("required", "firm") and not _is_preamble(current)


def _is_needed(anaphor: Phrase, head: Phrase) -> bool:
    if anaphor.traits.isdisjoint(MODIFIERS) or {"compound", "noun", "genitive"} <= anaphor.traits:  # 本事業の
        is_bound = anaphor.bond != "free" or {"adjacent", "noun"} <= anaphor.traits
        return is_bound and not _is_preamble(anaphor) and not {"manner", "comma"} <= anaphor.traits
    head.traits.add("orphan")
    # Without これらの, 「これらの薬は使える」 would speak of all medicines.
    is_subject = "subject" in head.traits or ("wa" in head.traits and "oblique" not in head.traits)
    if {"inward", "open"} <= anaphor.traits and is_subject and "has-argument" not in head.traits:
        return True
    # この計画 can do without its この; この結果 and この二年 cannot.
    return not head.traits.isdisjoint(_NEEDS_DETERMINER) or _is_preamble(head)


def _is_preamble(phrase: Phrase) -> bool:
    """そのためには、, こうした中、 and このたびの only lead in to their sentence."""
    traits = phrase.traits
    if {"among", "goal"} <= traits:  # その中に、Xはない
        return False
    if "time" in traits and "figures" not in traits and ("genitive" in traits or "comma" in traits):
        return True
    if "adverbial" in traits and ("goal" in traits or "comma" in traits):  # これを契機に, これを踏まえると、
        return not {"light", "condition"} <= traits  # but それがあれば、 is a real condition
    if {"anaphor", "condition", "opening"} <= traits:  # そうであるならば、
        return True
    if {"anaphor", "bare", "comma"} <= traits and "branch" not in traits:  # こちら、
        return True
    if {"orphan", "vague", "means", "comma"} <= traits:  # このような状況で、
        return True
    return {"comma", "formal"} <= traits and traits.isdisjoint(("subject", "object", "about", "conditional"))
