"""Key expressions: the set phrases that tell what a sentence is for."""

import re
from functools import cache
from typing import Literal

from forst.resources import read_table

Role = Literal["courtesy", "topic", "question", "opinion", "answer", "statement"]
_LONGEST_ENDING = 45  # characters: a pattern that does not start with ^ is looked for only in these


@cache
def _expressions() -> list[tuple[re.Pattern[str], Role]]:
    rows = read_table("key-expressions.toml")["expression"]
    return [(re.compile(row["pattern"]), row["role"]) for row in rows]


def role_of(sentence: str) -> Role:
    """What the sentence does, by `resources/key-expressions.toml`."""
    body = sentence.rstrip("。．.！!").replace("，", "、")
    ending = len(body) - _LONGEST_ENDING
    for pattern, role in _expressions():
        if pattern.search(body, 0 if pattern.pattern[0] == "^" else ending):
            return role
    return "statement"
