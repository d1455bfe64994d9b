"""Fitting the outlining network."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from forst.minutes.exchanges.exchange import Exchange
from forst.minutes.exchanges.likeness import dice, heading_pairs
from forst.minutes.exchanges.outline_features import Excerpt, excerpts
from forst.minutes.exchanges.outline_network import (
    HEADING,
    LEFT,
    RIGHT,
    SECTION,
    Network,
    Pairs,
    batch_of,
    pairs_of,
)
from forst.minutes.exchanges.passage import Passage, wording
from forst.minutes.exchanges.vocabulary import Vocabulary
from forst.training.descent import Schedule, batches_of, descend
from forst.training.exchanges.pairing import noisy_words
from forst.training.torch_network import Parameters, network_for
from forst.weights import Array

_EXCHANGES = 16  # in a step
_DROPOUT, _DECAY = 0.05, 0.1
_KEPT, _LIKELY, _SAFE = 0.015, 0.5, 10  # weights of the losses
_SHARPNESS = 12  # how strongly the target favours the heading nearest to the label


class Lesson(NamedTuple):
    excerpt: Excerpt
    heading: str
    kept: Array
    phrases: Array  # how good each is as each thing that it is scored as
    same_section: Array  # for each earlier exchange
    follow_up: bool


def lessons_of(exchanges: Sequence[Exchange[Passage]], vocabulary: Vocabulary) -> Iterator[Lesson]:
    """Of one member's labelled exchanges."""
    for number, (exchange, excerpt) in enumerate(
        zip(exchanges, excerpts(exchanges, vocabulary), strict=True)
    ):
        heading, section = wording(exchange.topic), wording(exchange.section)
        kept = [
            [token.surface in each for each in (heading, section)]
            for said in excerpt.said
            for token in said.tokens
        ]
        phrases = [
            (
                _merit(each, heading),
                _merit(each, section),
                _merit(each, heading[: len(each)]) * len(each) ** 0.15,
                _merit(each, heading[-len(each) :]),
            )
            for each in excerpt.phrases
        ]
        same = [
            exchanges[number - 1 - back].section == exchange.section for back in range(len(excerpt.earlier))
        ]
        yield Lesson(
            excerpt,
            heading,
            np.array(kept, np.float32),
            np.array(phrases, np.float32).reshape(-1, 4),
            np.array(same, bool),
            exchange.follow_up,
        )


def _merit(heading: str, label: str) -> float:
    return dice(heading_pairs(heading), heading_pairs(label))


def fit_outline(
    weights: Mapping[str, Array], lessons: Sequence[Lesson], schedule: Schedule
) -> dict[str, Array]:
    def loss(parameters: Parameters, batch: Sequence[int]) -> Tensor:
        return _loss(parameters, [lessons[index] for index in batch]) / _EXCHANGES

    names = [name for name in weights if name.startswith("outline.")]
    return descend(
        weights, names, loss, batches_of([1] * len(lessons), _EXCHANGES, schedule), schedule, _DECAY
    )


def _loss(parameters: Parameters, lessons: Sequence[Lesson]) -> Tensor:
    network = network_for(Network, parameters, torch.zeros(0), torch.zeros(0), _DROPOUT)
    batch: Any = batch_of([each.excerpt for each in lessons])
    scores = network.score(batch._make([noisy_words(batch.words), *map(torch.from_numpy, batch[1:])]))
    kept = torch.from_numpy(np.concatenate([each.kept for each in lessons]))
    loss = _KEPT * functional.binary_cross_entropy_with_logits(scores.kept, kept, reduction="sum")
    counts = [len(each.phrases) for each in lessons]
    phrases, firsts = scores.phrases.split(counts), np.cumsum([0, *counts])
    joined = [
        pairs_of(each.excerpt, own.detach().numpy(), first)
        for each, own, first in zip(lessons, phrases, firsts, strict=False)
    ]
    pairs: Any = [
        torch.from_numpy(np.concatenate(each)) for each in zip(*(own for own, _ in joined), strict=True)
    ]
    paired = network.score_pairs(scores, Pairs(*pairs)).flatten().split([len(texts) for _, texts in joined])
    links = scores.links.split([len(each.same_section) for each in lessons])
    for lesson, singles, doubles, (_, texts), own in zip(
        lessons, phrases, paired, joined, links, strict=True
    ):
        merits = torch.from_numpy(lesson.phrases)
        if len(merits):
            of_pairs = torch.tensor([_merit(text, lesson.heading) for text in texts])
            loss = loss + _ranking(
                torch.cat([singles[:, HEADING], doubles]), torch.cat([merits[:, HEADING], of_pairs])
            )
            columns = [LEFT, RIGHT] if lesson.same_section.any() else [LEFT, RIGHT, SECTION]
            loss = loss + 0.5 * _ranking(singles[:, columns], merits[:, columns])
        if len(own):
            # Beside the earlier exchanges stands the choice of none, whose logit is 0.
            same = own[lesson.same_section, 0].logsumexp(0) if lesson.same_section.any() else 0
            loss = loss + functional.softplus(own[:, 0].logsumexp(0)) - same
            loss = loss + functional.softplus(own[:, 1].logsumexp(0) * (-1 if lesson.follow_up else 1))
    return loss


def _ranking(logits: Tensor, merits: Tensor) -> Tensor:
    """The cross-entropy finds the good headings; the expected merit then favours the safer of them."""
    likely = -((merits * _SHARPNESS).softmax(0) * logits.log_softmax(0)).sum()
    return _LIKELY * likely - _SAFE * (logits.softmax(0) * merits).sum()
