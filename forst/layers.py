"""What every network is built from. It runs on numpy; training passes PyTorch's `Operations` instead."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple, Self

import numpy as np

from forst.weights import Array, product

Weights = Mapping[str, Array]
Shapes = dict[str, tuple[int, ...]]

_ZERO = np.zeros((), np.float32)


def with_biases(layers: Mapping[str, tuple[int, ...]]) -> Shapes:
    return {**layers, **{f"{name}.bias": shape[1:] for name, shape in layers.items()}}


def both_ways_shapes(name: str, inputs: int, outputs: int) -> Shapes:
    return with_biases({name: (inputs, 4 * outputs)}) | {f"{name}.recurrent": (2, outputs // 2, 2 * outputs)}


def sigmoid(logits: Array) -> Array:
    return 0.5 + 0.5 * np.tanh(logits / 2)  # type: ignore[no-any-return]


def softmax(logits: Array) -> Array:
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return odds / odds.sum(axis=-1, keepdims=True)  # type: ignore[no-any-return]


def lstm_step(gates: Array, cell: Array) -> tuple[Array, Array]:
    """The next state and cell. The gates are in PyTorch's order, and halved by `for_numpy`."""
    size = cell.shape[-1]
    np.tanh(gates, out=gates)
    opened = gates * 0.5 + 0.5
    cell = opened[..., size : 2 * size] * cell + opened[..., :size] * gates[..., 2 * size : 3 * size]
    return opened[..., 3 * size :] * np.tanh(cell), cell


def for_numpy(weights: Weights) -> dict[str, Array]:
    """With each LSTM's gates halved, so that one tanh serves them all: σ(x) = (tanh(x / 2) + 1) / 2."""
    halved = {name: array.astype(np.float32) for name, array in weights.items()}
    for name in [each.removesuffix(".recurrent") for each in weights if each.endswith(".recurrent")]:
        scale = np.array([0.5, 0.5, 1, 0.5], np.float32).repeat(weights[f"{name}.recurrent"].shape[-2])
        for part in (name, f"{name}.bias", f"{name}.recurrent"):
            halved[part] = halved[part] * np.tile(scale, weights[part].shape[-1] // len(scale))
    return halved


def _both_ways(network: "Layers", name: str, inputs: Array, lengths: Array | None = None) -> Array:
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


def _total(table: Array, indexes: Array) -> Array:
    return table.take(indexes.T, axis=0).sum(axis=0).swapaxes(0, -2)  # type: ignore[no-any-return]


def _sums(states: Array, starts: Array, ends: Array) -> Array:
    """Of the rows from each start to its end."""
    running = states.cumsum(0, dtype=np.float64)
    return (running[ends - 1] - running[starts] + states[starts]).astype(np.float32)  # type: ignore[no-any-return]


def _shift(states: Array, steps: int, axis: int) -> Array:
    """Moved on along an axis, with zeros in the places left."""
    moved = np.zeros_like(states)
    source, target = states.swapaxes(0, axis), moved.swapaxes(0, axis)
    if steps > 0:
        target[steps:] = source[:-steps]
    else:
        target[:steps] = source[-steps:]
    return moved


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
    total: Callable[[Array, Array], Array] = _total
    rows: Callable[[Array, Array], Array] = _rows
    relu: Callable[[Array], Array] = lambda states: np.maximum(states, _ZERO, out=states)
    dropout: Callable[[Array], Array] = lambda states: states
    noise: Callable[[Array], Array] = lambda states: states  # dropout, drawn anew for each row
    sums: Callable[[Array, Array, Array], Array] = _sums
    squash: Callable[[Array], Array] = np.tanh
    sigmoid: Callable[[Array], Array] = sigmoid
    shift: Callable[[Array, int, int], Array] = _shift
    run_maxima: Callable[[Array, Array], Array] = np.maximum.reduceat  # from each start to the next
    both_ways: Callable[["Layers", str, Array], Array] = _both_ways  # an LSTM in each direction
    beside: Callable[[Array], Array] = _beside  # each row's neighbours, and the mean of all
    sentence_means: Callable[[Array, Array], Array] = _sentence_means


@dataclass(frozen=True)
class Layers:
    weights: Weights
    do: Operations = Operations()  # noqa: RUF009 - a tuple

    def of_lengths(self, lengths: Array) -> Self:
        """For a batch of sequences of these lengths."""
        return replace(self, do=self.do._replace(both_ways=partial(_both_ways, lengths=lengths)))

    def layer(self, name: str, states: Array) -> Array:
        return self.do.product(states, self.weights[name]) + self.weights[f"{name}.bias"]
