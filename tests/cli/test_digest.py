import io
import json
import shutil
from pathlib import Path

import pytest

from forst.cli.main import main

EXAMPLE = Path(__file__).parents[2] / "examples" / "minutes.txt"


def digest(*words):
    return main(["digest", *map(str, words)])


@pytest.mark.parametrize(
    ("name", "start"),
    [("a.md", "# "), ("a.txt", "# "), ("a.HTML", "<!DOCTYPE"), ("a.json", "["), ("a.csv", "\ufeff番号,")],
)
def test_the_suffix_picks_the_format(tmp_path, name, start):
    assert digest(EXAMPLE, "-o", tmp_path / name) == 0
    text = (tmp_path / name).read_text(encoding="utf-8")
    assert text.startswith(start) and "避難所" in text


def test_standard_input_and_the_limit(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(EXAMPLE.read_bytes())))
    assert digest("--format", "json", "--limit", 25) == 0
    exchanges = json.loads(capsys.readouterr().out)
    assert exchanges[0]["answers"][0]["speaker"] == "市長（丁田春子君）"
    assert all(
        len(side["summary"]) <= 25 for each in exchanges for side in (each["question"], *each["answers"])
    )


def test_a_bad_file_in_a_folder_costs_only_itself(tmp_path, capsys):
    shutil.copy(EXAMPLE, tmp_path / "good.txt")
    (tmp_path / "bad.txt").write_bytes(b"%PDF-1.7")
    assert digest(tmp_path, "--format", "html", "-o", tmp_path / "out") == 1
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["good.html"]
    assert "bad.txt: this is a PDF" in capsys.readouterr().err


def test_its_own_page_is_never_read_as_minutes(tmp_path, capsys):
    shutil.copy(EXAMPLE, tmp_path / "day.txt")
    for _ in range(2):
        assert digest(tmp_path, "--format", "html", "-o", tmp_path) == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["day.html", "day.txt"]
    assert digest(tmp_path / "day.html") == 1
    assert "a digest that forst wrote" in capsys.readouterr().err


def test_other_minutes_are_not_overwritten_unasked(tmp_path, capsys):
    other = Path(shutil.copy(EXAMPLE, tmp_path / "other.txt"))
    assert digest(EXAMPLE, "-o", other) == 1
    assert "minutes would be overwritten" in capsys.readouterr().err
    assert other.read_bytes() == EXAMPLE.read_bytes()
    assert digest(EXAMPLE, "-o", other, "--overwrite") == 0
    assert digest(EXAMPLE, "-o", other) == 0  # now it holds only a digest


def test_a_folder_is_not_given_the_name_of_a_page(tmp_path, capsys):
    shutil.copy(EXAMPLE, tmp_path / "day.txt")
    assert digest(tmp_path, "-o", tmp_path / "all.html") == 1
    assert "names a folder" in capsys.readouterr().err


def test_minutes_without_a_question_get_a_warning(tmp_path, capsys):
    (tmp_path / "a.txt").write_text("○議長（甲野太郎）　開会します。", encoding="utf-8")
    assert digest(tmp_path / "a.txt") == 0
    assert "no question" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["-o", "a.xlsx"], "write .csv"),
        (["--date", "2024-06-11"], "dated 2024-06-11"),
        (["--limit", "0"], "--limit"),
    ],
)
def test_refusals(capsys, words, cause):
    assert digest(EXAMPLE, *words) != 0
    assert cause in capsys.readouterr().err
