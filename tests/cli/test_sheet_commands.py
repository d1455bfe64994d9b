import json
import shutil
from pathlib import Path

import pytest

from forst.cli.main import main

GOLD = Path(__file__).parents[2] / "examples" / "sheet.json"


def forst(*words):
    return main([*map(str, words)])


@pytest.mark.parametrize("method", ["learned", "paper"])
def test_run_then_evaluate(tmp_path, capsys, method):
    assert forst("run", GOLD, "--method", method, "-o", tmp_path / "out.json") == 0
    assert forst("evaluate", tmp_path / "out.json", "--gold", GOLD, "--json") == 0
    scores = json.loads(capsys.readouterr().out)
    assert 0.2 < scores["rep_score"] < 1 and scores["valid_share"] == 1
    assert forst("evaluate", tmp_path / "out.json", "--gold", GOLD) == 0
    report = capsys.readouterr().out
    assert f"NTCIR-14: {scores['rep_score']:.4f}" in report and "ROUGE-L" in report and "unidic" in report


def test_an_unanswered_item_is_a_warning_but_an_unread_sheet_a_failure(tmp_path, capsys):
    (tmp_path / "a.json").write_text('[{"ID": "q1", "Source": "", "Length": 50}]', encoding="utf-8")
    assert forst("run", tmp_path / "a.json") == 0
    out, err = capsys.readouterr()
    assert json.loads(out)[0]["Summary"] == "" and "q1: no source" in err
    (tmp_path / "0.json").write_text("[", encoding="utf-8")
    assert forst("run", tmp_path, "-o", tmp_path / "out", "--jobs", 2) == 1
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["a.json"]


def test_compare_prints_a_table_and_writes_both_files(tmp_path, capsys):
    assert forst("compare", GOLD, "-o", tmp_path / "a.html", "-o", tmp_path / "a.json") == 0
    rows = capsys.readouterr().out.splitlines()[1:5]
    systems = json.loads((tmp_path / "a.json").read_bytes())["systems"]
    assert [row.split()[:2] for row in rows] == [
        [each["name"], f"{each['rep_score']:.3f}"] for each in systems
    ]
    assert "<svg" in (tmp_path / "a.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("command", "output", "cause"),
    [
        ("run", "gold.json", "overwritten"),
        ("compare", "gold.json", "overwritten"),
        ("compare", "a.pdf", ".html"),
    ],
)
def test_a_wrong_output_is_refused(tmp_path, capsys, command, output, cause):
    shutil.copy(GOLD, tmp_path / "gold.json")
    assert forst(command, tmp_path / "gold.json", "-o", tmp_path / output) == 1
    assert cause in capsys.readouterr().err
    assert (tmp_path / "gold.json").read_bytes() == GOLD.read_bytes()
