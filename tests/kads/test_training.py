import json
from dataclasses import replace

import pytest

from forst import ForstError
from forst.cli.main import main
from forst.kads.model import KadsModel
from forst.kads.pairs import Pair
from forst.kads.training import train


def weights(folder):
    return (folder / "model.safetensors").read_bytes()


@pytest.mark.parametrize("family", ["t5", "bart", "bert2bert"])
def test_a_tiny_model_learns_the_toy_task(family, checkpoints, toy_pairs, options, tmp_path):
    train(toy_pairs, tmp_path, replace(options, checkpoint=checkpoints[family], epochs=80))
    model = KadsModel(tmp_path)
    assert model.summarize("さて、病院を直してください。") == "病院を直す。"  # not in the training pairs
    passages = [pair.passage for pair in toy_pairs]
    assert model.summarize_many([*passages, " "], [6] * 16) == [
        *(pair.summaries[0] for pair in toy_pairs),
        "",
    ]
    assert all(len(model.summarize(passages[0], limit)) <= limit for limit in range(1, 6))


def test_a_stopped_run_goes_on_to_the_same_weights(toy_pairs, options, tmp_path):
    def stop(progress):
        if progress.stage == "Training" and progress.done == 3:
            raise KeyboardInterrupt

    train(toy_pairs, tmp_path / "whole", options)
    with pytest.raises(KeyboardInterrupt):
        train(toy_pairs, tmp_path / "stopped", options, report=stop, save_every=0)
    with pytest.raises(ForstError, match="no finished KADS model"):
        KadsModel(tmp_path / "stopped")
    with pytest.raises(ForstError, match="other data or settings"):
        train(toy_pairs[1:], tmp_path / "stopped", options)
    reports = []
    train(toy_pairs, tmp_path / "stopped", options, report=reports.append)
    assert [progress.done for progress in reports if progress.stage == "Training"] == [4, 5, 6]
    assert weights(tmp_path / "stopped") == weights(tmp_path / "whole")
    assert not (tmp_path / "stopped" / "progress.safetensors").exists()


def test_seed_and_keywords_change_the_model(toy_pairs, options, tmp_path):
    variants = [options, replace(options, seed=1), replace(options, keywords=None)]
    for number, variant in enumerate(variants):
        train(toy_pairs, tmp_path / str(number), variant)
    assert len({weights(folder) for folder in tmp_path.iterdir()}) == 3
    assert KadsModel(tmp_path / "2").options == variants[2]


def test_nothing_is_overwritten(toy_pairs, options, tmp_path):
    train(toy_pairs, tmp_path / "model", options)
    reports = []
    train(toy_pairs, tmp_path / "model", options, report=reports.append)
    assert reports == []
    with pytest.raises(ForstError, match="other data or settings"):
        train(toy_pairs, tmp_path / "model", replace(options, epochs=1))
    with pytest.raises(ForstError, match="not an empty folder"):
        train(toy_pairs, options.checkpoint, options)


def test_a_tokenizer_that_cannot_write_the_language_is_refused(options, tmp_path):
    with pytest.raises(ForstError, match="cannot write the data's language"):
        train([Pair("Мост стар.", ("Починить мост.",))], tmp_path / "model", options)
    assert not (tmp_path / "model").exists()


def test_unfit_checkpoints_are_refused(transformers, checkpoints, toy_pairs, options, tmp_path):
    transformers.BertConfig().save_pretrained(tmp_path / "bert")
    for changes, cause in [
        ({"checkpoint": str(tmp_path / "bert")}, "needs a seq2seq model"),
        ({"checkpoint": str(tmp_path / "typo")}, "no such folder"),
        ({"checkpoint": str(tmp_path)}, "cannot load this model"),
        ({"checkpoint": checkpoints["bert2bert"], "input_tokens": 513}, "takes 512 tokens"),
    ]:
        with pytest.raises(ForstError, match=cause):
            train(toy_pairs, tmp_path / "model", replace(options, **changes))
    with pytest.raises(ForstError, match="no passage"):
        train([], tmp_path / "model", options)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("kads.json", '{"format": 2}', "has format 2"),
        ("kads.json", "{", "cannot be read"),
        ("model.safetensors", "cut short", "cannot load this model"),
        ("tokenizer.json", None, "tokenizer"),
    ],
)
def test_a_damaged_model_is_refused(name, content, cause, toy_pairs, options, tmp_path):
    train(toy_pairs, tmp_path, replace(options, epochs=1))
    (tmp_path / name).unlink()
    if content:
        (tmp_path / name).write_text(content, encoding="utf-8")
    with pytest.raises(ForstError, match=cause):
        KadsModel(tmp_path)


def test_from_a_sheet_to_a_summary_and_a_comparison(checkpoints, toy_pairs, tmp_path, capsys):
    records = [
        {"ID": f"toy-{number}", "Source": passage, "Summary": summary, "Length": "50字以内"}
        for number, (passage, (summary,)) in enumerate(toy_pairs)
    ]
    sheet, model, speech = (str(tmp_path / name) for name in ("sheet.json", "model", "speech.txt"))
    (tmp_path / "sheet.json").write_text(json.dumps(records), encoding="utf-8")
    (tmp_path / "speech.txt").write_text("さて、病院を直してください。\r\n", encoding="cp932")
    settings = ["--checkpoint", checkpoints["t5"], "--epochs", "80", "--learning-rate", "0.01"]

    assert main(["kads", "train", sheet, "-o", model, *settings]) == 0
    assert "160/160 Training, loss" in capsys.readouterr().err
    assert main(["kads", "summarize", speech, "--model", model, "--limit", "10"]) == 0
    assert capsys.readouterr() == ("病院を直す。\n", "")
    assert main(["compare", sheet, "--systems", model]) == 0
    assert "1.000" in capsys.readouterr().out
