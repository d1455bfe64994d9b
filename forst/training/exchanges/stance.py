"""Fitting the two readers of stance."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from scipy.sparse import csr_array, vstack
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits
from torch import Tensor
from torch.nn import functional

from forst.minutes.exchanges.stance import STANCES, Network, batch_of, run_inputs, runs_of
from forst.minutes.exchanges.vocabulary import Said
from forst.training.descent import Schedule, batches_of, descend
from forst.training.exchanges.pairing import noisy_words
from forst.training.torch_network import Parameters, network_for
from forst.weights import Array

_RAREST_RUN = 6
_ANSWERS = 32  # in a step
_DROPOUT, _DECAY = 0.1, 0.1


class Lesson(NamedTuple):
    ask: Said
    answer: Sequence[Said]  # or its summary
    stance: int


def fit_stance(
    weights: Mapping[str, Array], lessons: Sequence[Lesson], schedule: Schedule
) -> dict[str, Array]:
    def loss(parameters: Parameters, indexes: Sequence[int]) -> Tensor:
        network = network_for(Network, parameters, torch.zeros(0), torch.zeros(0), _DROPOUT)
        batch: Any = batch_of([lessons[index][:2] for index in indexes])
        batch = batch._make([noisy_words(batch.words), *map(torch.from_numpy, batch[1:])])
        return functional.cross_entropy(
            network.score(batch), torch.tensor([lessons[index].stance for index in indexes])
        )

    names = [name for name in weights if name.startswith("stance.")]
    return descend(weights, names, loss, batches_of([1] * len(lessons), _ANSWERS, schedule), schedule, _DECAY)


def common_runs(lessons: Sequence[Lesson]) -> tuple[Array, Array]:
    """The runs of words that several answers have, and how rare each is."""
    runs, counts = np.unique(np.concatenate([runs_of(*each[:2]) for each in lessons]), return_counts=True)
    common = counts >= min(_RAREST_RUN, counts.max())
    return runs[common], (1 + np.log(len(lessons) / counts[common])).astype(np.float32)


def fit_runs(known: Array, rarities: Array, lessons: Sequence[Lesson]) -> dict[str, Array]:
    """Logistic regression on TF-IDF."""
    rows, shares = zip(*(run_inputs(runs_of(*each[:2]), known, rarities) for each in lessons), strict=True)
    bounds = np.cumsum([0, *map(len, rows)])
    inputs = csr_array((np.concatenate(shares), np.concatenate(rows), bounds), (len(lessons), len(known)))
    # One empty answer of each stance, so that a few labels still give a column for all.
    inputs = vstack([inputs, csr_array((len(STANCES), len(known)))])
    with threadpool_limits(1):
        fitted = LogisticRegression(C=10, max_iter=300).fit(
            inputs, [*(each.stance for each in lessons), *range(len(STANCES))]
        )
    return {"runs": fitted.coef_.T, "runs.bias": fitted.intercept_, "runs.rarities": rarities}
