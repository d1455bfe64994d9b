"""A beam search for the likeliest summaries that keep every guard and fit the limit."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from math import inf
from typing import NamedTuple

import numpy as np

from forst.layers import lstm_step
from forst.summary.learned.features import UnitInputs
from forst.summary.learned.guard.steps import Guards, members
from forst.summary.learned.network import (
    BEGIN,
    FORMS,
    STATE,
    Encoding,
    Network,
    related_now,
    room_bands,
)
from forst.summary.learned.read import START, Path, Reading, Step
from forst.summary.learned.spell import Form
from forst.weights import Array

_END = int(Form.END)
_CUT_COST = 1.0  # in nats, for a cut inside a sentence, which triples the untruths that readers find


class Scene(NamedTuple):
    """All that the search knows of a passage."""

    reading: Reading
    guards: Guards
    network: Network
    inputs: UnitInputs
    encoding: Encoding
    relations: Array
    rewards: Array  # for taking each unit, in nats


class Beam(NamedTuple):
    width: int
    margin: float = inf  # a summary that falls this far behind the best finished one is given up
    merges: bool = False  # of those with the same units and sentences, only the best wording goes on


class Hypothesis(NamedTuple):
    """The end of a summary, from some unit on. Its score is its log chance and its rewards."""

    score: float
    room: int
    path: Path = ()
    kept: int = 0
    sentence: int = 0  # the units of the summary's sentence that is being written
    ends: int = 0
    needed: int = 0  # in this sentence
    awaited: int = 0  # in an earlier one
    themes: int = 0  # which nothing may be kept before, unless they are


class _Decoder:
    """The network's memory of each hypothesis in the beam."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._by_unit = scene.network.layer("decoder", scene.encoding.taken)
        self._state = self._cell = np.zeros((1, STATE), np.float32)
        self._in_sentence = np.zeros((1, len(scene.rewards)), bool)

    def log_chances(
        self, parents: Sequence[int], last: Array, forms: Array, rooms: Array, bounds: Array
    ) -> Array:
        """A row for each hypothesis, and a column for each unit before `bounds` in each form."""
        _, _, network, inputs, encoding, relations, _ = self._scene
        gates = self._by_unit.take(last, axis=0) + network.weights["step gates"][forms, room_bands(rooms)]
        gates += self._state.take(parents, axis=0).dot(network.weights["decoder.recurrent"])
        self._state, self._cell = lstm_step(gates, self._cell.take(parents, axis=0))
        self._in_sentence = self._in_sentence.take(parents, axis=0) & (forms < _END)[:, None]
        self._in_sentence[range(len(last)), last] = True
        reach = max(bounds.tolist())
        related = related_now(relations[last, :reach], self._in_sentence.take(inputs.heads[:reach], axis=1))
        logits = network.choices(encoding, self._state, np.minimum(bounds, len(relations) - 1), related)
        logits[np.arange(reach) >= bounds[:, None]] = -60
        logits = logits.reshape(len(last), -1)
        return logits - np.log(np.exp(np.minimum(logits, 60)).sum(axis=1, keepdims=True))  # type: ignore[no-any-return]


def search(scene: Scene, limit: int, beam: Beam) -> list[Hypothesis]:
    """Whole summaries, best first. With a beam that no step fills, all that there are."""
    spellings = scene.reading.spellings
    options = [(START, _END, 0)]
    options += [
        (unit, form, len(each.text)) for unit, forms in enumerate(spellings) for form, each in forms.items()
    ]
    units, forms, lengths = np.array(options).T
    columns, rewards = units * FORMS + forms, scene.rewards[units]
    shortest = [min([len(each.text) for each in forms.values()], default=limit + 1) for forms in spellings]
    least_room = cache(lambda wanted: sum([shortest[unit] for unit in members(wanted)]))
    decoder, finished, floor = _Decoder(scene), [], -inf
    hypotheses, parents = [Hypothesis(0.0, limit)], [0]
    while hypotheses:
        last, last_forms, rooms, bounds, lowest = np.array(
            [_position(each, len(spellings)) for each in hypotheses]
        ).T
        log_chances = decoder.log_chances(parents, last, last_forms, rooms, bounds)
        near = units[: units.searchsorted(log_chances.shape[1] // FORMS)]
        scores = log_chances.take(columns[: len(near)], axis=1) + rewards[: len(near)]
        scores = scores + np.array([[each.score] for each in hypotheses])
        is_open = (near < bounds[:, None]) & (near >= lowest[:, None]) & (scores > floor)
        is_open &= lengths[: len(near)] <= rooms[:, None]
        for before, score, may_stop in zip(
            hypotheses, scores[:, START].tolist(), is_open[:, START], strict=True
        ):
            if may_stop and not before.sentence & scene.guards.cannot_open:
                finished.append(before._replace(score=score))
                floor = max(floor, score - beam.margin)
        is_open[:, START] = False
        followers: dict[object, tuple[Hypothesis, int]] = {}
        for row, option, score in _best_first(scores, is_open):
            if after := _taken(hypotheses[row], options[option], score, scene.guards, least_room):
                followers.setdefault((after.kept, after.ends) if beam.merges else after.path, (after, row))
                if len(followers) == beam.width:
                    break
        hypotheses, parents = [each for each, _ in followers.values()], [row for _, row in followers.values()]
    return sorted([each for each in finished if each.score >= floor], key=lambda each: -round(each.score, 3))


def _position(hypothesis: Hypothesis, count: int) -> tuple[int, ...]:
    """Its last step and room; the unit that the next must come before, and the one that it may not pass."""
    if not hypothesis.path:
        return START, BEGIN, hypothesis.room, count, START + 1
    unit, form = hypothesis.path[-1]
    return unit, form, hypothesis.room, unit, (hypothesis.needed | hypothesis.awaited).bit_length() - 1


def _best_first(scores: Array, is_open: Array) -> Iterator[tuple[int, int, float]]:
    rows, columns = is_open.nonzero()
    scores = scores[is_open]
    # Rounded, so that the order in which a BLAS adds does not decide between two summaries.
    order = np.rint(scores * -1000).argsort(kind="stable")
    return zip(rows[order].tolist(), columns[order].tolist(), scores[order].tolist(), strict=True)


def _taken(
    before: Hypothesis,
    option: tuple[int, int, int],
    score: float,
    guards: Guards,
    least_room: Callable[[int], int],
) -> Hypothesis | None:
    """With one more unit in front; None if a guard forbids it, or what it needs cannot fit."""
    unit, form, length = option
    _, room, path, kept, sentence, ends, needed, awaited, themes = before
    bit = 1 << unit
    if guards.is_unbroken and kept and (form >= _END or not kept & bit << 1):
        return None
    if form >= _END:
        if needed:
            return None
        sentence, ends = 0, ends | bit
    elif (
        not path
        or path[-1].unit > guards.reach[unit]
        or not (sentence & guards.leans_on[unit] or guards.is_unbroken)
    ):
        return None
    elif path[-1].unit > unit + 1:
        score -= _CUT_COST
    if (themes := themes & ~bit | guards.themes[unit]) > bit:
        return None
    if guards.followed_by[unit] and not guards.followed_by[unit] & kept:
        return None
    needed, awaited = needed & ~bit | guards.needs[unit], awaited & ~bit | guards.introduced_by[unit]
    if least_room(needed | awaited) > room - length:
        return None
    return Hypothesis(
        score,
        room - length,
        (*path, Step(unit, form)),
        kept | bit,
        sentence | bit,
        ends,
        needed,
        awaited,
        themes,
    )
