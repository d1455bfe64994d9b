"""The pairing network. It tags sentences; then it aligns the pieces that they make, and tags those again.

Every array has a leading axis for the rounds of a batch.
"""

from typing import NamedTuple

from forst.layers import Layers, Shapes, both_ways_shapes, with_biases
from forst.minutes.exchanges.features import (
    CELL_NUMBERS,
    LINE_NUMBERS,
    PIECE_NUMBERS,
    LineInputs,
    Pieces,
    Words,
)
from forst.minutes.exchanges.vocabulary import COMMON_WORDS, TAG_ROWS
from forst.weights import Array

WORD, CONTEXT, _STATE, _CELL = 48, 96, 96, 32  # widths
_PASSES = 3
_ORDER_NUMBERS, _CLAIM_NUMBERS = 11, 8
_SIDES = ("question", "answer")


def word_shapes(name: str, vector: int) -> Shapes:
    layers = {f"{name}.vector": (vector, WORD), f"{name}.context": (3 * WORD, CONTEXT)}
    return with_biases(layers) | {f"{name}.words": (COMMON_WORDS + 1, WORD), f"{name}.tags": (TAG_ROWS, WORD)}


def shapes(symbols: int, vector: int) -> Shapes:
    layers: Shapes = {
        "pair.line": (CONTEXT + LINE_NUMBERS, _STATE),
        "pair.tag": (_STATE, 3),
        "pair.cell": (CELL_NUMBERS, _CELL),
    }
    for side in _SIDES:
        layers |= {f"pair.{side}": (3 * _STATE + PIECE_NUMBERS, _STATE), f"pair.{side}.tag": (_STATE, 3)}
    for step in range(_PASSES + 1):
        layers |= {f"pair.{side}.{step}.cell": (_STATE, _CELL) for side in _SIDES}
        layers |= {
            f"pair.{step}.cell": (_CELL + 2 * _ORDER_NUMBERS * (step > 0), _CELL),
            f"pair.{step}.link": (_CELL, 1),
        }
        layers |= {f"pair.{side}.{step}": (3 * _STATE + _CELL + _CLAIM_NUMBERS, _STATE) for side in _SIDES}
    return (
        word_shapes("pair", vector)
        | with_biases(layers)
        | both_ways_shapes("pair.first", _STATE, _STATE)
        | both_ways_shapes("pair.second", _STATE, _STATE)
        | {"pair.symbols": (symbols, _STATE)}
    )


def words_in_context(network: Layers, name: str, words: Words) -> Array:
    """A row for each token, which has seen the one on either side."""
    do, weights = network.do, network.weights
    own = network.layer(f"{name}.vector", do.lookup(weights["vectors"], words.words))
    own = own + do.lookup(weights[f"{name}.words"], words.words.clip(None, COMMON_WORDS))
    own = own + do.lookup(weights[f"{name}.tags"], words.tags)
    return do.relu(
        network.layer(f"{name}.context", do.join([do.shift(own, 1, 0), own, do.shift(own, -1, 0)]))
    )


class Alignment(NamedTuple):
    """Logits."""

    links: list[Array]  # after each pass, that a piece of a question and one of an answer are one exchange
    question_tags: Array
    answer_tags: Array


class Network(Layers):
    def read(self, words: Words, slots: Array, inputs: LineInputs) -> tuple[Array, Array]:
        """Each sentence's state, and the logits of its tags. `slots` number them as the words do."""
        do = self.do
        gist = do.lookup(do.run_maxima(words_in_context(self, "pair", words), words.starts), slots)
        own = self.layer("pair.line", do.join([do.dropout(gist), inputs.numbers]))
        own = do.relu(own + do.total(self.weights["pair.symbols"], inputs.symbols))
        states = own + do.both_ways(self, "pair.first", do.dropout(own))
        states = do.dropout(states + do.both_ways(self, "pair.second", do.dropout(states)))
        return states, self.layer("pair.tag", states)

    def align(self, states: Array, questions: Pieces, answers: Pieces, numbers: Array) -> Alignment:
        """Each pass scores every link again, knowing the last pass's links before, after and beside it."""
        do = self.do
        asked, told = (
            self._pieces(name, states, side) for name, side in zip(_SIDES, (questions, answers), strict=True)
        )
        present = questions.present[:, :, None] * answers.present[:, None]
        cells, order, links = self.layer("pair.cell", numbers), [], []  # type: ignore[var-annotated]
        for step in range(_PASSES + 1):
            sides = (
                self.layer(f"pair.question.{step}.cell", asked)[:, :, None]
                + self.layer(f"pair.answer.{step}.cell", told)[:, None]
            )
            seen = do.relu(self.layer(f"pair.{step}.cell", do.join([do.relu(cells + sides), *order])))
            cells = cells + seen
            links.append(self.layer(f"pair.{step}.link", seen)[..., 0] - 1)
            chances = do.sigmoid(links[-1]) * present
            turned = chances.swapaxes(1, 2)
            asked = self._informed(f"pair.question.{step}", asked, questions, chances, seen)
            told = self._informed(f"pair.answer.{step}", told, answers, turned, seen.swapaxes(1, 2))
            order = [self._order(chances), self._order(turned).swapaxes(1, 2)]
        return Alignment(links, self.layer("pair.question.tag", asked), self.layer("pair.answer.tag", told))

    def _pieces(self, side: str, states: Array, pieces: Pieces) -> Array:
        do, running, lasts = self.do, states.cumsum(1), (pieces.ends - 1).clip(0)
        first = do.rows(states, pieces.starts)
        mean = (do.rows(running, lasts) - do.rows(running, pieces.starts) + first) * pieces.shares[..., None]
        own = self.layer(f"pair.{side}", do.join([first, do.rows(states, lasts), mean, pieces.numbers]))
        return do.relu(own) * pieces.present[..., None]

    def _informed(self, name: str, states: Array, pieces: Pieces, chances: Array, cells: Array) -> Array:
        """With what each piece is linked to, and how much of that its neighbours share."""
        do = self.do
        claimed = chances.sum(2)
        linked = (chances[:, :, None] @ cells)[:, :, 0] / (claimed[..., None] + 0.3)
        shared = [(chances * do.shift(chances, steps, 1)).sum(2) for steps in (1, -1)]
        rivals = (chances * (chances.sum(1)[:, None] - chances)).sum(2)
        claims = [
            claimed,
            do.shift(claimed, 1, 1),
            do.shift(claimed, -1, 1),
            (chances * chances).sum(2),
            *shared,
            shared[0] / (claimed + 0.1),
            rivals,
        ]
        numbers = do.squash(do.join([each[..., None] for each in claims]))
        seen = do.join([states, do.shift(states, 1, 1), do.shift(states, -1, 1), linked, numbers * 2])
        return (states + do.dropout(do.relu(self.layer(name, seen)))) * pieces.present[..., None]  # type: ignore[no-any-return]

    def _order(self, chances: Array) -> Array:
        """For each link, how the piece and its neighbours are linked before and after on the other side."""
        do = self.do
        rows = do.join(
            [each[..., None] for each in (chances, do.shift(chances, 1, 1), do.shift(chances, -1, 1))]
        )
        through = rows.cumsum(2)
        earlier, later = through - rows, through[:, :, -1:] - through
        beside = [do.shift(rows[..., 1:2], 1, 2), do.shift(rows[..., 2:], -1, 2)]
        return do.join([rows, earlier.clip(None, 1.5), later.clip(None, 1.5), *beside]) * 2
