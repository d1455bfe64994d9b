"""The three networks of the exchanges model, from labelled turns."""

import random
from collections import Counter
from collections.abc import Sequence
from itertools import groupby

import numpy as np

from forst.errors import ForstError
from forst.minutes.exchanges.features import symbols_of
from forst.minutes.exchanges.model import Model, shapes
from forst.minutes.exchanges.passage import wording
from forst.minutes.exchanges.stance import STANCES
from forst.minutes.exchanges.vocabulary import Vocabulary
from forst.summary.learned.model import load_model as load_ranker
from forst.summary.learned.words import COUNTS
from forst.training.descent import Progress, Schedule
from forst.training.exchanges import outline, pairing, stance
from forst.training.exchanges.rounds import Example, examples_of, exchanges_of
from forst.training.exchanges.variants import abridged, rearranged, two_members
from forst.training.torch_network import new_parameters
from forst.training.turns import Turn
from forst.weights import Array, row_finder

_FEWEST_EXCHANGES = 10
_RAREST_WORD, _RAREST_SYMBOL = 10, 15
_SHORT_ROUND = 40  # sentences
_PAIRING, _OUTLINE, _STANCE = (7, 3e-3), (6, 6e-3), (5, 4e-3)  # epochs and rate


def train_exchanges(turns: Sequence[Turn], *, epochs: int | None, seed: int, progress: Progress) -> Model:
    rounds = [examples_of(turn) for turn in turns]
    labelled = [exchanges_of(turn, own) if own else [] for turn, own in zip(turns, rounds, strict=True)]
    vocabulary = _vocabulary()
    stances, of_summaries = _stance_lessons(turns, vocabulary)
    if (
        min(sum(bool(each.topic and each.answers) for own in labelled for each in own), len(stances))
        < _FEWEST_EXCHANGES
    ):
        raise ForstError(
            f"training needs {_FEWEST_EXCHANGES} answered exchanges or more, with each speech's kind, "
            "each exchange's heading and each answer's stance"
        )
    symbols, (runs, rarities) = _symbols(rounds), stance.common_runs(stances)
    weights = new_parameters(shapes(vocabulary.vectors.shape[1], len(symbols), len(runs)), seed)
    start = {**weights, "vectors": vocabulary.vectors}

    def schedule(usual: tuple[int, float]) -> Schedule:
        return Schedule(epochs or usual[0], 0, usual[1], seed, progress)

    row = row_finder(symbols)
    lessons = [
        pairing.lesson_of(each, vocabulary, row) for each in _examples(turns, rounds, random.Random(seed))
    ]
    weights |= pairing.fit_pairing(start, lessons, schedule(_PAIRING))
    headings = [lesson for own in labelled if own for lesson in outline.lessons_of(own, vocabulary)]
    weights |= outline.fit_outline(start, headings, schedule(_OUTLINE))
    weights |= stance.fit_stance(start, stances + of_summaries, schedule(_STANCE))
    return Model(vocabulary, symbols, runs, weights | stance.fit_runs(runs, rarities, stances))


def _vocabulary() -> Vocabulary:
    """A copy of the summarizer's commoner words, so that the model outlives any change to them."""
    words = load_ranker().words
    counts: Array = words.counts[:, COUNTS.index("said")]
    rows = [0, *(row for row in (-counts.astype(int)).argsort(kind="stable") if counts[row] >= _RAREST_WORD)]
    return Vocabulary(
        [words.words[row] for row in rows],
        words.vectors[rows],
        np.maximum(counts[rows], _RAREST_WORD // 2),
        remembered=None,
    )


def _symbols(rounds: Sequence[Sequence[Example]]) -> list[str]:
    counts = Counter(
        symbol
        for own in rounds
        for example in own
        for side, is_asked in zip(example, (True, False), strict=True)
        for each in side
        for symbol in symbols_of(each.line.wording, is_asked)
    )
    return ["", *sorted(symbol for symbol, count in counts.items() if count >= _RAREST_SYMBOL)]


def _examples(
    turns: Sequence[Turn], rounds: Sequence[Sequence[Example]], chance: random.Random
) -> list[Example]:
    examples = [each for own in rounds for each in own]
    answered = [each for each in examples if any(line.exchanges for line in each.replied)]
    short = [each for each in answered if sum(map(len, each)) < _SHORT_ROUND]
    strays = [
        list(run)[:4]
        for each in answered
        for own, run in groupby(each.replied, lambda line: line.exchanges)
        if own
    ]
    for turn, own in zip(turns, rounds, strict=True):
        for version in (own, own, abridged(own, turn, chance)):
            examples += rearranged(version, strays, chance)
    return examples + [two_members(*chance.sample(short, 2)) for _ in range(len(short) // 20)]


def _stance_lessons(
    turns: Sequence[Turn], vocabulary: Vocabulary
) -> tuple[list[stance.Lesson], list[stance.Lesson]]:
    """Of the answers, and of their summaries."""
    answers, summaries = [], []
    for turn in turns:
        said = [vocabulary.read(wording(sentence)) for sentence in turn.sentences()]
        for label in turn.exchanges:
            for answer in label.answers:
                if answer.stance:
                    ask, number = said[max(label.question.sentences)], STANCES.index(answer.stance)
                    answers.append(stance.Lesson(ask, [said[each] for each in answer.sentences], number))
                    told = [vocabulary.read(wording(each)) for each in answer.summary.split("。") if each]
                    summaries += [stance.Lesson(ask, told, number)] * bool(told)
    return answers, summaries
