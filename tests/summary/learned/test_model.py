import numpy as np
import pytest

import forst
from forst.ntcir.sheet import read_sheet
from forst.resources import resource
from forst.summary.learned.model import load_model
from forst.weights import save_weights

PASSAGE = (
    "市立図書館は午後五時に閉まり、働く人には使いにくいとの声を多く聞いております。"
    "市では、来年度から図書館の開館時間を夜まで延長し、駅前の分館にも自習室を設けてまいります。"
    "また、電子書籍の貸出しについても、他市の事例を参考に検討してまいります。"
)


def arrays_of(path):
    with np.load(path) as archive:
        return {name: archive[name] for name in archive.files if name not in ("kind", "version")}


def explained(arrays, version, path):
    save_weights(path, "ranker", version, arrays)
    return [forst.Summarizer(model=path).explain(PASSAGE, limit) for limit in (25, 35, 50, 70)]


@pytest.fixture
def stored(shared):
    return shared / "cases" / "stored-v1"


def test_models_stored_in_version_1_open(stored):
    settings = {
        "parser": stored / "parser.npz",
        "vectors": stored / "vectors.npz",
        "model": stored / "ranker.npz",
    }
    for method in ("learned", "paper"):
        assert forst.Summarizer(method, **settings).summarize(PASSAGE).endswith("。")


@pytest.mark.parametrize("part", ["segments.output", "phrases.output", "counts"])
def test_each_part_of_a_version_1_ranker_steers(part, shared, stored, tmp_path):
    arrays = arrays_of(stored / "ranker.npz")
    changed = arrays | {part: arrays[part][::-1] * 9 if part == "counts" else arrays[part] * -3}
    save_weights(tmp_path / "changed.npz", "ranker", 1, changed)
    passages = [each["Source"] for each in read_sheet(shared / "data" / "ntcir14" / "dev.json").records[:20]]
    summaries = [
        list(map(forst.Summarizer(model=path).summarize, passages))
        for path in (stored / "ranker.npz", tmp_path / "changed.npz")
    ]
    assert summaries[0] != summaries[1]


def test_a_version_1_ranker_scores_sentences_as_it_did(stored):
    scores = [each.score for each in forst.Summarizer(model=stored / "ranker.npz").explain(PASSAGE).sentences]
    assert scores == pytest.approx([0.0848, 0.1283, 0.4464], abs=1e-3)  # from forst 0.1.0


@pytest.mark.parametrize(
    "change",
    [
        {"counts": np.zeros((1, 5), np.uint16)},
        {"phrases.output_bias": np.array(np.nan)},
        {"segments.hidden": np.zeros((3, 48), np.float32)},
    ],
)
def test_a_damaged_version_1_ranker_is_refused(change, stored, tmp_path):
    with pytest.raises(forst.ForstError, match="damaged"):
        explained(arrays_of(stored / "ranker.npz") | change, 1, tmp_path / "model.npz")


@pytest.mark.parametrize(
    ("version", "change", "message"),
    [
        (3, {}, "upgrade forst"),
        (2, {"counts": np.zeros((1, 8), np.uint32)}, "damaged"),
        (2, {"keep.bias": np.array([np.nan])}, "damaged"),
        (2, {"mix": np.zeros((3, 48), np.float32)}, "damaged"),
        (2, {"input names": np.zeros(0, np.uint8)}, "damaged"),
    ],
)
def test_a_wrong_model_gets_a_clear_error(version, change, message, tmp_path):
    with pytest.raises(forst.ForstError, match=message):
        explained(arrays_of(resource("ranker.npz")) | change, version, tmp_path / "model.npz")


def test_another_kind_of_model_is_named():
    with pytest.raises(forst.ForstError, match="a parser model, where a ranker"):
        load_model(resource("parser.npz"))


def test_the_shipped_models_stay_small():
    assert sum(path.stat().st_size for path in resource("").glob("*.npz")) < 30_000_000
