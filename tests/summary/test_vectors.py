import gzip
import pickle

import numpy as np
import pytest

from forst import ForstError
from forst.resources import resource
from forst.summary.paper.vectors import cosine, load_vectors
from forst.text.tokens import tokenize

ROWS = {"橋": [1, 0], "直す": [0, 2], "古い": [0.5, 0.5], "を": [9, 9], "する": [-1, 0]}
TEXT = "".join(f"{word} {x} {y}\n" for word, (x, y) in ROWS.items()).encode()
BINARY = b"".join(f"{word} ".encode() + np.array(row, "<f4").tobytes() + b"\n" for word, row in ROWS.items())


def similarity(first, second):
    return cosine(*(load_vectors().of(tokenize(text)) for text in (first, second)))


@pytest.mark.parametrize(
    ("word", "near", "far"), [("地震", "津波", "予算"), ("学校", "生徒", "土壌"), ("病院", "医療", "道路")]
)
def test_shipped_vectors_know_what_belongs_together(word, near, far):
    assert similarity(word, near) > similarity(word, far) + 0.1


@pytest.mark.parametrize("text", ["", "を、", "ヌヌヌポポポ"])
def test_words_without_vectors_give_zeros_and_no_nan(text):
    total = load_vectors().of(tokenize(text))
    assert total.dtype == np.float32 and total.shape == (100,) and not total.any()
    assert similarity(text, "防災") == similarity(text, text) == 0


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("words.txt", b"5 2\n" + TEXT),
        ("windows.txt", (b"5 2\n" + TEXT).replace(b"\n", b"\r\n")),
        ("glove.txt", TEXT),
        ("words.bin", b"5 2\n" + BINARY),
        ("binary.vec", b"5 2\n" + BINARY),
        ("text.bin", b"5 2\n" + TEXT),
        ("words.bin.gz", gzip.compress(b"5 2\n" + BINARY)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_word2vec_file(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    vectors = load_vectors(tmp_path / name)
    assert vectors.of(tokenize("古い橋を直しました")).tolist() == [1.5, 2.5]
    assert vectors.get(tokenize("した")[0]).tolist() == [-1, 0]
    assert vectors.get(tokenize("道路")[0]) is None


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "word2vec"),
        (b"9 2\n" + TEXT, "not a whole word2vec file"),
        (b"5 2\n" + BINARY[:-9], "not a whole word2vec file"),
        (b"5 2\n" + TEXT.decode().encode("cp932"), "UTF-8"),
        ("これは議事録です。\n".encode(), "no vectors"),
        (b"1 2\nword nan 1\n", "not finite"),
        (pickle.dumps(ROWS), "save_word2vec_format"),
        (resource("parser.npz").read_bytes(), "this is a parser model"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused(tmp_path, content, message):
    (tmp_path / "bad").write_bytes(content)
    with pytest.raises(ForstError, match=f"bad: .*{message}"):
        load_vectors(tmp_path / "bad")


def test_a_missing_file(tmp_path):
    with pytest.raises(ForstError, match="cannot read the vectors"):
        load_vectors(tmp_path / "absent.bin")


def test_vectors_with_no_japanese_are_refused(tmp_path):
    pytest.importorskip("gensim")
    (tmp_path / "english.txt").write_text("2 2\nbridge 1 0\nroad 0 1\n")
    with pytest.raises(ForstError, match="none of its words is Japanese"):
        load_vectors(tmp_path / "english.txt")
