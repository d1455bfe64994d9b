import os
import subprocess
import sys

import pytest

from forst.cli.main import COMMANDS, main
from forst.cli.messages import say

PASSAGE = "駅前に駐輪場を整備すべきと考えますが、見解を伺います。"
FORST = [sys.executable, "-m", "forst"]


def imported_by(*words):
    code = f"import sys; from forst.cli.main import main; main({list(words)}); print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", code], input=PASSAGE.encode(), capture_output=True, check=True
    )
    return set(done.stdout.decode().splitlines()[-1].split())


def test_no_arguments_lists_the_commands(capsys):
    assert main([]) == 0
    assert set(COMMANDS) <= set(capsys.readouterr().out.split())


def test_version(capsys):
    assert main(["--version"]) == 0
    assert capsys.readouterr().out.startswith("forst 0.")


@pytest.mark.parametrize("command", COMMANDS)
def test_help_loads_nothing_heavy(command):
    modules = imported_by(command, "--help")
    assert f"forst.cli.{command}" in modules
    assert not modules & {"numpy", "MeCab", "joblib", "rich", "torch"}


def test_one_input_needs_neither_joblib_nor_rich():
    modules = imported_by("summarize", "--jobs", "2")
    assert "MeCab" in modules and not modules & {"joblib", "rich", "forst.cli.digest"}


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        (["sumarize"], 2, "Did you mean 'summarize'"),
        (["summarize", "--method", "best"], 2, "--method"),
        (["summarize", "--lambda", "2"], 2, "--lambda"),
        (["evaluate"], 2, "--gold"),
        (["summarize", "absent.txt"], 1, "absent.txt: cannot be read"),
    ],
)
def test_a_failure_is_one_line(capsys, words, status, cause):
    assert main(words) == status
    out, err = capsys.readouterr()
    assert not out and cause in err and err.count("\n") == 1


@pytest.mark.parametrize(("failure", "status", "lines"), [(KeyboardInterrupt, 130, 0), (KeyError, 1, 1)])
def test_neither_ctrl_c_nor_a_bug_shows_a_traceback(monkeypatch, capsys, failure, status, lines):
    def fail(*arguments):
        raise failure

    monkeypatch.delenv("FORST_DEBUG", raising=False)
    monkeypatch.setattr("forst.ntcir.sheet.read_sheet", fail)
    assert main(["evaluate", "--gold", "a.json"]) == status
    assert capsys.readouterr().err.count("\n") == lines


def test_a_message_cannot_steer_the_terminal(capsys):
    say("甲野　太郎\n\x1b[2J")
    assert capsys.readouterr().err == "forst: 甲野　太郎 \\x1b[2J\n"


def test_output_is_utf_8_whatever_the_locale():
    environment = os.environ | {"PYTHONIOENCODING": "ascii", "LC_ALL": "C", "PYTHONUTF8": "0"}
    done = subprocess.run(
        [*FORST, "summarize"], input=PASSAGE.encode("cp932"), capture_output=True, env=environment, check=True
    )
    assert "駐輪場" in done.stdout.decode("utf-8")


def test_a_closed_pipe_ends_quietly():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*FORST, "summarize"], **pipes) as child:
        child.stdout.close()
        child.stdin.write(PASSAGE.encode())
        child.stdin.close()
        assert child.stderr.read() == b""
