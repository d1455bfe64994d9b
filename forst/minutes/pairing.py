"""Speeches to questions, each with its topic and the passages that answer it."""

import math
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from forst.minutes.alignment import Answer, align
from forst.minutes.cues import cue
from forst.minutes.passage import Passage
from forst.minutes.questions import Question, cut_questions
from forst.minutes.rounds import Round, find_rounds
from forst.minutes.speech import Speech
from forst.minutes.topics import announced_topic, closest_topic, found_topic

# How well an answer's words must fit a question for the two to be paired.
_EXPECTED_FIT = 0.05
_FIT = 0.14
_REMARK_FIT = 0.3
_COVER = 0.1  # for a neighbour's answer to stand for this question too
# How alike a question and an earlier exchange must be for it to follow that up.
_SAME_SUBJECT = 0.16
_RIDER = 70  # characters
_REMEMBERED = 100  # exchanges


@dataclass(frozen=True, slots=True)
class Pair:
    """An exchange before it is summarized."""

    topic: str
    question: Passage
    answers: tuple[Passage, ...]
    follow_up: bool


@dataclass(slots=True)
class _Thread:
    question: Question
    passage: Passage
    answers: list[Answer]


def find_pairs(speeches: Iterable[Speech]) -> Iterator[Pair]:
    """The questions in the order asked."""
    earlier: deque[tuple[set[str], str]] = deque(maxlen=_REMEMBERED)
    questioner = None
    for round_ in find_rounds(speeches):
        if questioner != (questioner := (round_.turn.meeting, round_.turn.speaker)):
            earlier.clear()
        threads = _threads(round_)
        again = bool(earlier and cue("again", round_.turn.text))
        pairs = []
        for thread, following in zip(threads, [*threads[1:], None], strict=False):
            followed = _followed_topic(thread.question, earlier, again)
            alone = following is None or following.question.opens_topic
            answers = tuple(answer.passage for answer in thread.answers)
            pairs.append(Pair(_topic(thread, alone, followed), thread.passage, answers, followed is not None))
        for thread, pair in zip(threads, pairs, strict=True):
            said = set(thread.question.weights).union(*(answer.weights for answer in thread.answers))
            earlier.append((said, pair.topic))
        yield from pairs


def _threads(round_: Round) -> list[_Thread]:
    """Give each answer to its question if the evidence is enough. A remark that nobody answers is dropped."""
    questions = cut_questions(round_.turn)
    if not round_.replies:
        return [_Thread(question, question.brief, []) for question in questions if question.explicit]
    if not questions:
        return []
    threads = [_Thread(question, question.brief, []) for question in questions]
    for answer in align(questions, round_.replies):
        if answer.fits[answer.question] >= _needed_fit(answer, questions):
            threads[answer.question].answers.append(answer)
    threads = _joined_to_neighbours([thread for thread in threads if thread.answers or thread.question.firm])
    return [thread for thread in threads if thread.answers or not thread.question.musing]


def _needed_fit(answer: Answer, questions: Sequence[Question]) -> float:
    question = questions[answer.question]
    rivals = sum(other.firm for other in questions if other is not question)
    if not question.firm:
        return _REMARK_FIT if rivals else _EXPECTED_FIT
    if not rivals and answer.is_whole_reply:
        return 0
    return _EXPECTED_FIT if answer.expected or not rivals else _FIT


def _joined_to_neighbours(threads: list[_Thread]) -> list[_Thread]:
    """One question is often put twice over, and answered once: join the ask that seems left out."""
    joined: list[_Thread] = []
    for number, thread in enumerate(threads):
        following = threads[number + 1] if number + 1 < len(threads) else None
        before = _cover(thread, joined[-1]) if joined and not thread.question.opens_topic else 0
        after = _cover(thread, following) if following and not following.question.opens_topic else 0
        if joined and _is_rider(thread, joined[-1]):
            joined[-1].passage = replace(joined[-1].passage, end=thread.passage.end)
            joined[-1].answers += thread.answers
        elif thread.answers or max(before, after) < _COVER:
            joined.append(thread)
        elif following and after > before:
            following.passage = replace(following.passage, start=thread.passage.start)
        else:
            joined[-1].passage = replace(joined[-1].passage, end=thread.passage.end)
    return joined


def _is_rider(thread: _Thread, previous: _Thread) -> bool:
    """Whether a short ask is added in the same breath, and the same official answers both."""
    speakers = [{answer.passage.speech.speaker for answer in each.answers} for each in (thread, previous)]
    since = thread.passage.speech.text[previous.passage.end : thread.passage.end]
    return (
        len(since) <= _RIDER
        and "\n" not in since
        and not thread.question.opens_topic
        and speakers[0] == speakers[1]
    )


def _cover(thread: _Thread, neighbour: _Thread) -> float:
    """How well the neighbour's answers fit this question too."""
    return max((float(answer.fits[thread.question.place]) for answer in neighbour.answers), default=0)


def _followed_topic(question: Question, earlier: Sequence[tuple[set[str], str]], again: bool) -> str | None:
    """The topic of the member's earlier exchange that the question returns to, if it does."""
    if not earlier or (question.opens_topic and not again):
        return None
    subject = question.weights.keys()
    likeness, topic = max(
        (
            (len(subject & said) / math.sqrt(len(subject) * len(said) + 1), topic)
            for said, topic in reversed(earlier)
        ),
        key=lambda match: match[0],
    )
    if likeness >= _SAME_SUBJECT or (again and likeness):
        return topic
    return earlier[-1][1] if len(subject) < 8 else None


def _topic(thread: _Thread, alone_under_heading: bool, followed: str | None) -> str:
    question = thread.question
    heading = announced_topic(question.heading)
    if heading and question.opens_topic and alone_under_heading:
        return heading
    phrases = [phrase for answer in thread.answers for phrase in answer.phrases]
    named = [
        *filter(None, map(announced_topic, phrases)),
        *([heading] if heading and question.opens_topic else []),
    ]
    if named:
        return closest_topic(named, question.ask, question.passage.text)
    answer = "\n".join(answer.passage.text for answer in thread.answers)
    return found_topic(question.ask, question.passage.text, answer) or followed or heading or "その他"
