import json
import shutil
from dataclasses import replace

import pytest

from forst import ForstError
from forst.cli.main import main
from forst.errors import ForstWarning
from forst.kads.folder import load_checkpoint
from forst.kads.model import KadsModel
from forst.kads.pairs import Pair
from forst.kads.training import SAVES, train


def weights(folder):
    return (folder / "model.safetensors").read_bytes()


@pytest.mark.parametrize("family", ["t5", "bart", "bert2bert", "copying"])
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
    assert not (tmp_path / "stopped" / SAVES).exists()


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
        ("kads.json", '{"format": 3}', "has format 3"),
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


def test_a_step_budget_ends_the_run(toy_pairs, options, tmp_path):
    reports = []
    train(toy_pairs, tmp_path, replace(options, steps=2), report=reports.append)
    assert [each[1:3] for each in reports if each.stage == "Training"] == [(1, 2), (2, 2)]


def test_the_weights_that_did_best_in_validation_are_kept(toy_pairs, options, tmp_path):
    """The validation summaries are wrong on purpose, so the more is learned the worse it does."""
    wrong = [Pair(pair.passage, ("さいくださ、まず",)) for pair in toy_pairs]
    reports = []
    train(toy_pairs, tmp_path / "best", replace(options, epochs=20), validation=wrong, report=reports.append)
    train(toy_pairs, tmp_path / "last", replace(options, epochs=20))
    losses = [each.loss for each in reports if each.stage == "Validation"]
    assert len(losses) == 10 and losses[0] < losses[-1]
    passage, (summary,) = toy_pairs[0]
    assert KadsModel(tmp_path / "last").summarize(passage).endswith(summary[2:])
    assert weights(tmp_path / "best") != weights(tmp_path / "last")


def test_the_model_is_told_the_limit(options, tmp_path):
    summaries = ("道路。", "まず道路を直してください。")
    train(
        [Pair("まず、道路を直してください。", summaries)] * 16,
        tmp_path,
        replace(options, epochs=60, learning_rate=0.003, summary_tokens=20),
    )
    model = KadsModel(tmp_path, beams=1)
    assert [model.summarize("まず、道路を直してください。", limit) for limit in (5, 15)] == list(summaries)


def test_an_untied_output_layer_survives_the_new_markers(
    transformers, make_tokenizer, toy_pairs, options, tmp_path
):
    import torch
    from safetensors.torch import load_file, save_file

    start = tmp_path / "start"
    shutil.copytree(options.checkpoint, start)
    tensors = load_file(start / "model.safetensors")
    head = torch.randn_like(tensors["shared.weight"])
    save_file(tensors | {"lm_head.weight": head}, start / "model.safetensors", {"format": "pt"})
    config = json.loads((start / "config.json").read_text()) | {"tie_word_embeddings": False}
    (start / "config.json").write_text(json.dumps(config))

    train(toy_pairs, tmp_path / "model", replace(options, checkpoint=str(start), steps=1, learning_rate=1e-9))
    network, _ = load_checkpoint(tmp_path / "model")
    assert network.lm_head.out_features > len(head)
    assert torch.allclose(network.lm_head.weight[: len(head)], head, atol=1e-6)
    assert torch.allclose(network.shared.weight[: len(head)], tensors["shared.weight"], atol=1e-6)


def test_a_character_that_the_tokenizer_lacks_is_learned_or_reported(toy_pairs, options, tmp_path):
    pairs = [
        *toy_pairs,
        *(Pair(f"{each}、橋を直してください。", ("橋を直す。",)) for each in ("まず", "次に", "また")),
    ]
    train(pairs, tmp_path, options)
    model = KadsModel(tmp_path)
    assert "橋" in model._decode(model._encode("橋", 8))
    assert model._decode(model._tokenizer.encode("道堤", add_special_tokens=False)) == "道〓"
    with pytest.warns(ForstWarning, match="no token for 堤"):
        model.summarize("まず、堤を直してください。")


def test_a_first_format_folder_opens_and_is_told_no_limit(toy_pairs, options, tmp_path):
    train(toy_pairs, tmp_path, replace(options, epochs=80))
    card = json.loads((tmp_path / "kads.json").read_text())
    del card["longest_limit"], card["options"]["steps"]
    (tmp_path / "kads.json").write_text(json.dumps(card | {"format": 1}))
    model = KadsModel(tmp_path)
    assert model.summarize(toy_pairs[0].passage, 8) == toy_pairs[0].summaries[0]
    assert model._encode(toy_pairs[0].passage, 5) == model._encode(toy_pairs[0].passage, 10)
