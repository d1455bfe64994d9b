"""Digests read back, as they were written and as a clerk corrects them."""

import csv
import io
import json
from dataclasses import replace

import openpyxl
import pytest

from forst import ForstError
from forst.minutes.exchanges.exchange import Exchange, Side
from forst.minutes.output import render
from forst.minutes.output.reading import read_digest
from forst.minutes.output.table import NOTE
from forst.summary.draft import Alternative

QUESTION = Side(
    "１番（𠮷野太郎君）",
    "整備すべき。",
    "𠮷野橋を整備すべきです。",
    ((4, 9),),
    0.8,
    limit=50,
    name="𠮷野太郎 議員",
)
ANSWER = Side(
    "市長",
    "進める。",
    "=はい。\n進めます。",
    ((5, 7),),
    0.5,
    "will",
    limit=50,
    alternatives=(Alternative("はい。", ((1, 3),), 0.4),),
)
DIGEST = [
    Exchange(
        "防災", QUESTION, (ANSWER, replace(ANSWER, unsure=True)), "2024-06-05", "定例会", section="安全"
    ),
    Exchange(
        "図書館",
        replace(QUESTION, source="本を整備すべきです。"),
        (),
        "2024-06-05",
        "定例会",
        True,
        "教育",
        (ANSWER,),
        False,
    ),
    Exchange("除雪", replace(QUESTION, source="道を整備すべきです。"), (ANSWER,)),
]


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "a").write_bytes(content.encode() if isinstance(content, str) else content)
        return read_digest(tmp_path / "a")

    return read


def as_excel_saves(change=lambda rows: None):
    """With its own dates, a title, a column of the clerk's, empty rows, and ?? for what CP932 lacks."""
    rows = list(csv.DictReader(io.StringIO(render(DIGEST, "csv")[1:], newline="")))
    for row in rows:
        row["日付"] = row["日付"].replace("-0", "/")
    change(rows)
    writer = csv.DictWriter(file := io.StringIO("六月号\r\n"), ["メモ", *rows[0]])
    file.seek(0, io.SEEK_END)
    writer.writeheader()
    writer.writerows([*rows, {}, {"メモ": "校了"}])
    return file.getvalue().replace("𠮷", "??").encode("cp932")


@pytest.mark.parametrize("format", ["json", "csv", "xlsx"])
def test_each_format_comes_back_whole(read, format):
    assert read(render(DIGEST, format)) == DIGEST


def test_saving_in_excel_changes_nothing(read):
    assert read(as_excel_saves()) == DIGEST


def test_every_edit_survives(read):
    def change(rows):
        rows[1] |= {
            "質問の要約": "整備を。",
            "項目": "橋",
            "答弁の姿勢": "検討",
            "答弁の対応": "",
            "答弁者": "副市長",
        }
        rows[3] |= {"掲載": "×", "大項目": "冬"}
        rows[:] = [rows[3], rows[0], rows[1]]

    snow, bridge = read(as_excel_saves(change))
    assert snow == replace(DIGEST[2], on_page=False, section="冬")
    assert bridge.topic == "橋"
    assert bridge.question == replace(QUESTION, summary="整備を。", edited=True, spans=(), confidence=None)
    assert bridge.answers == (ANSWER, replace(ANSWER, stance="consider", speaker="副市長"))
    for format in ("json", "csv", "xlsx"):
        assert read(render([snow, bridge], format)) == [snow, bridge]


def test_a_new_number_moves_an_exchange(read):
    assert read(as_excel_saves(lambda rows: rows[3].update(番号="1"))) == [DIGEST[2], *DIGEST[:2]]


def test_an_edit_in_xlsx_or_json_is_marked(read):
    book = openpyxl.load_workbook(io.BytesIO(render(DIGEST, "xlsx")))
    book.active["I5"] = "進めない。"
    book.create_sheet().append(["控え", "校正は金曜まで"])
    book.save(file := io.BytesIO())
    records = json.loads(render(DIGEST, "json"))
    records[2]["answers"][0]["summary"] = "進めない。"
    for content in (file.getvalue(), json.dumps(records)):
        assert read(content)[2].answers == (
            replace(ANSWER, summary="進めない。", edited=True, spans=(), confidence=None),
        )


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"答弁の姿勢": "前向き"}, "row 4: 答弁の姿勢 is '前向き'; it may be 実施へ"),
        ({"日付": "6/5/24"}, "row 4: '6/5/24' is not a date"),
        ({"番号": "一"}, "row 4: 番号 is '一'"),
        ({"質問者": ""}, "row 4: it has no 質問者"),
        ({NOTE: "z1"}, "row 4: its 記録"),
    ],
)
def test_a_broken_row_is_named(read, cells, cause):
    with pytest.raises(ForstError, match=cause):
        read(as_excel_saves(lambda rows: rows[1].update(cells)))


def test_two_corrections_of_one_question_are_not_chosen_between(read):
    with pytest.raises(ForstError, match=r"rows 3 and 4 .* 項目"):
        read(
            as_excel_saves(
                lambda rows: [row.update(項目=topic) for row, topic in zip(rows, "甲乙", strict=False)]
            )
        )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("○議長　開会します。", "not a digest"),
        ('[{"topic": 3}]', "exchange 1"),
        ("[1", "not a digest"),
        (render(DIGEST, "html"), "a page cannot"),
    ],
    ids=["minutes", "record", "cut short", "page"],
)
def test_what_is_no_digest_is_named(read, content, cause):
    with pytest.raises(ForstError, match=cause):
        read(content)


def test_the_first_releases_digests_open_whole(shared):
    folder = shared / "cases" / "stored-v1"
    stored = json.loads((folder / "digest.json").read_text(encoding="utf-8"))
    for name in ("digest.json", "digest.csv"):
        for old, new in zip(stored, json.loads(render(read_digest(folder / name), "json")), strict=True):
            assert all(old[field] == new[field] for field in ("topic", "date", "title", "follow_up"))
            for before, after in zip(
                (old["question"], *old["answers"]), (new["question"], *new["answers"]), strict=True
            ):
                assert (
                    after.items()
                    >= (before | {"edited": False} | ({"spans": []} if "csv" in name else {})).items()
                )


def test_a_copied_row_with_another_question_is_another_exchange(read):
    found = read(as_excel_saves(lambda rows: rows.append(rows[-1] | {"質問の要約": "歩道も。"})))
    assert (found[:-1], found[-1].question.summary) == (DIGEST, "歩道も。")


def test_a_row_put_in_by_hand_joins_the_meeting_above(read):
    found = read(as_excel_saves(lambda rows: rows.insert(2, {"質問者": "丙野議員", "質問の要約": "橋は。"})))
    assert (found[1].question.summary, found[1].date, found[1].title) == ("橋は。", "2024-06-05", "定例会")


@pytest.mark.parametrize("format", ["json", "csv", "xlsx"])
def test_the_clerks_own_columns_are_carried_on(read, format):
    found = read(as_excel_saves(lambda rows: [row.update(メモ="=要確認") for row in rows[1:3]]))
    assert found[0].answers[1].remarks == found[1].question.remarks == (("メモ", "=要確認"),)
    assert read(render(found, format)) == found
