"""Which phrases a summary may cut without breaking a sentence or changing its meaning."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import reduce
from operator import or_

from forst.resources import read_table
from forst.summary.anaphors import resolve_anaphors
from forst.summary.context import mark_context
from forst.summary.heads import mend_heads
from forst.summary.phrases import Phrase


class _Conditions:
    """One condition on traits for each row of a table, all tested at once.

    Row n has a field of bits in one integer: one for each of its terms, and a last that a carry reaches
    only if all of them hold.
    """

    FIELD = 9

    def __init__(self, conditions: Iterable[str]) -> None:
        self._terms_met: dict[str, int] = defaultdict(int)
        self._inverted = self._ones = 0
        for row, condition in enumerate(conditions):
            terms = condition.split()
            self._ones |= 1 << row * self.FIELD
            for place in range(self.FIELD - 1):
                bit = 1 << row * self.FIELD + place
                term = terms[place] if place < len(terms) else "!"  # an unused place always holds
                self._inverted |= bit * term.startswith("!")
                for trait in term.lstrip("!").split("|"):
                    self._terms_met[trait] |= bit
        self._carries = self._ones << self.FIELD - 1

    def rows_met(self, traits: Iterable[str]) -> int:
        holding = reduce(or_, map(self._terms_met.__getitem__, traits)) ^ self._inverted
        return (holding + self._ones) & self._carries


_ROWS = read_table("grammar.toml")["bond"]
_AS_CHILD = _Conditions(row.get("child", "") for row in _ROWS)
_AS_HEAD = _Conditions(row.get("head", "") for row in _ROWS)


def bind(phrases: Sequence[Phrase]) -> None:
    """Set each phrase's bond to its head, by `resources/grammar.toml`."""
    mend_heads(phrases)
    mark_context(phrases)
    as_head = {head: _AS_HEAD.rows_met(phrases[head].traits) for head in {phrase.head for phrase in phrases}}
    for phrase in phrases[:-1]:
        rows = _AS_CHILD.rows_met(phrase.traits) & as_head[phrase.head]
        first = _ROWS[(rows & -rows).bit_length() // _Conditions.FIELD - 1]
        phrase.bond, phrase.rule = first["bond"], first["name"]
    resolve_anaphors(phrases)
