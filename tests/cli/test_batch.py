import io
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
import typer

from forst.cli.batch import run_batch
from forst.cli.messages import with_progress
from forst.errors import ForstError, caution
from forst.files import read_text

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def make(*names):
    """Files that each hold their own name."""
    for name in names:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(name, encoding="utf-8")
    return [Path(name) for name in names]


def written():
    return {p.relative_to("out").as_posix(): read_text(p) for p in Path("out").rglob("*") if p.is_file()}


def test_results_follow_the_inputs_on_standard_output(capsys):
    run_batch(read_text, make("b.txt", "a.txt"), None, suffix=".md")
    assert capsys.readouterr().out == "b.txta.txt"


@pytest.mark.parametrize(("output", "name"), [("out/x.csv", "x.csv"), ("out/", "a.md")])
def test_one_input_goes_to_a_file_or_a_folder(output, name):
    run_batch(read_text, make("a.txt"), output, suffix=".md")
    assert written() == {name: "a.txt"}


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_folder_keeps_its_shape(tmp_path, capsys, jobs):
    make("in/a.txt", "in/2024/a.txt", "in/photo.jpg")
    run_batch(read_text, [tmp_path / "in"], "out", suffix=".md", jobs=jobs)
    assert written() == {"a.md": "in/a.txt", "2024/a.md": "in/2024/a.txt"}
    assert "left out photo.jpg" in capsys.readouterr().err


def test_inputs_never_share_an_output():
    run_batch(read_text, make("a.txt", "a.html", "x/b.txt", "y/B.txt", "y/c.txt"), "out", suffix=".md")
    assert written() == {
        "a.txt.md": "a.txt",
        "a.html.md": "a.html",
        "x/b.txt.md": "x/b.txt",
        "y/B.txt.md": "y/B.txt",
        "c.md": "y/c.txt",
    }
    with pytest.raises(ForstError, match="would both be written"):
        run_batch(read_text, make("a.txt", "a.html", "a.txt.txt"), "out", suffix=".md")


def test_earlier_results_are_not_read_as_inputs():
    make("a.txt")
    for _ in range(2):
        run_batch(read_text, [Path()], "out", suffix=".txt", overwrite=True)
    assert written() == {"a.txt": "a.txt"}


def test_a_bad_file_costs_only_itself(capsys):
    with pytest.raises(typer.Exit) as stopped:
        run_batch(read_text, [Path("absent.txt"), *make("a.txt")], "out", suffix=".md")
    assert stopped.value.exit_code == 1 and written() == {"a.md": "a.txt"}
    assert capsys.readouterr().err.count("absent.txt") == 1


def test_warnings_name_their_file(capsys):
    run_batch(lambda path: caution("item 3: empty") or b"done", make("a.txt"), None, suffix=".md")
    assert capsys.readouterr() == ("done", "forst: warning: a.txt: item 3: empty\n")


@pytest.mark.parametrize("output", ["a.txt", ".", "other.json", "new/../a.txt", "link"])
def test_no_file_is_replaced_unasked_and_no_work_is_done(output):
    inputs, _ = make("a.txt"), make("other.json")
    Path("link").symlink_to("other.json")
    with pytest.raises(ForstError, match=r"would be overwritten.*--overwrite"):
        run_batch(pytest.fail, inputs, output, suffix=".txt")
    run_batch(lambda path: "new", inputs, output, suffix=".txt", overwrite=True)
    assert "new" in (read_text("a.txt"), read_text("other.json"))


@pytest.mark.parametrize(("typed", "left"), [("y\n", "a.txt"), ("\n", "b.txt")])
def test_a_terminal_is_asked(monkeypatch, capsys, typed, left):
    monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
    for stream in (sys.stdin, sys.stderr):
        monkeypatch.setattr(stream, "isatty", lambda: True)
    with suppress(ForstError):
        run_batch(read_text, make("a.txt", "b.txt")[:1], "b.txt", suffix=".txt")
    assert read_text("b.txt") == left and "Replace?" in capsys.readouterr().err


def test_a_linked_folder_is_read_and_a_broken_link_reported(capsys):
    make("in/a.txt", "elsewhere/b.txt")
    for name, target in (("linked", "../elsewhere"), ("loop", "."), ("gone", "../absent")):
        Path("in", name).symlink_to(target)
    with pytest.raises(typer.Exit):
        run_batch(read_text, [Path("in")], "out", suffix=".md")
    assert written() == {"a.md": "in/a.txt", "linked/b.md": "elsewhere/b.txt"}
    assert "gone: cannot be read" in capsys.readouterr().err


def test_a_folder_that_cannot_be_listed_is_reported(monkeypatch, capsys):
    def scandir(path, listing=os.scandir):
        if Path(path).name == "locked":
            raise PermissionError(13, "denied", path)
        return listing(path)

    make("in/a.txt", "in/locked/b.txt")
    monkeypatch.setattr(os, "scandir", scandir)
    with pytest.raises(typer.Exit):
        run_batch(read_text, [Path("in")], "out", suffix=".md")
    assert written() == {"a.md": "in/a.txt"} and "locked: cannot be read" in capsys.readouterr().err


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="finds the children in /proc")
def test_sigterm_leaves_no_child_running():
    for number in range(400):
        Path(f"{number}.txt").write_text(
            "駐輪場を整備すべきと考えますが、見解を伺います。" * 2000, encoding="utf-8"
        )
    command = subprocess.Popen(
        [sys.executable, "-m", "forst", "summarize", ".", "-j", "2"],
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
    )
    command.stdout.readline()
    children = [
        pid
        for task in Path(f"/proc/{command.pid}/task").iterdir()
        for pid in (task / "children").read_text().split()
    ]
    command.terminate()
    command.communicate(timeout=60)  # ends only when no child holds the pipe open
    assert command.returncode == 143 and len(children) >= 2


@pytest.mark.parametrize(
    ("inputs", "output", "cause"),
    [
        (["a.txt", "b.txt"], None, "need -o FOLDER"),
        (["a.txt", "b.txt"], "empty/c.jpg", "this is a file"),
        (["a.txt", "-"], "out", "standard input"),
        (["empty"], "out", r"no file of these kinds.*\.txt"),
    ],
)
def test_senseless_batches_are_refused(inputs, output, cause):
    make("a.txt", "b.txt", "empty/c.jpg")
    with pytest.raises(ForstError, match=cause):
        run_batch(read_text, [*map(Path, inputs)], output, suffix=".md", joinable=False)


def test_progress_shows_only_on_a_terminal(monkeypatch, capsys):
    assert list(with_progress("abc", 3)) == ["a", "b", "c"]
    assert capsys.readouterr().err == ""
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert list(with_progress("abc", 3)) == ["a", "b", "c"]
    assert "3/3" in capsys.readouterr().err
