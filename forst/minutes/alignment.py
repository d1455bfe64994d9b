"""Which question each piece of a reply answers: the best path through the questions, by Viterbi's method."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from forst.errors import ForstError
from forst.minutes.cues import addressees
from forst.minutes.questions import Force, Question
from forst.minutes.replies import Break, Piece, cut_reply
from forst.minutes.speech import Speech
from forst.minutes.terms import Index, Weights, terms, weighted

Scores = NDArray[np.float64]

# Questions times pieces. The longest real rounds have about 120 and 200.
MAX_COMPARISONS = 5_000_000
CONVERSATION = 4  # questions in a turn, past which it is a batch

# Gains and costs, all on the scale of a cosine.
_PHRASE = 0.35  # for a question that holds the whole of an opener's phrase
_SWITCH = {Break.OPENER: -0.08, Break.NEXT_SUBJECT: -0.04, Break.SUBJECT: 0.08, Break.PARAGRAPH: 0.2}
_OUT_OF_HABIT = 0.12  # a switch without an opener, by a speaker who uses them
# Officials answer in the order asked, and say so when they pass questions by.
_SKIP = {Break.OPENER: 0.03, Break.NEXT_SUBJECT: 0.04, Break.SUBJECT: 0.05, Break.PARAGRAPH: 0.12}
_BACKWARD = 0.22
_NAMED = 0.06  # 知事の見解を伺います, and the governor speaks
_NUMBERED = 0.25  # 二点目 on both sides
_USUAL_START = 0.08  # the first question, or the last for a short reply that names no topic
_NOT_ASKED = 0.12  # a request or a remark
_TAKEN = 0.12  # a colleague's answer fits it better
# Nobody has answered it.
_WAITING = {Break.OPENER: 0.15, Break.NEXT_SUBJECT: 0.12, Break.SUBJECT: 0.08, Break.PARAGRAPH: 0.06}


@dataclass(frozen=True)
class Reply:
    """One official's speech, scored against the questions."""

    pieces: list[Piece]
    fits: Scores  # for each piece and question
    gains: Scores  # for starting that question's answer at that piece

    @cached_property
    def uses_openers(self) -> bool:
        marks = Counter(piece.mark for piece in self.pieces)
        return marks[Break.OPENER] > marks[Break.NEXT_SUBJECT]


def align(
    questions: Sequence[Question], speeches: Sequence[Speech], index: Index
) -> list[tuple[Reply, list[int]]]:
    """Each reply, with the place of the question that each of its pieces answers."""
    cuts = [pieces for speech in speeches if (pieces := cut_reply(speech))]
    if not cuts or not questions:
        return []
    _check_size(questions, sum(map(len, cuts)))
    asked = np.array([question.force > Force.REMARK for question in questions])
    replies = [
        Reply(
            pieces,
            np.array([fit_of(index, piece.phrases, piece.weights) for piece in pieces]),
            _gains(questions, pieces, is_alone=len(cuts) == 1) + prior - _NOT_ASKED * ~asked,
        )
        for pieces, prior in zip(cuts, _named(questions, cuts), strict=True)
    ]
    paths = _paths(replies, asked) if len(questions) > 1 else [[0] * len(pieces) for pieces in cuts]
    return list(zip(replies, paths, strict=True))


def _check_size(questions: Sequence[Question], pieces: int) -> None:
    if len(questions) * pieces > MAX_COMPARISONS:
        raise ForstError(
            f"{questions[0].passage.speech.speaker}: {len(questions):,} questions in one turn and {pieces:,} "
            f"paragraphs in reply are past the limit of {MAX_COMPARISONS:,} comparisons"
        )


def fit_of(index: Index, phrases: Sequence[str], weights: Weights) -> Scores:
    """How well some words of a reply, and the topic that it names, fit each question."""
    fit = np.array(index.cosines(weights))
    if subject := terms("、".join(phrases)):
        # One or two terms are found by chance too often to count in full.
        trust = len(subject) / (len(subject) + 1)
        fit += _PHRASE * trust * np.array(index.coverage(weighted((subject, 1.0))))
    return fit


