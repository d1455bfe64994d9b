"""The records of a digest."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Side:
    """What one speaker said in an exchange: the question, or one answer."""

    speaker: str  # the label as the minutes print it
    summary: str
    source: str  # the passage that was summarized
    spans: tuple[tuple[int, int], ...] = ()  # the ranges of `source` that the summary keeps
    confidence: float | None = None  # the chance that the summary is printable; `paper` gives none


@dataclass(frozen=True, slots=True)
class Exchange:
    """A question with the passages that answer it. Without any, it went unanswered."""

    topic: str
    question: Side
    answers: tuple[Side, ...]
    date: str | None = None  # ISO 8601
    title: str | None = None  # of the sitting
    follow_up: bool = False  # the member returns to a topic after hearing an answer
