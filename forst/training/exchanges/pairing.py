"""Fitting the pairing network."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from forst.minutes.exchanges.features import LIKENESSES, Pieces, Reading, cells, cut, read_round, words_of
from forst.minutes.exchanges.network import Network
from forst.minutes.exchanges.vocabulary import Vocabulary
from forst.training.descent import Schedule, batches_of, descend
from forst.training.exchanges.rounds import Example
from forst.training.torch_network import Parameters, network_for, padded, tensor_of, within
from forst.weights import Array

_SENTENCES = 300  # in a step
_DROPOUT, _HIDDEN_WORDS, _HIDDEN_SYMBOLS = 0.25, 0.25, 0.35
_HIDDEN_LIKENESS = 0.04
_GRAMMAR = 300  # the commonest words, which are never hidden
_DECAY = 0.1


class Lesson(NamedTuple):
    reading: Reading
    tags: Array
    owners: Array  # for each sentence and exchange


def lesson_of(example: Example, vocabulary: Vocabulary, symbol_row: Callable[[str], int]) -> Lesson:
    asked, replied = ([each.line for each in side] for side in example)
    marks = [*example.asked, *example.replied]
    present = sorted({index for each in marks for index in each.exchanges})
    owners = np.array([[index in each.exchanges for index in present] for each in marks], bool)
    return Lesson(
        read_round(asked, replied, vocabulary, symbol_row), np.array([each.tag for each in marks]), owners
    )


def fit_pairing(
    weights: Mapping[str, Array], lessons: Sequence[Lesson], schedule: Schedule
) -> dict[str, Array]:
    def loss(parameters: Parameters, batch: Sequence[int]) -> Tensor:
        return _loss(parameters, [lessons[index] for index in batch]) / 30

    sizes = [len(lesson.tags) for lesson in lessons]
    names = [name for name in weights if name.startswith("pair.")]
    return descend(
        weights, names, loss, batches_of(sizes, _SENTENCES, schedule, by_total=True), schedule, _DECAY
    )


def noisy_words(words: Any) -> Any:
    """With some words hidden, so that the model does not lean on one council's."""
    words = words._make(map(torch.from_numpy, words))
    return words._replace(
        words=words.words * ((torch.rand(len(words.words)) >= _HIDDEN_WORDS) | (words.words < _GRAMMAR))
    )


def _loss(parameters: Parameters, lessons: Sequence[Lesson]) -> Tensor:
    readings = [lesson.reading for lesson in lessons]
    lengths = torch.tensor([len(lesson.tags) for lesson in lessons])
    network = network_for(Network, parameters, lengths, lengths, _DROPOUT)
    inputs: Any = padded([reading.inputs for reading in readings])
    inputs = inputs._replace(symbols=inputs.symbols * (torch.rand(inputs.symbols.shape) >= _HIDDEN_SYMBOLS))
    present = within(lengths, inputs.symbols.shape[1])
    slots = present.flatten().cumsum(0).reshape(present.shape) - 1
    states, logits = network.read(
        noisy_words(words_of([said for each in readings for said in each.said])), slots, inputs
    )
    loss = _tag_loss(logits, [lesson.tags for lesson in lessons], present)
    rows = [row for row, reading in enumerate(readings) if reading.asked < len(reading.lines)]
    if not rows:
        return loss
    tagged = [(lessons[row], logits[row, : lengths[row]].detach().softmax(-1).numpy()) for row in rows]
    pieces = [cut(lesson.reading, chances) for lesson, chances in tagged]
    numbers = tensor_of(
        [cells(lesson.reading, chances, *own) for (lesson, chances), own in zip(tagged, pieces, strict=True)]
    )
    # Some answers lose all likeness to their questions, so that order and count are learnt as well.
    numbers[..., :LIKENESSES] *= torch.rand(len(rows), 1, numbers.shape[2], 1) >= _HIDDEN_LIKENESS
    questions: Any
    answers: Any
    questions, answers = map(padded, zip(*pieces, strict=True))
    alignment = network.align(states[rows], questions, answers, numbers)
    links, *tags = zip(
        *(_targets(lessons[row], *own) for row, own in zip(rows, pieces, strict=True)), strict=True
    )
    loss = loss + _tag_loss(alignment.question_tags, tags[0], questions.present)
    loss = loss + _tag_loss(alignment.answer_tags, tags[1], answers.present)
    weight, targets = questions.present[:, :, None] * answers.present[:, None], tensor_of(links)
    for logits in alignment.links:
        share = 1 if logits is alignment.links[-1] else 0.25
        loss = loss + share * functional.binary_cross_entropy_with_logits(
            logits, targets, weight, reduction="sum"
        )
    return loss


def _tag_loss(logits: Tensor, tags: Sequence[Array], present: Tensor) -> Tensor:
    return (
        functional.cross_entropy(logits.transpose(1, 2), tensor_of(tags), reduction="none") * present
    ).sum()


def _targets(lesson: Lesson, questions: Pieces, answers: Pieces) -> tuple[Array, Array, Array]:
    """The links between the pieces, and each side's tags."""
    shares, tags = [], []
    for pieces in (questions, answers):
        runs = [slice(*bounds) for bounds in zip(pieces.starts, pieces.ends, strict=True)]
        share = np.array([lesson.owners[run].mean(axis=0) for run in runs], np.float32)
        is_inside = share.sum(axis=1) >= 0.5
        tag = np.where(lesson.tags[pieces.starts] == 1, 1, 2) * is_inside
        # Where the cut missed by a sentence, the piece still opens what the one before is not part of.
        for row in is_inside.nonzero()[0]:
            if (
                not row
                or (not is_inside[row - 1] and lesson.tags[pieces.starts[row]] != 2)
                or not share[row - 1, share[row].argmax()]
            ):
                tag[row] = 1
        shares.append(share / np.maximum(share.max(axis=1, keepdims=True, initial=0), 0.5))
        tags.append(tag)
    return np.minimum(shares[0] @ shares[1].T, 1), tags[0], tags[1]