def _named(questions: Sequence[Question], cuts: Sequence[Sequence[Piece]]) -> Scores:
    """For each reply and question: a gain if the member names its speaker, a cost if a colleague."""
    called = [addressees(question.ask) for question in questions]
    roles = [pieces[0].passage.speech.role for pieces in cuts]
    named = np.array([[_is_named(role, titles) for titles in called] for role in roles])
    return np.where(named, _NAMED, -_NAMED * named.any(axis=0))


def _is_named(role: str, titles: Sequence[str]) -> bool:
    """総理 names 内閣総理大臣, and 甲野市長 names 市長; 知事 does not name 副知事."""
    return bool(role) and any(
        (title in role or title.endswith(role)) and ("副" in title) == ("副" in role) for title in titles
    )


def _gains(questions: Sequence[Question], pieces: Sequence[Piece], is_alone: bool) -> Scores:
    numbers = np.array([question.number or 0 for question in questions])
    gains = _NUMBERED * np.equal.outer([piece.number or -1 for piece in pieces], numbers)
    asked = [question.place for question in questions if question.force > Force.MUSING]
    is_unmarked = not pieces[0].phrases and all(piece.mark < Break.NEXT_SUBJECT for piece in pieces)
    if is_unmarked and 0 < len(asked) <= CONVERSATION:
        gains[0, asked[-1]] += _USUAL_START
    elif asked and is_alone:
        gains[0, asked[0]] += _USUAL_START
    return gains


def _paths(replies: Sequence[Reply], asked: NDArray[np.bool_]) -> list[list[int]]:
    """Each reply's path alone, then again knowing what the others answer and what nobody does."""
    claims = np.full((len(replies), len(asked)), -1.0)
    for claim, reply in zip(claims, replies, strict=True):
        path = _best_path(reply, asked)
        np.maximum.at(claim, path, reply.fits[np.arange(len(path)), path])
    strongest = claims.max(axis=0)
    paths = []
    for claim, reply in zip(claims, replies, strict=True):
        waiting = np.outer([_WAITING[piece.mark] for piece in reply.pieces], asked & (strongest < 0))
        taken = _TAKEN * ((reply.fits < strongest) & (claim < strongest))
        paths.append(_best_path(replace(reply, gains=reply.gains + waiting - taken), asked))
    return paths


def _best_path(reply: Reply, asked: NDArray[np.bool_]) -> list[int]:
    places = np.arange(len(asked))
    # For each question, the last one before it that was asked: the one after which it comes in turn.
    preceding = np.concatenate(([0], np.maximum.accumulate(places * asked)[:-1]))
    habit = _OUT_OF_HABIT * reply.uses_openers
    best = reply.fits[0] + reply.gains[0]
    sources = []
    for piece, fit, gain in zip(reply.pieces[1:], reply.fits[1:], reply.gains[1:], strict=True):
        leaders = np.maximum.accumulate(places * (best == np.maximum.accumulate(best)))
        origins = np.array(
            [preceding, np.concatenate(([0], leaders[:-1])), np.full_like(places, leaders[-1])]
        )
        costs = np.array([[0], [_SKIP[piece.mark]], [_SKIP[piece.mark] + _BACKWARD]])
        arrivals = np.where(origins == places, -np.inf, best[origins] - costs)
        switched = arrivals.max(axis=0) + gain - _SWITCH[piece.mark] - habit * (piece.mark < Break.OPENER)
        sources.append(np.where(switched > best, origins[arrivals.argmax(axis=0), places], places))
        best = np.maximum(switched, best) + fit
    path = [int(best.argmax())]
    for source in reversed(sources):
        path.append(int(source[path[-1]]))
    return path[::-1]
