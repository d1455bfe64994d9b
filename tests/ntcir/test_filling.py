from pathlib import Path

import pytest

from forst import ForstError, Summarizer
from forst.ntcir.filling import fill_sheet
from forst.ntcir.sheet import Sheet, Task, read_sheet

EXAMPLES = Path(__file__).parents[2] / "examples"
SHEET = read_sheet(EXAMPLES / "sheet.json")
QUESTION = {
    "ID": "q1",
    "Date": "2024-06-10",
    "SubTopic": "高齢者の移動支援",
    "QuestionSpeaker": "甲野太郎",
    "QuestionSummary": "北部地区に乗合タクシーを。",
    "AnswerSpeaker": "福祉部長",
    "AnswerSummary": "前からある答え",
}


def passages(*records):
    return Sheet("a.json", Task.SUMMARIZATION, list(records))


class Echo:
    def summarize(self, passage, limit, **hints):
        return repr((passage, limit, hints))


def test_a_passage_goes_in_with_its_limit_and_topic():
    record = {"Source": "一。\\n二。\\n", "Length": "30字以内", "SubTopic": "道路"}
    [filled] = fill_sheet(passages(record), Echo()).sheet.records
    assert filled["Summary"] == repr(("一。\n二。", 30, {"topic": "道路", "numbered": True}))


def test_other_fields_are_kept_and_an_old_summary_changes_nothing():
    filled, warnings = fill_sheet(SHEET, Summarizer())
    blank = [record | {"Summary": None} for record in SHEET.records]
    assert fill_sheet(passages(*blank), Summarizer(), jobs=2).sheet.records == filled.records
    assert [list((each | {"Summary": None}).items()) for each in filled.records] == [
        [*b.items()] for b in blank
    ]
    assert not warnings and all(0 < len(record["Summary"]) <= 50 for record in filled.records)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"Source": ""}, "no source"),
        ({"Source": None}, "no source"),
        ({"Source": "\\n"}, "no source"),
        ({"Source": "道路\ud800"}, "surrogate"),
        ({"Length": "短く"}, "a length must"),
    ],
)
def test_a_bad_item_is_left_empty_with_a_warning(change, cause):
    filled, [warning] = fill_sheet(passages(SHEET.records[0] | change, SHEET.records[1]), Summarizer())
    assert warning.startswith("made-up-1: ") and cause in warning
    assert [bool(record["Summary"]) for record in filled.records] == [False, True]


def test_a_missing_model_stops_the_run(tmp_path):
    with pytest.raises(ForstError, match=r"absent\.npz"):
        fill_sheet(SHEET, Summarizer(model=tmp_path / "absent.npz"))


def test_a_sheet_with_no_readable_item_is_refused():
    with pytest.raises(ForstError, match=r"no item can be read as NTCIR-14; item 1: .*Length"):
        fill_sheet(passages({"Source": "道路"}), Summarizer())


def test_a_date_that_the_minutes_lack_costs_only_its_items():
    sheet = Sheet("a.json", Task.ANSWERING, [QUESTION | {"ID": "q0", "Date": "2024-06-11"}, QUESTION])
    filled, [warning] = fill_sheet(sheet, Summarizer(), minutes=EXAMPLES / "minutes.txt")
    assert warning.startswith("q0: ") and "no sitting on 2024-06-11" in warning
    assert filled.records[0]["AnswerSummary"] == "" and "実証運行" in filled.records[1]["AnswerSummary"]
    with pytest.raises(ForstError, match="--minutes"):
        fill_sheet(sheet, Summarizer())


def test_the_broken_training_items_are_survived(shared):
    records = read_sheet(shared / "data" / "ntcir14" / "train.json").records
    broken = passages(*(record for record in records if record["ID"].endswith(("00152", "00159", "00172"))))
    filled, warnings = fill_sheet(broken, Summarizer())
    assert [record["Summary"] for record in filled.records[1:]] == ["", ""]
    assert sum("no source" in warning for warning in warnings) == 2


def test_a_functions_failure_costs_one_item():
    def mine(passage, limit):
        return {"一。": "いち", "三。": None}[passage]

    records = [{"ID": text, "Source": text, "Length": 9} for text in ("一。", "二。", "三。")]
    filled, warnings = fill_sheet(passages(*records), mine)
    assert [record["Summary"] for record in filled.records] == ["いち", "", ""]
    assert warnings == [
        "二。: the system raised KeyError: '二。'",
        "三。: the system gave NoneType, not a string",
    ]


def test_the_limit_can_be_set_only_where_the_task_sets_none():
    sheet, minutes = Sheet("a", Task.ANSWERING, [QUESTION]), EXAMPLES / "minutes.txt"
    for limit, expected in ((None, "100"), (40, "40")):
        filled, _ = fill_sheet(sheet, lambda passage, limit: str(limit), minutes=minutes, limit=limit)
        assert filled.records[0]["AnswerSummary"] == expected
        assert filled.records[0].keys() == QUESTION.keys()
    with pytest.raises(ForstError, match="sets its own limits"):
        fill_sheet(SHEET, Summarizer(), limit=40)


def test_an_objects_own_summarize_will_do_and_a_long_summary_is_warned_of():
    class Mine:
        def summarize(self, passage, limit):
            return passage

    filled, warnings = fill_sheet(passages({"ID": "a", "Source": "長すぎる。", "Length": 3}), Mine())
    assert (filled.records[0]["Summary"], warnings) == (
        "長すぎる。",
        ["a: 5 characters were written where 3 fit"],
    )
