"""The summarizer's network. It reads a passage once, and then writes a summary from its end backwards.

Japanese puts a head last, so in that order each phrase is chosen knowing whether its head is kept.

Each function takes one passage, or a batch with one more leading axis. Training runs the same code.
"""

from typing import Any, NamedTuple

import numpy as np

from forst.layers import Layers, Operations, Weights, with_biases
from forst.summary.learned.features import SENTENCE_NUMBERS, UNIT_NUMBERS, SentenceInputs, UnitInputs
from forst.summary.learned.spell import Form
from forst.weights import Array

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


def with_step_gates(weights: Weights) -> dict[str, Array]:
    """The decoder's input is a sum, so the part for each form and room can go through its first layer now."""
    steps = weights["forms"][:, None] + weights["rooms"]
    return {**weights, "step gates": Operations().product(steps, weights["decoder"])}


class Encoding(NamedTuple):
    """A row for each unit."""

    states: Array
    keep: Array  # the logit of its being kept
    taken: Array  # what the decoder is told on taking it
    keys: Array
    running: Array  # the difference of two rows tells what is cut between them


class Network(Layers):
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
