"""Fitting the summarizer's network and its critic."""

import random
from collections.abc import Collection, Mapping, Sequence
from functools import partial

import torch
from torch import Tensor

from forst.training.descent import Schedule, batches_of, descend
from forst.training.lessons import Case, Lesson
from forst.training.losses import Noise, critic_loss, writer_losses
from forst.training.torch_network import Parameters
from forst.weights import Array

_LESSONS, _CASES = 32, 16  # in a step
_WRITER_DECAY, _CRITIC_DECAY = 0.1, 0.35
_BIAS_RATE = 0.02
_NOISE = Noise(0.25, 0.25)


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
    return descend(weights, names, loss, batches_of(sizes, _LESSONS, schedule), schedule, _WRITER_DECAY)


def fit_critic(weights: Mapping[str, Array], cases: Sequence[Case], schedule: Schedule) -> dict[str, Array]:
    """New values for the critic's own weights. Verdicts are too few to improve the encoder that it reads."""

    def loss(parameters: Parameters, batch: Sequence[int], noise: Noise = _NOISE) -> Tensor:
        return critic_loss(parameters, [cases[index] for index in batch], noise)

    names = [name for name in weights if name.startswith("critic.")]
    batches = batches_of([len(case.inputs.heads) for case in cases], _CASES, schedule)
    fitted = descend(weights, names, loss, batches, schedule, _CRITIC_DECAY)
    # Without the noise of training, every risk comes out too low until its bias is fitted again.
    biases = [name for name in names if name.endswith("risk.bias")]
    calm, last = partial(loss, noise=Noise()), batches[-len(batches) // schedule.epochs :]
    return fitted | descend({**weights, **fitted}, biases, calm, last, schedule._replace(rate=_BIAS_RATE), 0)
