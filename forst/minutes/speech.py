"""What minutes hold once they are read: speeches, in order."""

from bisect import bisect_right
from dataclasses import dataclass, field
from typing import Literal

Kind = Literal["member", "official", "chair"]


@dataclass(frozen=True, slots=True)
class Speech:
    """One turn of one speaker, less stage directions, headings and line wraps."""

    speaker: str  # the label as printed, less its marker: ３番（甲野太郎君）
    name: str  # 甲野太郎, or empty where the label has none
    role: str  # ３番, 市長, 委員, or empty where the minutes give none
    kind: Kind
    text: str  # one paragraph a line
    date: str = ""  # 2024-06-10, or empty where the minutes give none
    title: str = ""
    meeting: int = 0  # which meeting of the file, from 0
    # For each unbroken run of `text`: where it starts there, and where in `Minutes.text`.
    origins: tuple[tuple[int, int], ...] = field(default=((0, 0),), repr=False)
    lines: tuple[int, ...] = field(default=(), repr=False)  # NTCIR-15's `Line` for each line of `text`
    question_speaker: str | None = None  # NTCIR-16's `QuestionSpeaker`
    sheet_speaker: str | None = None  # NTCIR-16's `Speaker`

    @property
    def span(self) -> tuple[int, int]:
        """Where the speech lies in `Minutes.text`."""
        return self.source_span(0, len(self.text))

    def source_span(self, start: int, end: int) -> tuple[int, int]:
        """Where a non-empty range of `text` lies in `Minutes.text`."""
        return self._origin(start), self._origin(end - 1) + 1

    def _origin(self, position: int) -> int:
        run = bisect_right(self.origins, position, key=lambda origin: origin[0]) - 1
        here, there = self.origins[run]
        return there + position - here


@dataclass(frozen=True, slots=True)
class Minutes:
    """The speeches of one file, which may hold several meetings."""

    speeches: tuple[Speech, ...]
    # What offsets point into: a text file as decoded, or the text of an HTML or JSON file.
    text: str = field(default="", repr=False)
