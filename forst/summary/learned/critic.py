"""The critic: a second network, fitted to readers' verdicts, that tells how a summary would be judged.

Each unit and each step carries a risk of each fault. A summary passes if none of them comes true.
"""

import numpy as np

from forst.layers import with_biases
from forst.summary.learned.cuts import FATES, STEP_NUMBERS, Cuts
from forst.summary.learned.features import UnitInputs
from forst.summary.learned.guard.rules import CAUTIONS
from forst.summary.learned.network import RELATIONS, STATE, Encoding, Network
from forst.weights import Array

VERDICTS = ("printable", "true", "well formed", "on point")
_UNIT, _HALF = 64, 48
_UNIT_PRIOR, _STEP_PRIOR = -6, -4  # logits: at the start of training, a fault at any one place is unlikely


def shapes(symbols: int) -> dict[str, tuple[int, ...]]:
    layers = {
        "critic.unit": (2 * STATE + 1, _UNIT),
        "critic.caution": (2 * len(CAUTIONS), _UNIT),
        "critic.unit_risk": (_UNIT, len(VERDICTS)),
        "critic.step": (5 * _UNIT + len(STEP_NUMBERS), _UNIT),
        "critic.reader": (_UNIT, 8 * _HALF),
        "critic.step_risk": (2 * _HALF + len(STEP_NUMBERS), len(VERDICTS)),
    }
    return with_biases(layers) | {
        "critic.reader.recurrent": (2, _HALF, 4 * _HALF),
        "critic.symbols": (symbols, _UNIT),
        "critic.fates": (FATES, _UNIT),
        "critic.relations": (RELATIONS, _UNIT),
    }


def unit_views(network: Network, inputs: UnitInputs, encoding: Encoding) -> Array:
    """What the critic makes of each unit, whatever becomes of it."""
    do, states = network.do, encoding.states
    seen = do.join([states, do.rows(states, inputs.heads), encoding.keep[..., None] * 0.3])
    return network.layer("critic.unit", seen) + do.total(network.weights["critic.symbols"], inputs.symbols)


def risks(network: Network, views: Array, cuts: Cuts) -> tuple[Array, Array]:
    """For a batch of summaries, the logit of a fault of each verdict at each unit, and at each step."""
    do, weights = network.do, network.weights
    fates = do.lookup(weights["critic.fates"], cuts.fates) + network.layer("critic.caution", cuts.breaches)
    units = do.relu(views + fates)
    running = (units * 0.25).cumsum(-2)
    seen = [
        do.rows(units, cuts.units),
        do.squash(do.rows(running, cuts.last) - do.rows(running, cuts.units)),
        do.rows(units, (cuts.units - 1).clip(0)),
        cuts.dependents[:, 0] @ units,
        cuts.dependents[:, 1] @ units,
        cuts.numbers,
    ]
    steps = network.layer("critic.step", do.join(seen)) + do.lookup(weights["critic.relations"], cuts.related)
    read = do.dropout(do.both_ways(network, "critic.reader", do.dropout(do.relu(steps))))
    of_steps = network.layer("critic.step_risk", do.join([read, cuts.numbers]))
    return network.layer("critic.unit_risk", units) + _UNIT_PRIOR, of_steps + _STEP_PRIOR


def judge(network: Network, inputs: UnitInputs, encoding: Encoding, cuts: Cuts) -> Array:
    """For each summary, the log chance that it passes each verdict."""
    lengths = cuts.step_counts()
    logits = risks(network.of_lengths(lengths), unit_views(network, inputs, encoding), cuts)
    of_units, of_steps = (np.log1p(np.exp(np.minimum(each, 60))) for each in logits)
    of_steps[np.arange(of_steps.shape[1]) >= lengths[:, None]] = 0
    return -of_units.sum(axis=1) - of_steps.sum(axis=1)  # type: ignore[no-any-return]
