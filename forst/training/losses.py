"""How far the summarizer's network is from the labels, and its critic from readers' verdicts."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from forst.summary.learned.critic import risks, unit_views
from forst.summary.learned.features import SentenceInputs, UnitInputs
from forst.summary.learned.network import FORMS, Network
from forst.training.lessons import Case, Lesson
from forst.training.torch_network import Parameters, lstm, network_for, padded, tensor_of, within


class Noise(NamedTuple):
    dropout: float = 0.0
    hidden_symbols: float = 0.0  # so that the model does not lean on one council's words


def writer_losses(
    parameters: Parameters, lessons: Sequence[Lesson], views: Sequence[int], noise: Noise
) -> Tensor:
    """Those of the steps, the units and the sentences, each summed over a lesson and averaged over them."""
    by_sentence, by_unit = zip(
        *(each.views[view] for each, view in zip(lessons, views, strict=True)), strict=True
    )
    units, unit_counts = _noisy(by_unit, noise)
    sentences, sentence_counts = _noisy(by_sentence, noise)
    network = network_for(Network, parameters, unit_counts, sentence_counts, noise.dropout)
    encoding, steps = network.encode(units), padded([lesson.steps for lesson in lessons])
    taken = step_log_chances(network, encoding, steps, unit_counts)
    is_step = within(torch.tensor([len(lesson.steps.units) for lesson in lessons]), taken.shape[1])
    kept = torch.zeros(encoding.keep.shape).scatter(1, torch.as_tensor(steps.units), 1)
    kept_sentences = tensor_of([lesson.kept_sentences for lesson in lessons])
    parts = [
        -(taken * is_step).sum(),
        _cross_entropy(encoding.keep, kept, unit_counts),
        _cross_entropy(network.sentence_scores(sentences), kept_sentences, sentence_counts),
    ]
    return torch.stack(parts) / len(lessons)


def step_log_chances(network: Any, encoding: Any, steps: Any, lengths: Tensor) -> Tensor:
    weights, dropout = network.weights, network.do.dropout
    told = network.do.rows(encoding.taken, steps.last) + weights["forms"][steps.last_forms]
    told = dropout(told + weights["rooms"][steps.rooms])
    states = dropout(lstm(told, weights["decoder"], weights["decoder.recurrent"], weights["decoder.bias"]))
    bounds = torch.where(steps.last > 0, steps.last, lengths[:, None])
    logits = network.choices(
        encoding, states, torch.minimum(bounds, lengths[:, None] - 1), steps.related
    ).float()
    is_passed = torch.arange(logits.shape[2]) >= bounds[..., None]
    log_chances: Tensor = logits.masked_fill(is_passed[..., None], -1e4).flatten(2).log_softmax(-1)
    return log_chances.gather(2, (steps.units * FORMS + steps.forms)[..., None])[..., 0]


def critic_loss(parameters: Parameters, cases: Sequence[Case], noise: Noise) -> Tensor:
    """Each verdict's cross-entropy; and that of ranking two summaries, where strictness cancels out."""
    passing = passing_log_chances(parameters, cases, noise)
    failing = torch.log(1e-6 - torch.expm1(passing))
    passes, owners = torch.from_numpy(np.concatenate([case.passes for case in cases])), _owners(cases)
    odds = passing - failing
    is_better = passes[:, None] & ~passes[None] & (owners[:, None] == owners)[..., None]
    ranking = functional.softplus(odds[None] - odds[:, None]) * is_better
    return (ranking.sum() - torch.where(passes, passing, failing).sum()) / len(cases)


def passing_log_chances(parameters: Parameters, cases: Sequence[Case], noise: Noise) -> Tensor:
    """For each summary of the cases, the log chance that it passes each verdict."""
    inputs, unit_counts = _noisy([case.inputs for case in cases], noise)
    network = network_for(Network, parameters, unit_counts, unit_counts, noise.dropout)
    views = network.do.dropout(unit_views(network, inputs, network.encode(inputs)))
    owners, cuts = _owners(cases), padded([each for case in cases for each in case.cuts])
    lengths: Any = cuts.step_counts()
    of_units, of_steps = risks(
        network_for(Network, parameters, lengths, lengths, noise.dropout), views[owners], cuts
    )
    return -_total_risk(of_units, unit_counts[owners]) - _total_risk(of_steps, lengths)


def _total_risk(logits: Any, lengths: Tensor) -> Tensor:
    return (functional.softplus(logits.float()) * within(lengths, logits.shape[1])[..., None]).sum(dim=1)


def _owners(cases: Sequence[Case]) -> Tensor:
    return torch.tensor([number for number, case in enumerate(cases) for _ in case.cuts])


def _noisy(inputs: Sequence[UnitInputs] | Sequence[SentenceInputs], noise: Noise) -> tuple[Any, Tensor]:
    """A batch with some of its symbols hidden, and the number of rows of each passage."""
    batch: Any = padded(inputs)
    is_shown = torch.rand(batch.symbols.shape) >= noise.hidden_symbols
    return batch._replace(symbols=batch.symbols * is_shown), torch.tensor(
        [len(each.numbers) for each in inputs]
    )


def _cross_entropy(logits: Tensor, targets: Tensor, lengths: Tensor) -> Tensor:
    weight = within(lengths, targets.shape[1]).float()
    return functional.binary_cross_entropy_with_logits(logits.float(), targets, weight, reduction="sum")
