"""Every row of the tables of roles, segments, kinds and rewriting does what its example says."""

import re
from typing import get_args

import pytest

from forst.discourse.roles import role_of
from forst.discourse.segments import read_segments
from forst.resources import read_table
from forst.syntax.parsers import load_parser
from forst.text.tokens import tokenize
from forst.wording.kinds import Kind, describe
from forst.wording.phrases import parse_phrases


def rows(table, *sections):
    table = read_table(f"{table}.toml")
    return [
        pytest.param(row, id=row.get("name") or row["role"]) for section in sections for row in table[section]
    ]


def check_rewriting(row, *, thorough):
    source, expected = row["example"]
    segments = read_segments(source)
    tokens = [tokenize(each.sentence.text) for each in segments]
    parsed = parse_phrases(segments, tokens, load_parser(), "newsletter", thorough=thorough)
    phrases = [phrase for sentence in parsed for phrase in sentence]
    assert "".join(phrase.text for phrase in phrases) == expected
    assert row["name"] in [edit.rule for phrase in phrases for edit in phrase.edits]


@pytest.mark.parametrize("row", rows("key-expressions", "expression"))
def test_key_expression(row):
    assert re.search(row["pattern"], row["example"])
    assert role_of(row["example"] + "。") == row["role"]


@pytest.mark.parametrize("row", read_table("segments.toml")["pattern"].values())
def test_segment_pattern(row):
    assert re.search(row["pattern"], row["example"])


@pytest.mark.parametrize("row", rows("rewriting", "announcement", "rule"))
def test_rewriting(row):
    check_rewriting(row, thorough=False)


@pytest.mark.parametrize("row", rows("rewriting", "filler"))
def test_filler(row):
    check_rewriting(row, thorough=True)


@pytest.mark.parametrize("row", rows("kinds", "link", "mark"))
def test_kind(row):
    # In a sentence, where MeCab reads a particle or an ending as it would in minutes.
    tokens, length = [], 0
    for token in tokenize(row["example"] + row.get("then", "市は進めます。")):
        if (length := length + len(token.text)) <= len(row["example"]):
            tokens.append(token)
    assert row["name"] in describe(tuple(tokens), False)[0]


def test_the_table_names_only_kinds_that_the_type_has():
    table = read_table("kinds.toml")
    assert {*table["word"], *(row["name"] for row in table["link"] + table["mark"])} <= set(get_args(Kind))
