import json
from pathlib import Path

import pytest

from forst import ForstError
from forst.kads.pairs import Pair
from forst.training.kads_data import read_pairs


def test_unusable_items_are_left_out_by_name(tmp_path):
    good = {"Source": "橋が古い。\\n直す。", "Summary": "橋を直す。", "Length": "50字以内"}
    changes = [{}, {"Source": None}, {"Summary": None}, {"Source": "橋" * 100_001}, {"Source": 5}]
    records = [good | change | {"ID": f"item-{number}"} for number, change in enumerate(changes)]
    (tmp_path / "sheet.json").write_text(json.dumps(records), encoding="utf-8-sig")
    warnings = []
    assert read_pairs([tmp_path / "sheet.json"], warnings.append) == [
        Pair("橋が古い。\n直す。", ("橋を直す。",))
    ]
    assert len(warnings) == 4
    assert all(f"item-{number}: left out" in warning for number, warning in enumerate(warnings, 1))


def test_json_lines_as_notepad_saves_them(tmp_path):
    (tmp_path / "talk.jsonl").write_bytes(
        '{"dialogue": "橋が古い。", "summary": "直す。"}\r\n'.encode("utf-16")
    )
    assert read_pairs([tmp_path / "talk.jsonl"], pytest.fail) == [Pair("橋が古い。", ("直す。",))]


def test_a_sheet_without_passages_needs_the_minutes(tmp_path):
    (tmp_path / "sheet.json").write_text('[{"QuestionSummary": "a"}]', encoding="utf-8")
    with pytest.raises(ForstError, match="needs the minutes"):
        read_pairs([tmp_path / "sheet.json"], pytest.fail)


def test_the_official_training_sheet(shared):
    warnings = []
    assert len(read_pairs([shared / "data" / "ntcir14" / "train.json"], warnings.append)) == 465
    assert len(warnings) == 3


def test_labelled_turns(tmp_path):
    exchange = {
        "question": {"sentences": [0], "summary": "橋は。"},
        "answers": [{"sentences": [1], "summary": "直す。"}],
    }
    turn = {
        "speeches": [{"sentences": ["橋はどうか。"]}, {"sentences": ["直します。"]}],
        "exchanges": [exchange],
    }
    (tmp_path / "turns.jsonl").write_text(json.dumps(turn))
    assert read_pairs([tmp_path / "turns.jsonl"], pytest.fail) == [
        Pair("橋はどうか。", ("橋は。",)),
        Pair("直します。", ("直す。",)),
    ]


@pytest.mark.parametrize(
    ("fields", "summaries"),
    [
        ({"AnswerSpeaker": "福祉部長", "AnswerSummary": "実証運行。"}, ["実証運行。"]),
        (
            {
                "AnswerSpeaker": ["福祉部長"],
                "AnswerSummary": ["実証運行。"],
                "QuestionLength": 50,
                "AnswerLength": [50],
            },
            ["乗合タクシーを。", "実証運行。"],
        ),
    ],
    ids=["NTCIR-16", "NTCIR-15"],
)
def test_passages_are_found_in_the_minutes(fields, summaries, tmp_path):
    item = {
        "Date": "2024-06-10",
        "SubTopic": "高齢者の移動支援",
        "QuestionSpeaker": "甲野太郎",
        "QuestionSummary": "乗合タクシーを。",
    }
    (tmp_path / "sheet.json").write_text(json.dumps([item | fields]))
    pairs = read_pairs(
        [tmp_path / "sheet.json"], pytest.fail, Path(__file__).parents[2] / "examples" / "minutes.txt"
    )
    assert [pair.summaries[0] for pair in pairs] == summaries
    assert "実証運行" in pairs[-1].passage
