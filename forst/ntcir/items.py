"""What each task's sheet gives a system. No item holds the summaries that it asks for."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from msgspec import Struct

_LENGTH = re.compile(r"(\d{1,9})(?:\.0)? ?(?:文?字(?:以内|以下|まで)?)?")
_DATE = re.compile(r"(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?(?:[T ][\d:.Z+]+)?")


class PassageItem(Struct, rename="pascal", kw_only=True):
    """NTCIR-14 Summarization: a passage and a limit."""

    length: str | int | float
    source: str | None = None
    sub_topic: str | None = None

    def __post_init__(self) -> None:
        limit_of(self.length)

    @property
    def limit(self) -> int:
        return limit_of(self.length)

    @property
    def passage(self) -> str:
        """The source, whose lines the sheet ends with a literal backslash and n."""
        return (self.source or "").replace("\\n", "\n").strip()


class DialogItem(Struct, rename="pascal", kw_only=True):
    """NTCIR-15 Dialog Summarization: who asked and who answered, on what. A line of 0 is not given."""

    date: str  # 2020-02-26
    sub_topic: str
    question_speaker: str
    question_length: int
    answer_speaker: list[str]
    answer_length: list[int]
    main_topic: str = ""
    question_starting_line: int = 0
    question_ending_line: int = 0
    answer_starting_line: list[int] = []
    answer_ending_line: list[int] = []

    def __post_init__(self) -> None:
        self.date = iso_date(self.date)
        count = len(self.answer_speaker)
        self.answer_starting_line = self.answer_starting_line or [0] * count
        self.answer_ending_line = self.answer_ending_line or [0] * count
        if {len(self.answer_length), len(self.answer_starting_line), len(self.answer_ending_line)} != {count}:
            raise ValueError(
                f"AnswerLength and the answers' lines must each have {count}, as AnswerSpeaker has"
            )
        if min([self.question_length, *self.answer_length]) < 1:
            raise ValueError("QuestionLength and each AnswerLength must be 1 or more")


class AnswerItem(Struct, rename="pascal", kw_only=True):
    """NTCIR-16 and -17 Question Answering: a question's summary, and who answered it."""

    date: str  # 2020-02-26
    question_speaker: str
    question_summary: str
    answer_speaker: str
    sub_topic: str = ""
    headlines: list[str] = []
    limit: int = 100  # the task sets none. 70 and 100 tie on the training sittings, and 100 is better on dev

    def __post_init__(self) -> None:
        self.date = iso_date(self.date)


class Filled(NamedTuple):
    """The fields to write into one item, by the sheet's names, and what could not be done for it.

    A summary that is left out is written empty. Each warning is reported with the item's ID.
    """

    fields: dict[str, Any]
    warnings: tuple[str, ...] = ()


class Writer(Protocol):
    """What filling a sheet may ask of a system: a `Summarizer`, a baseline or a KADS model."""

    def summarize(
        self,
        passage: str,
        limit: int = 50,
        *,
        topic: str | None = None,
        numbered: bool = False,
    ) -> str: ...

    def summarize_points(
        self,
        points: Sequence[str],
        limit: int,
        *,
        topic: str | None = None,
        numbers: Sequence[int] | None = None,
    ) -> str: ...


def misfits(summaries: Sequence[str], limits: Sequence[int]) -> tuple[str, ...]:
    """A warning for each summary that is empty or too long."""
    return tuple(
        f"{len(summary):,} characters were written where {limit:,} fit"
        if summary
        else f"nothing fits in {limit} characters"
        for summary, limit in zip(summaries, limits, strict=True)
        if not 0 < len(summary) <= limit
    )


def limit_of(length: object) -> int:
    """The number in 50字以内."""
    found = _LENGTH.fullmatch(_plain(str(length)).replace(",", ""))
    if not found or int(found[1]) < 1:
        raise ValueError(f"a length must be like 50 or 50字以内, not {length!r:.40}")
    return int(found[1])


def iso_date(date: str) -> str:
    found = _DATE.fullmatch(_plain(date))
    if not found:
        raise ValueError(f"Date must be like 2020-02-26, not {date!r:.40}")
    return "{}-{:0>2}-{:0>2}".format(*found.groups())


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip()
