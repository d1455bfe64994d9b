"""The networks on PyTorch, over padded batches."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, TypeVar

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from forst.layers import Layers, Operations
from forst.weights import Array

Parameters = dict[str, Tensor]
Fields = TypeVar("Fields", bound=tuple[Any, ...])


def new_parameters(shapes: Mapping[str, tuple[int, ...]], seed: int) -> dict[str, Array]:
    """Small random weights. A layer's are scaled to its inputs; those that are looked up are not."""
    chance = np.random.default_rng(seed)
    parameters = {}
    for name, shape in shapes.items():
        is_layer = f"{name}.bias" in shapes or name.endswith(".recurrent")
        spread = 0 if len(shape) == 1 else (3 * shape[-2]) ** -0.5 if is_layer else 0.05
        parameters[name] = chance.standard_normal(shape, np.float32) * spread
        if name.endswith("symbols"):
            parameters[name][0] = 0  # the row for none
    return parameters


def padded(records: Sequence[Fields]) -> Fields:
    """Named tuples of arrays as one of tensors, each filled with zeros to the largest shape."""
    return type(records[0])(*map(tensor_of, zip(*records, strict=True)))


def tensor_of(arrays: Sequence[Array]) -> Tensor:
    """One batch, with each array filled out with zeros to the largest shape."""
    shape = map(max, zip(*(each.shape for each in arrays), strict=True))
    batch = np.zeros((len(arrays), *shape), np.float32 if arrays[0].dtype.kind == "f" else np.int64)
    for row, array in zip(batch, arrays, strict=True):
        row[tuple(map(slice, array.shape))] = array
    return torch.from_numpy(batch)


def network_for(
    kind: type[Layers], parameters: Parameters, units: Tensor, sentences: Tensor, dropout: float
) -> Any:
    """The network for a batch whose passages have these numbers of units and of sentences."""
    operations: dict[str, Any] = {
        "product": torch.matmul,
        "join": partial(torch.cat, dim=-1),
        "lookup": lambda table, indexes: functional.embedding(indexes, table),
        "total": _total,
        "rows": rows,
        "relu": torch.relu,
        "squash": torch.tanh,
        "sigmoid": torch.sigmoid,
        "shift": _shift,
        "run_maxima": _run_maxima,
        "sums": _sums,
        "noise": lambda states: states * (torch.rand(states.shape) >= dropout) / (1 - dropout),
        "dropout": partial(_dropout, share=dropout),
        "both_ways": partial(_both_ways, lengths=units),
        "beside": partial(_beside, lengths=sentences),
        "sentence_means": _sentence_means,
    }
    weights: Any = parameters
    return kind(weights, Operations(**operations))


def lstm(inputs: Tensor, weight: Tensor, recurrent: Tensor, bias: Tensor) -> Tensor:
    zeros = inputs.new_zeros(1, len(inputs), len(recurrent))
    weights = [weight.T.contiguous(), recurrent.T.contiguous(), bias, torch.zeros_like(bias)]
    return torch.lstm(inputs, (zeros, zeros), weights, True, 1, 0.0, torch.is_grad_enabled(), False, True)[0]


def rows(states: Tensor, indexes: Tensor) -> Tensor:
    offsets = torch.arange(len(states))[:, None] * states.shape[1]
    return functional.embedding(indexes % states.shape[1] + offsets, states.flatten(0, 1))


def within(lengths: Tensor, size: int) -> Tensor:
    return torch.arange(size) < lengths[:, None]


def _dropout(states: Tensor, share: float) -> Tensor:
    """One mask for a whole passage, which regularizes an LSTM better and draws far fewer random numbers."""
    return states * functional.dropout(torch.ones_like(states[:, :1]), share) if share else states


def _shift(states: Tensor, steps: int, axis: int) -> Tensor:
    if abs(steps) >= states.shape[axis]:
        return torch.zeros_like(states)
    return functional.pad(states, (0, 0) * (states.ndim - 1 - axis) + (steps, -steps))


def _sums(states: Tensor, starts: Tensor, ends: Tensor) -> Tensor:
    counts = ends - starts
    offsets = counts.cumsum(0) - counts
    indexes = torch.arange(int(counts.sum())) + (starts - offsets).repeat_interleave(counts)
    return functional.embedding_bag(indexes, states, offsets, mode="sum")


def _run_maxima(states: Tensor, starts: Tensor) -> Tensor:
    return functional.embedding_bag(torch.arange(len(states)), states, starts, mode="max")


def _total(table: Tensor, indexes: Tensor) -> Tensor:
    return functional.embedding_bag(indexes.flatten(0, 1), table, mode="sum", padding_idx=0).unflatten(
        0, indexes.shape[:2]
    )


def _both_ways(network: Any, name: str, inputs: Tensor, lengths: Tensor) -> Tensor:
    weight, bias = (network.weights[each].chunk(2, dim=-1) for each in (name, f"{name}.bias"))
    recurrent = network.weights[f"{name}.recurrent"]
    backwards = lengths[:, None] - 1 - torch.arange(inputs.shape[1])  # padding stays at the end
    forth = lstm(inputs, weight[0], recurrent[0], bias[0])
    back = lstm(rows(inputs, backwards), weight[1], recurrent[1], bias[1])
    return torch.cat([forth, rows(back, backwards)], dim=-1)


def _beside(states: Tensor, lengths: Tensor) -> Tensor:
    states = states * within(lengths, states.shape[1])[..., None]
    edged = functional.pad(states, (0, 0, 1, 1))
    mean = states.sum(dim=1, keepdim=True) / lengths[:, None, None]
    return torch.cat([edged[:, :-2], edged[:, 2:], mean.expand_as(states)], dim=-1)


def _sentence_means(states: Tensor, sentences: Tensor) -> Tensor:
    members = (torch.arange(int(sentences.max()) + 1)[:, None] == sentences[:, None]).to(states.dtype)
    members[:, 0, 1:] = 0  # padding is no part of the start
    return rows(members @ states / members.sum(dim=-1, keepdim=True).clamp(min=1), sentences)
