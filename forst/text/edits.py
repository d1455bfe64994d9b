"""Replacements in a text that remember where they apply and why."""

from collections.abc import Iterable
from typing import NamedTuple


class Edit(NamedTuple):
    start: int
    end: int
    text: str
    rule: str


def apply_edits(text: str, edits: Iterable[Edit], start: int, end: int) -> str:
    """`text[start:end]` after the edits that lie wholly inside it. They are in order and do not overlap."""
    pieces: list[str] = []
    for edit in edits:
        if start <= edit.start and edit.end <= end:
            pieces += text[start : edit.start], edit.text
            start = edit.end
    return "".join(pieces) + text[start:end]
