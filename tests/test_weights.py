import pickle

import numpy as np
import pytest

from forst import ForstError
from forst.weights import load_weights, pack_words, save_weights, unpack_words

ARRAYS = {"table": np.arange(600, dtype=np.float32).reshape(20, 30), "words": pack_words(["防災", "", "a b"])}


@pytest.fixture
def model(tmp_path):
    save_weights(tmp_path / "model.npz", "ranker", 2, ARRAYS)
    return tmp_path / "model.npz"


def test_arrays_come_back(model):
    arrays = load_weights(model, "ranker", 2, ["table"])
    assert arrays.keys() == ARRAYS.keys()
    assert np.array_equal(arrays["table"], ARRAYS["table"])
    assert unpack_words(arrays["words"]) == ["防災", "", "a b"]


def test_bytes_depend_on_neither_the_time_nor_the_order(model, tmp_path, monkeypatch):
    monkeypatch.setattr("time.time", lambda: 2e9)
    save_weights(tmp_path / "later", "ranker", 2, dict(reversed(ARRAYS.items())))
    assert (tmp_path / "later").read_bytes() == model.read_bytes()


@pytest.mark.parametrize(
    ("kind", "version", "names", "message"),
    [
        ("parser", 2, [], "this is a ranker model, where a parser model is needed"),
        ("ranker", 1, [], "upgrade forst"),
        ("ranker", 3, [], "make it again"),
        ("ranker", 2, ["absent"], "damaged"),
    ],
)
def test_the_wrong_model_is_refused(model, kind, version, names, message):
    with pytest.raises(ForstError, match=message):
        load_weights(model, kind, version, names)


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"",
        lambda content: content[: len(content) // 2],
        lambda content: content[:1500] + bytes([content[1500] ^ 1]) + content[1501:],
        lambda content: pickle.dumps(ARRAYS),
        lambda content: "議事録".encode(),
    ],
)
def test_a_damaged_file_is_refused(model, damage):
    model.write_bytes(damage(model.read_bytes()))
    with pytest.raises(ForstError, match=r"model\.npz: not a forst ranker model, or a damaged one"):
        load_weights(model, "ranker", 2)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(ForstError, match=r"absent\.npz: cannot read"):
        load_weights(tmp_path / "absent.npz", "ranker", 1)
