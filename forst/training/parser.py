"""Fitting the built-in parser's network to trees."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from forst.errors import ForstError, import_extra
from forst.syntax.builtin import FEATURES, BuiltinParser, key_tokens, token_features
from forst.syntax.network import KEY_TOKENS, LONGEST_STRETCH, Network, Operations, Weights, shapes, windows
from forst.syntax.tree import Tree
from forst.weights import Array

_BATCH_BUNSETSU = 400
_LEARNING_RATE = 0.004
_TUNING_RATE = 0.0005
_TUNING_EPOCHS = 5
_WEIGHT_DECAY = 0.05
_DROPOUT = 0.1
_WORD_DROPOUT = 0.15  # so that the tags alone can carry an unknown word
_RAREST_FEATURE = 3
_EXCLUDED = np.float32(-1e4)


class _Example(NamedTuple):
    features: Array
    begins: Array
    keys: Array
    heads: Array
    reachable: Array  # the heads that each bunsetsu can choose from, if those to its right chose well


def train_parser(
    treebank: Sequence[Tree],
    taught: Sequence[Tree],
    *,
    epochs: int,
    seed: int,
    track: Callable[[range], Iterable[int]] = iter,
) -> BuiltinParser:
    """A parser that learns from a teacher's many trees, and then from the treebank's better ones."""
    treebank, taught = (
        [tree for tree in trees if 1 < len(tree.bunsetsu) <= LONGEST_STRETCH] for trees in (treebank, taught)
    )
    if not treebank and not taught:
        raise ForstError(f"there is no sentence of 2 to {LONGEST_STRETCH} bunsetsu to learn from")
    random = np.random.default_rng(seed)
    features, examples = _encode([*treebank, *taught])
    weights = {name: _initial(name, shape, random) for name, shape in shapes(len(features)).items()}
    # More threads do not help products this small, and could change how they round.
    with import_extra("threadpoolctl", "train").threadpool_limits(1):
        _fit(weights, [examples] * epochs, _LEARNING_RATE, random, track)
        if taught:  # last, the treebank alone, so that its conventions prevail over the teacher's
            _fit(weights, [examples[: len(treebank)]] * _TUNING_EPOCHS, _TUNING_RATE, random)
    return BuiltinParser(features, weights)


def _fit(
    weights: Weights,
    epochs: Iterable[Sequence[_Example]],
    rate: float,
    random: np.random.Generator,
    track: Callable[[range], Iterable[int]] = iter,
) -> None:
    gradient = _gradient(random)
    batches = [batch for examples in epochs for batch in _batches(examples, random)]
    optimizer = _Adam(weights, rate, len(batches))
    for step in track(range(len(batches))):
        batch = _stack(batches[step], random)
        # Only the embedding's rows that the batch uses take part.
        used, ids = np.unique(batch.features, return_inverse=True)
        active = {**weights, "embedding": weights["embedding"][used]}
        optimizer.step(gradient(active, batch._replace(features=ids.reshape(batch.features.shape))), used)


def _encode(trees: Sequence[Tree]) -> tuple[list[str], list[_Example]]:
    sentences = [tree.tokens() for tree in trees]
    distinct = {"".join(token.text for token in tokens): tokens for tokens in sentences}.values()
    counts: Counter[str] = Counter()
    for token, count in Counter(token for tokens in distinct for token in tokens).items():
        counts.update(dict.fromkeys(token_features(token), count))
    features = ["", *sorted(feature for feature, count in counts.items() if count >= _RAREST_FEATURE)]
    ids = {feature: index for index, feature in enumerate(features)}
    token_ids = {
        token: [ids.get(feature, 0) for feature in token_features(token)]
        for token in {token for tokens in sentences for token in tokens}
    }
    examples = []
    for tree, tokens in zip(trees, sentences, strict=True):
        bounds = list(accumulate((len(bunsetsu.tokens) for bunsetsu in tree.bunsetsu), initial=0))
        heads = np.array([bunsetsu.head for bunsetsu in tree.bunsetsu[:-1]])
        reachable = np.eye(len(heads), len(heads) + 1, 1, dtype=bool)
        for index in reversed(range(len(heads) - 1)):
            reachable[index, heads[index + 1] :] = reachable[index + 1, heads[index + 1] :]
        begins = np.zeros(len(tokens), bool)
        begins[bounds[:-1]] = True
        keys = np.reshape(key_tokens(tokens, bounds), (-1, KEY_TOKENS))
        examples.append(
            _Example(np.array([token_ids[token] for token in tokens]), begins, keys, heads, reachable)
        )
    return features, examples


def _initial(name: str, shape: tuple[int, ...], random: np.random.Generator) -> Array:
    scale = 0 if name.endswith("_bias") else 0.1 if name in ("embedding", "distance") else shape[0] ** -0.5
    return random.normal(0, scale, shape).astype(np.float32)


def _batches(examples: Sequence[_Example], random: np.random.Generator) -> list[list[_Example]]:
    """One shuffled epoch. A batch's sentences have the same number of bunsetsu."""
    by_length = defaultdict(list)
    for index in random.permutation(len(examples)):
        by_length[len(examples[index].keys)].append(examples[index])
    batches = []
    for length, group in by_length.items():
        count = -(-len(group) * length // _BATCH_BUNSETSU)
        batches += [group[first::count] for first in range(count)]
    return [batches[index] for index in random.permutation(len(batches))]


def _stack(examples: Sequence[_Example], random: np.random.Generator) -> _Example:
    """One example with a leading batch axis. `begins` is +1 or -1 at a token, and 0 at padding."""
    longest = max(len(example.begins) for example in examples)
    features = np.zeros((len(examples), longest, FEATURES), int)
    begins = np.zeros((len(examples), longest), np.float32)
    for row, example in enumerate(examples):
        features[row, : len(example.begins)] = example.features
        begins[row, : len(example.begins)] = 2 * example.begins - 1
    unknown = random.random(begins.shape) < _WORD_DROPOUT
    features[unknown, 0] = 0
    features[unknown & (random.random(begins.shape) < 0.5), -1] = 0
    return _Example(
        features,
        begins,
        np.stack([example.keys + row * longest for row, example in enumerate(examples)]),
        np.stack([example.heads for example in examples]),
        np.stack([example.reachable for example in examples]),
    )


def _gradient(random: np.random.Generator) -> Callable[[Weights, _Example], Weights]:
    autograd = import_extra("autograd", "train")
    anp = autograd.numpy
    do = _differentiable_operations(random)

    def head_loss(scores: Array, allowed: Array, heads: Array) -> Any:
        scores = scores + _EXCLUDED * ~allowed
        scores = scores - autograd.tracer.getval(scores).max(axis=-1, keepdims=True)
        right = heads[..., None] == np.arange(scores.shape[-1])
        return anp.log(anp.exp(scores).sum(axis=-1)).sum() - (scores * right).sum()

    def loss(weights: Weights, batch: _Example) -> Any:
        network = Network(weights, do)
        present = np.abs(batch.begins)
        embedded = sum(do.rows(weights["embedding"], ids) for ids in np.moveaxis(batch.features, -1, 0))
        states = network.token_states(embedded * present[..., None])
        boundary_loss = (
            anp.logaddexp(np.float32(0), -batch.begins * network.boundary_scores(states)) * present
        )
        scores = network.arc_scores(states, batch.keys)[:, :-1]
        later = np.tri(*scores.shape[1:]) == 0
        return (
            boundary_loss.sum()
            + head_loss(scores, later, batch.heads) / 2
            + head_loss(scores, batch.reachable, batch.heads) / 2
        )

    def gradient(weights: Weights, batch: _Example) -> Weights:
        # As separate arguments: autograd is slow at taking a dictionary apart.
        differentiate = autograd.grad(
            lambda *arrays: loss(dict(zip(weights, arrays, strict=True)), batch), tuple(range(len(weights)))
        )
        return dict(zip(weights, differentiate(*weights.values()), strict=True))

    return gradient


def _differentiable_operations(random: np.random.Generator) -> Operations:
    extend = import_extra("autograd.extend", "train")
    sparse = import_extra("scipy.sparse", "train")

    def differentiable(function: Callable[..., Array], backward: Callable[..., Array]) -> Any:
        wrapped = extend.primitive(function)
        extend.defvjp(wrapped, lambda result, *inputs: lambda slope: backward(slope, result, *inputs))
        return wrapped

    def windows_backward(slope: Array, _: Array, states: Array, reach: int) -> Array:
        *batch, length, width = states.shape
        padded = np.zeros((*batch, length + 2 * reach, width), np.float32)
        for shift in range(2 * reach + 1):
            padded[..., shift : shift + length, :] += slope[..., shift * width : (shift + 1) * width]
        return padded[..., reach:-reach, :]

    def rows_backward(slope: Array, _: Array, table: Array, indexes: Array) -> Array:
        ones = np.ones(indexes.size, np.float32)
        chosen = sparse.csc_array((ones, indexes.ravel(), np.arange(ones.size + 1)), (len(table), ones.size))
        return chosen @ slope.reshape(ones.size, -1)

    def dropout(states: Array) -> Array:
        return states * (
            (random.random(states.shape, np.float32) > _DROPOUT) * np.float32(1 / (1 - _DROPOUT))
        )

    def product(states: Array, weight: Array) -> Array:
        """One large product, where numpy would make one for each sentence."""
        return (states.reshape((-1, weight.shape[0])) @ weight).reshape((*states.shape[:-1], -1))

    return Operations(
        product=product,
        windows=differentiable(windows, windows_backward),
        rows=differentiable(Operations().rows, rows_backward),
        relu=differentiable(
            lambda states: np.maximum(states, 0), lambda slope, result, _: slope * (result > 0)
        ),
        dropout=dropout,
    )


class _Adam:
    """AdamW, with a rate that warms up and then falls to zero, and sparse updates of the embedding."""

    def __init__(self, weights: Weights, rate: float, steps: int) -> None:
        self._weights, self._rate, self._steps, self._step = weights, rate, steps, 0
        self._means = {name: np.zeros_like(array) for name, array in weights.items()}
        self._squares = {name: np.zeros_like(array) for name, array in weights.items()}

    def step(self, slopes: Weights, embedding_rows: Array) -> None:
        self._step += 1
        rate = self._rate * min(self._step / 100, 1) * (1 - self._step / (self._steps + 1))
        for name, slope in slopes.items():
            rows = embedding_rows if name == "embedding" else slice(None)
            mean = self._means[name][rows] = 0.9 * self._means[name][rows] + 0.1 * slope
            square = self._squares[name][rows] = 0.99 * self._squares[name][rows] + 0.01 * slope**2
            weight = self._weights[name]
            weight[rows] -= rate * (mean / (np.sqrt(square) + 1e-3) + _WEIGHT_DECAY * weight[rows])
