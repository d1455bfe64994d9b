"""Which phrases a summary may cut without breaking a sentence or changing its meaning."""

import re
from collections.abc import Sequence
from functools import lru_cache

from forst.resources import read_table
from forst.summary.context import ARGUMENTS, mark_context
from forst.summary.heads import mend_heads
from forst.summary.phrases import Phrase
from forst.summary.traits import MODIFIERS, Traits
from forst.syntax.tree import ROOT

Condition = list[tuple[bool, Traits]]  # each term: whether one of its traits must be present, or none


def _condition(terms: str) -> Condition:
    return [(not term.startswith("!"), frozenset(term.lstrip("!").split("|"))) for term in terms.split()]


_NAMES_NOTHING = frozenset(
    "formal vague view time own addressee linking anaphor ornament manner adjective hedge".split()
)
_UNFINISHED = re.compile(
    "(?:[^こ]と|[てでをにがもしり]|けれど|けど|から|ので)。$(?<!おり。)(?<!なし。)(?<![見直通]し。)(?<![づく]り。)"
)
_BONDS = [
    (_condition(row.get("child", "")), _condition(row.get("head", "")), row["bond"], row["name"])
    for row in read_table("grammar.toml")["bond"]
]


def bind(phrases: Sequence[Phrase]) -> None:
    """Set each phrase's bond to its head, by `resources/grammar.toml`."""
    mend_heads(phrases)
    mark_context(phrases)
    for phrase in phrases[:-1]:
        phrase.bond, phrase.rule = _bond(phrase.traits, phrases[phrase.head].traits)
    _spread_cuts(phrases)


@lru_cache(maxsize=1 << 14)
def _rows_met(traits: Traits, side: int) -> int:
    """A bit for each row whose child (0) or head (1) condition holds."""
    return sum(
        1 << number
        for number, row in enumerate(_BONDS)
        if all(present != traits.isdisjoint(any_of) for present, any_of in (row[0], row[1])[side])
    )


def _bond(child: Traits, head: Traits) -> tuple[str, str]:
    rows = _rows_met(child, 0) & _rows_met(head, 1)
    return _BONDS[(rows & -rows).bit_length() - 1][2:]


def _spread_cuts(phrases: Sequence[Phrase]) -> None:
    """What a dangling demonstrative modifies or completes goes with it, as far up as each is needed."""
    for phrase in phrases[:-1]:
        if phrase.bond != "cut" or "dangling" not in phrase.traits:
            continue
        current, needed = phrase, _is_needed(phrase, phrases[phrase.head])
        if not needed and not phrase.traits.isdisjoint(MODIFIERS):
            phrases[phrase.head].traits |= {"orphan"}
        while needed:
            current = phrases[current.head]
            needed = (
                current.head != ROOT and current.bond in ("required", "firm") and not _is_preamble(current)
            )
            current.bond, current.rule = "cut", phrase.rule


def _is_needed(anaphor: Phrase, head: Phrase) -> bool:
    """この計画 can do without its この; この結果 and この世帯 cannot."""
    if anaphor.traits.isdisjoint(MODIFIERS):
        return not anaphor.traits.isdisjoint(ARGUMENTS) and not _is_preamble(anaphor)
    return not head.traits.isdisjoint(("formal", "people", "number", "time", "counted", "view"))


def _is_preamble(phrase: Phrase) -> bool:
    """そのためには、 and こうした中、 only lead in to their sentence."""
    return (
        "comma" in phrase.traits
        and "formal" in phrase.traits
        and phrase.traits.isdisjoint(("subject", "object", "about", "conditional"))
    )


def blemish(phrase: Phrase) -> float:
    """What keeping the phrase costs, in words, for reading badly."""
    traits = phrase.traits
    if "garbled" in traits:
        return 1.0
    if "orphan" in traits and "has-modifier" not in traits:
        return 1.5 if "vague" in traits else 0.1 if "compound" in traits else 0.5
    return 0.0


def is_telling(phrase: Phrase) -> bool:
    """Whether the phrase names something. A sentence needs one that does: 取組を進める says nothing."""
    if "noun" not in phrase.traits or not phrase.traits.isdisjoint(_NAMES_NOTHING):
        return False
    return "compound" in phrase.traits or "action" not in phrase.traits


def is_aside(ending: Phrase) -> bool:
    """Whether a sentence that ends here only talks about the talking, or trails off: 総理に伺う。, 求めたと。"""
    if "root" not in ending.traits or "asking" in ending.traits:
        return False
    return ("talk" in ending.traits and not ending.text.endswith(("について、", "か。"))) or bool(
        _UNFINISHED.search(ending.text)
    )
