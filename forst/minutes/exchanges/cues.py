"""Cues: the few set phrases that steer a sitting, or that the model is told of."""

import re
from functools import cache

from forst.resources import read_table
from forst.text.numerals import number_of

_ENDING = 50  # characters


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    return {name: re.compile(row["pattern"]) for name, row in read_table("exchange-cues.toml").items()}


def cue(name: str, wording: str) -> re.Match[str] | None:
    """By the row of that name in `resources/exchange-cues.toml`."""
    return _patterns()[name].search(wording)


def addressees(wording: str) -> list[str]:
    """The titles that a sentence ends by naming: 知事 in 知事の見解を伺います."""
    return _patterns()["addressee"].findall(wording[-_ENDING:])


def ordinal(wording: str) -> int:
    """2 for a sentence that opens with 二点目, and otherwise 0."""
    found = cue("ordinal", wording)
    return number_of(found[found.lastindex or 0]) if found else 0
