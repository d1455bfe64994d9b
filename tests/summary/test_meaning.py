"""A summary never says what the speaker did not, at any limit."""

import json
import re
from pathlib import Path

import pytest

import forst

OWN_CASES = json.loads(Path(__file__).with_name("meaning.json").read_text(encoding="utf-8"))


def misleads(case, summary):
    sentences = [each for each in re.findall("[^。]+。?", summary) if re.search(case.get("if", "(?!)"), each)]
    return re.search(case.get("never", "(?!)"), summary) or not all(
        re.search(case["then"], each) for each in sentences
    )


def check(case, limits, styles):
    for style in styles:
        for limit in limits:
            summary = forst.summarize(case["passage"], limit, style=style)
            assert summary, limit
            assert not misleads(case, summary), summary
    assert re.search(case["must"], forst.summarize(case["passage"], 100))


@pytest.mark.parametrize("case", OWN_CASES, ids=lambda case: case["kind"])
def test_no_allowed_summary_misleads(case, allowed, switch_off_guards):
    check(case, (30, 40, 50), ["newsletter"])
    assert not [each for each in allowed(case["passage"], width=200) if misleads(case, each)]
    if not case.get("wording"):  # such a case is about numerals or brackets, which no cut can harm
        assert any(
            misleads(case, each) for each in allowed(case["passage"], width=200, change=switch_off_guards())
        )


def test_shared_cases(shared, allowed):
    for case in json.loads((shared / "cases" / "meaning.json").read_text(encoding="utf-8")):
        check(case, range(30, 101), ["newsletter", "verbatim"])
        assert not [each for each in allowed(case["passage"], width=200) if misleads(case, each)]
