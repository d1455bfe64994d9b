"""Lists of token ids to batches."""

import random
from collections.abc import Sequence
from typing import Any

from forst.errors import import_extra

_BATCHES_SORTED_TOGETHER = 16


def shuffled_batches(lengths: Sequence[int], size: int, generator: random.Random) -> list[list[int]]:
    """One epoch's batches of indices, each of like lengths so that little time goes into padding."""
    order = generator.sample(range(len(lengths)), len(lengths))
    batches = []
    for start in range(0, len(order), size * _BATCHES_SORTED_TOGETHER):
        group = sorted(order[start : start + size * _BATCHES_SORTED_TOGETHER], key=lengths.__getitem__)
        batches += [group[first : first + size] for first in range(0, len(group), size)]
    generator.shuffle(batches)
    return batches


def padded(rows: Sequence[list[int]], filler: int, device: Any) -> Any:
    width = max(map(len, rows))
    return (
        import_extra("torch", "kads").tensor([row + [filler] * (width - len(row)) for row in rows]).to(device)
    )


def network_inputs(rows: Sequence[list[int]], tokenizer: Any, device: Any) -> dict[str, Any]:
    return {
        "input_ids": padded(rows, tokenizer.pad_token_id or 0, device),
        "attention_mask": padded([[1] * len(row) for row in rows], 0, device),
    }
