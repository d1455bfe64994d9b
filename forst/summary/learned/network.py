"""The summarizer's network. It reads a passage once, and then writes a summary from its end backwards.

Japanese puts a head last, so in that order each phrase is chosen knowing whether its head is kept.

Each function takes one passage, or a batch with one more leading axis. Training runs the same code,
passing PyTorch's versions of the few operations in `Operations`.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from forst.summary.learned.features import SENTENCE_NUMBERS, UNIT_NUMBERS, SentenceInputs, UnitInputs
from forst.summary.learned.spell import Form
from forst.weights import Array, product

Weights = Mapping[str, Array]

STATE, _PAIR, _SENTENCE = 128, 96, 48  # widths
FORMS = len(Form)
BEGIN = FORMS  # in place of a form, before the first step
_DISTANCES = (2, 3, 4, 6, 10)
_ROOMS = (*range(1, 12), *range(12, 60, 3), 60, 70, 80, 100, 120, 160)
_ROOM_BANDS = np.digitize(np.arange(_ROOMS[-1] + 1), _ROOMS)
# Where a unit's head is, from the unit taken last; or what the unit is in an earlier segment.
_LINKS = 8
_HEAD_TAKEN, _HEAD_SKIPPED, _HEAD_BEYOND, _ELSEWHERE = 0, 2, 3, 5
RELATIONS = (len(_DISTANCES) + 1) * _LINKS
_ZERO = np.zeros((), np.float32)


def shapes(symbols: int, vector: int) -> dict[str, tuple[int, ...]]:
    """Every weight's shape, given the number of symbols and the length of a word's vector."""
    layers = {
        "sentence.input": (vector + len(SENTENCE_NUMBERS), _SENTENCE),
        "sentence.hidden": (4 * _SENTENCE, _SENTENCE),
        "sentence.score": (_SENTENCE, 1),
        "input": (2 * vector + len(UNIT_NUMBERS), STATE),
        "first": (STATE, 4 * STATE),
        "mix": (3 * STATE, STATE),
        "second": (STATE, 4 * STATE),
        "keep": (STATE, 1),
        "taken": (STATE, STATE),
        "decoder": (STATE, 4 * STATE),
        "query": (STATE, _PAIR),
        "key": (STATE, _PAIR),
        "between": (STATE, _PAIR),
        "choice": (_PAIR, FORMS),
    }
    return with_biases(layers) | {
        "first.recurrent": (2, STATE // 2, 2 * STATE),
        "second.recurrent": (2, STATE // 2, 2 * STATE),
        "decoder.recurrent": (STATE, 4 * STATE),
        "sentence.symbols": (symbols, _SENTENCE),
        "symbols": (symbols, STATE),
        "forms": (FORMS + 1, STATE),
        "rooms": (len(_ROOMS) + 1, STATE),
        "relations": (RELATIONS, _PAIR),
    }


def with_biases(layers: Mapping[str, tuple[int, ...]]) -> dict[str, tuple[int, ...]]:
    return {**layers, **{f"{name}.bias": shape[1:] for name, shape in layers.items()}}


def room_bands(rooms: Any) -> Array:
    return _ROOM_BANDS.take(rooms, mode="clip")


def relations(inputs: UnitInputs) -> Array:
    """How each unit (column) stands to the one taken last (row); to none, in row 0."""
    units = np.arange(len(inputs.heads))
    last = np.where(units, units, len(units))[:, None]
    is_root = inputs.heads == units
    apart = inputs.sentences != np.where(units, inputs.sentences, -1)[:, None]
    head = np.where(
        inputs.heads < last, _HEAD_SKIPPED, np.where(inputs.heads == last, _HEAD_TAKEN, _HEAD_BEYOND)
    )
    link = np.where(apart, _ELSEWHERE + is_root + (units == 0), head)
    return np.digitize(last - units, _DISTANCES) * _LINKS + link  # type: ignore[no-any-return]


def related_now(related: Array, is_head_kept: Array) -> Array:
    """Rows of `relations`, told apart by whether a head further on has been kept."""
    return related + (is_head_kept & (related % _LINKS == _HEAD_BEYOND))  # type: ignore[no-any-return]


def lstm_step(gates: Array, cell: Array) -> tuple[Array, Array]:
    """The next state and cell. The gates are in PyTorch's order, and halved by `for_numpy`."""
    size = cell.shape[-1]
    np.tanh(gates, out=gates)
    opened = gates * 0.5 + 0.5
    cell = opened[..., size : 2 * size] * cell + opened[..., :size] * gates[..., 2 * size : 3 * size]
    return opened[..., 3 * size :] * np.tanh(cell), cell


