"""The bunsetsu dependency tree that every parser returns."""

from collections.abc import Sequence
from itertools import pairwise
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

    def tokens(self) -> list[Token]:
        return [token for bunsetsu in self.bunsetsu for token in bunsetsu.tokens]

    def depths(self) -> list[int]:
        depths = [0] * len(self.bunsetsu)
        for index in reversed(range(len(depths) - 1)):
            depths[index] = depths[self.bunsetsu[index].head] + 1
        return depths


class Parser(Protocol):
    def parse(self, tokens: Sequence[Token]) -> Tree:
        """Parse one sentence, given its tokens."""
        ...

    def parse_all(self, sentences: Sequence[Sequence[Token]]) -> list[Tree]:
        """Parse a few sentences, which a parser may do quicker than one by one."""
        return [self.parse(tokens) for tokens in sentences]


def build_tree(tokens: Sequence[Token], starts: Sequence[int], heads: Sequence[int]) -> Tree:
    """The tree whose bunsetsu begin at the token indexes `starts`."""
    bunsetsu = []
    texts = [token.text for token in tokens]
    start = 0
    for (first, stop), head in zip(pairwise([*starts, len(tokens)]), heads, strict=True):
        text = "".join(texts[first:stop])
        end = start + len(text)
        bunsetsu.append(Bunsetsu(text, tokens[first:stop], start, end, head))
        start = end
    return Tree(bunsetsu)


_FUNCTION_WORDS = frozenset({"助詞", "助動詞"})
_MARKS = frozenset({"補助記号", "空白"})


def key_positions(tokens: Sequence[Token]) -> tuple[int, int]:
    """In a bunsetsu's tokens, the word before the first particle or auxiliary, and the last word."""
    content = last = 0
    in_content = True
    for position, token in enumerate(tokens):
        if token.pos not in _MARKS:
            last = position
            if token.pos in _FUNCTION_WORDS:
                in_content = False
            elif in_content:
                content = position
    return content, last
