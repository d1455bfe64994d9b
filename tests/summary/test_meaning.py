"""A summary never says what the speaker did not, at any limit."""

import json
import re
from pathlib import Path

import pytest

import forst

OWN_CASES = json.loads(Path(__file__).with_name("meaning.json").read_text(encoding="utf-8"))


def check(case, limits, styles):
    for style in styles:
        for limit in limits:
            summary = forst.summarize(case["passage"], limit, style=style)
            assert summary, limit
            assert not re.search(case.get("never", "(?!)"), summary), summary
            for sentence in re.findall("[^。]+。?", summary):
                if re.search(case.get("if", "(?!)"), sentence):
                    assert re.search(case["then"], sentence), summary
    assert re.search(case["must"], forst.summarize(case["passage"], 100))


@pytest.mark.parametrize("case", OWN_CASES, ids=lambda case: case["kind"])
def test_made_up_cases(case):
    check(case, range(30, 101, 3), ["newsletter"])


def test_shared_cases(shared):
    for case in json.loads((shared / "cases" / "meaning.json").read_text(encoding="utf-8")):
        check(case, range(30, 101), ["newsletter", "verbatim"])
