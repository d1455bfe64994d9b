"""What kind of answer a question calls for."""

import re
from functools import lru_cache

from forst.resources import read_table

_ROWS = {
    name: (re.compile(row["question"]), re.compile(row["answer"]))
    for name, row in read_table("segments.toml")["wanted"].items()
}


@lru_cache(maxsize=64)
def wanted_by(question: str) -> re.Pattern[str] | None:
    """The pattern of the words that answer 幾ら or いつ; None for any other question."""
    return next((answer for asks, answer in _ROWS.values() if asks.search(question)), None)


def has_figure(text: str) -> bool:
    return bool(_ROWS["figure"][1].search(text))
