"""Labelled turns as rounds to learn from: each sentence with its tag and its exchanges."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from forst.minutes.exchanges.exchange import Exchange
from forst.minutes.exchanges.features import GOES_ON, OPENS, OUTSIDE
from forst.minutes.exchanges.passage import Line, Passage, lines_of
from forst.minutes.exchanges.rounds import find_rounds
from forst.training.turns import Turn

_GAP = 3  # sentences that a label may pass over and still be one run


class Marked(NamedTuple):
    line: Line
    number: int  # in the turn
    tag: int
    exchanges: frozenset[int]


class Example(NamedTuple):
    asked: Sequence[Marked]
    replied: Sequence[Marked]


def examples_of(turn: Turn) -> list[Example]:
    starts = list(accumulate((len(each) + 1 for each in turn.sentences()), initial=0))
    tags, owners = _marks(turn)

    def marked(line: Line) -> Marked:
        start, _ = line.speech.source_span(line.start, line.end)
        number = bisect_right(starts, start) - 1
        tag = tags.get(number, OUTSIDE)
        return Marked(
            line, number, GOES_ON if tag and start > starts[number] else tag, frozenset(owners[number])
        )

    rounds = [
        Example(
            *(
                [marked(line) for speech in side for line in lines_of(speech)]
                for side in (each.turns, each.replies)
            )
        )
        for each in find_rounds(turn.as_speeches())
    ]
    return [each for each in rounds if each.asked]


def exchanges_of(turn: Turn, rounds: Sequence[Example]) -> list[Exchange[Passage]]:
    """The labels, as the pairing would give them if it were right."""
    exchanges = []
    for index, label in enumerate(turn.exchanges):
        questions, answers = (
            [
                Passage(tuple(each.line for each in run))
                for side in sides
                for _, run in groupby(
                    [each for each in side if index in each.exchanges], lambda each: id(each.line.speech)
                )
            ]
            for sides in zip(*rounds, strict=True)
        )
        if questions:
            exchanges.append(
                Exchange(
                    label.heading,
                    questions[-1],
                    tuple(answers),
                    follow_up=label.follow_up,
                    section=label.section,
                )
            )
    return exchanges


def _marks(turn: Turn) -> tuple[dict[int, int], dict[int, set[int]]]:
    tags: dict[int, int] = {}
    owners = defaultdict(set)
    labelled = {
        n for label in turn.exchanges for side in (label.question, *label.answers) for n in side.sentences
    }
    for index, label in enumerate(turn.exchanges):
        # A question's earlier run is its line in a list of what will be asked.
        runs = _runs(label.question.sentences, labelled)[-1:]
        for run in runs + [run for answer in label.answers for run in _runs(answer.sentences, labelled)]:
            for number in run:
                tags[number] = OPENS if number == run[0] else tags.get(number, GOES_ON)
                owners[number].add(index)
    return tags, owners


def _runs(numbers: Sequence[int], labelled: set[int]) -> list[range]:
    numbers = sorted(numbers)
    runs = [range(numbers[0], numbers[0] + 1)]
    for before, number in pairwise(numbers):
        if number - before <= _GAP + 1 and labelled.isdisjoint(range(before + 1, number)):
            runs[-1] = range(runs[-1].start, number + 1)
        else:
            runs.append(range(number, number + 1))
    return runs
