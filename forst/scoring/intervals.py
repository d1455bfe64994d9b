"""How far a mean over items can be trusted. Seeded, so the same scores always give the same answer."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

RESAMPLES = 10_000
_AT_A_TIME = 100  # keeps memory flat on a large sheet


class Estimate(NamedTuple):
    mean: float
    low: float
    high: float


def bootstrap(scores: Sequence[float]) -> Estimate:
    """The mean, and its 95% percentile bootstrap interval."""
    random, values = np.random.default_rng(0), np.asarray(scores, dtype=float)
    shape = (_AT_A_TIME, len(values))
    means = [random.choice(values, shape).mean(axis=1) for _ in range(RESAMPLES // _AT_A_TIME)]
    low, high = np.percentile(means, [2.5, 97.5])
    return Estimate(float(values.mean()), float(low), float(high))


def paired_p(differences: Sequence[float]) -> float:
    """Two-sided approximate randomization: how often swapping two systems' scores gives as wide a gap."""
    random, values = np.random.default_rng(0), np.asarray(differences, dtype=float)
    shape = (_AT_A_TIME, len(values))
    gaps = [(random.choice([-1, 1], shape) * values).sum(axis=1) for _ in range(RESAMPLES // _AT_A_TIME)]
    as_wide = np.abs(gaps) >= abs(values.sum()) - 1e-9  # a tie must not be lost to rounding
    return (int(as_wide.sum()) + 1) / (RESAMPLES + 1)
