"""The checkpoint called `small`: a copying network that starts from a multilingual encoder's first layers."""

import json
from collections import Counter
from collections.abc import Sequence
from typing import Any

from forst.errors import import_extra
from forst.kads.embedding import SENTENCE_MODEL
from forst.kads.folder import on_best_device
from forst.kads.hub import loading
from forst.kads.limits import USUAL, spelt

_ENCODER_LAYERS, _DECODER_LAYERS = 4, 2
_LEAST_COUNT = 8  # a rarer piece is spelt in characters, and a character that the data lacks in bytes
_SPECIAL = {"bos_token": "<s>", "pad_token": "<pad>", "eos_token": "</s>", "unk_token": "<unk>"}  # ids 0 to 3
_BYTES = [f"<0x{byte:02X}>" for byte in range(256)]
_LIMITS = {f"▁{spelt(limit)}": limit for limit in USUAL}
# BART's names for BERT's parts. The two differ in nothing else.
_PARTS = {
    "self_attn.q_proj": "attention.self.query",
    "self_attn.k_proj": "attention.self.key",
    "self_attn.v_proj": "attention.self.value",
    "self_attn.out_proj": "attention.output.dense",
    "self_attn_layer_norm": "attention.output.LayerNorm",
    "fc1": "intermediate.dense",
    "fc2": "output.dense",
    "final_layer_norm": "output.LayerNorm",
}


def small_checkpoint(texts: Sequence[str], start: str = SENTENCE_MODEL) -> tuple[Any, Any]:
    """A network and its tokenizer, with only the pieces of `start`'s vocabulary that the texts need."""
    transformers = import_extra("transformers", "kads")
    from forst.kads.copying import CopyingConfig, CopyingNetwork

    with loading(start):
        tokenizer, kept = _tokenizer(texts, transformers.AutoTokenizer.from_pretrained(start))
        bert = transformers.BertModel.from_pretrained(start)
    shape = {"attention_heads": bert.config.num_attention_heads, "ffn_dim": bert.config.intermediate_size}
    config = CopyingConfig(
        vocab_size=len(tokenizer),
        d_model=bert.config.hidden_size,
        max_position_embeddings=bert.config.max_position_embeddings,
        encoder_layers=_ENCODER_LAYERS,
        decoder_layers=_DECODER_LAYERS,
        **{f"{side}_{name}": value for side in ("encoder", "decoder") for name, value in shape.items()},
    )
    network: Any = CopyingNetwork(config)
    network.generation_config.forced_eos_token_id = None  # it would pass a cut draft off as a finished one
    for piece, number in tokenizer.get_vocab().items():
        network.lengths[number] = (
            1 / 3 if piece in _BYTES else len(piece.strip("▁")) * (piece not in _SPECIAL.values())
        )
        network.limits[number] = _LIMITS.get(piece, 0)
    embeddings = bert.embeddings
    network.get_input_embeddings().weight.data[: len(kept)] = embeddings.word_embeddings.weight.data[kept]
    for side in (network.model.encoder, network.model.decoder):
        positions = embeddings.position_embeddings.weight + embeddings.token_type_embeddings.weight[0]
        side.embed_positions.weight.data[side.embed_positions.offset :] = positions.data
        side.layernorm_embedding.load_state_dict(embeddings.LayerNorm.state_dict())
        for layer, learned in zip(side.layers, bert.encoder.layer, strict=False):
            for ours, theirs in _PARTS.items():
                layer.get_submodule(ours).load_state_dict(learned.get_submodule(theirs).state_dict())
    return on_best_device(network), tokenizer


def _tokenizer(texts: Sequence[str], whole: Any) -> tuple[Any, list[int]]:
    """Also the old id of each piece that was kept."""
    tokenizers, transformers = import_extra("tokenizers", "kads"), import_extra("transformers", "kads")
    layout = json.loads(whole.backend_tokenizer.to_str()) | {"truncation": None, "padding": None}
    splitter = tokenizers.Tokenizer.from_str(json.dumps(layout))
    encoded = splitter.encode_batch_fast(list(texts))
    vocabulary = layout["model"]["vocab"]
    counts = Counter(vocabulary[number][0] for each in encoded for number in each.ids)
    needed = {piece for piece, count in counts.items() if count >= _LEAST_COUNT} | set("".join(counts))
    kept = [old for old, (piece, _) in enumerate(vocabulary) if old < len(_SPECIAL) or piece in needed]
    pieces = [vocabulary[old] for old in kept]
    normalized = splitter.normalizer.normalize_str if splitter.normalizer else str
    known = {piece for piece, _ in pieces}
    pieces += [
        [each, -15.0] for each in sorted(set(normalized("".join(texts))) - known) if not each.isspace()
    ]
    pieces += [[limit, 0.0] for limit in _LIMITS if limit not in known] + [[byte, -100.0] for byte in _BYTES]
    layout["model"] |= {"vocab": pieces, "byte_fallback": True}
    layout["added_tokens"] = layout["added_tokens"][: len(_SPECIAL)]
    layout["decoder"] = {"type": "Sequence", "decoders": [{"type": "ByteFallback"}, layout["decoder"]]}
    cut = tokenizers.Tokenizer.from_str(json.dumps(layout))
    return transformers.PreTrainedTokenizerFast(tokenizer_object=cut, **_SPECIAL), kept
