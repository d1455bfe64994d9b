"""Cues: the set phrases by which speakers open, ask, answer and hand over."""

import re
from functools import cache

from forst.discourse.roles import role_of
from forst.resources import read_table

# Cues stand at a sentence's ends. Reading no further keeps a run-on sentence as cheap as any other.
_REACH = 160
ENDING = 50


@cache
def _patterns() -> dict[str, list[tuple[re.Pattern[str], bool]]]:
    table = read_table("exchange-cues.toml")
    parts = table.pop("parts")

    def expand(pattern: str) -> str:
        return re.sub(r"\{([a-z_]+)\}", lambda name: expand(parts[name[1]]), pattern)

    return {
        name: [(re.compile(expand(row["pattern"])), row.get("at_end", False)) for row in rows]
        for name, rows in table.items()
    }


def cue(name: str, wording: str) -> re.Match[str] | None:
    """The first match among the rows of that name in `resources/exchange-cues.toml`."""
    for pattern, at_end in _patterns()[name]:
        if match := pattern.search(wording, len(wording) - ENDING if at_end else 0):
            return match
    return None


def is_courtesy(wording: str) -> bool:
    return len(wording) <= ENDING and role_of(wording) == "courtesy"


def addressees(ask: str) -> list[str]:
    """The titles that an ask ends by naming: 知事 in 知事の見解を伺います."""
    return [title for pattern, _ in _patterns()["addressee"] for title in pattern.findall(ask[-ENDING:])]


def wording(sentence: str) -> str:
    """A sentence as the cues expect it."""
    if len(sentence) > 2 * _REACH:
        sentence = f"{sentence[:_REACH]}…{sentence[-_REACH:]}"
    return sentence.rstrip("。．.！!").replace("，", "、")


def number_in(match: re.Match[str] | None) -> int | None:
    """The number, below 100, that a cue's group has caught."""
    if match is None:
        return None
    numeral = match[match.lastgroup or 0]
    if numeral.isdecimal():
        return int(numeral)
    tens, ten, units = numeral.rpartition("十")
    digit = "一二三四五六七八九".find
    return (10 * (digit(tens) + 1) if ten else 0) + (digit(units) + 1 if units else 0)
