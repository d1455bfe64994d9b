"""Which question each piece of a reply answers: the best path through the questions, by Viterbi's method."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from forst.minutes.passage import Passage
from forst.minutes.questions import Question
from forst.minutes.replies import Break, Piece, cut_reply
from forst.minutes.speech import Speech
from forst.minutes.terms import Index, Weights, terms, weighted

Scores = NDArray[np.float64]

# All on the scale of a cosine.
_PHRASE = 0.35  # for a question that holds the whole of an opener's phrase
_SWITCH = {Break.OPENER: -0.08, Break.SUBJECT: 0.08, Break.PARAGRAPH: 0.2}
_SKIP = 0.04  # officials answer in the order asked
_BACKWARD = 0.16
_NAMED = 0.1  # 知事の見解を伺います, and the governor speaks
_NUMBERED = 0.25  # 二点目 on both sides
_NOT_ASKED = 0.12  # a request or a remark
_TAKEN = 0.12  # a colleague's answer fits it better
_WAITING = 0.06  # nobody has answered it
_LAST_ASKED = 0.08  # an answer that names no topic takes up the last thing asked


@dataclass(frozen=True, slots=True, eq=False)
class Answer:
    """A stretch of a reply on one subject."""

    passage: Passage
    phrases: tuple[str, ...]  # what the speaker says it is about
    weights: Weights
    question: int  # the likeliest one
    fits: Scores  # how well its words fit each question
    expected: bool  # its place, its number or its speaker points to that question, whatever its words
    is_whole_reply: bool


def align(questions: Sequence[Question], replies: Sequence[Speech]) -> list[Answer]:
    """Cut the replies into answers, each with its likeliest question."""
    index = Index([question.weights for question in questions])
    cuts = [pieces for reply in replies if (pieces := cut_reply(reply))]
    fits = [np.array([_fit(index, piece.phrases, piece.passage) for piece in pieces]) for pieces in cuts]
    priors = _priors(questions, [pieces[0].passage.speech for pieces in cuts])
    entries = [_entries(questions, pieces) + prior for pieces, prior in zip(cuts, priors, strict=True)]
    firm = np.array([question.firm for question in questions])
    paths = [_best_path(*reply, firm) for reply in zip(cuts, fits, entries, strict=True)]
    if len(questions) > 1 and cuts:
        claims = np.full((len(cuts), len(questions)), -1.0)
        for claim, path, fit in zip(claims, paths, fits, strict=True):
            np.maximum.at(claim, path, fit[np.arange(len(path)), path])
        strongest = claims.max(axis=0)
        waiting = _WAITING * (firm & (strongest < 0))
        paths = [
            _best_path(
                pieces, fit, entry + waiting - _TAKEN * ((fit < strongest) & (claim < strongest)), firm
            )
            for pieces, fit, entry, claim in zip(cuts, fits, entries, claims, strict=True)
        ]
    return [
        answer
        for pieces, path, entry in zip(cuts, paths, entries, strict=True)
        for answer in _answers(index, pieces, path, entry)
    ]


def _weights(phrases: Sequence[str], passage: Passage) -> Weights:
    return weighted((terms(passage.text), 1.0), (terms("、".join(phrases)), 2.0))


def _fit(index: Index, phrases: Sequence[str], passage: Passage) -> Scores:
    fit = np.array(index.cosines(_weights(phrases, passage)))
    if subject := terms("、".join(phrases)):
        # One or two terms are found by chance too often to count in full.
        fit += (
            _PHRASE * len(subject) / (len(subject) + 1) * np.array(index.coverage(weighted((subject, 1.0))))
        )
    return fit


def _priors(questions: Sequence[Question], replies: Sequence[Speech]) -> Scores:
    """For each reply and question: what speaks for the pair before any word is compared."""
    named = np.array([[_names(question.ask, reply.role) for question in questions] for reply in replies])
    named = named.reshape(len(replies), len(questions))
    firm = np.array([question.firm for question in questions])
    return np.where(named, _NAMED, -_NAMED * named.any(axis=0)) - _NOT_ASKED * ~firm


def _names(ask: str, role: str) -> bool:
    ending = ask[-40:]
    return bool(role) and role in ending.replace(f"副{role}", "")


def _entries(questions: Sequence[Question], pieces: Sequence[Piece]) -> Scores:
    """For each piece and question: the gain for starting that answer there."""
    numbers = np.array([question.number or 0 for question in questions])
    entries = np.array([_NUMBERED * (numbers == piece.number) for piece in pieces])
    if (
        len(questions) <= 4
        and not pieces[0].phrases
        and not any(piece.mark == Break.OPENER for piece in pieces[1:])
    ):
        last = max((n for n, question in enumerate(questions) if question.firm), default=-1)
        entries[0, last] += _LAST_ASKED
    return entries


def _best_path(pieces: Sequence[Piece], fits: Scores, entries: Scores, firm: NDArray[np.bool_]) -> list[int]:
    count = fits.shape[1]
    if count == 1:
        return [0] * len(pieces)
    rank = np.cumsum(firm)
    gaps = (rank - firm)[None, :] - rank[:, None]
    numbers = np.arange(count)
    moves = np.where(numbers[None, :] > numbers[:, None], -_SKIP * (gaps > 0), -_BACKWARD)
    np.fill_diagonal(moves, -np.inf)
    best = fits[0] + entries[0]
    sources = []
    for piece, fit, entry in zip(pieces[1:], fits[1:], entries[1:], strict=True):
        arrivals = best[:, None] + moves
        switched = arrivals.max(axis=0) + entry - _SWITCH[piece.mark]
        sources.append(np.where(switched > best, arrivals.argmax(axis=0), numbers))
        best = np.maximum(switched, best) + fit
    path = [int(best.argmax())]
    for source in reversed(sources):
        path.append(int(source[path[-1]]))
    return path[::-1]


def _answers(index: Index, pieces: Sequence[Piece], path: Sequence[int], entries: Scores) -> list[Answer]:
    starts = [n for n, piece in enumerate(pieces) if piece.mark == Break.OPENER or path[n] != path[n - 1]]
    answers = []
    for start, end in zip(starts, [*starts[1:], len(pieces)], strict=True):
        phrases = pieces[start].phrases
        passage = replace(pieces[start].passage, end=pieces[end - 1].passage.end)
        expected = bool(entries[start, path[start]] > 0)
        fits = _fit(index, phrases, passage)
        answers.append(
            Answer(
                passage, phrases, _weights(phrases, passage), path[start], fits, expected, len(starts) == 1
            )
        )
    return answers