def for_numpy(weights: Weights) -> dict[str, Array]:
    """With each LSTM's gates halved, so that one tanh serves them all: σ(x) = (tanh(x / 2) + 1) / 2."""
    halved = dict(weights)
    for name in [each.removesuffix(".recurrent") for each in weights if each.endswith(".recurrent")]:
        scale = np.array([0.5, 0.5, 1, 0.5], np.float32).repeat(weights[f"{name}.recurrent"].shape[-2])
        for part in (name, f"{name}.bias", f"{name}.recurrent"):
            halved[part] = weights[part] * np.tile(scale, weights[part].shape[-1] // len(scale))
    # The decoder's input is a sum, so the part for each form and room can go through its first layer now.
    steps = weights["forms"][:, None] + weights["rooms"]
    return halved | {"step gates": _product(steps, halved["decoder"])}


def _both_ways(network: "Network", name: str, inputs: Array, lengths: Array | None = None) -> Array:
    """With `lengths`, of a batch of sequences that are padded at their ends."""
    if lengths is None:
        return _both_ways(network, name, inputs[None], np.array([len(inputs)]))[0]
    recurrent = network.weights[f"{name}.recurrent"]
    half = recurrent.shape[1]
    gates = network.layer(name, inputs)
    backwards = lengths[:, None] - 1 - np.arange(inputs.shape[1])
    steps = (
        np.stack([gates[..., : 4 * half], _rows(gates[..., 4 * half :], backwards)])
        .transpose(2, 0, 1, 3)
        .copy()
    )
    state = cell = np.zeros((2, len(inputs), half), np.float32)
    states = []
    for step in steps:
        step += state @ recurrent
        state, cell = lstm_step(step, cell)
        states.append(state)
    forth, back = np.array(states).transpose(1, 2, 0, 3)
    return np.concatenate([forth, _rows(back, backwards)], axis=-1)


def _rows(states: Array, indexes: Array) -> Array:
    return (
        states.take(indexes, axis=0) if states.ndim == 2 else states[np.arange(len(states))[:, None], indexes]
    )  # type: ignore[no-any-return]


def _product(rows: Array, weight: Array) -> Array:
    if rows.ndim == 2:
        return product(rows, weight)
    return product(rows.reshape(-1, len(weight)), weight).reshape(*rows.shape[:-1], -1)


def _beside(states: Array) -> Array:
    padded = np.pad(states, ((1, 1), (0, 0)))
    return np.concatenate(
        [padded[:-2], padded[2:], np.broadcast_to(states.mean(axis=0), states.shape)], axis=1
    )


def _sentence_means(states: Array, sentences: Array) -> Array:
    members = (np.arange(sentences[-1] + 1)[:, None] == sentences).astype(np.float32)
    return (members @ states / members.sum(axis=1, keepdims=True))[sentences]  # type: ignore[no-any-return]


class Operations(NamedTuple):
    product: Callable[[Array, Array], Array] = _product
    join: Callable[[Sequence[Array]], Array] = lambda parts: np.concatenate(parts, axis=-1)
    lookup: Callable[[Array, Array], Array] = lambda table, indexes: table.take(indexes, axis=0)
    total: Callable[[Array, Array], Array] = lambda table, indexes: table.take(indexes.T, axis=0).sum(axis=0)
    rows: Callable[[Array, Array], Array] = _rows
    relu: Callable[[Array], Array] = lambda states: np.maximum(states, _ZERO, out=states)
    dropout: Callable[[Array], Array] = lambda states: states
    squash: Callable[[Array], Array] = np.tanh
    both_ways: Callable[["Network", str, Array], Array] = _both_ways  # an LSTM in each direction
    beside: Callable[[Array], Array] = _beside  # each row's neighbours, and the mean of all
    sentence_means: Callable[[Array, Array], Array] = _sentence_means


class Encoding(NamedTuple):
    """A row for each unit."""

    states: Array
    keep: Array  # the logit of its being kept
    taken: Array  # what the decoder is told on taking it
    keys: Array
    running: Array  # the difference of two rows tells what is cut between them


class Network(NamedTuple):
    weights: Weights
    do: Operations = Operations()

    def sentence_scores(self, inputs: SentenceInputs) -> Array:
        """The logit that something of each segment is kept, before any is parsed."""
        do = self.do
        own = self.layer("sentence.input", do.join([inputs.vectors, inputs.numbers]))
        own = do.dropout(do.relu(own + do.total(self.weights["sentence.symbols"], inputs.symbols)))
        hidden = do.relu(self.layer("sentence.hidden", do.join([own, do.beside(own)])))
        return self.layer("sentence.score", hidden)[..., 0]

    def encode(self, inputs: UnitInputs) -> Encoding:
        do, vectors = self.do, self.weights["vectors"]
        words = [do.total(vectors, inputs.words) * 0.6, do.lookup(vectors, inputs.words[..., 0])]
        units = self.layer("input", do.join([*words, inputs.numbers])) + do.total(
            self.weights["symbols"], inputs.symbols
        )
        first = do.both_ways(self, "first", do.dropout(units))
        around = [first, do.rows(first, inputs.heads), do.sentence_means(first, inputs.sentences)]
        mixed = units + do.relu(self.layer("mix", do.dropout(do.join(around))))
        states = do.dropout(first + do.both_ways(self, "second", do.dropout(mixed)))
        marks = do.relu(self.layer("between", states)) * 0.1
        running = marks.cumsum(-2)
        keys = self.layer("key", states) - running
        return Encoding(
            states, self.layer("keep", states)[..., 0], self.layer("taken", states), keys, running - marks
        )

    def choices(self, encoding: Encoding, states: Array, last: Array, related: Array) -> Array:
        """For each state of the decoder, a logit for taking each unit in each form. `last` is -1 at first."""
        do = self.do
        queries = self.layer("query", states) + do.rows(encoding.running, last)
        pairs = do.lookup(self.weights["relations"], related)
        pairs += queries[..., None, :]
        pairs += encoding.keys[..., None, : related.shape[-1], :]
        logits = self.layer("choice", do.relu(pairs).reshape(-1, pairs.shape[-1]))
        return logits.reshape(*related.shape, FORMS)

    def of_lengths(self, lengths: Array) -> "Network":
        """For a batch of sequences of these lengths."""
        return self._replace(do=self.do._replace(both_ways=partial(_both_ways, lengths=lengths)))

    def layer(self, name: str, states: Array) -> Array:
        return self.do.product(states, self.weights[name]) + self.weights[f"{name}.bias"]
