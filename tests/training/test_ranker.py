import json

import numpy as np
import pytest

import forst
from forst.cli.main import main
from forst.resources import resource
from forst.summary.ranker import load_ranker
from forst.weights import save_weights

PLACES = ["図書館", "公民館", "体育館", "保育所", "児童館", "美術館", "博物館", "駐輪場"]


def passage(place):
    return f"{place}の屋根と外壁を早急に改修いたします。今後とも、市民サービスの向上に努めます。"


def write_sheet(path, count):
    """A made-up council whose newsletter always prints the first sentence."""
    items = [
        {
            "ID": str(number),
            "Length": "30字以内",
            "Source": passage(place),
            "Summary": f"{place}の屋根と外壁を改修。",
        }
        for number, place in enumerate((PLACES * 20)[:count])
    ]
    path.write_text(json.dumps([*items, {"ID": "empty", "Length": 30, "Source": "", "Summary": "なし"}]))
    return str(path)


def test_another_council_can_fit_its_own_model(tmp_path, capsys):
    sheet = write_sheet(tmp_path / "sheet.json", 80)
    models = [tmp_path / "a.npz", tmp_path / "b.npz"]
    for model in models:
        assert main(["train", "ranker", sheet, "-o", str(model)]) == 0
    assert "empty: left out: it has no Source" in capsys.readouterr().err
    assert models[0].read_bytes() == models[1].read_bytes()
    first, second = forst.Summarizer(model=models[0]).explain(passage("市役所"), 20).sentences
    assert first.chosen
    assert first.score > second.score + 0.3


def test_too_few_passages_are_refused(tmp_path, capsys):
    assert (
        main(["train", "ranker", write_sheet(tmp_path / "sheet.json", 3), "-o", str(tmp_path / "m.npz")]) == 1
    )
    assert "needs 10 passages" in capsys.readouterr().err


def shipped_arrays():
    with np.load(resource("ranker.npz")) as archive:
        return {name: archive[name] for name in archive.files if name not in ("kind", "version")}


@pytest.mark.parametrize(
    ("version", "change", "message"),
    [
        (2, {}, "upgrade forst"),
        (1, {"counts": np.zeros((1, 5), np.uint16)}, "damaged"),
        (1, {"phrases.output_bias": np.array(np.nan)}, "damaged"),
        (1, {"segments.hidden": np.zeros((3, 48), np.float32)}, "damaged"),
    ],
)
def test_a_wrong_model_gets_a_clear_error(tmp_path, version, change, message):
    save_weights(tmp_path / "model.npz", "ranker", version, shipped_arrays() | change)
    with pytest.raises(forst.ForstError, match=message):
        forst.Summarizer(model=tmp_path / "model.npz").summarize(passage("市役所"))


def test_another_kind_of_model_is_named():
    with pytest.raises(forst.ForstError, match="a parser model, where a ranker"):
        load_ranker(resource("parser.npz"))
