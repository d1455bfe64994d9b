import sys
from pathlib import Path

import pytest
import typer

from forst.cli.batch import Product, run_batch
from forst.cli.messages import with_progress
from forst.errors import ForstError
from forst.files import read_text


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
        run_batch(read_text, [Path()], "out", suffix=".txt")
    assert written() == {"a.txt": "a.txt"}


def test_a_bad_file_costs_only_itself(capsys):
    with pytest.raises(typer.Exit) as stopped:
        run_batch(read_text, [Path("absent.txt"), *make("a.txt")], "out", suffix=".md")
    assert stopped.value.exit_code == 1 and written() == {"a.md": "a.txt"}
    assert capsys.readouterr().err.count("absent.txt") == 1


def test_warnings_name_their_file(capsys):
    run_batch(lambda path: Product(b"done", ["item 3: empty"]), make("a.txt"), None, suffix=".md")
    assert capsys.readouterr() == ("done", "forst: warning: a.txt: item 3: empty\n")


def test_an_input_is_overwritten_only_when_asked():
    inputs, other = make("a.txt"), make("roles.json")
    for output in ("a.txt", ".", "roles.json"):
        with pytest.raises(ForstError, match="would be overwritten"):
            run_batch(lambda path: "new", inputs, output, suffix=".txt", also_read=other)
    assert read_text("a.txt") == "a.txt"
    run_batch(lambda path: "new", inputs, "a.txt", suffix=".txt", overwrite=True)
    assert read_text("a.txt") == "new"


@pytest.mark.parametrize(
    ("inputs", "output", "cause"),
    [
        (["a.txt", "b.txt"], None, "need -o FOLDER"),
        (["a.txt", "b.txt"], "empty/c.pdf", "this is a file"),
        (["a.txt", "-"], "out", "standard input"),
        (["empty"], "out", r"no \.txt files"),
    ],
)
def test_senseless_batches_are_refused(inputs, output, cause):
    make("a.txt", "b.txt", "empty/c.pdf")
    with pytest.raises(ForstError, match=cause):
        run_batch(read_text, [*map(Path, inputs)], output, suffix=".md", joinable=False)


def test_progress_shows_only_on_a_terminal(monkeypatch, capsys):
    assert list(with_progress("abc", 3)) == ["a", "b", "c"]
    assert capsys.readouterr().err == ""
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert list(with_progress("abc", 3)) == ["a", "b", "c"]
    assert "3/3" in capsys.readouterr().err
