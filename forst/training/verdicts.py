"""Readers' verdicts on summaries. Each line points at its passage in a file of minutes."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Literal, NamedTuple, get_args

import msgspec

from forst.errors import ForstError
from forst.files import read_text
from forst.json_lines import json_lines

Fault = Literal["untrue", "ill formed", "off the point"]
_RANGE = re.compile(r"\{(\d+):(\d+)\}")


class _Line(msgspec.Struct):
    file: str
    start: int
    end: int
    limit: int
    summaries: dict[str, list[Fault]] = {}
    written: str = ""


class Verdicts(NamedTuple):
    passage: str
    limit: int
    passes: dict[str, tuple[bool, ...]]  # for each summary, in the order of the critic's VERDICTS
    written: str = ""  # a reader's own summary


def read_verdicts(paths: Sequence[Path], minutes: Sequence[Path]) -> Iterator[Verdicts]:
    by_name = {path.name: path for path in minutes}
    text_of: Callable[[Path], str] = lru_cache(maxsize=1)(read_text)
    for where, line in (
        each for path in paths for each in json_lines(read_text(path), path, _Line, "a line of verdicts")
    ):
        if line.file not in by_name:
            raise ForstError(f"{where}: {line.file} is not among the minutes given with --corpus")
        passage = text_of(by_name[line.file])[line.start : line.end].replace("\\n", "\n")  # as JSON has it
        passes = {
            _written_out(summary, passage): (not faults, *(each not in faults for each in get_args(Fault)))
            for summary, faults in line.summaries.items()
        }
        yield Verdicts(passage, line.limit, passes, _written_out(line.written, passage))


def _written_out(summary: str, passage: str) -> str:
    """With each {start:end} replaced by those characters of the passage."""
    return _RANGE.sub(lambda found: passage[int(found[1]) : int(found[2])], summary)
