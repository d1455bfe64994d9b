import json

import pytest

import forst
from forst.cli.main import main
from forst.minutes.exchanges.model import load_model
from forst.minutes.reader import parse_minutes
from forst.weights import load_weights, save_weights

pytest.importorskip("torch")

THINGS = [
    "橋",
    "公園",
    "図書館",
    "体育館",
    "保育園",
    "水道",
    "街路灯",
    "駐輪場",
    "公民館",
    "歩道",
    "遊具",
    "校舎",
]


def turn(first, second):
    asks = [f"{thing}の改修について伺います。" for thing in (first, second)]
    answers = [f"{first}は改修いたします。", f"{second}の改修は困難です。"]
    return {
        "speeches": [
            {"speaker": "甲野議員", "kind": "member", "sentences": ["おはようございます。", *asks]},
            {"speaker": "町長", "kind": "official", "sentences": answers},
        ],
        "exchanges": [
            {
                "section": thing,
                "heading": f"{thing}の改修",
                "question": {"sentences": [1 + n]},
                "answers": [{"sentences": [3 + n], "stance": stance}],
            }
            for n, (thing, stance) in enumerate(((first, "will"), (second, "no")))
        ],
    }


def train(folder, turns, name, *more):
    (folder / "turns.jsonl").write_text("\n".join(map(json.dumps, turns)))
    return main(["train", "exchanges", str(folder / "turns.jsonl"), "-o", str(folder / name), *more])


def test_a_model_learns_its_labels_and_is_seeded(tmp_path):
    turns = [turn(first, second) for first in THINGS for second in THINGS[:4] if first != second]
    assert train(tmp_path, turns, "a.npz", "--epochs", "15") == 0
    minutes = parse_minutes(
        "○甲野議員　おはようございます。病院の改修について伺います。港の改修について伺います。\n"
        "○町長　病院は改修いたします。港の改修は困難です。"
    )
    found = forst.digest(minutes, exchanges_model=tmp_path / "a.npz")
    assert [(each.topic, each.answers[0].stance) for each in found] == [
        ("病院の改修", "will"),
        ("港の改修", "no"),
    ]
    for name in ("b.npz", "c.npz"):
        assert train(tmp_path, turns[:8], name, "--epochs", "1") == 0
    assert (tmp_path / "b.npz").read_bytes() == (tmp_path / "c.npz").read_bytes()
    arrays = load_weights(tmp_path / "b.npz", "exchanges", 1)
    save_weights(tmp_path / "d.npz", "exchanges", 1, arrays | {"pair.tag": arrays["pair.tag"][1:]})
    with pytest.raises(forst.ForstError, match="damaged"):
        load_model(tmp_path / "d.npz")


def test_too_few_labels_are_refused(tmp_path, capsys):
    assert train(tmp_path, [turn("橋", "道")], "a.npz") == 1
    assert "needs 10 answered exchanges" in capsys.readouterr().err
