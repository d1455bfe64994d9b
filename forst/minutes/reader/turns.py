"""What every layout is reduced to: a text, and who speaks where in it."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

# How sure a label is: a name set apart in brackets, a mere role, or a name that needs confirming.
Evidence = Literal["sure", "role", "name"]


class Label(NamedTuple):
    printed: str
    name: str
    role: str
    marker: str = ""  # ○, ◆, ◎…


class Opening(NamedTuple):
    """A label, where it stands in a text."""

    label: Label
    evidence: Evidence
    indent: int  # -1 in the middle of a line
    start: int  # of the line
    end: int  # of the label


class Meeting(NamedTuple):
    number: int = 0
    date: str = ""
    title: str = ""
    roster: str = ""  # all that is printed before the first speech


@dataclass(slots=True)
class Turn:
    """A label and the range that follows it, stage directions and all."""

    label: Label
    start: int
    end: int
    meeting: Meeting
    lines: tuple[tuple[int, int], ...] = ()  # where each NTCIR-15 record starts, and its `Line`
    question_speaker: str | None = None
    sheet_speaker: str | None = None


class Transcript(NamedTuple):
    text: str
    turns: list[Turn]
    typeset: bool = True  # laid out for the page, so that a line may end in mid-sentence
