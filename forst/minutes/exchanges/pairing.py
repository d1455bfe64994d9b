"""A round to its exchanges: the network's tags and links, read off as questions and answers."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any, NamedTuple, TypeVar

import numpy as np

from forst.discourse.roles import role_of
from forst.layers import sigmoid, softmax
from forst.minutes.exchanges.cues import cue
from forst.minutes.exchanges.exchange import Exchange
from forst.minutes.exchanges.features import (
    GOES_ON,
    OPENS,
    OUTSIDE,
    Pieces,
    Reading,
    cells,
    cut,
    read_round,
    words_of,
)
from forst.minutes.exchanges.model import Model
from forst.minutes.exchanges.passage import Line, Passage, lines_of
from forst.minutes.exchanges.rounds import Round
from forst.weights import Array

Fields = TypeVar("Fields", bound=tuple[Any, ...])

# Chances.
_LINKED = 0.15  # for an answer's likeliest question
_SHARED = 0.7  # for another besides
_SURE, _PART = 0.6, 0.35  # for a question's likeliest answer, and for another to be shown with it
_PASSED_OVER, _SURE_BESIDE = 0.5, 0.85  # that a question has an answer; and its neighbours' bar, if under it
_POSSIBLE = 0.04  # under it, another question's answer could not hold this one's
_ITS_OWN = 0.9  # that a question with no answer is one, and neither a remark nor part of a neighbour
_PLAINLY_ASKED = 0.9  # the same, where nobody replies
_MAY_PART, _APART = 0.1, 0.25  # that a second question opens; and by which their answers differ
_READY_TO_PART = (1, 1, 0.2)  # weights on the tags, to cut wherever an answer may open
_GAP = 3  # sentences that a question or an answer may pass over


class Run(NamedTuple):
    """Pieces that make a question or an answer."""

    pieces: list[int]
    start: int  # in the round's sentences
    end: int


class Pairing(NamedTuple):
    exchanges: list[Exchange[Passage]]  # in the order asked, with no headings yet
    unplaced: list[Passage]  # replies, in a round that has no question to keep them with


class _Match(NamedTuple):
    question: Run
    answers: list[tuple[Run, float]]  # each with its chance
    unsure: bool


def pair(round_: Round, model: Model, *, vouched: bool = False) -> Pairing:
    """If it is `vouched` that each reply answers something, all go to their likeliest questions."""
    asked, replied = (
        [line for speech in side for line in lines_of(speech)] for side in (round_.turns, round_.replies)
    )
    if not asked:
        return Pairing([], _left_over(replied, []))
    reading = read_round(asked, replied, model.vocabulary, model.symbol_row)
    network, count = model.pairing, len(reading.lines)
    states, logits = network.of_lengths(np.array([count])).read(
        words_of(reading.said), np.arange(count)[None], _batch(reading.inputs)
    )
    chances = _rounded(softmax(logits[0]))
    if not replied:
        return Pairing([Exchange("", question, ()) for question in _unanswered(reading, chances)], [])
    pieces = cut(reading, chances)
    aligned = network.align(
        states, _batch(pieces[0]), _batch(pieces[1]), cells(reading, chances, *pieces)[None]
    )
    tags = [_rounded(softmax(each[0])) for each in (aligned.question_tags, aligned.answer_tags)]
    questions, answers = (_runs(reading, *side[:2], own) for side, own in zip(pieces, tags, strict=True))
    links = _rounded(sigmoid(aligned.links[-1][0]))
    answers = [run for run in answers if not all(map(_is_formality, reading.lines[run.start : run.end]))]
    finer = _runs(reading, *pieces[1][:2], tags[1] * _READY_TO_PART)
    questions = [part for run in questions for part in _parted(run, pieces[0], tags[0], links, finer)]
    answers = [part for run in answers for part in _parted(run, pieces[1], tags[1], links.T, questions)]
    if vouched and not answers:
        answers.extend(_runs(reading, *pieces[1][:2], tags[1] * [0, 1, 1]))
    if not questions and (vouched or links.max() >= _LINKED):  # a remark that draws a reply
        piece = int(links.max(axis=1).argmax())
        questions.append(Run([piece], int(pieces[0].starts[piece]), int(pieces[0].ends[piece])))
    table = _link_table(reading, questions, answers, pieces[1], links)
    found = [
        Exchange("", _passage(reading, match.question), _answers(reading, match))
        for match in _matches(reading, questions, tags[0], answers, table, 0 if vouched else _LINKED)
    ]
    others = _left_over(replied, found)
    for number, exchange in enumerate(found):
        if others and not exchange.answers:  # whatever no question has could be this one's
            found[number] = replace(exchange, answers=(replace(others.pop(0), unsure=True),))
    return _with_other_replies(found, others)


def _batch(record: Fields) -> Fields:
    return type(record)(*(each[None] for each in record))


def _passage(reading: Reading, run: Run, unsure: bool = False) -> Passage:
    return Passage(tuple(reading.lines[run.start : run.end]), unsure)


def _rounded(chances: Array) -> Array:
    """So that the order in which a BLAS adds does not decide a cut."""
    return chances.round(3)


def _unanswered(reading: Reading, chances: Array) -> Iterator[Passage]:
    """A speech that nobody answers is a debate or a report, unless the member asks in so many words."""
    numbers = np.arange(len(chances))
    for _, start, end in _runs(reading, numbers, numbers + 1, chances):
        lines = reading.lines[start:end]
        if 1 - chances[end - 1, OUTSIDE] > _PLAINLY_ASKED and any(map(_asks, lines)):
            yield Passage(tuple(lines))


def _asks(line: Line) -> bool:
    return role_of(line.wording) == "question"


def _runs(reading: Reading, starts: Array, ends: Array, tags: Array) -> list[Run]:
    runs: list[Run] = []
    for piece, (start, end, tag) in enumerate(zip(starts.tolist(), ends.tolist(), tags, strict=True)):
        if tag[OUTSIDE] > 0.5:
            continue
        if runs and tag[GOES_ON] > tag[OPENS] and _is_near(reading, runs[-1], start):
            runs[-1] = Run([*runs[-1].pieces, piece], runs[-1].start, end)
        else:
            runs.append(Run([piece], start, end))
    return runs


def _parted(run: Run, pieces: Pieces, tags: Array, links: Array, others: Sequence[Run]) -> Iterator[Run]:
    """A question is two, where what may be a second one has an answer of its own; and so is an answer."""
    own = run.pieces
    chances = np.reshape([links[own][:, each.pieces].max(axis=1) for each in others], (-1, len(own)))
    for at in range(1, len(own) if others else 0):
        before, after = chances[:, :at].max(axis=1), chances[:, at:].max(axis=1)
        apart = min((before - after).max(), (after - before).max())
        if apart > (_APART if tags[own[at], OPENS] > _MAY_PART else 2 * _APART):
            yield Run(own[:at], run.start, int(pieces.ends[own[at - 1]]))
            yield from _parted(
                Run(own[at:], int(pieces.starts[own[at]]), run.end), pieces, tags, links, others
            )
            return
    yield run


def _is_near(reading: Reading, run: Run, start: int) -> bool:
    return start - run.end <= _GAP and not reading.firsts[run.end : start + 1].any()


def _link_table(
    reading: Reading, questions: Sequence[Run], answers: Sequence[Run], pieces: Pieces, links: Array
) -> Array:
    """For each question and answer, the chance that they are one exchange."""
    running = np.cumsum([0] + [len(line.wording) for line in reading.lines])
    shares = np.zeros((len(pieces.starts), len(answers)))
    for number, answer in enumerate(answers):
        sizes = running[pieces.ends[answer.pieces]] - running[pieces.starts[answer.pieces]]
        shares[answer.pieces, number] = sizes / sizes.sum()
    return np.reshape([links[each.pieces].max(axis=0) for each in questions], (-1, len(shares))) @ shares  # type: ignore[no-any-return]


def least_sure_chances(table: Array) -> Array:
    """For each question. Beside one that was passed over, an answer may well be that one's."""
    bests = np.pad(table.max(axis=1, initial=0), 1, constant_values=1)
    return np.where(np.minimum(bests[:-2], bests[2:]) < _PASSED_OVER, _SURE_BESIDE, _SURE)


