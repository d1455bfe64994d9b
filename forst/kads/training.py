"""Fine-tuning a seq2seq checkpoint on keyword-prefixed passages."""

import hashlib
import math
import random
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from forst.errors import ForstError, import_extra
from forst.kads.batches import network_inputs, padded, shuffled_batches
from forst.kads.encoding import Encoder
from forst.kads.folder import CARD, Card, load_checkpoint, read_card, write_card
from forst.kads.hub import quietly
from forst.kads.keywords import extract
from forst.kads.options import TrainingOptions, check_text
from forst.kads.pairs import Pair
from forst.kads.resume import PROGRESS, load_progress, save_progress, saved_run

_LEAST_WRITABLE = 0.9
_WARM_UP_SHARE = 0.04  # the paper's 200 steps of 5,000
_NO_LABEL = -100  # torch's loss skips it


class Progress(NamedTuple):
    stage: str
    done: int
    total: int
    loss: float | None = None


class _Example(NamedTuple):
    passage: list[int]
    summary: list[int]


Report = Callable[[Progress], None]


def train(
    pairs: Sequence[Pair],
    folder: str | Path,
    options: TrainingOptions,
    *,
    report: Report = lambda progress: None,
    save_every: float = 300,
) -> None:
    """Fine-tune into `folder`, saving progress every `save_every` seconds.

    The same call goes on from the last save, to the same weights, and does nothing once it has finished.
    """
    folder = Path(folder)
    if not any(pair.summaries for pair in pairs):
        raise ForstError("there is no passage with a summary to train on")
    for pair in pairs:
        for text in (pair.passage, *pair.summaries):
            check_text(text)
    card = Card(options, hashlib.sha256(msgspec.json.encode([options, pairs])).hexdigest())
    _check_folder(folder, card.run)
    if (folder / CARD).exists():
        return
    import_extra("torch", "kads").manual_seed(options.seed)
    network, tokenizer = load_checkpoint(options.checkpoint)
    encoder = Encoder(tokenizer)
    _check_fit(network, encoder, pairs, options)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with quietly():
            _make_room_for_markers(network, len(tokenizer))
            examples = _encode(pairs, encoder, options, report)
            _fit(network, tokenizer, examples, card, folder / PROGRESS, report, save_every)
            network.save_pretrained(folder)
            tokenizer.save_pretrained(folder)
        write_card(folder, card)  # last, so that a folder with a card is whole
        (folder / PROGRESS).unlink()
    except (OSError, import_extra("safetensors", "kads").SafetensorError) as error:
        raise ForstError(f"{folder}: cannot be written: {error}") from error
    except (MemoryError, RuntimeError) as error:
        cause = str(error).partition("\n")[0] or "out of memory"
        raise ForstError(f"training failed; if for memory, lower the batch size: {cause}") from error


def _check_folder(folder: Path, run: str) -> None:
    if (folder / CARD).exists():
        earlier = read_card(folder).run
    elif (folder / PROGRESS).exists():
        earlier = saved_run(folder / PROGRESS)
    elif folder.is_file() or any(path.stem != Path(PROGRESS).stem for path in folder.glob("*")):
        raise ForstError(f"{folder}: is not an empty folder; name a new one")
    else:
        return
    if earlier != run:
        raise ForstError(f"{folder}: holds a run with other data or settings; delete it or name a new folder")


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


def _make_room_for_markers(network: Any, size: int) -> None:
    joined = network.config.model_type == "encoder-decoder"  # two models, each with its own embeddings
    for part in (network.encoder, network.decoder) if joined else (network,):
        if part.get_input_embeddings().num_embeddings < size:
            part.resize_token_embeddings(size)


def _encode(
    pairs: Sequence[Pair], encoder: Encoder, options: TrainingOptions, report: Report
) -> list[_Example]:
    examples = []
    for done, (passage, summaries) in enumerate(pairs, 1):
        keywords = extract(passage, options.keywords) if options.keywords else None
        ids = encoder.passage(passage, keywords, options.input_tokens)
        examples += [_Example(ids, encoder.summary(summary, options.summary_tokens)) for summary in summaries]
        report(Progress("Reading", done, len(pairs)))
    return examples


def _fit(
    network: Any,
    tokenizer: Any,
    examples: Sequence[_Example],
    card: Card,
    progress_file: Path,
    report: Report,
    save_every: float,
) -> None:
    torch = import_extra("torch", "kads")
    options = card.options
    generator = random.Random(options.seed)
    lengths = [len(example.passage) for example in examples]
    epochs = (shuffled_batches(lengths, options.batch_size, generator) for _ in range(options.epochs))
    plan = [(batch, generator.getrandbits(32)) for epoch in epochs for batch in epoch]
    optimizer = torch.optim.AdamW(network.parameters(), fused=True)
    done = load_progress(progress_file, optimizer) if progress_file.exists() else 0
    saved_at = time.monotonic()
    network.train()
    for step, (batch, seed) in enumerate(plan[done:], done + 1):
        torch.manual_seed(seed)  # so that dropout does not depend on where a run was resumed
        optimizer.param_groups[0]["lr"] = options.learning_rate * _schedule(step, len(plan))
        loss = _step(network, tokenizer, optimizer, [examples[index] for index in batch])
        if not math.isfinite(loss):
            raise ForstError(f"the loss is {loss} at step {step}: lower the learning rate")
        if step == len(plan) or time.monotonic() - saved_at >= save_every:
            save_progress(progress_file, card.run, step, optimizer)
            saved_at = time.monotonic()
        report(Progress("Training", step, len(plan), loss))


def _schedule(step: int, steps: int) -> float:
    """Up in a line, then down in a line."""
    warm_up = math.ceil(steps * _WARM_UP_SHARE)
    return min(step / warm_up, (steps + 1 - step) / (steps + 1 - warm_up))


def _step(network: Any, tokenizer: Any, optimizer: Any, batch: Sequence[_Example]) -> float:
    torch = import_extra("torch", "kads")
    inputs = network_inputs([example.passage for example in batch], tokenizer, network.device)
    labels = padded([example.summary for example in batch], _NO_LABEL, network.device)
    loss = network(**inputs, labels=labels, use_cache=False).loss
    loss.backward()
    torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
    optimizer.step()
    optimizer.zero_grad()
    return loss.item()
