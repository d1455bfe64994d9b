import json

import numpy as np
import pytest

import forst
from forst.cli.main import main
from forst.discourse.segments import read_segments
from forst.summary.learned.critic import judge
from forst.summary.learned.cuts import cuts_of
from forst.summary.learned.method import LearnedMethod
from forst.summary.learned.model import load_model
from forst.summary.learned.read import Passage
from forst.summary.learned.search import Beam, search
from forst.syntax.parsers import load_parser
from forst.training.lessons import case_of, lesson_of
from forst.training.verdicts import Verdicts

torch = pytest.importorskip("torch")

PLACES = ["図書館", "公民館", "体育館", "保育所", "児童館", "美術館", "博物館", "駐輪場"]


def sentences(place):
    return [f"{place}の屋根と外壁を早急に改修いたします。", "今後とも、市民サービスの向上に努めます。"]


def write_sheet(path, count):
    """A made-up council whose newsletter always prints the closing pledge."""
    items = [
        {
            "ID": str(number),
            "Length": "22字以内",
            "Source": "".join(sentences(place)),
            "Summary": "市民サービスの向上に努める。",
        }
        for number, place in enumerate((PLACES * 20)[:count])
    ]
    path.write_text(json.dumps([*items, {"ID": "empty", "Length": 30, "Source": "", "Summary": "なし"}]))
    return str(path)


def write_turns(path, last_sentence=1):
    def turn(place):
        side = {"sentences": [0, last_sentence], "summary": f"{place}の屋根と外壁を改修する。"}
        return {
            "limit": 22,
            "speeches": [{"sentences": sentences(place)}],
            "exchanges": [{"question": side, "answers": [side]}],
        }

    path.write_text("\n".join(json.dumps(turn(place)) for place in PLACES))
    return str(path)


def train(*words):
    return main(["train", "ranker", *map(str, words)])


def test_another_council_can_fit_its_own_model(tmp_path, capsys):
    sheet, passage = write_sheet(tmp_path / "sheet.json", 40), "".join(sentences("市役所"))
    models = [tmp_path / "a.npz", tmp_path / "b.npz"]
    for model in models:
        assert train(sheet, "-o", model) == 0
    assert "empty: left out: it has no Source" in capsys.readouterr().err
    assert models[0].read_bytes() == models[1].read_bytes()
    assert "屋根" in forst.summarize(passage, 22)
    assert "向上" in forst.Summarizer(model=models[0]).summarize(passage, 22)


def test_a_model_can_be_trained_afresh_from_labelled_turns_and_verdicts(tmp_path):
    minutes = "".join(f"○市長（甲野太郎君）　{''.join(sentences(place))}\n" for place in PLACES)
    (tmp_path / "minutes.txt").write_text(minutes, encoding="utf-8")
    start, end = minutes.index("図書館"), minutes.index("\n")
    judged = {"図書館の屋根と外壁を改修する。": [], "市民サービスの向上に努める。": ["off the point"]}
    line = {"file": "minutes.txt", "start": start, "end": end, "limit": 22, "summaries": judged}
    (tmp_path / "verdicts.jsonl").write_text(json.dumps(line))
    more = "--corpus", tmp_path / "minutes.txt", "--verdicts", tmp_path / "verdicts.jsonl"
    assert train(write_turns(tmp_path / "turns.jsonl"), "--afresh", *more, "-o", tmp_path / "model.npz") == 0
    explanation = forst.Summarizer(model=tmp_path / "model.npz").explain("".join(sentences("図書館")), 22)
    assert "屋根と外壁を" in explanation.summary
    assert explanation.confidence > 0.8


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (lambda folder: [write_sheet(folder / "sheet.json", 3)], "needs 10 passages"),
        (
            lambda folder: [write_turns(folder / "turns.jsonl", 9)],
            "line 1: a label names no sentence, or a sentence outside",
        ),
        (lambda folder: [write_turns(folder / "turns.jsonl"), "--afresh"], "needs --corpus"),
        (
            lambda folder: [turns := write_turns(folder / "turns.jsonl"), "--verdicts", turns],
            "line 1 is not a line of verdicts",
        ),
    ],
)
def test_bad_material_is_named(words, message, tmp_path, capsys):
    assert train(*words(tmp_path), "-o", tmp_path / "model.npz") == 1
    assert message in capsys.readouterr().err


def test_training_and_summarizing_run_the_same_network():
    from forst.training.losses import Noise, passing_log_chances, writer_losses

    model = load_model()
    method = LearnedMethod(load_parser(), "newsletter", model)
    arrays = {**model.weights, "vectors": model.words.table()}
    parameters = {name: torch.tensor(each).float() for name, each in arrays.items()}
    lessons, cases, log_chances, verdicts = [], [], [], []
    for text in ("".join(sentences("図書館")), "橋を直します。"):  # of two lengths, so that one is padded
        passage = Passage(read_segments(text), "")
        scene = method.scene(passage, method.segment_chances(passage, 40), 40)
        scene = scene._replace(rewards=scene.rewards * 0, guards=scene.guards.for_quoting())
        best = search(scene, 40, Beam(8))[0]
        summary = scene.reading.text(best.path)
        lessons.append(lesson_of(scene.reading, best.path, best.room, (), model.features))
        cases.append(case_of(scene.reading, Verdicts(text, 40, {summary: (True,) * 4}), model.features))
        cuts = cuts_of([(best.path, summary)], 40, scene.reading, scene.inputs, scene.guards, scene.relations)
        log_chances.append(best.score)
        verdicts.append(judge(scene.network, scene.inputs, scene.encoding, cuts)[0])
    assert -writer_losses(parameters, lessons, [0, 0], Noise())[0].item() == pytest.approx(
        np.mean(log_chances), abs=1e-3
    )
    assert passing_log_chances(parameters, cases, Noise()).numpy() == pytest.approx(
        np.array(verdicts), abs=1e-3
    )
