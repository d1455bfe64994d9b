"""Gradient descent for the summarizer's network and its critic."""

import random
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple

import torch
from torch import Tensor

from forst.training.lessons import Case, Lesson
from forst.training.losses import Noise, critic_loss, writer_losses
from forst.training.torch_network import Parameters
from forst.weights import Array

Progress = Callable[[Iterable[Any], int], Iterable[Any]]  # wraps the steps of the work, given their number

_LESSONS, _CASES = 32, 16  # in a step
_WRITER_DECAY, _CRITIC_DECAY = 0.1, 0.35
_BIAS_RATE = 0.02
_NOISE = Noise(0.25, 0.25)
_AVERAGE = 0.998  # of the weights, over the steps
_WARM_UP = 0.03  # of the steps


class Schedule(NamedTuple):
    epochs: int
    fewest_steps: int
    rate: float
    seed: int
    progress: Progress


def fit_writer(
    weights: Mapping[str, Array], names: Collection[str], lessons: Sequence[Lesson], schedule: Schedule
) -> dict[str, Array]:
    """New values for the named weights."""
    chance = random.Random(schedule.seed)

    def loss(parameters: Parameters, batch: Sequence[int]) -> Tensor:
        chosen = [lessons[index] for index in batch]
        # About half go without a topic, so that the model does not lean on one.
        views = [chance.randrange(len(each.views)) * (chance.random() < 0.6) for each in chosen]
        return writer_losses(parameters, chosen, views, _NOISE) @ torch.tensor([1, 0.5, 1])

    sizes = [len(lesson.views[0][1].heads) for lesson in lessons]
    return _descend(weights, names, loss, _batches(sizes, _LESSONS, schedule), schedule, _WRITER_DECAY)


def fit_critic(weights: Mapping[str, Array], cases: Sequence[Case], schedule: Schedule) -> dict[str, Array]:
    """New values for the critic's own weights. Verdicts are too few to improve the encoder that it reads."""

    def loss(parameters: Parameters, batch: Sequence[int], noise: Noise = _NOISE) -> Tensor:
        return critic_loss(parameters, [cases[index] for index in batch], noise)

    names = [name for name in weights if name.startswith("critic.")]
    batches = _batches([len(case.inputs.heads) for case in cases], _CASES, schedule)
    fitted = _descend(weights, names, loss, batches, schedule, _CRITIC_DECAY)
    # Without the noise of training, every risk comes out too low until its bias is fitted again.
    biases = [name for name in names if name.endswith("risk.bias")]
    calm, last = partial(loss, noise=Noise()), batches[-len(batches) // schedule.epochs :]
    return fitted | _descend({**weights, **fitted}, biases, calm, last, schedule._replace(rate=_BIAS_RATE), 0)


def _descend(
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


def _batches(sizes: Sequence[int], size: int, schedule: Schedule) -> list[list[int]]:
    """Indexes for every step. Those of like size go together, so that little is padding."""
    chance, epochs = random.Random(schedule.seed), 0
    batches: list[list[int]] = []
    while epochs < schedule.epochs or len(batches) < schedule.fewest_steps:
        order = sorted(range(len(sizes)), key=lambda index: sizes[index] * chance.uniform(0.85, 1.15))
        groups = [order[first : first + size] for first in range(0, len(order), size)]
        batches += chance.sample(groups, len(groups))
        epochs += 1
    return batches
