"""What minutes hold once they are read: speeches, in order."""

import re
import unicodedata
from bisect import bisect_right
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

Kind = Literal["member", "official", "chair"]

# Newsletters and minutes do not agree on the old forms of these characters.
_VARIANTS = str.maketrans("髙﨑嵜齋齊斎邊邉澤濱濵國廣惠德櫻龍眞", "高崎崎斉斉斉辺辺沢浜浜国広恵徳桜竜真")


@lru_cache(maxsize=1024)
def plain_name(name: str) -> str:
    """A name or role without its party, spaces or variant characters."""
    return re.sub(r"\(.*\)|\s", "", unicodedata.normalize("NFKC", name)).translate(_VARIANTS)


def display_name(name: str, role: str) -> str:
    """As a newsletter writes ３番（甲野太郎君）: 甲野太郎 議員. Nothing, where there is no name."""
    title = (
        "議員" if re.search("番(?:議員)?$", role) else "" if role in ("その他", "質問者", "答弁者") else role
    )
    return f"{name} {title}".strip() if name else ""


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
    def display_name(self) -> str:
        return display_name(self.name, self.role)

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