def _matches(
    reading: Reading,
    questions: Sequence[Run],
    piece_tags: Array,
    answers: Sequence[Run],
    table: Array,
    least: float,
) -> list[_Match]:
    given = (table >= _SHARED) | ((table == table.max(axis=0, initial=0)) & (table >= least))
    matches: list[_Match] = []
    for question, chances, is_given, sure in zip(
        questions, table, given, least_sure_chances(table), strict=True
    ):
        own, tags = is_given.nonzero()[0].tolist(), piece_tags[question.pieces]
        if not own:
            if 1 - tags[:, OUTSIDE].min() < _ITS_OWN:
                continue
            if (
                matches
                and 1 - tags[0, GOES_ON] < _ITS_OWN
                and _is_near(reading, matches[-1].question, question.start)
            ):
                matches[-1] = matches[-1]._replace(question=matches[-1].question._replace(end=question.end))
                continue
            # An answer that no question has could be this one's, however little points to that.
            possible = np.where(given.any(axis=0), chances, chances + _POSSIBLE)
            own = [int(possible.argmax())] if possible.max(initial=0) >= _POSSIBLE else []
        linked = [(answers[number], chances[number]) for number in own]
        matches.append(_Match(question, linked, bool(chances[own].max(initial=0) < sure)))
    return matches


def _answers(reading: Reading, match: _Match) -> tuple[Passage, ...]:
    """Runs that follow one another are one answer."""
    best = max((chance for _, chance in match.answers), default=0)
    joined: list[Run] = []
    for run in [run for run, chance in match.answers if chance >= min(best, _PART)]:
        if joined and run.start == joined[-1].end and _is_near(reading, joined[-1], run.start):
            joined[-1] = joined[-1]._replace(end=run.end)
        else:
            joined.append(run)
    return tuple(_passage(reading, run, match.unsure) for run in joined)


def _left_over(replied: Sequence[Line], exchanges: Sequence[Exchange[Passage]]) -> list[Passage]:
    """What is in no answer, unless it only greets or hands over."""
    shown = {id(line) for each in exchanges for answer in each.answers for line in answer.lines}
    runs = [
        tuple(run)
        for (_, is_shown), run in groupby(replied, lambda line: (id(line.speech), id(line) in shown))
        if not is_shown
    ]
    return [Passage(run) for run in runs if not all(map(_is_formality, run))]


def _is_formality(line: Line) -> bool:
    return role_of(line.wording) in ("courtesy", "topic") or bool(cue("handover", line.wording))


def _with_other_replies(exchanges: list[Exchange[Passage]], others: list[Passage]) -> Pairing:
    """Each goes with the exchange whose answer stands nearest to it."""
    if not exchanges:
        return Pairing([], others)
    for other in others:
        distances = [
            (abs(answer.start - other.start), number)
            for number, each in enumerate(exchanges)
            for answer in each.answers
            if answer.speech is other.speech
        ]
        _, nearest = min(distances, default=(0, -1))
        exchanges[nearest] = replace(
            exchanges[nearest], other_replies=(*exchanges[nearest].other_replies, other)
        )
    return Pairing(exchanges, [])
