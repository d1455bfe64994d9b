"""What each method decides about a passage's segments, and the summary that follows from it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from forst.summary.compression import Compression
from forst.summary.phrases import Phrase, make_phrases
from forst.summary.rewriting import Style
from forst.summary.segments import Segment
from forst.syntax.tree import Parser
from forst.text.tokens import Token, tokenize

_BATCH = 16  # sentences parsed together


@dataclass(slots=True, eq=False)
class Candidate:
    """A segment on its way into a summary. Only those that can win are parsed."""

    segment: Segment
    point: int  # which question or answer of the passage it belongs to
    place: int  # its index in that point
    score: float = 0.0
    tokens: Sequence[Token] = ()
    phrases: Sequence[Phrase] = ()
    compression: Compression | None = None  # set once it is chosen

    def tokenized(self) -> Sequence[Token]:
        self.tokens = self.tokens or tokenize(self.segment.sentence.text)
        return self.tokens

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


def parse(candidates: Sequence[Candidate], parser: Parser, style: Style, *, join_frames: bool = True) -> None:
    """Give each candidate its phrases."""
    for first in range(0, len(candidates), _BATCH):
        batch = candidates[first : first + _BATCH]
        for candidate, tree in zip(
            batch, parser.parse_all([each.tokenized() for each in batch]), strict=True
        ):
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
