"""What each method decides about a passage's segments, and the summary that follows from it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from forst.summary.compression import Compression
from forst.summary.phrases import Phrase, make_phrases
from forst.summary.rewriting import Style
from forst.summary.segments import Segment
from forst.syntax.tree import Parser
from forst.text.tokens import tokenize


@dataclass(slots=True, eq=False)
class Candidate:
    """A segment on its way into a summary. Only those that can win are parsed."""

    segment: Segment
    point: int  # which question or answer of the passage it belongs to
    place: int  # its index in that point
    score: float = 0.0
    phrases: Sequence[Phrase] = field(default=())
    compression: Compression | None = None  # set once it is chosen

    def kept(self) -> Iterator[tuple[int, str]]:
        """Each kept phrase's index, and its text in the summary."""
        if self.compression:
            kept, ending = self.compression
            for index in range(ending.phrase):
                if kept >> index & 1:
                    yield index, self.phrases[index].text
            yield ending.phrase, ending.text


def as_candidates(points: Iterable[Iterable[Segment]]) -> list[Candidate]:
    return [
        Candidate(segment, number, place)
        for number, point in enumerate(points)
        for place, segment in enumerate(point)
    ]


def parse(candidates: Iterable[Candidate], parser: Parser, style: Style, *, join_frames: bool = True) -> None:
    """Give each candidate its phrases."""
    candidates = list(candidates)
    tokens = [tokenize(each.segment.sentence.text) for each in candidates]
    for candidate, tree in zip(candidates, parser.parse_all(tokens), strict=True):
        candidate.phrases = make_phrases(candidate.segment, tree, style, join_frames=join_frames)


def label(number: int) -> str:
    return f"〔{number}〕"


def assemble(candidates: Sequence[Candidate], labels: Sequence[str] = ()) -> str:
    """Join the chosen compressions in the original order, each point after its label."""
    pieces = []
    point = None
    for candidate in candidates:
        if candidate.compression:
            if labels and candidate.point != point:
                point = candidate.point
                pieces.append(labels[point])
            pieces += [text for _, text in candidate.kept()]
    return "".join(pieces).strip()
