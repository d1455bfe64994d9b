"""Passages with their reference summaries, and the JSON Lines files that hold them."""

from pathlib import Path
from typing import NamedTuple

import msgspec

from forst.errors import ForstError


class Pair(NamedTuple):
    passage: str
    summaries: tuple[str, ...]


class _Dialogue(msgspec.Struct):
    dialogue: str
    summary: str | None = None
    # DialogSum's test file has three references.
    summary1: str | None = None
    summary2: str | None = None
    summary3: str | None = None


def parse_dialogues(text: str, name: str | Path) -> list[Pair]:
    """Read JSON Lines whose objects have `dialogue`, and `summary` or `summary1` to `summary3`."""
    pairs = []
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            record = msgspec.json.decode(line, type=_Dialogue)
        except (msgspec.DecodeError, ValueError, RecursionError) as error:
            raise ForstError(f"{name}: line {number} is not a DialogSum record: {error}") from error
        given = (record.summary, record.summary1, record.summary2, record.summary3)
        summaries = tuple(summary for summary in given if summary and summary.strip())
        if not summaries or not record.dialogue.strip():
            raise ForstError(f"{name}: line {number} has no `{'dialogue' if summaries else 'summary'}`")
        pairs.append(Pair(record.dialogue, summaries))
    if not pairs:
        raise ForstError(f"{name}: it is empty")
    return pairs
