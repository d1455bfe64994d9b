import json

import pytest

from forst.errors import ForstError
from forst.ntcir.items import AnswerItem, DialogItem, PassageItem
from forst.ntcir.sheet import Sheet, Task, item_of, read_roles, read_sheet

DIALOG = {
    "Date": "2024/6/10",
    "SubTopic": "道路",
    "QuestionSpeaker": "甲野太郎",
    "QuestionLength": "50",
    "QuestionStartingLine": None,
    "AnswerSpeaker": ["市長", "建設部長"],
    "AnswerLength": [50, 100],
}


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (tmp_path / "a.json").write_bytes(text.encode(encoding))
        return tmp_path / "a.json"

    return save


@pytest.mark.parametrize(
    ("record", "task"),
    [
        ({"Source": "道路", "Length": "50字以内", "Summary": None}, Task.SUMMARIZATION),
        (DIALOG | {"QuestionSummary": "", "AnswerSummary": ["", ""]}, Task.DIALOG),
        ({"QuestionSummary": "道路は。", "AnswerSpeaker": "市長"}, Task.ANSWERING),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp932", "utf-16"])
def test_the_fields_tell_the_task(saved, record, task, encoding):
    sheet = read_sheet(saved(json.dumps([record], ensure_ascii=False), encoding))
    assert (sheet.task, sheet.records) == (task, [record])


def test_a_sheet_is_written_as_it_was_read(saved, tmp_path):
    text = '[{"Z": {"a": [1.5, null]}, "Source": "道路\\ud800", "ID": 12345678901234567890123}]'
    read_sheet(saved(text)).write(tmp_path / "b.json")
    assert json.dumps(read_sheet(tmp_path / "b.json").records) == json.dumps(json.loads(text))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "it is empty"),
        ('[\n{"Source": "",}]', "line 2"),
        ("[]", "one or more items"),
        ('{"Source": ""}', "JSON array"),
        ('[{"Source": ""}, 3]', "item 2 is not"),
        ('[{"Utterance": ""}]', "no item has Source"),
        ('[{"ID": "q1", "Source": "a", "Source": "b"}]', "q1 has 'Source' twice"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
    ],
)
def test_what_is_no_sheet_is_refused_with_the_cause(saved, text, cause):
    with pytest.raises(ForstError, match=rf"a\.json: .*{cause}"):
        read_sheet(saved(text))


@pytest.mark.parametrize("length", ["50字以内", "５０字以内", " 50 文字以内", "50字", "50", 50, 50.0])
def test_lengths_as_people_type_them(length):
    assert item_of({"Length": length}, PassageItem).limit == 50


def test_the_source_loses_its_literal_line_ends():
    assert item_of({"Length": 9, "Source": "一。\\n二。\\n"}, PassageItem).passage == "一。\n二。"


def test_what_a_dialog_item_leaves_out_is_zero():
    item = item_of(DIALOG, DialogItem)
    assert (item.date, item.question_length) == ("2024-06-10", 50)
    assert (item.question_starting_line, item.answer_ending_line) == (0, [0, 0])


@pytest.mark.parametrize(
    ("record", "kind", "cause"),
    [
        ({"Length": "50字以上"}, PassageItem, "50字以上"),
        ({"Length": 0}, PassageItem, "a length must"),
        ({"Length": 50, "Source": ["道路"]}, PassageItem, "Source"),
        (DIALOG | {"AnswerLength": [50]}, DialogItem, "AnswerLength"),
        (DIALOG | {"QuestionLength": 0}, DialogItem, "1 or more"),
        (DIALOG | {"Date": "06/10/2024"}, DialogItem, "Date must"),
        ({"Date": "2024-06-10"}, AnswerItem, "QuestionSpeaker"),
    ],
)
def test_a_bad_item_names_its_field(record, kind, cause):
    with pytest.raises(ForstError, match=cause):
        item_of(record, kind)


def test_role_keys_as_people_type_them(saved):
    path = saved('{"2024-06-10:市長": "丁田春子", " 2024/6/11： 教育長": "戊井次郎"}')
    assert read_roles(path) == {"2024-06-10:市長": "丁田春子", "2024-06-11:教育長": "戊井次郎"}


@pytest.mark.parametrize(
    "text",
    [
        "[]",
        '{"市長": "丁田"}',
        '{"2024-06-10:市長": null}',
        '{"2024-06-10:市長": "丁田", "2024/6/10:市長": "乙山"}',
    ],
)
def test_what_is_no_role_table_is_refused(saved, text):
    with pytest.raises(ForstError, match=r"a\.json: "):
        read_roles(saved(text))


def test_a_written_sheet_has_one_item_on_each_line():
    records = [{"ID": "1", "Source": "一。\n二。\u2028", "Lines": [1, 2]}, {"ID": "2", "Source": ""}]
    first, *lines, last = Sheet("a", Task.SUMMARIZATION, records).to_bytes().decode().splitlines()
    assert (first, last) == ("[", "]")
    assert [json.loads(line.removesuffix(",")) for line in lines] == records
