"""The trained model of the learned method: two small networks and a lexicon."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from forst.errors import ForstError
from forst.resources import resource
from forst.summary.lexicon import COUNTS, Lexicon
from forst.weights import Array, load_weights, pack_words, product, save_weights, unpack_words

_KIND, _VERSION = "ranker", 1


class Network(NamedTuple):
    """One hidden layer of rectifiers, and a chance between 0 and 1."""

    hidden: Array
    hidden_bias: Array
    output: Array
    output_bias: Array

    def __call__(self, features: Array) -> list[float]:
        if features.shape[1] != len(self.hidden):
            raise ForstError("the ranker model does not fit this forst's features; it is damaged")
        logits = (
            np.maximum(product(features, self.hidden) + self.hidden_bias, 0) @ self.output + self.output_bias
        )
        # Rounded, so that the order in which a BLAS adds does not decide between two summaries.
        return (0.5 + 0.5 * np.tanh(logits.astype(float) / 2)).round(4).tolist()  # type: ignore[no-any-return]


@dataclass(frozen=True)
class Ranker:
    lexicon: Lexicon
    score_segments: Network
    score_phrases: Network

    def save(self, path: str | Path) -> None:
        arrays = {"words": pack_words(self.lexicon.words), "counts": self.lexicon.counts}
        for name, network in (("segments", self.score_segments), ("phrases", self.score_phrases)):
            arrays |= {f"{name}.{part}": array for part, array in network._asdict().items()}
        save_weights(path, _KIND, _VERSION, arrays)


@cache
def load_ranker(path: str | Path | None = None) -> Ranker:
    """The shipped model, or a file from `forst train ranker`."""
    path = resource("ranker.npz") if path is None else path
    parts = [[f"{name}.{part}" for part in Network._fields] for name in ("segments", "phrases")]
    arrays = load_weights(path, _KIND, _VERSION, ["words", "counts", *parts[0], *parts[1]])
    words, counts = unpack_words(arrays["words"]), arrays["counts"]
    networks = [Network(*(arrays[name] for name in names)) for names in parts]
    if (
        counts.shape != (len(words), len(COUNTS))
        or counts.dtype.kind != "u"
        or not all(map(_is_sound, networks))
    ):
        raise ForstError(f"{path}: the ranker model is damaged; make it again with `forst train ranker`")
    return Ranker(Lexicon(words, counts), *networks)


def _is_sound(network: Network) -> bool:
    width = network.output.shape
    fits = (network.hidden.shape[1:], network.hidden_bias.shape, network.output_bias.shape) == (
        width,
        width,
        (),
    )
    return fits and all(array.dtype.kind == "f" and np.isfinite(array).all() for array in network)
