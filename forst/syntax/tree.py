"""The bunsetsu dependency tree that every parser returns."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from forst.text.tokens import Token

ROOT = -1


class Bunsetsu(NamedTuple):
    """A content word with its function words. `start` and `end` are offsets into the sentence."""

    text: str
    tokens: Sequence[Token]
    start: int
    end: int
    head: int  # a later bunsetsu's index; ROOT for the last


class Tree(NamedTuple):
    """A sentence's bunsetsu, in order. Their texts join to the sentence."""

    bunsetsu: Sequence[Bunsetsu]

    def depths(self) -> list[int]:
        depths = [0] * len(self.bunsetsu)
        for index in reversed(range(len(depths) - 1)):
            depths[index] = depths[self.bunsetsu[index].head] + 1
        return depths


class Parser(Protocol):
    def parse(self, tokens: Sequence[Token]) -> Tree:
        """Parse one sentence, given its tokens."""
        ...
