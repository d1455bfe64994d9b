"""The learned method's model, and its file."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from forst.errors import ForstError
from forst.layers import Weights, for_numpy
from forst.resources import resource
from forst.summary.learned import critic, network
from forst.summary.learned.cuts import STEP_NUMBERS
from forst.summary.learned.features import SENTENCE_NUMBERS, UNIT_NUMBERS, Features
from forst.summary.learned.guard.rules import CAUTIONS
from forst.summary.learned.network import Network
from forst.summary.learned.words import COUNTS, Words
from forst.weights import load_versioned, pack_words, row_finder, save_weights, unpack_words

if TYPE_CHECKING:
    from forst.summary.learned.version1 import Ranker

_KIND, _VERSION = "ranker", 2
_INPUTS = (*SENTENCE_NUMBERS, *UNIT_NUMBERS, *COUNTS, *STEP_NUMBERS, *CAUTIONS)
_NAMES = ("words", "counts", "vectors", "symbol names", "input names", "say")
# A model fitted to other summaries than the critic's readers saw is to have its way.
USUAL_SAY, OWN_SAY = 0.02, 0.15


def shapes(words: Words, symbols: Sequence[str]) -> dict[str, tuple[int, ...]]:
    return network.shapes(len(symbols), words.vectors.shape[1] + len(COUNTS)) | critic.shapes(len(symbols))


@dataclass(frozen=True, eq=False)
class Model:
    words: Words
    symbols: Sequence[str]  # the rows of each table of symbols; row 0 stands for none
    weights: Weights
    say: float  # what a nat of the search's score counts for, beside the critic's verdicts
    steering: "Ranker | None" = None

    @cached_property
    def features(self) -> Features:
        return Features(
            row_finder(self.words.words), row_finder(self.symbols), self.network.weights["vectors"]
        )

    @cached_property
    def network(self) -> Network:
        return Network(network.with_step_gates(for_numpy(self.weights)) | {"vectors": self.words.table()})

    def save(self, path: str | Path) -> None:
        names = {"words": self.words.words, "symbol names": self.symbols, "input names": _INPUTS}
        arrays = {name: array.astype(np.float16) for name, array in self.weights.items()}
        arrays |= {name: pack_words(each) for name, each in names.items()}
        arrays |= {"vectors": self.words.vectors, "counts": self.words.counts, "say": np.array(self.say)}
        save_weights(path, _KIND, _VERSION, arrays)


@cache
def load_model(path: str | Path | None = None) -> Model:
    """The shipped model, or a file from `forst train ranker`."""
    file = resource("ranker.npz") if path is None else path
    version, arrays = load_versioned(file, _KIND, {1: _NAMES[:2], _VERSION: _NAMES})
    if version == 1:
        from forst.summary.learned.version1 import Ranker

        return replace(load_model(), say=OWN_SAY, steering=Ranker(file, arrays))
    words = Words(unpack_words(arrays.pop("words")), arrays.pop("vectors"), arrays.pop("counts"))
    symbols, inputs = unpack_words(arrays.pop("symbol names")), unpack_words(arrays.pop("input names"))
    say = arrays.pop("say")
    numbers = *arrays.values(), words.vectors, say
    if not (
        tuple(inputs) == _INPUTS
        and say.shape == ()
        and words.counts.shape == (len(words.words), len(COUNTS))
        and words.vectors.shape[:-1] == (len(words.words),)
        and {name: array.shape for name, array in arrays.items()} == shapes(words, symbols)
        # Reading every weight takes a few milliseconds, which the shipped file is spared.
        and (path is None or all(each.dtype.kind == "f" and np.isfinite(each).all() for each in numbers))
    ):
        raise ForstError(
            "{file}: the ranker model is damaged; make it again with `forst train ranker`", file=file
        )
    return Model(words, symbols, arrays, float(say))
