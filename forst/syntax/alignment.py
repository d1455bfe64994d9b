"""Another tool's analysis, laid over forst's tokens."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from forst.errors import ForstError
from forst.syntax.tree import ROOT, Tree, build_tree
from forst.text.tokens import Token


class Chunk(NamedTuple):
    """A bunsetsu as another tool gives it: its head may lie on either side, or be one of several roots."""

    text: str
    head: int


def visible_offsets(texts: Iterable[str]) -> list[int]:
    """Where each text starts, and the last ends, counting no white space: tools differ in what they keep."""
    return list(accumulate((len("".join(text.split())) for text in texts), initial=0))


def align(tokens: Sequence[Token], chunks: Sequence[Chunk]) -> Tree:
    """A tree over `tokens` with the chunks' boundaries, less any that falls inside a token."""
    if not tokens:
        return Tree([])
    *token_offsets, length = visible_offsets(token.text for token in tokens)
    *chunk_offsets, chunks_length = visible_offsets(chunk.text for chunk in chunks)
    if length != chunks_length:
        opening = "".join(token.text for token in tokens)[:20]
        raise ForstError(f"the parser lost or added characters in the sentence that starts {opening!r}")
    if not length:
        return build_tree(tokens, [0], [ROOT])
    token_at = {offset: index for index, offset in enumerate(token_offsets) if 0 < offset < length}
    starts = sorted({0, *(token_at[offset] for offset in chunk_offsets if offset in token_at)})
    start_offsets = [token_offsets[start] for start in starts]
    owners = [bisect_right(start_offsets, offset) - 1 for offset in chunk_offsets]
    heads = [ROOT] * len(starts)
    # Of the chunks that make up one bunsetsu, the last has its say.
    for owner, head in zip(owners, _rightward([chunk.head for chunk in chunks]), strict=True):
        heads[owner] = ROOT if head == ROOT else owners[head]
    return build_tree(tokens, starts, projective(heads))


def _rightward(heads: list[int]) -> list[int]:
    """Turn leftward arcs round: the later chunk takes its head's place, and that one's later dependents."""
    successor = list(range(len(heads)))
    for index, head in enumerate(heads):
        if 0 <= head < index:
            replaced = head
            while successor[replaced] != replaced:
                replaced = successor[replaced]
            heads[index], heads[replaced] = heads[replaced], index
            successor[replaced] = successor[head] = index
    return heads


def projective(heads: list[int]) -> list[int]:
    """Lift each crossing arc to the nearest head where it crosses none; join stray roots to the last."""
    last = len(heads) - 1
    heads[last] = ROOT
    reachable = [last]
    for index in reversed(range(last)):
        wanted = last if heads[index] == ROOT else heads[index]
        while reachable[-1] < wanted:
            reachable.pop()
        heads[index] = reachable[-1]
        reachable.append(index)
    return heads
