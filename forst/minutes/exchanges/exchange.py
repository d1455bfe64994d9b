"""The records of a digest."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Generic, Literal, TypeVar

from forst.summary.draft import Alternative

Stance = Literal["will", "doing", "consider", "no", "refer", "explain"]
Said = TypeVar("Said", covariant=True)
Other = TypeVar("Other")


@dataclass(frozen=True, slots=True)
class Side:
    """What one speaker said in an exchange: the question, or one answer."""

    speaker: str  # the label as the minutes print it
    summary: str
    source: str  # the passage that was summarized
    spans: tuple[tuple[int, int], ...] = ()  # the ranges of `source` that the summary keeps
    confidence: float | None = None  # the chance that the summary is printable; `paper` gives none
    stance: Stance | None = None  # of an answer
    unsure: bool = False  # of an answer: it may be to another question
    limit: int | None = None  # the most characters that the summary was given
    edited: bool = False  # a person has changed the summary
    name: str = ""  # the speaker as a newsletter writes them: 甲野太郎 議員
    alternatives: tuple[Alternative, ...] = ()
    remarks: tuple[tuple[str, str], ...] = ()  # the columns that a clerk added, and their cells in its row


@dataclass(frozen=True, slots=True)
class Exchange(Generic[Said]):
    """A question with what answers it: passages when it is found, and sides once they are summarized."""

    topic: str
    question: Said
    answers: tuple[Said, ...]  # none, if it went unanswered
    date: str | None = None  # ISO 8601
    title: str | None = None  # of the sitting
    follow_up: bool = False  # the member returns to an exchange after hearing its answer
    section: str = ""  # the 大項目
    other_replies: tuple[Said, ...] = ()  # passages of the nearby replies that fit no question
    on_page: bool = True

    @property
    def sides(self) -> tuple[Said, ...]:
        """The question and its answers."""
        return self.question, *self.answers

    def with_sides(self, change: Callable[[Said], Other]) -> "Exchange[Other]":
        """With `change` made to the question, each answer and each other reply, in that order."""
        question, answers = change(self.question), tuple(map(change, self.answers))
        changed: Any = self
        return replace(
            changed, question=question, answers=answers, other_replies=tuple(map(change, self.other_replies))
        )
