"""What an answer commits to. Two readers vote: a network, and a linear model of runs of words."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, get_args

import numpy as np

from forst.layers import Layers, Shapes, softmax, with_biases
from forst.minutes.exchanges.exchange import Stance
from forst.minutes.exchanges.features import Words, words_of
from forst.minutes.exchanges.network import CONTEXT, word_shapes, words_in_context
from forst.minutes.exchanges.vocabulary import Said
from forst.weights import Array

STANCES: tuple[Stance, ...] = get_args(Stance)
PROMISES = ("will", "doing")
_WIDTH = 96
_ENDING = 14  # tokens
_SENTENCES = 16  # of an answer, from its end
_NUMBERS = 6
_RARE = {"will": 1.2, "doing": 1.2, "consider": 1.2, "no": 1.6, "refer": 1.6}  # or explain would swallow them
_REFUSES = 0.35  # the least chance at which an answer is shown as a refusal
_MAY_REFUSE = 0.06  # with this chance of being a refusal, an answer is not shown as a promise


def shapes(vector: int, runs: int) -> Shapes:
    layers = {
        "stance.wide": (3 * CONTEXT, CONTEXT),
        "stance.sentence": (2 * CONTEXT + _NUMBERS, _WIDTH),
        "stance.asked": (_WIDTH, _WIDTH),
        "stance.answer": (2 * _WIDTH, _WIDTH),
        "stance.score": (_WIDTH, len(STANCES)),
    }
    return (
        word_shapes("stance", vector)
        | with_biases(layers | {"runs": (runs, len(STANCES))})
        | {"runs.rarities": (runs,)}
    )


class Batch(NamedTuple):
    """Answers end to end, each after the last sentence of its question."""

    words: Words
    endings: Array  # 1 for each token near its sentence's end
    numbers: Array  # of each sentence
    firsts: Array  # each question's sentence
    asks: Array  # the same, for each sentence


def batch_of(answers: Sequence[tuple[Said, Sequence[Said]]]) -> Batch:
    sentences = [[ask, *answer[-_SENTENCES:]] for ask, answer in answers]
    words = words_of([said for own in sentences for said in own])
    lengths, counts = np.diff(words.starts, append=len(words.words)), np.array(list(map(len, sentences)))
    endings = (words.starts + lengths).repeat(lengths) - np.arange(len(words.words)) <= _ENDING
    numbers = np.array([row for own in sentences for row in _numbers(own)], np.float32)
    firsts = counts.cumsum() - counts
    return Batch(words, endings[:, None].astype(np.float32), numbers * 2, firsts, firsts.repeat(counts))


def _numbers(sentences: Sequence[Said]) -> Iterator[tuple[float, ...]]:
    """Each sentence's place, and how much of the question it takes up."""
    ask, asked = sentences[0], set(sentences[0].terms.tolist())
    shares = [0] + [
        each.rarities[[term in asked for term in each.terms.tolist()]].sum() for each in sentences[1:]
    ]
    for number, share in enumerate(shares):
        places = number == 0, number == 1, number == len(shares) - 1, np.log(len(shares)) / 2
        yield *places, min(share / (ask.rarities.sum() + 1), 1), share / (max(shares) + 0.5)


class Network(Layers):
    def score(self, batch: Batch) -> Array:
        do = self.do
        near = words_in_context(self, "stance", batch.words)
        tokens = near + do.relu(
            self.layer("stance.wide", do.join([do.shift(near, 3, 0), near, do.shift(near, -2, 0)]))
        )
        gists = do.run_maxima(do.join([tokens, tokens * batch.endings]), batch.words.starts)
        own = do.relu(self.layer("stance.sentence", do.join([do.noise(gists), batch.numbers])))
        told = own + do.relu(
            self.layer(
                "stance.answer", do.join([own, do.lookup(self.layer("stance.asked", own), batch.asks)])
            )
        )
        return self.layer("stance.score", do.noise(do.run_maxima(told, batch.firsts)))


def runs_of(ask: Said, answer: Sequence[Said]) -> Array:
    """A number for each run of up to three words; and another where it ends the question or a sentence."""
    found = []
    for number, said in enumerate([ask, *answer[-_SENTENCES:]]):
        runs = [said.names]
        for back in (1, 2):
            runs.append(runs[-1][1:] * 1_000_003 + said.names[:-back])
        zone = 1 if not number else 2 if said is answer[-1] else 3
        found += [each[-_ENDING:] * 4 + zone for each in runs] + [each * 4 for each in runs if number]
    return np.unique(np.concatenate(found))


def run_inputs(runs: Array, known: Array, rarities: Array) -> tuple[Array, Array]:
    """The rows of the runs that are known, and their TF-IDF weights."""
    rows = known.searchsorted(runs) % len(known)
    rows = rows[known[rows] == runs]
    return rows, rarities[rows] / (np.linalg.norm(rarities[rows]) + 1e-6)


def stance_chances(network: Network, known: Array, ask: Said, answer: Sequence[Said]) -> dict[Stance, float]:
    rows, shares = run_inputs(runs_of(ask, answer), known, network.weights["runs.rarities"])
    linear = shares @ network.weights["runs"][rows] + network.weights["runs.bias"]
    logits = (linear + network.score(batch_of([(ask, answer)]))[0]) / 2
    return dict(zip(STANCES, softmax(logits).astype(float).round(3).tolist(), strict=True))


def likeliest(chances: dict[Stance, float], told: Stance = "explain") -> Stance:
    """Of those that do not contradict what the summary has `told`."""
    fitting = [each for each in STANCES if not contradicts(each, told)]
    stance = max(fitting, key=lambda each: chances[each] * _RARE.get(each, 1))
    is_risky = (
        chances["no"] > _MAY_REFUSE if stance in PROMISES else stance == "no" and chances["no"] < _REFUSES
    )
    return "explain" if is_risky else stance


def contradicts(stance: Stance, told: Stance) -> bool:
    return "explain" not in (stance, told) and stance != told and not {stance, told} <= set(PROMISES)
