import io
import sys

import pytest

from forst.cli.main import main

PASSAGE = "また、駅前に駐輪場を整備してまいります。"


@pytest.fixture
def passage(tmp_path):
    path = tmp_path / "passage.txt"
    path.write_bytes(PASSAGE.encode("cp932"))
    return str(path)


def test_each_file_gives_a_line(passage, tmp_path, capsys):
    (tmp_path / "other.txt").write_text("橋を直します。", encoding="utf-8")
    assert main(["summarize", passage, str(tmp_path / "missing.txt"), str(tmp_path / "other.txt")]) == 1
    out, err = capsys.readouterr()
    assert out == "駅前に駐輪場を整備していく。\n橋を直す。\n"
    assert "missing.txt: cannot be read" in err


def test_standard_input_and_options(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(PASSAGE.encode())))
    assert main(["summarize", "--method", "paper", "--limit", "20", "--topic", "自転車"]) == 0
    assert capsys.readouterr().out == PASSAGE + "\n"


def test_explain_is_plain_text_off_a_terminal(passage, capsys):
    assert main(["summarize", passage, "--explain"]) == 0
    out = capsys.readouterr().out
    assert "整備してまいります。 → 整備していく。  (plain form)" in out
    assert "\x1b" not in out
