"""Correcting a tree's bunsetsu boundaries by the table in ginza-mending.toml."""

import re
from bisect import bisect_right
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from forst.resources import read_table
from forst.syntax.alignment import projective
from forst.syntax.tree import ROOT, Tree, build_tree, key_positions
from forst.text.tokens import Token


class Rule(NamedTuple):
    name: str
    cut: bool
    example: str
    before: str = ""
    after: str = ""


@cache
def rules() -> list[Rule]:
    return [Rule(**row) for row in read_table("ginza-mending.toml")["rule"]]


@lru_cache(maxsize=1 << 15)
def _matches(token: Token) -> tuple[frozenset[int], frozenset[int]]:
    """The rules that a token fits before a boundary, and after one."""
    described = f"{token.lemma}/{token.tag}/{token.form}"
    return (
        frozenset(index for index, rule in enumerate(rules()) if re.search(rule.before, described)),
        frozenset(index for index, rule in enumerate(rules()) if re.search(rule.after, described)),
    )


def deciding_rule(before: Token, after: Token) -> Rule | None:
    fitting = _matches(before)[0] & _matches(after)[1]
    return rules()[min(fitting)] if fitting else None


def mend(tree: Tree) -> Tree:
    """Move the boundaries. An arc follows the last words of its two bunsetsu."""
    tokens = tree.tokens()
    if not tokens:
        return tree
    old_starts = list(accumulate((len(bunsetsu.tokens) for bunsetsu in tree.bunsetsu[:-1]), initial=0))
    was_start = set(old_starts)
    starts = [0]
    for index, neighbours in enumerate(pairwise(tokens), 1):
        rule = deciding_rule(*neighbours)
        if rule.cut if rule else index in was_start:
            starts.append(index)
    owners = [
        bisect_right(starts, start + key_positions(bunsetsu.tokens)[1]) - 1
        for start, bunsetsu in zip(old_starts, tree.bunsetsu, strict=True)
    ]
    heads = list(range(1, len(starts) + 1))  # what a cut splits off depends on what it was cut from
    for owner, bunsetsu in zip(owners, tree.bunsetsu, strict=True):
        heads[owner] = ROOT if bunsetsu.head == ROOT else owners[bunsetsu.head]
    return build_tree(tokens, starts, projective(heads))
