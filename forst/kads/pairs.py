"""Passages with their reference summaries, and the DialogSum files that hold them."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import msgspec

from forst.errors import ForstError
from forst.json_lines import json_lines


class Pair(NamedTuple):
    passage: str
    summaries: tuple[str, ...]


class _Dialogue(msgspec.Struct):
    fname: str | int | None = None
    id: str | int | None = None  # the same, in the copy on the Hugging Face Hub
    dialogue: str = ""
    summary: str | None = None
    # DialogSum's test file has three references.
    summary1: str | None = None
    summary2: str | None = None
    summary3: str | None = None


def parse_dialogues(text: str, name: str | Path) -> list[Pair]:
    """Read JSON Lines whose objects have `dialogue`, and `summary` or `summary1` to `summary3`."""
    pairs = []
    for where, record in _records(text, name):
        given = (record.summary, record.summary1, record.summary2, record.summary3)
        summaries = tuple(summary for summary in given if summary and summary.strip())
        if not summaries or not record.dialogue.strip():
            raise ForstError(f"{where} has no `{'dialogue' if summaries else 'summary'}`")
        pairs.append(Pair(record.dialogue, summaries))
    if not pairs:
        raise ForstError(f"{name}: it is empty")
    return pairs


def parse_summaries(text: str, name: str | Path, gold: str) -> list[str]:
    """In the gold file's order, from one summary a line or JSON Lines with `summary` and perhaps `fname`."""
    wanted = [record.fname for _, record in _records(gold, "the gold file")]
    if not text.lstrip().startswith("{"):
        lines = text.split("\n")
        return (
            lines
            if any(map(str.strip, lines[len(wanted) :]))
            else lines[: min(len(wanted), len(lines) - (not lines[-1]))]
        )
    named, summaries = {}, []
    for where, record in _records(text, name):
        if record.summary is None:
            raise ForstError(f"{where} has no `summary`")
        if record.fname is not None and record.fname in named:
            raise ForstError(f"{name}: {record.fname} occurs twice")
        named[record.fname] = record.summary
        summaries.append(record.summary)
    if None in wanted or set(named) == {None}:
        return summaries
    if None in named:
        raise ForstError(f"{name}: only some of its lines have `fname`; give it in all, or in none")
    if missing := [each for each in wanted if each not in named]:
        raise ForstError(f"{name}: no summary for {missing[0]}, and {len(missing):,} are missing in all")
    return [named[each] for each in wanted]


def _records(text: str, name: str | Path) -> Iterator[tuple[str, _Dialogue]]:
    for where, record in json_lines(text, name, _Dialogue, "a DialogSum record"):
        record.fname = record.id if record.fname is None else record.fname
        yield where, record
