"""The built-in parser's small neural network.

Each function takes one sentence, or a batch with one more leading axis. Training runs the same
code, passing differentiable versions of the few operations in `Operations`.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from forst.weights import Array, product

Weights = Mapping[str, Array]

REACH = 2  # tokens seen on each side
LONGEST_STRETCH = 64  # bunsetsu whose pairs are scored together
KEY_TOKENS = 4  # a bunsetsu's first token, content word, last word and last token
LAYERS = 2
_DISTANCE_BANDS = (1, 2, 3, 4, 5, 6, 8, 11, 16, 24)
_ZERO = np.zeros((), np.float32)
_POSITIONS = np.arange(LONGEST_STRETCH)
_DISTANCES = np.digitize(_POSITIONS - _POSITIONS[:, None], _DISTANCE_BANDS)


def shapes(features: int, token: int = 48, bunsetsu: int = 80, pair: int = 48) -> dict[str, tuple[int, ...]]:
    """Every weight's shape, given the number of features and the width of each kind of state."""
    layers = {
        "window": ((2 * REACH + 1) * token, token),
        "boundary": (token, 1),
        "bunsetsu": (KEY_TOKENS * token, bunsetsu),
        **{f"neighbours{layer}": (3 * bunsetsu, bunsetsu) for layer in range(LAYERS)},
        "dependent": (bunsetsu, pair),
        "head": (bunsetsu, pair),
        "between": (bunsetsu, pair),
    }
    return {
        **layers,
        **{f"{name}_bias": shape[1:] for name, shape in layers.items()},
        "embedding": (features, token),
        "distance": (len(_DISTANCE_BANDS) + 1, pair),
        "arc": (pair,),
    }


def windows(states: Array, reach: int) -> Array:
    """Each row joined with its neighbours; zeros stand in beyond the ends."""
    *batch, length, width = states.shape
    padded = np.zeros((*batch, length + 2 * reach, width), states.dtype)
    padded[..., reach:-reach, :] = states
    shape = (*batch, length, (2 * reach + 1) * width)
    return np.ndarray(shape, padded.dtype, padded, strides=padded.strides).copy()


class Operations(NamedTuple):
    product: Callable[[Array, Array], Array] = product
    windows: Callable[[Array, int], Array] = windows
    rows: Callable[[Array, Array], Array] = lambda table, indexes: table.take(indexes, axis=0)
    relu: Callable[[Array], Array] = lambda states: np.maximum(states, _ZERO, out=states)
    dropout: Callable[[Array], Array] = lambda states: states


class Network(NamedTuple):
    weights: Weights
    do: Operations = Operations()

    def token_states(self, embedded: Array) -> Array:
        """Each token in the light of its neighbours."""
        embedded = self.do.dropout(embedded)
        return embedded + self.do.relu(self._layer("window", self.do.windows(embedded, REACH)))

    def boundary_scores(self, token_states: Array) -> Array:
        """Positive where a token begins a bunsetsu."""
        return self._layer("boundary", token_states)[..., 0]

    def arc_scores(self, token_states: Array, key_tokens: Array) -> Array:
        """How well each bunsetsu (row) depends on each later one (column)."""
        return self.pair_scores(*self.roles(token_states, key_tokens))

    def roles(self, token_states: Array, key_tokens: Array, gaps: Sequence[int] = ()) -> tuple[Array, Array]:
        """Each bunsetsu as a dependent and as a head. The rows in `gaps` only keep sentences apart."""
        do = self.do
        keys = do.rows(token_states.reshape((-1, token_states.shape[-1])), key_tokens)
        states = self._layer("bunsetsu", do.dropout(keys.reshape((*key_tokens.shape[:-1], -1))))
        for layer in range(LAYERS):
            for gap in gaps:
                states[gap] = 0
            states = states + do.dropout(do.relu(self._layer(f"neighbours{layer}", do.windows(states, 1))))
        # The difference of two running sums tells what lies between a pair: commas, topics, predicates.
        marks = do.relu(self._layer("between", states)) * 0.1
        running = marks.cumsum(axis=-2)
        return self._layer("dependent", states) + running, self._layer("head", states) - running + marks

    def pair_scores(self, dependents: Array, heads: Array) -> Array:
        do, count = self.do, heads.shape[-2]
        distances = do.rows(self.weights["distance"], _DISTANCES[:count, :count])
        pairs = do.relu(dependents[..., :, None, :] + heads[..., None, :, :] + distances)
        return (pairs.reshape((-1, pairs.shape[-1])) @ self.weights["arc"]).reshape(pairs.shape[:-1])

    def _layer(self, name: str, states: Array) -> Array:
        return self.do.product(states, self.weights[name]) + self.weights[f"{name}_bias"]
