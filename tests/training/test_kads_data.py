import json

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
    assert read_pairs(tmp_path / "sheet.json", warnings.append) == [
        Pair("橋が古い。\n直す。", ("橋を直す。",))
    ]
    assert len(warnings) == 4
    assert all(f"item-{number} is left out" in warning for number, warning in enumerate(warnings, 1))


def test_json_lines_as_notepad_saves_them(tmp_path):
    (tmp_path / "talk.jsonl").write_bytes(
        '{"dialogue": "橋が古い。", "summary": "直す。"}\r\n'.encode("utf-16")
    )
    assert read_pairs(tmp_path / "talk.jsonl", pytest.fail) == [Pair("橋が古い。", ("直す。",))]


def test_a_sheet_without_passages_is_refused(tmp_path):
    (tmp_path / "sheet.json").write_text('[{"QuestionSummary": "a"}]', encoding="utf-8")
    with pytest.raises(ForstError, match="holds no passages"):
        read_pairs(tmp_path / "sheet.json", pytest.fail)


def test_the_official_training_sheet(shared):
    warnings = []
    assert len(read_pairs(shared / "data" / "ntcir14" / "train.json", warnings.append)) == 465
    assert len(warnings) == 3
