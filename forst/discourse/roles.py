"""Key expressions: the set phrases that tell what a sentence is for."""

import re
from functools import cache
from typing import Literal

from forst.resources import read_table

Role = Literal["courtesy", "topic", "question", "opinion", "answer", "statement"]
# In characters. A pattern that starts with ^ is a whole formula; the others are looked for near the end.
_LONGEST_FORMULA, _LONGEST_ENDING = 110, 40


@cache
def _expressions() -> list[tuple[re.Pattern[str], bool, Role]]:
    rows = read_table("key-expressions.toml")["expression"]
    return [(re.compile(row["pattern"]), row["pattern"][0] == "^", row["role"]) for row in rows]


def role_of(sentence: str) -> Role:
    """What the sentence does, by `resources/key-expressions.toml`."""
    body = sentence.rstrip("。．.！!").replace("，", "、")
    ending = len(body) - _LONGEST_ENDING
    for pattern, is_formula, role in _expressions():
        if (
            len(body) <= _LONGEST_FORMULA and pattern.match(body)
            if is_formula
            else pattern.search(body, ending)
        ):
            return role
    return "statement"
