"""Tiny real checkpoints, and a toy task for them: name the thing that a request is about."""

import pytest

from forst.kads.options import TrainingOptions
from forst.kads.pairs import Pair

THINGS = ["道路", "公園", "学校", "病院"]
OPENINGS = ["まず", "次に", "また", "さて"]
LETTERS = sorted(set("".join(THINGS + OPENINGS) + "、を直してくださいす。<>/abdegiklopqrsuwy0123456789:"))


@pytest.fixture(scope="session")
def transformers():
    pytest.importorskip("torch")
    pytest.importorskip("accelerate")
    return pytest.importorskip("transformers")


@pytest.fixture(scope="session")
def make_tokenizer(transformers):
    def make():
        vocabulary = [(piece, -1.0) for piece in ["<pad>", "</s>", "<unk>", "▁", *LETTERS]]
        return transformers.T5Tokenizer(vocab=vocabulary, extra_ids=0)

    return make


@pytest.fixture(scope="session")
def checkpoints(transformers, make_tokenizer, tmp_path_factory):
    import torch

    torch.manual_seed(0)
    ids = {"pad_token_id": 0, "eos_token_id": 1, "decoder_start_token_id": 0}
    size = len(make_tokenizer())
    t5 = transformers.T5Config(vocab_size=size, d_model=32, d_kv=8, d_ff=64, num_layers=1, num_heads=4, **ids)
    bert = {
        "vocab_size": size,
        "hidden_size": 32,
        "intermediate_size": 64,
        "num_hidden_layers": 1,
        "num_attention_heads": 4,
        "initializer_range": 0.1,
    }
    halves = transformers.BertConfig(**bert), transformers.BertConfig(**bert)
    joined = transformers.EncoderDecoderConfig.from_encoder_decoder_configs(*halves, **ids)
    shape = {"layers": 1, "attention_heads": 4, "ffn_dim": 64}
    sides = {f"{side}_{name}": value for side in ("encoder", "decoder") for name, value in shape.items()}
    bart = transformers.BartConfig(vocab_size=size, d_model=32, init_std=0.1, **sides, **ids)
    from forst.kads.copying import CopyingConfig

    copying = CopyingConfig(vocab_size=size, d_model=32, init_std=0.1, **sides, **ids)
    folders = {}
    for name, config in {"t5": t5, "bart": bart, "bert2bert": joined, "copying": copying}.items():
        folders[name] = str(tmp_path_factory.mktemp(name))
        transformers.AutoModelForSeq2SeqLM.from_config(config).save_pretrained(folders[name])
        make_tokenizer().save_pretrained(folders[name])
    return folders


@pytest.fixture(scope="session")
def toy_pairs():
    """Every opening with every thing, except さて with 病院."""
    return [
        Pair(f"{opening}、{thing}を直してください。", (f"{thing}を直す。",))
        for opening in OPENINGS
        for thing in THINGS
    ][:-1]


@pytest.fixture
def options(checkpoints):
    return TrainingOptions(checkpoints["t5"], epochs=3, learning_rate=0.01, summary_tokens=12)
