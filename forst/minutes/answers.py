"""A round's replies to answers, each with its likeliest question and the evidence for that."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import accumulate, pairwise

from forst.minutes.alignment import CONVERSATION, Reply, Scores, align, fit_of
from forst.minutes.passage import Passage
from forst.minutes.questions import Force, Question
from forst.minutes.replies import Break
from forst.minutes.speech import Speech
from forst.minutes.terms import Index, Weights

_UNRELATED = 0.04  # a fit


class Support(Enum):
    """What points to an answer's question, its words aside."""

    NONE = auto()
    PLACE = auto()  # it comes in turn, or from the official who was named
    COUNT = auto()  # both say 二点目, or the official counts off exactly the questions asked


@dataclass(frozen=True, slots=True, eq=False)
class Answer:
    """A stretch of a reply on one subject."""

    place: int  # among the round's answers, from 0
    passage: Passage
    names_topic: bool  # it has an opener
    phrases: tuple[str, ...]  # what the speaker says it is about
    weights: Weights
    question: int  # the place of the likeliest one
    fits: Scores  # how well its words fit each question
    support: Support
    is_whole_reply: bool


def find_answers(questions: Sequence[Question], replies: Sequence[Speech]) -> list[Answer]:
    """In the order given."""
    index = Index([question.weights for question in questions])
    turns = list(accumulate(int(question.force > Force.REMARK) for question in questions))
    answers: list[Answer] = []
    for reply, path in align(questions, replies, index):
        stretches = list(pairwise([*_starts(reply, path), len(path)]))
        for start, end in stretches:
            first, *rest = pieces = reply.pieces[start:end]
            weights = {term: weight for piece in reversed(pieces) for term, weight in piece.weights.items()}
            answers.append(
                Answer(
                    place=len(answers),
                    passage=replace(first.passage, end=pieces[-1].passage.end),
                    names_topic=first.mark == Break.OPENER,
                    phrases=first.phrases,
                    weights=weights,
                    question=path[start],
                    fits=fit_of(index, first.phrases, weights) if rest else reply.fits[start],
                    support=_support(reply, path, start, questions[path[start]], turns),
                    is_whole_reply=len(stretches) == 1,
                )
            )
    return answers


def _starts(reply: Reply, path: Sequence[int]) -> Iterator[int]:
    """The pieces that open an answer."""
    switches = [False, *(old != new for old, new in pairwise(path))]
    marks = [piece.mark for piece, switch in zip(reply.pieces, switches, strict=True) if switch]
    # From a speaker who opens answers so, an unrelated 〜については answers something that was not found.
    lists_subjects = marks.count(Break.SUBJECT) > 2
    opening = Break.OPENER if reply.uses_openers else Break.NEXT_SUBJECT
    after_stray = False
    for number, piece in enumerate(reply.pieces):
        is_listed = lists_subjects and piece.mark >= Break.SUBJECT
        is_stray = is_listed and reply.fits[number, path[number]] < _UNRELATED
        if (
            piece.resumes
            or piece.mark >= opening
            or switches[number]
            or is_stray
            or (after_stray and is_listed)
        ):
            yield number
            after_stray = is_stray


def _support(
    reply: Reply, path: Sequence[int], start: int, question: Question, turns: Sequence[int]
) -> Support:
    """`turns` counts the questions asked so far, at each place."""
    piece = reply.pieces[start]
    is_batch = turns[-1] > CONVERSATION
    is_next = turns[question.place] == (turns[path[start - 1]] if start else 0) + 1
    if (piece.number and piece.number == question.number) or (
        piece.counted and is_next and len(path) == turns[-1]
    ):
        return Support.COUNT
    in_turn = is_next and (piece.mark > Break.PARAGRAPH or not is_batch)
    favoured = reply.gains[start, question.place] > 0 and (piece.mark == Break.OPENER or not is_batch)
    return Support.PLACE if in_turn or favoured else Support.NONE
