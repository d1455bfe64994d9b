"""Every row of every rule table does what its example says."""

import re

import pytest

from forst.resources import read_table
from forst.summary.assembly import as_candidates, parse
from forst.summary.endings import find_endings
from forst.summary.expressions import role_of
from forst.summary.grammar import bind
from forst.summary.segments import emphasis, read_segments
from forst.summary.traits import describe
from forst.syntax.parsers import load_parser
from forst.text.tokens import tokenize


def rows(table, *sections):
    table = read_table(f"{table}.toml")
    return [
        pytest.param(row, id=row.get("name") or row["role"]) for section in sections for row in table[section]
    ]


def analysed(sentence):
    candidates = as_candidates([read_segments(sentence)])
    parse(candidates, load_parser(), "newsletter")
    for candidate in candidates:
        bind(candidate.phrases)
    return candidates


@pytest.mark.parametrize("row", rows("key-expressions", "expression"))
def test_key_expression(row):
    assert re.search(row["pattern"], row["example"])
    assert role_of(row["example"] + "。") == row["role"]


@pytest.mark.parametrize("row", read_table("segments.toml")["pattern"].values())
def test_segment_pattern(row):
    assert re.search(row["pattern"], row["example"])


@pytest.mark.parametrize("row", rows("segments", "emphasis"))
def test_emphasis(row):
    [segment] = read_segments(row["example"] + "。")
    assert emphasis(segment) == row["weight"]


@pytest.mark.parametrize("row", rows("rewriting", "announcement", "rule"))
def test_rewriting(row):
    source, expected = row["example"]
    phrases = [phrase for candidate in analysed(source) for phrase in candidate.phrases]
    assert "".join(phrase.text for phrase in phrases) == expected
    assert row["name"] in [edit.rule for phrase in phrases for edit in phrase.edits]


@pytest.mark.parametrize("row", rows("traits", "link", "mark"))
def test_trait(row):
    # In a sentence, where MeCab reads a particle or an ending as it would in minutes.
    tokens, length = [], 0
    for token in tokenize(row["example"] + row.get("then", "市は進めます。")):
        if (length := length + len(token.text)) <= len(row["example"]):
            tokens.append(token)
    assert row["name"] in describe(tuple(tokens), False)[0]


@pytest.mark.parametrize("row", rows("grammar", "bond"))
def test_bond(row):
    sentence, child = row["example"]
    found = [
        (phrase.bond, phrase.rule)
        for candidate in analysed(sentence)
        for phrase in candidate.phrases[:-1]
        if candidate.segment.sentence.text[phrase.start : phrase.end].endswith(child)
    ]
    assert found[:1] == [(row["bond"], row["name"])]


@pytest.mark.parametrize(
    "row", [*rows("endings", "joint", "mood", "shorter"), read_table("endings.toml")["need"]]
)
def test_ending(row):
    sentence, expected = row["example"]
    [candidate] = analysed(sentence)
    phrases = candidate.phrases
    assert expected in [
        "".join(phrase.text for phrase in phrases[: ending.phrase]) + ending.text
        for ending in find_endings(phrases, "newsletter")
    ]
