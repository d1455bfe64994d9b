"""The edits that put a sentence into newsletter style."""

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


@cache
def _rules(style: Style, announces: bool) -> tuple[re.Pattern[str], list[dict[str, Any]]]:
    """The table as one pattern, in which row n ends with an empty group n + 1."""
    table = read_table("rewriting.toml")
    rules = table["announcement"] * announces + table["rule"]
    rules = [rule for rule in rules if style == "newsletter" or rule.get("always")]
    pattern = "|".join(f"(?:{rule['pattern']})()" for rule in rules)
    for name, fragment in table["fragments"].items():
        pattern = pattern.replace("{{" + name + "}}", f"(?:{fragment})")
    return re.compile(pattern), rules


def rewrite(segment: Segment, tokens: Sequence[Token], style: Style) -> list[Edit]:
    """Edits of the segment's body, in order and apart. In the verbatim style they only delete."""
    body = segment.body
    starts = list(accumulate((len(token.text) for token in tokens), initial=0))
    token_at = dict(zip(starts, tokens, strict=False))
    wording = list(_table_edits(segment, token_at, style))
    edits = [Edit(position, position + 1, "", "stray bracket") for position in stray_brackets(body)]
    if style == "newsletter":
        wording += plain_edits(body, tokens, starts)
        edits += numeral_edits(body, token_at)
    # Titles and quoted words stay as they were said.
    quotations = [pair for pair in bracket_pairs(body) if body[pair[0]] in "「『"]
    wording = [edit for edit in wording if not any(start < edit.start < end for start, end in quotations)]
    kept: list[Edit] = []
    for edit in wording + edits:
        if all(edit.end <= other.start or other.end <= edit.start for other in kept):
            kept.append(edit)
    return sorted(kept)


def _table_edits(segment: Segment, token_at: dict[int, Token], style: Style) -> Iterator[Edit]:
    pattern, rules = _rules(style, segment.role == "topic")
    body, position = segment.body, 0
    while found := pattern.search(body, position):
        start, end = found.span()
        if start in token_at and (end in token_at or end == len(body)):
            rule = rules[(found.lastindex or 0) - 1]
            yield Edit(start, end, rule["to"], rule["name"])
            position = end
        else:
            position = start + 1
