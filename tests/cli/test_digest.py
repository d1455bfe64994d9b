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
    assert "bad.txt: this PDF is damaged" in capsys.readouterr().err


@pytest.mark.parametrize("format", ["html", "json", "csv", "docx", "xlsx"])
def test_its_own_digests_are_never_read_as_minutes(tmp_path, capsys, format):
    shutil.copy(EXAMPLE, tmp_path / "day.txt")
    for _ in range(2):
        assert digest(tmp_path, "--format", format, "-o", tmp_path, "--overwrite") == 0
    assert {path.name for path in tmp_path.iterdir()} == {f"day.{format}", "day.txt"}
    assert digest(tmp_path / f"day.{format}") == 1
    assert "a digest that forst wrote" in capsys.readouterr().err


def test_a_digest_is_not_overwritten_unasked(tmp_path, capsys):
    (tmp_path / "a.csv").write_text("corrected")
    for words in (["digest", EXAMPLE], ["digest", EXAMPLE, "--merge"], ["render", tmp_path / "a.csv"]):
        assert main([*map(str, words), "-o", str(tmp_path / "a.csv")]) == 1
        assert "--overwrite" in capsys.readouterr().err
    assert (tmp_path / "a.csv").read_text() == "corrected"


def test_one_subject_from_many_files(tmp_path, capsys):
    text = EXAMPLE.read_text(encoding="utf-8")
    (tmp_path / "a.txt").write_text(text.replace("６月10日（月", "９月10日（火"), encoding="utf-8")
    (tmp_path / "b.txt").write_text(text, encoding="utf-8")
    (tmp_path / "c.html").write_text(
        "<pre>" + text[text.index("○議長") :], encoding="utf-8"
    )  # b, with no date
    assert digest(tmp_path, "--merge", "--about", "空調", "--about", "噴火", "-f", "json", "-j", 1) == 0
    found = json.loads(capsys.readouterr().out)
    count = len(found) // 2
    assert count and [each["date"] for each in found] == ["2024-06-10"] * count + ["2024-09-10"] * count
    assert all("空調" in json.dumps(each, ensure_ascii=False) for each in found)


def test_a_corrected_digest_is_published(tmp_path, capsys):
    assert digest(EXAMPLE, "--per-member", 150, "-o", tmp_path / "a.csv") == 0
    table = (tmp_path / "a.csv").read_text(encoding="utf-8-sig").replace(",する,", ",しない,")
    (tmp_path / "a.csv").write_text(table, encoding="cp932")
    assert main(["render", str(tmp_path / "a.csv"), "-f", "json"]) == 0
    assert {each["on_page"] for each in json.loads(capsys.readouterr().out)} == {False}


def test_nothing_in_a_file_steers_the_terminal(tmp_path, capsys):
    spoilt = (
        EXAMPLE.read_text(encoding="utf-8")
        .replace("避難", "避\x1b\x9b\u202e\u2066難")
        .replace("甲野", "甲\u202e野")
    )
    (tmp_path / "a.txt").write_text(spoilt, encoding="utf-8")
    for command in ("digest", "summarize", "keywords", "parse"):
        assert main([command, str(tmp_path / "a.txt")]) == 0
        assert not set("\x1b\x9b\u202e\u2066") & set(capsys.readouterr().out)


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
        (["-o", "a.xls"], "write .xlsx"),
        (["--merge", "-o", "out/"], "names a file"),
        (["--about", " "], "not empty"),
        (["--date", "2024-06-11"], "dated 2024-06-11"),
        (["--limit", "0"], "--limit"),
    ],
)
def test_refusals(capsys, words, cause):
    assert digest(EXAMPLE, *words) != 0
    assert cause in capsys.readouterr().err
