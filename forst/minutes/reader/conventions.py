"""The tables of `resources/minutes.toml`, compiled."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import Any, NamedTuple

from forst.resources import read_table
from forst.text.characters import mend_characters


class Rule(NamedTuple):
    pattern: re.Pattern[str]
    kind: str
    whole: bool


@cache
def _table() -> dict[str, Any]:
    return read_table("minutes.toml")


@cache
def _roles() -> list[Rule]:
    return [
        Rule(re.compile(f"(?:{row['pattern']})$"), row["kind"], "whole" in row) for row in _table()["role"]
    ]


@cache
def _asides() -> re.Pattern[str]:
    return re.compile("|".join(f"({row['pattern']})" for row in _table()["aside"]))


@cache
def directions() -> re.Pattern[str]:
    return re.compile("|".join(row["pattern"] for row in _table()["direction"]))


@cache
def column_names() -> dict[str, list[str]]:
    return {field: names.split() for field, names in _table()["columns"].items()}


@cache
def paired_column_names() -> dict[str, list[str]]:
    return {field: names.split() for field, names in _table()["paired_columns"].items()}


def column_name(cell: str) -> str:
    """A header's cell as the tables spell it."""
    return _folded(cell) if len(cell) < 30 else ""


@lru_cache(maxsize=1024)
def _folded(cell: str) -> str:
    return re.sub(r"[\s_-]|\(.*\)", "", unicodedata.normalize("NFKC", mend_characters(cell))).lower()


def role_ending(words: str) -> tuple[Rule, int] | None:
    """The rule for the role that the words end in, and where that ending starts."""
    return next(((rule, found.start()) for rule in _roles() if (found := rule.pattern.search(words))), None)


def aside_kind(line: str) -> str | None:
    """'break', 'time', 'end' or 'heading' for a line that may not be speech."""
    found = _asides().match(squeeze(line))
    return _table()["aside"][found.lastindex - 1]["kind"] if found and found.lastindex else None


def squeeze(text: str) -> str:
    return "".join(text.split())
