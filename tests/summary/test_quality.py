"""The shipped models still score what docs/methods.md says, give or take."""

import pytest

import forst
from forst.ntcir.evaluation import evaluate
from forst.ntcir.filling import fill_sheet
from forst.ntcir.sheet import read_sheet


@pytest.mark.parametrize(("method", "recall"), [("learned", 0.43), ("paper", 0.28)])
def test_recall_on_ntcir14_dev(shared, method, recall):
    gold = read_sheet(shared / "data" / "ntcir14" / "dev.json")
    result = evaluate(fill_sheet(gold, forst.Summarizer(method)).sheet, gold)
    assert result.valid_share == 1
    assert result.rep_score >= recall
