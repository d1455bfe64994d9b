"""Seeded gradient descent over named weights."""

import random
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import accumulate, groupby
from typing import Any, NamedTuple

import torch
from torch import Tensor

from forst.training.torch_network import Parameters
from forst.weights import Array

Progress = Callable[[Iterable[Any], int], Iterable[Any]]  # wraps the steps of the work, given their number

_AVERAGE = 0.998  # of the weights, over the steps
_WARM_UP = 0.03  # of the steps


class Schedule(NamedTuple):
    epochs: int
    fewest_steps: int
    rate: float
    seed: int
    progress: Progress


def descend(
    weights: Mapping[str, Array],
    names: Collection[str],
    loss: Callable[[Parameters, Sequence[int]], Tensor],
    batches: Sequence[Sequence[int]],
    schedule: Schedule,
    decay: float,
) -> dict[str, Array]:
    """The named weights, averaged over the last steps."""
    parameters = {
        name: torch.tensor(each).float().requires_grad_(name in names) for name, each in weights.items()
    }
    averages = {name: parameters[name].detach().clone() for name in names}
    learnt = [parameters[name] for name in names]
    optimizer = torch.optim.AdamW(learnt, schedule.rate, (0.9, 0.98), weight_decay=decay, fused=True)
    with _repeatable(schedule.seed):
        for step, batch in enumerate(schedule.progress(batches, len(batches)), 1):
            done = step / len(batches)
            optimizer.param_groups[0]["lr"] = schedule.rate * min(done / _WARM_UP, 1.05 - done)
            optimizer.zero_grad()
            loss(parameters, batch).backward()
            torch.nn.utils.clip_grad_norm_(learnt, 20)
            optimizer.step()
            for name, average in averages.items():
                average.lerp_(parameters[name].detach(), max(1 - _AVERAGE, 10 / (step + 9)))
    return {name: average.numpy() for name, average in averages.items()}


@contextmanager
def _repeatable(seed: int) -> Iterator[None]:
    """On one thread, since the order in which several would add is not fixed."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(seed)
            yield
    finally:
        torch.set_num_threads(threads)


def batches_of(
    sizes: Sequence[int], size: int, schedule: Schedule, *, by_total: bool = False
) -> list[list[int]]:
    """Indexes for every step. Those of like size go together, so that little is padding.

    `size` is how many a step takes or, `by_total`, what their sizes add up to.
    """
    chance, epochs = random.Random(schedule.seed), 0
    batches: list[list[int]] = []
    while epochs < schedule.epochs or len(batches) < schedule.fewest_steps:
        order = sorted(range(len(sizes)), key=lambda index: sizes[index] * chance.uniform(0.85, 1.15))
        totals = accumulate((sizes[index] if by_total else 1 for index in order), initial=0)
        runs = groupby(zip(order, totals, strict=False), lambda each: each[1] // size)
        groups = [[index for index, _ in run] for _, run in runs]
        batches += chance.sample(groups, len(groups))
        epochs += 1
    return batches
