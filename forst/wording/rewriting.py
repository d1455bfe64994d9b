"""The edits that put a sentence into newsletter style, by `resources/rewriting.toml`."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate
from typing import Any, Literal

from forst.discourse.segments import Segment
from forst.resources import read_table
from forst.syntax.tree import Tree
from forst.text.brackets import stray_brackets
from forst.text.edits import Edit
from forst.text.numerals import numeral_edits
from forst.text.tokens import Token
from forst.wording.conjugation import plain_edits

Style = Literal["verbatim", "newsletter"]

ACT_AS_VERB = "act as verb"
_DO = re.compile("を(?:し|する|いたし|させ|され)")
_TABLE = read_table("rewriting.toml")
DELETING_RULES = frozenset(("stray bracket", *(row["name"] for row in _TABLE["rule"] if row.get("always"))))
ASKING_RULES = frozenset(
    row["name"] for row in _TABLE["rule"] + _TABLE["filler"] if row["to"] in ("は", "見解は")
)


@cache
def _pattern(section: str) -> re.Pattern[str]:
    """A section of the table as one pattern, in which row n ends with an empty group n + 1."""
    pattern = "|".join(f"(?:{row['pattern']})()" for row in _TABLE[section])
    for name, fragment in _TABLE["fragments"].items():
        pattern = pattern.replace("{{" + name + "}}", f"(?:{fragment})")
    return re.compile(f"(?={_TABLE['first_characters']}|^)(?:{pattern})")


def rewrite(
    segment: Segment, tree: Tree, brackets: Sequence[tuple[int, int]], *, fillers: bool
) -> list[Edit]:
    """Edits of the segment's body, in order and apart. `brackets` are its pairs."""
    body, tokens = segment.body, tree.tokens()
    starts = list(accumulate([len(token.text) for token in tokens], initial=0))
    token_at = dict(zip(starts, tokens, strict=False))
    edits = list(_table_edits("announcement", body, token_at)) if segment.role == "topic" else []
    found = list(_table_edits("rule", body, token_at))
    if fillers:  # where two overlap, the longer wins
        found = sorted(
            [*_table_edits("filler", body, token_at), *found], key=lambda edit: edit.start - edit.end
        )
    edits += found
    edits += plain_edits(body, tokens, starts)
    edits += _acts_as_verbs(body, tree)
    for start, end in brackets:
        if body[start] in "「『":  # titles and quoted words stay as they were said
            edits = [edit for edit in edits if not start < edit.start < end or edit.rule in DELETING_RULES]
    edits += [Edit(position, position + 1, "", "stray bracket") for position in stray_brackets(body)]
    edits += numeral_edits(body, token_at)
    kept: list[Edit] = []
    taken: set[int] = set()
    for edit in edits:
        if taken.isdisjoint(characters := range(edit.start, edit.end)):
            taken.update(characters)
            kept.append(edit)
    return sorted(kept)


def _acts_as_verbs(body: str, tree: Tree) -> Iterator[Edit]:
    """連携をする → 連携する, unless the noun is modified: 密な連携をする."""
    if not _DO.search(body):
        return
    bunsetsu = tree.bunsetsu
    for index, (_, tokens, _, end, _) in enumerate(bunsetsu[:-1]):
        is_act = len(tokens) == 2 and tokens[0].tag == "名詞-普通名詞-サ変可能" and _DO.match(body, end - 1)
        if (
            is_act
            and bunsetsu[index + 1].tokens[0].lemma in ("為る", "致す")
            and not (index and bunsetsu[index - 1].head == index)
        ):
            yield Edit(end - 1, end, "", ACT_AS_VERB)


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
