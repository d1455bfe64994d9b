from itertools import product
from pathlib import Path

import pytest

from forst.cli.main import main
from forst.summary.paper.vectors import cosine, load_vectors
from forst.syntax.alignment import Chunk, align
from forst.syntax.lattice import write_lattice
from forst.syntax.parsers import load_parser
from forst.text.tokens import tokenize

EXAMPLE = Path(__file__).parents[2] / "examples" / "minutes.txt"


def train(*words):
    return main(["train", *map(str, words)])


@pytest.fixture
def treebank(tmp_path):
    """Trees with a convention of their own: an adjective depends on the verb."""
    lattices = []
    for words in product(
        ["市は", "県は"], ["古い", "狭い", "長い"], ["橋を", "道路を", "公園を"], ["直す。", "調べる。"]
    ):
        for kept in (words, words[1:]):
            chunks = [Chunk(word, len(kept) - 1) for word in kept[:-1]] + [Chunk(kept[-1], -1)]
            lattices.append(write_lattice(align(tokenize("".join(kept)), chunks)))
    (tmp_path / "trees.cabocha").write_text("".join(lattices), encoding="utf-8")
    return tmp_path / "trees.cabocha"


def test_a_parser_learns_its_treebank(treebank, tmp_path, capsys):
    model = tmp_path / "own.npz"
    assert (
        train("parser", treebank, "--parsed", treebank, "--dev", treebank, "--epochs", 30, "-o", model) == 0
    )
    assert "bunsetsu F 1.000, arc F 1.000" in capsys.readouterr().out
    tree = load_parser(model).parse(tokenize("町は暗い学校を建てる。"))
    assert [(each.text, each.head) for each in tree.bunsetsu] == [
        ("町は", 3),
        ("暗い", 3),
        ("学校を", 3),
        ("建てる。", -1),
    ]


@pytest.mark.parametrize("kind", ["parser", "vectors"])
def test_the_seed_decides_the_bytes(kind, treebank, tmp_path):
    def trained(seed):
        source = treebank if kind == "parser" else EXAMPLE
        assert (
            train(kind, source, "--epochs", 1, "--seed", seed, "-o", tmp_path / "model", "--overwrite") == 0
        )
        return (tmp_path / "model").read_bytes()

    assert trained(1) == trained(1) != trained(2)


def test_ginza_teaches_from_minutes(treebank, tmp_path):
    pytest.importorskip("ja_ginza")
    assert train("parser", treebank, "--epochs", 1, "-o", tmp_path / "alone") == 0
    assert train("parser", treebank, "--minutes", EXAMPLE, "--epochs", 1, "-o", tmp_path / "taught") == 0
    assert (tmp_path / "taught").stat().st_size > (tmp_path / "alone").stat().st_size  # it has more words


def test_vectors_learn_from_plain_text(tmp_path):
    topics = (["地震", "津波", "台風", "避難"], ["学校", "教員", "生徒", "授業"])
    sentences = ["と".join(words) + "。" for topic in topics for words in product(topic, repeat=4)]
    (tmp_path / "text.txt").write_text("".join(sentences), encoding="utf-8")
    assert (
        train(
            "vectors",
            "--text",
            tmp_path / "text.txt",
            "--dimensions",
            8,
            "--epochs",
            100,
            "-o",
            tmp_path / "v",
        )
        == 0
    )
    quake, wave, school = (
        load_vectors(tmp_path / "v").of(tokenize(word)) for word in ("地震", "津波", "学校")
    )
    assert cosine(quake, wave) > cosine(quake, school) + 0.3


@pytest.mark.parametrize(
    ("words", "content", "message"),
    [
        (["parser"], "", "holds no sentence"),
        (["parser"], "橋を直す。", "not in CaboCha's lattice format"),
        (["parser"], "* 0 -1D\nはい\t感動詞\nEOS\n", "no sentence of 2 to"),
        (["vectors"], "橋を直す。", "no speakers"),
        (["vectors", "--text"], "橋を直す。", "too little text"),
    ],
)
def test_unusable_data_writes_no_model(tmp_path, capsys, words, content, message):
    (tmp_path / "data").write_text(content, encoding="utf-8")
    assert train(*words, tmp_path / "data", "-o", tmp_path / "model") == 1
    assert message in capsys.readouterr().err
    assert not (tmp_path / "model").exists()


def test_an_input_is_not_overwritten(treebank, capsys):
    assert train("parser", treebank, "-o", treebank) == 1
    assert "would be overwritten" in capsys.readouterr().err
