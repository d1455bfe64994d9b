"""Demonstratives: each is kept with what it points at, or cut with whatever needs it."""

from collections.abc import Sequence

from forst.summary.context import ARGUMENTS, CLAUSES, NAMES_NOTHING
from forst.summary.phrases import Phrase
from forst.summary.traits import MODIFIERS
from forst.syntax.tree import ROOT

_POINTED_AT = CLAUSES | {"about", "listing", "question", "bare"}
_NEEDS_DETERMINER = frozenset(("formal", "people", "number", "time", "counted", "view"))


def resolve_anaphors(phrases: Sequence[Phrase]) -> None:
    """Adjust the bonds of a bound sentence."""
    for index, phrase in enumerate(phrases):
        points = "anaphor" in phrase.traits or (phrase.stem.name == "以上" and "opening" in phrase.traits)
        if not points or phrase.bond == "cut":
            continue
        antecedent = _antecedent(phrases, index)
        if antecedent is not None and _is_tied(phrases, index, phrases[antecedent].head):
            # これら stands for a whole list; この and それ for the gist of a clause.
            first = _first_below(phrases, antecedent) if "plural" in phrase.traits else antecedent
            for each in (*phrases[first : antecedent + 1], phrase):
                if each.bond != "cut":
                    each.bond, each.rule = "required", "antecedent"
        else:
            _cut(phrases, phrase)


def _antecedent(phrases: Sequence[Phrase], index: int) -> int | None:
    for earlier in reversed(range(index)):
        phrase = phrases[earlier]
        if (
            phrase.head >= index
            and phrase.traits.isdisjoint(NAMES_NOTHING)
            and not phrase.traits.isdisjoint(_POINTED_AT)
        ):
            return None if phrase.bond == "cut" else earlier
    return None


def _is_tied(phrases: Sequence[Phrase], anaphor: int, ancestor: int) -> bool:
    """Whether the word that the demonstrative stands for or modifies is kept whenever `ancestor` is."""
    index = anaphor if phrases[anaphor].traits.isdisjoint(MODIFIERS) else phrases[anaphor].head
    while 0 <= index < ancestor:
        if phrases[index].bond not in ("required", "firm"):
            return False
        index = phrases[index].head
    return True


def _first_below(phrases: Sequence[Phrase], top: int) -> int:
    first = top
    while first and phrases[first - 1].head <= top:
        first -= 1
    return first


def _cut(phrases: Sequence[Phrase], anaphor: Phrase) -> None:
    current, needed = anaphor, anaphor.head != ROOT and _is_needed(anaphor, phrases[anaphor.head])
    while True:
        current.bond, current.rule = "cut", "demonstrative with nothing to point at"
        if not needed:
            return
        current = phrases[current.head]
        needed = current.head != ROOT and current.bond in ("required", "firm") and not _is_preamble(current)


def _is_needed(anaphor: Phrase, head: Phrase) -> bool:
    if anaphor.traits.isdisjoint(MODIFIERS):
        is_cause = "means" in anaphor.traits and "happens" in head.traits
        return is_cause or (not anaphor.traits.isdisjoint(ARGUMENTS) and not _is_preamble(anaphor))
    if "compound" in anaphor.traits and "noun" in anaphor.traits and "genitive" in anaphor.traits:  # 本事業の
        return anaphor.bond != "free"
    head.traits.add("orphan")
    # この計画 can do without its この; この結果 and この世帯 cannot.
    return not head.traits.isdisjoint(_NEEDS_DETERMINER)


def _is_preamble(phrase: Phrase) -> bool:
    """そのためには、, こうした中、 and このたびの only lead in to their sentence."""
    traits = phrase.traits
    if "time" in traits and "figures" not in traits:
        return True
    return {"comma", "formal"} <= traits and traits.isdisjoint(("subject", "object", "about", "conditional"))
