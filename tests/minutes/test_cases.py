"""The shared files, each with the result that `expected.json` gives it."""

import json
import re
from functools import cache
from pathlib import Path

import pytest

import forst
from forst.cli.main import main

FOLDER = Path(__file__).resolve().parents[3] / "shared" / "cases" / "files"
CASES = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8")) if FOLDER.is_dir() else {}


@cache
def digest(name):
    return forst.digest(FOLDER / name)


def texts(name):
    sides = [side for each in digest(name) for side in (each.question, *each.answers, *each.other_replies)]
    return [text for side in sides for text in (side.source, side.summary)]


@pytest.mark.parametrize("name", CASES)
def test_case(name, capsys):
    case = CASES[name]
    if "passage" in case:
        assert main(["summarize", str(FOLDER / name)]) == 0
        summary = capsys.readouterr().out
        assert re.search(case["passage"], summary) and not re.search(case["never"], summary)
        return
    if "same_as" in case:
        assert ["".join(each.split()) for each in texts(name)] == [
            "".join(each.split()) for each in texts(case["same_as"])
        ]
    if "count" in case:
        assert len(digest(name)) == case["count"]
    if "never" in case:
        assert not [text for text in texts(name) if re.search(case["never"], text)]
    for exchange, expected in (
        zip(digest(name), case["exchanges"], strict=True) if "exchanges" in case else ()
    ):
        [answer] = exchange.answers
        assert re.search(expected["asks"], exchange.question.source)
        assert re.search(expected["answer"], answer.source)
        assert re.search(expected.get("summary", ""), answer.summary)
