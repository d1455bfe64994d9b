"""The outlining network. It scores headings, and tells which earlier exchange one goes on from.

A batch's tokens, and its noun phrases, lie end to end.
"""

import re
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from forst.layers import Layers, Shapes, with_biases
from forst.minutes.exchanges.features import Words, words_of
from forst.minutes.exchanges.likeness import character_pairs
from forst.minutes.exchanges.network import CONTEXT, word_shapes, words_in_context
from forst.minutes.exchanges.nouns import LONGEST
from forst.minutes.exchanges.outline_features import EARLIER_NUMBERS, TOKEN_NUMBERS, Excerpt
from forst.weights import Array

HEADING, SECTION, LEFT, RIGHT = range(4)  # what a noun phrase is scored as
JOINTS = ("の", "と", "への")
_WIDTH = 80
_USUAL_LENGTH = 12  # of a heading
_PARTICLE = re.compile("[のをにがとや]")
_PARTS = 7  # noun phrases that are tried on each side of a joint
_PHRASE_NUMBERS, _PAIR_NUMBERS = 5, 7


def shapes(vector: int) -> Shapes:
    layers = {
        "outline.own": (CONTEXT + TOKEN_NUMBERS, _WIDTH),
        "outline.near": (3 * _WIDTH, _WIDTH),
        "outline.far": (3 * _WIDTH, _WIDTH),
        "outline.kept": (_WIDTH, 2),
        "outline.phrase": (5 * _WIDTH + _PHRASE_NUMBERS, _WIDTH),
        "outline.phrase.score": (_WIDTH, 4),
        "outline.pair": (2 * _WIDTH + _PAIR_NUMBERS, _WIDTH),
        "outline.pair.score": (_WIDTH, len(JOINTS)),
        "outline.exchange": (6 * _WIDTH, _WIDTH),
        "outline.earlier": (EARLIER_NUMBERS, _WIDTH),
        "outline.link": (_WIDTH, _WIDTH),
        "outline.link.score": (_WIDTH, 2),
    }
    return word_shapes("outline", vector) | with_biases(layers)


class Batch(NamedTuple):
    words: Words
    numbers: Array
    lengths: Array  # of each token, in characters
    sentences: Array  # which one each token is in
    by_word: Array  # the tokens, with those of one word in one exchange together
    word_starts: Array
    word_numbers: Array  # which of those runs each token is in
    keys: Array
    spans: Array
    earlier: Array
    owners: Array  # of each row of `earlier`


def batch_of(excerpts: Sequence[Excerpt]) -> Batch:
    said = [each for excerpt in excerpts for each in excerpt.said]
    tokens = np.cumsum([0] + [len(each.numbers) for each in excerpts])
    sentences = np.cumsum([0] + [len(each.said) for each in excerpts])
    names = np.arange(len(excerpts)).repeat(np.diff(tokens)) << 32 | np.concatenate(
        [each.names for each in said]
    )
    _, word_numbers, counts = np.unique(names, return_inverse=True, return_counts=True)
    shifts = zip(excerpts, tokens, sentences, strict=False)
    return Batch(
        words_of(said),
        np.concatenate([each.numbers for each in excerpts], dtype=np.float32),
        np.concatenate([each.lengths for each in said], dtype=np.float32),
        np.arange(len(said)).repeat([len(each.words) for each in said]),
        word_numbers.argsort(kind="stable"),
        counts.cumsum() - counts,
        word_numbers,
        np.array([each.keys for each in excerpts]) + sentences[:-1, None],
        np.concatenate([each.spans + np.array([token, token, sentence]) for each, token, sentence in shifts]),
        np.concatenate([each.earlier for each in excerpts]),
        np.arange(len(excerpts)).repeat([len(each.earlier) for each in excerpts]),
    )


class Scores(NamedTuple):
    """Logits, and what scoring a pair of phrases needs."""

    kept: Array  # for each token, that the heading has it and that the section's name has
    phrases: Array
    links: Array  # for each earlier exchange, that it is of the same section and that it is followed up
    states: Array  # of the phrases
    overlaps: Array  # the characters of each that the heading is expected to have


class Pairs(NamedTuple):
    left: Array
    right: Array
    numbers: Array


