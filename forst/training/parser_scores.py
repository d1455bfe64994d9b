"""How well a parser does from raw text."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from forst.syntax.alignment import Chunk, visible_offsets
from forst.syntax.tree import ROOT, Parser
from forst.text.sentences import Span
from forst.text.tokens import tokenize


class Scores(NamedTuple):
    """F scores. An arc is right when both its bunsetsu have the right characters; the root has no arc."""

    bunsetsu: float
    arcs: float


def score_parser(parser: Parser, sentences: Iterable[Sequence[Chunk]]) -> Scores:
    right, total = [0, 0], [0, 0]
    for chunks in sentences:
        tree = parser.parse(tokenize("".join(chunk.text for chunk in chunks)))
        parsed = [Chunk(bunsetsu.text, bunsetsu.head) for bunsetsu in tree.bunsetsu]
        for kind, (expected, found) in enumerate(zip(_units(chunks), _units(parsed), strict=True)):
            right[kind] += len(expected & found)
            total[kind] += len(expected) + len(found)
    return Scores(*(2 * hits / max(count, 1) for hits, count in zip(right, total, strict=True)))


def _units(chunks: Sequence[Chunk]) -> tuple[set[tuple[Span, ...]], set[tuple[Span, ...]]]:
    spans = list(pairwise(visible_offsets(chunk.text for chunk in chunks)))
    arcs = zip(spans, (chunk.head for chunk in chunks), strict=True)
    return {(span,) for span in spans}, {(span, spans[head]) for span, head in arcs if head != ROOT}
