"""The model that cuts, pairs and heads exchanges, and its file."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from forst.errors import ForstError
from forst.layers import Shapes, Weights, for_numpy
from forst.minutes.exchanges import network, outline_network, stance
from forst.minutes.exchanges.exchange import Stance
from forst.minutes.exchanges.vocabulary import Vocabulary
from forst.resources import resource
from forst.weights import Array, load_weights, pack_words, row_finder, save_weights, unpack_words

_KIND, _VERSION = "exchanges", 1
_NAMES = ("words", "vectors", "counts", "symbol names", "run names")


def shapes(vector: int, symbols: int, runs: int) -> Shapes:
    return network.shapes(symbols, vector) | outline_network.shapes(vector) | stance.shapes(vector, runs)


@dataclass(frozen=True, eq=False)
class Model:
    vocabulary: Vocabulary
    symbols: Sequence[str]  # how sentences open and close; row 0 stands for an unknown way
    runs: Array  # of words, by which stance is told
    weights: Weights

    @cached_property
    def symbol_row(self) -> Callable[[str], int]:
        return row_finder(self.symbols)

    @cached_property
    def pairing(self) -> network.Network:
        return network.Network(for_numpy(self.weights) | {"vectors": self.vocabulary.vectors})

    @property
    def outlining(self) -> outline_network.Network:
        return outline_network.Network(self.pairing.weights)

    def stances(self, ask: str, answer: Sequence[str]) -> dict[Stance, float]:
        """The chance of each, given the wording of the question's last sentence and of the answer's."""
        read = self.vocabulary.read
        return stance.stance_chances(
            stance.Network(self.pairing.weights), self.runs, read(ask), list(map(read, answer))
        )

    def save(self, path: str | Path) -> None:
        words = self.vocabulary
        arrays = {
            name: each.astype(np.float16) for name, each in {**self.weights, "vectors": words.vectors}.items()
        }
        arrays |= {"words": pack_words(words.words), "counts": words.counts}
        save_weights(
            path, _KIND, _VERSION, arrays | {"symbol names": pack_words(self.symbols), "run names": self.runs}
        )


@cache
def load_model(path: str | Path | None = None) -> Model:
    """The shipped model, or a file from `forst train exchanges`."""
    file = resource("exchanges.npz") if path is None else path
    arrays = load_weights(file, _KIND, _VERSION, _NAMES)
    words, vectors, counts, symbols, runs = map(arrays.pop, _NAMES)
    names, ways = unpack_words(words), unpack_words(symbols)
    if not (
        vectors.shape[:-1] == counts.shape == (len(names),)
        and {name: each.shape for name, each in arrays.items()}
        == shapes(vectors.shape[1], len(ways), runs.size)
        and all(each.dtype.kind == "f" and np.isfinite(each).all() for each in (vectors, *arrays.values()))
    ):
        raise ForstError(
            "{file}: the exchanges model is damaged; make it again with `forst train exchanges`", file=file
        )
    return Model(Vocabulary(names, vectors, counts), ways, runs, arrays)
