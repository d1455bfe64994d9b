"""The edits that put a sentence into newsletter style, by `resources/rewriting.toml`."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate
from typing import Any, Literal

from forst.resources import read_table
from forst.summary.conjugation import plain_edits
from forst.summary.segments import Segment
from forst.text.brackets import bracket_pairs, stray_brackets
from forst.text.edits import Edit
from forst.text.numerals import numeral_edits
from forst.text.tokens import Token

Style = Literal["verbatim", "newsletter"]

_TABLE = read_table("rewriting.toml")
DELETING_RULES = frozenset(("stray bracket", *(row["name"] for row in _TABLE["rule"] if row.get("always"))))
ASKING_RULES = frozenset(row["name"] for row in _TABLE["rule"] if row["to"].endswith("は"))


@cache
def _pattern(section: str) -> re.Pattern[str]:
    """A section of the table as one pattern, in which row n ends with an empty group n + 1."""
    pattern = "|".join(f"(?:{row['pattern']})()" for row in _TABLE[section])
    for name, fragment in _TABLE["fragments"].items():
        pattern = pattern.replace("{{" + name + "}}", f"(?:{fragment})")
    return re.compile(pattern)


def rewrite(segment: Segment, tokens: Sequence[Token]) -> list[Edit]:
    """Edits of the segment's body, in order and apart."""
    body = segment.body
    starts = list(accumulate([len(token.text) for token in tokens], initial=0))
    token_at = dict(zip(starts, tokens, strict=False))
    wording = list(_table_edits("announcement", body, token_at)) if segment.role == "topic" else []
    wording += _table_edits("rule", body, token_at)
    wording += plain_edits(body, tokens, starts)
    # Titles and quoted words stay as they were said.
    for start, end in bracket_pairs(body):
        if body[start] in "「『":
            wording = [
                edit for edit in wording if not start < edit.start < end or edit.rule in DELETING_RULES
            ]
    kept: list[Edit] = []
    taken: set[int] = set()
    strays = [Edit(position, position + 1, "", "stray bracket") for position in stray_brackets(body)]
    for edit in (*wording, *strays, *numeral_edits(body, token_at)):
        if taken.isdisjoint(characters := range(edit.start, edit.end)):
            taken.update(characters)
            kept.append(edit)
    return sorted(kept)


def _table_edits(section: str, body: str, token_at: dict[int, Token]) -> Iterator[Edit]:
    pattern, position = _pattern(section), 0
    while found := pattern.search(body, position):
        start, end = found.span()
        if start in token_at and (end in token_at or end == len(body)):
            row: dict[str, Any] = _TABLE[section][(found.lastindex or 0) - 1]
            yield Edit(start, end, row["to"], row["name"])
            position = end
        else:
            position = start + 1
