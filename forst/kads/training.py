"""Fine-tuning a seq2seq checkpoint on keyword-prefixed passages."""

import hashlib
import random
import shutil
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from forst.errors import ForstError, import_extra
from forst.kads.batches import Example
from forst.kads.encoding import Encoder
from forst.kads.folder import CARD, Card, load_checkpoint, read_card, write_card
from forst.kads.hub import quietly
from forst.kads.keywords import extract
from forst.kads.limits import told_in_training
from forst.kads.options import SMALL, TrainingOptions, check_text
from forst.kads.pairs import Pair
from forst.kads.small import small_checkpoint

SAVES = "unfinished"  # a folder of the trainer's saves, with the run's card

_LEAST_WRITABLE = 0.9


class Progress(NamedTuple):
    stage: str
    done: int
    total: int
    loss: float | None = None


Report = Callable[[Progress], None]


def train(
    pairs: Sequence[Pair],
    folder: str | Path,
    options: TrainingOptions,
    *,
    validation: Sequence[Pair] = (),
    report: Report = lambda progress: None,
    save_every: float = 300,
    overwrite: bool = False,
) -> None:
    """Fine-tune into `folder`, saving progress every `save_every` seconds.

    The same call goes on from the last save, to the same weights, and does nothing once it has finished.
    With `validation`, the weights that are kept are those with the lowest loss on it.
    """
    folder = Path(folder)
    if not any(pair.summaries for pair in pairs):
        raise ForstError("there is no passage with a summary to train on")
    for text in _texts([*pairs, *validation]):
        check_text(text)
    card = Card(options, hashlib.sha256(msgspec.json.encode([options, pairs, validation])).hexdigest())
    is_replaced = _holds_another_run(folder, card.run)
    if is_replaced and not overwrite:
        raise ForstError(
            f"{folder}: holds a run with other data or settings; name a new folder, or pass --overwrite"
        )
    if (folder / CARD).exists() and read_card(folder).run == card.run:
        return
    for module in ("torch", "accelerate", "transformers"):
        import_extra(module, "kads")
    from forst.kads.trainer import fit_network

    network, tokenizer, encoder = _start(pairs, options)
    try:
        if is_replaced and (folder / SAVES).exists():
            shutil.rmtree(folder / SAVES)
        (folder / SAVES).mkdir(parents=True, exist_ok=True)
        write_card(folder / SAVES, card)
        examples, longest = _encode(pairs, encoder, options, report)
        held_out, _ = _encode(validation, encoder, options, report)
        with quietly():
            fit_network(
                network,
                tokenizer,
                examples,
                held_out,
                options,
                folder / SAVES,
                lambda *now: report(Progress(*now)),
                save_every,
            )
            (folder / CARD).unlink(missing_ok=True)
            network.save_pretrained(folder)
            tokenizer.save_pretrained(folder)
        write_card(
            folder, replace(card, longest_limit=longest)
        )  # last, so that a folder with a card is whole
        shutil.rmtree(folder / SAVES)
    except (OSError, import_extra("safetensors", "kads").SafetensorError) as error:
        raise ForstError(f"{folder}: cannot be written: {error}") from error
    except (MemoryError, RuntimeError) as error:
        cause = str(error).partition("\n")[0] or "out of memory"
        raise ForstError(f"training failed; if for memory, lower the batch size: {cause}") from error


def _texts(pairs: Sequence[Pair]) -> list[str]:
    return [text for pair in pairs for text in (pair.passage, *pair.summaries)]


def _holds_another_run(folder: Path, run: str) -> bool:
    for place in (folder / SAVES, folder):
        if (place / CARD).exists():
            return read_card(place).run != run
    if folder.is_file() or any(path.name != SAVES or any(path.glob("*")) for path in folder.glob("*")):
        raise ForstError(f"{folder}: is not an empty folder; name a new one")
    return False


def _start(pairs: Sequence[Pair], options: TrainingOptions) -> tuple[Any, Any, Encoder]:
    """The network and its tokenizer, with room for the markers and for every character of the data."""
    import_extra("torch", "kads").manual_seed(options.seed)
    texts = _texts(pairs)
    network, tokenizer = (
        small_checkpoint(texts) if options.checkpoint == SMALL else load_checkpoint(options.checkpoint)
    )
    encoder = Encoder(tokenizer)
    _check_fit(network, encoder, pairs, options)
    tokenizer.add_tokens(encoder.lacking("".join(texts)))
    with quietly():
        _make_room(network, len(tokenizer))
    return network, tokenizer, encoder


def _check_fit(network: Any, encoder: Encoder, pairs: Sequence[Pair], options: TrainingOptions) -> None:
    share = encoder.writable_share(summary for pair in pairs for summary in pair.summaries)
    if share < _LEAST_WRITABLE:
        raise ForstError(
            f"{options.checkpoint}: its tokenizer cannot write the data's language (only {share:.0%} of the "
            "summaries' letters); choose a checkpoint that was trained on that language"
        )
    for part, tokens in (("encoder", options.input_tokens), ("decoder", options.summary_tokens)):
        config = getattr(network.config, part, network.config)
        if tokens > (positions := getattr(config, "max_position_embeddings", tokens)):
            raise ForstError(f"{options.checkpoint}: its {part} takes {positions} tokens, not {tokens}")


def _make_room(network: Any, size: int) -> None:
    joined = network.config.model_type == "encoder-decoder"  # two models, each with its own embeddings
    for part in (network.encoder, network.decoder) if joined else (network,):
        if part.get_input_embeddings().num_embeddings < size:
            part.resize_token_embeddings(size)


def _encode(
    pairs: Sequence[Pair], encoder: Encoder, options: TrainingOptions, report: Report
) -> tuple[list[Example], int]:
    """The examples, and the longest limit that any is told."""
    chance = random.Random(options.seed)
    examples, longest = [], 0
    for done, (passage, summaries) in enumerate(pairs, 1):
        keywords = extract(passage, options.keywords) if options.keywords else None
        for summary in summaries:
            limit = told_in_training(summary, chance)
            longest = max(longest, limit or 0)
            ids = encoder.passage(passage, keywords, options.input_tokens, limit)
            examples.append({"input_ids": ids, "labels": encoder.summary(summary, options.summary_tokens)})
        report(Progress("Reading", done, len(pairs)))
    return examples, longest
