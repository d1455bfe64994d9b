import io

import pytest

from forst.cli.main import main
from forst.syntax.lattice import read_lattice


@pytest.fixture
def parse(monkeypatch, capsys):
    def run(content, *options):
        data = content if isinstance(content, bytes) else content.encode()
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
        return main(["parse", *options]), *capsys.readouterr()

    return run


def test_trees_are_drawn(parse):
    status, out, _ = parse("市は、駅前の橋を直します。以上です。")
    assert status == 0
    assert out.splitlines() == [
        "  市は、-D",
        "駅前の-D |",
        "    橋を-D",
        "直します。",
        "",
        "以上です。",
    ]


@pytest.mark.parametrize(
    ("options", "sentences"),
    [
        ([], ["橋を直す。", "道も直す。", "防災について予算について"]),
        (["--lines"], ["橋を直す。道も直す。", "防災について", "予算について"]),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp932", "utf-16"])
def test_sentences_or_lines_as_a_lattice(parse, options, sentences, encoding):
    content = "橋を直す。道も直す。\r\n\r\n防災について\r\n予算について\r\n".encode(encoding)
    _, out, _ = parse(content, "--format", "cabocha", *options)
    assert ["".join(chunk.text for chunk in chunks) for chunks in read_lattice(out, "output")] == sentences


def test_empty_input(parse):
    assert parse("") == (0, "", "")


def test_an_endless_sentence_is_refused(parse):
    status, _, err = parse("はい。" + "あ" * 100_000)
    assert status == 1
    assert "sentence 2 has 100,000 characters" in err


def test_an_unknown_parser(parse):
    status, _, err = parse("橋を直す。", "--parser", "knp")
    assert status == 1
    assert "no parser 'knp'" in err