class Network(Layers):
    def score(self, batch: Batch) -> Scores:
        do = self.do
        own = do.relu(
            self.layer(
                "outline.own",
                do.join([do.noise(words_in_context(self, "outline", batch.words)), batch.numbers]),
            )
        )
        near = own + do.relu(
            self.layer("outline.near", do.join([do.shift(own, 2, 0), own, do.shift(own, -2, 0)]))
        )
        gists = do.run_maxima(near, batch.words.starts)
        uses = do.run_maxima(do.lookup(near, batch.by_word), batch.word_starts)
        around = [near, do.lookup(gists, batch.sentences), do.lookup(uses, batch.word_numbers)]
        states = near + do.relu(self.layer("outline.far", do.noise(do.join(around))))
        kept = self.layer("outline.kept", states)
        phrases, overlaps = self._phrases(batch, states, do.sigmoid(kept))
        openings = do.lookup(near, do.lookup(batch.words.starts[:, None], batch.keys[:, :2])[..., 0])
        seen = do.join(
            [do.lookup(gists, batch.keys).reshape(len(batch.keys), -1), openings.reshape(len(batch.keys), -1)]
        )
        exchanges = do.lookup(self.layer("outline.exchange", do.noise(seen)), batch.owners)
        links = do.relu(
            self.layer("outline.link", do.relu(exchanges + self.layer("outline.earlier", batch.earlier)))
        )
        return Scores(
            kept,
            self.layer("outline.phrase.score", phrases),
            self.layer("outline.link.score", links),
            phrases,
            overlaps,
        )

    def score_pairs(self, scores: Scores, pairs: Pairs) -> Array:
        """For each pair of phrases, a logit with each joint."""
        do = self.do
        overlap = do.lookup(scores.overlaps, pairs.left) + do.lookup(scores.overlaps, pairs.right)
        length = pairs.numbers[:, :1] * _USUAL_LENGTH
        shares = [8 * overlap / (length + _USUAL_LENGTH), 2 * overlap / length]
        seen = do.join(
            [
                do.lookup(scores.states, pairs.left),
                do.lookup(scores.states, pairs.right),
                *shares,
                pairs.numbers,
            ]
        )
        return (
            self.layer("outline.pair.score", do.relu(self.layer("outline.pair", seen))) + 30 * shares[0] / 8
        )

    def _phrases(self, batch: Batch, states: Array, chances: Array) -> tuple[Array, Array]:
        do, starts, lasts = self.do, batch.spans[:, 0], batch.spans[:, 1] - 1
        sums = do.sums(
            do.join([batch.lengths[:, None] ** 0, chances, states]) * batch.lengths[:, None],
            starts,
            lasts + 1,
        )
        length, overlaps = sums[:, :1], sums[:, 1:3]
        numbers = [length / _USUAL_LENGTH, 8 * overlaps / (length + _USUAL_LENGTH), 2 * overlaps / length]
        edges = [
            do.lookup(states, each.clip(0, len(states) - 1))
            for each in (starts - 1, starts, lasts, lasts + 1)
        ]
        return do.relu(
            self.layer("outline.phrase", do.join([*edges, sums[:, 3:] / length, *numbers]))
        ), overlaps[:, :1]


def pairs_of(excerpt: Excerpt, logits: Array, first: int) -> tuple[Pairs, list[str]]:
    """The likeliest phrases to join, numbered from `first`, and their headings with each joint."""
    phrases, parts = excerpt.phrases, []
    for side in (LEFT, RIGHT):
        best: dict[str, int] = {}
        for index in (-logits[:, side].round(3)).argsort(kind="stable").tolist():
            if side == LEFT or not _PARTICLE.search(phrases[index]):  # a long chain of の is no heading
                best.setdefault(phrases[index], index)
        parts.append(list(best.values())[:_PARTS])
    rows, headings, spans = [], [], excerpt.spans.tolist()
    for left, right in product(*parts):
        length = len(phrases[left]) + 1 + len(phrases[right])
        if length < LONGEST and character_pairs(phrases[left]).isdisjoint(character_pairs(phrases[right])):
            gap, together = spans[right][0] - spans[left][1], spans[left][2] == spans[right][2]
            nearness = together and gap > 0 and 2 / (gap + 1)
            is_attested = any(
                f"{phrases[left][-2:]}の{phrases[right][:2]}" in line.wording for line in excerpt.lines
            )
            rows.append(
                (
                    first + left,
                    first + right,
                    length / _USUAL_LENGTH,
                    together,
                    gap > 0,
                    nearness,
                    is_attested,
                )
            )
            headings += [f"{phrases[left]}{joint}{phrases[right]}" for joint in JOINTS]
    table = np.array(rows, np.float32).reshape(-1, _PAIR_NUMBERS)
    return Pairs(table[:, 0].astype(int), table[:, 1].astype(int), table[:, 2:]), headings
