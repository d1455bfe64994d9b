"""How far runs of sentences are about the same thing: by their words, characters and vectors."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from forst.minutes.exchanges.vocabulary import CHANNEL_SHIFT, CHANNELS, Said, Vocabulary
from forst.weights import Array

MEASURES = len(CHANNELS) + 1  # and the vectors


class Profiles(NamedTuple):
    """A row for each run, in each measure, of length 1 at most."""

    parts: Sequence[Array]

    def against(self, other: "Profiles") -> Array:
        """The cosines of each row with each of the other's."""
        return np.stack([own @ theirs.T for own, theirs in zip(self.parts, other.parts, strict=True)], -1)

    def beside(self, other: "Profiles") -> Array:
        """The cosines of each row with the other's of the same number."""
        pairs = zip(self.parts, other.parts, strict=True)
        return np.stack([np.einsum("ij,ij->i", own, theirs) for own, theirs in pairs], -1)

    def rows(self, chosen: slice | Array) -> "Profiles":
        return Profiles([part[chosen] for part in self.parts])


class Terms:
    """The terms of some sentences. One counts for less the more of the sentences hold it."""

    def __init__(self, sentences: Sequence[Said], vocabulary: Vocabulary) -> None:
        self._owners = np.arange(len(sentences), dtype=np.int32).repeat(
            [len(each.terms) for each in sentences]
        )
        self._places = np.concatenate([each.places for each in sentences])
        names, terms, counts = np.unique(
            np.concatenate([each.terms for each in sentences]), return_inverse=True, return_counts=True
        )
        rarities = np.concatenate([each.rarities for each in sentences])
        self._weights = (rarities**2 * np.log1p(len(sentences) / counts)[terms]).astype(np.float32)
        # A term that is said once matches nothing, so all those of a channel share one column.
        channels = names >> CHANNEL_SHIFT
        keys = channels * (len(names) + 1) + np.where(counts > 1, np.arange(len(names)) + 1, 0)
        edges = np.arange(len(CHANNELS) + 1) * (len(names) + 1)
        columns = np.union1d(keys, edges)
        self._columns, self._edges = (
            columns.searchsorted(keys)[terms].astype(np.int32),
            columns.searchsorted(edges),
        )
        self._vectors = np.array(
            [vocabulary.rarities[each.words] ** 2 @ vocabulary.vectors[each.words] for each in sentences]
        )

    def profiles(self, starts: Array, ends: Array, reach: int | None = None) -> Profiles:
        """Of runs in order that do not overlap; with `reach`, of just the start of each sentence."""
        rows = starts.searchsorted(self._owners, "right") - 1
        counts = (rows >= 0) & (self._owners < ends[rows])
        if reach:
            counts &= self._places < reach
        width = self._edges[-1]
        table = np.zeros(len(starts) * width, np.float32)
        np.add.at(table, rows[counts] * width + self._columns[counts], self._weights[counts])
        table = table.reshape(len(starts), width)
        parts = [
            np.sqrt(table[:, first + 1 : stop] / (table[:, first:stop].sum(axis=1, keepdims=True) + 0.3))
            for first, stop in zip(self._edges, self._edges[1:], strict=False)
        ]
        running = np.concatenate([self._vectors[:1] * 0, self._vectors.cumsum(axis=0)])
        vectors = running[ends] - running[starts]
        return Profiles([*parts, vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 0.3)])


def character_pairs(text: str) -> set[str]:
    return {text[at : at + 2] for at in range(len(text) - 1)}


def dice(first: set[str], second: set[str]) -> float:
    return 2 * len(first & second) / (len(first) + len(second) or 1)


def heading_pairs(heading: str) -> set[str]:
    """The right words in the wrong order are not a heading, so the ends count too."""
    return character_pairs(f"^{heading}$")
