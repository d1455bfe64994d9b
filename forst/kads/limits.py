"""The character limit that a model is told, in steps coarse enough to be learned."""

import math
import random

_STEP = 5
# A summary fits any limit above its length. Most are told a tight one, some a loose one, and some none.
_SLACKS = {(1.0, 1.4): 0.75, (1.4, 3.0): 0.15, None: 0.1}
USUAL = range(_STEP, 301, _STEP)


def spelt(limit: int) -> str:
    """As it opens the input."""
    return f"{limit}:"


def told_in_training(summary: str, chance: random.Random) -> int | None:
    [slack] = chance.choices(list(_SLACKS), list(_SLACKS.values()))
    return math.ceil(len(summary) * chance.uniform(*slack) / _STEP) * _STEP if slack else None


def told(limit: int, longest: int) -> int | None:
    """A limit past the longest in training is as good as none."""
    return max(limit - limit % _STEP, _STEP) if limit <= longest else None
