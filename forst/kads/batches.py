"""Lists of token ids to batches."""

import random
from collections.abc import Sequence
from typing import Any

from forst.errors import import_extra

Example = dict[str, list[int]]

NO_LABEL = -100  # the loss skips it
_BATCHES_SORTED_TOGETHER = 32


def shuffled_batches(examples: Sequence[Example], size: int, chance: random.Random) -> list[list[Example]]:
    """One epoch's batches, each of like lengths so that little time goes into padding."""
    order = chance.sample(examples, len(examples))
    batches = []
    for start in range(0, len(order), size * _BATCHES_SORTED_TOGETHER):
        group = sorted(
            order[start : start + size * _BATCHES_SORTED_TOGETHER], key=lambda each: len(each["input_ids"])
        )
        batches += [group[first : first + size] for first in range(0, len(group), size)]
    chance.shuffle(batches)
    return batches


def network_inputs(rows: Sequence[list[int]], tokenizer: Any, device: Any = "cpu") -> dict[str, Any]:
    return {
        "input_ids": _padded(rows, tokenizer.pad_token_id or 0).to(device),
        "attention_mask": _padded([[1] * len(row) for row in rows], 0).to(device),
    }


def training_batch(examples: Sequence[Example], tokenizer: Any) -> dict[str, Any]:
    inputs = network_inputs([each["input_ids"] for each in examples], tokenizer)
    return inputs | {"labels": _padded([each["labels"] for each in examples], NO_LABEL)}


def _padded(rows: Sequence[list[int]], filler: int) -> Any:
    width = max(map(len, rows))
    return import_extra("torch", "kads").tensor([row + [filler] * (width - len(row)) for row in rows])
