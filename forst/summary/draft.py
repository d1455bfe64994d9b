"""What a method decides about each segment of a passage, and the summary that follows from it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from forst.discourse.segments import Segment
from forst.text.sentences import Span
from forst.wording.phrases import Phrase

LEAST_SHARE = 22  # characters: with fewer, a point seldom has a clause that says anything


class Treatment(NamedTuple):
    """One segment's fate. Only those that can win are parsed into phrases."""

    segment: Segment
    score: float = 0.0
    phrases: Sequence[Phrase] = ()
    scores: Sequence[float] = ()  # one for each phrase
    kept: Mapping[int, str] = {}  # each kept phrase's index, in order, and its text in the summary
    rules: Mapping[int, Sequence[str]] = {}  # the guards and edits that decided a phrase


@dataclass(frozen=True, slots=True)
class Alternative:
    """Another summary that is likely to be printable, and very likely true."""

    summary: str
    spans: tuple[Span, ...]
    confidence: float


def joined(spans: Iterable[Span]) -> list[Span]:
    """Spans that are in order, with those that touch made one."""
    found: list[Span] = []
    for start, end in spans:
        found.append((found.pop()[0] if found and found[-1][1] >= start else start, end))
    return found


class Draft(NamedTuple):
    points: Sequence[Sequence[Treatment]]  # for each question or answer of the passage
    confidence: float | None = None
    alternatives: Sequence[Alternative] = ()

    def covered(self) -> list[int]:
        """The points of which something is kept."""
        return [number for number, point in enumerate(self.points) if any(each.kept for each in point)]

    def text(self, labels: Mapping[int, str]) -> str:
        """What is kept, in the original order, each point after its label."""
        return "".join(
            labels.get(number, "")
            + "".join([text for each in self.points[number] for text in each.kept.values()])
            for number in self.covered()
        ).strip()


def label(number: int) -> str:
    return f"〔{number}〕"
