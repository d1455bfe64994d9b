import sys

import pytest

from forst.cli.main import main

TEXT = "駅前の放置自転車が増えています。駐輪場を求めます。"


@pytest.fixture
def speech(tmp_path):
    (tmp_path / "speech.txt").write_text(TEXT + "\n", encoding="cp932")
    return str(tmp_path / "speech.txt")


def test_one_keyword_a_line(speech, capsys):
    assert main(["keywords", speech]) == 0
    assert capsys.readouterr().out == "駅前\n放置自転車\n駐輪場\n"


def test_the_prefix(speech, capsys):
    assert main(["keywords", speech, "--prefix"]) == 0
    assert capsys.readouterr().out == f"<keyword> 駅前 </s> 放置自転車 </s> 駐輪場 <sep> <dialogue> {TEXT}\n"


def test_a_missing_library_names_its_extra(speech, capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "yake", None)
    assert main(["keywords", speech, "--extractor", "yake"]) == 1
    assert "'keywords' extra" in capsys.readouterr().err


def test_a_folder_without_a_model_is_one_line(speech, tmp_path, capsys):
    assert main(["kads", "summarize", speech, "--model", str(tmp_path)]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert "no finished KADS model" in line
