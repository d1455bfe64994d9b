"""Speeches to questions, each with its topic and the passages that answer it."""

import math
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from forst.minutes.cues import cue
from forst.minutes.passage import Passage
from forst.minutes.questions import Question
from forst.minutes.rounds import find_rounds
from forst.minutes.speech import Speech
from forst.minutes.terms import terms
from forst.minutes.threads import Thread, find_threads
from forst.minutes.topics import announced_topic, closest_topic, found_topic

_SAME_SUBJECT = 0.16  # a cosine
_FEW_TERMS = 8  # too few for a subject of their own
_REMEMBERED = 100  # exchanges
_VAGUE = 3  # characters: 財源 or 書類 says less than the topic that it follows up


@dataclass(frozen=True, slots=True)
class Pair:
    """An exchange before it is summarized."""

    topic: str
    question: Passage
    answers: tuple[Passage, ...]
    follow_up: bool


class _Earlier(NamedTuple):
    topic: str
    terms: set[str]


def find_pairs(speeches: Iterable[Speech]) -> Iterator[Pair]:
    """The questions in the order asked."""
    earlier: deque[_Earlier] = deque(maxlen=_REMEMBERED)
    questioner = None
    for round_ in find_rounds(speeches):
        if questioner != (round_.turn.meeting, round_.turn.speaker):
            questioner = round_.turn.meeting, round_.turn.speaker
            earlier.clear()
        threads = find_threads(round_)
        again = bool(earlier and cue("again", round_.turn.text))
        heard = []
        for thread, following in zip(threads, [*threads[1:], None], strict=False):
            followed = _followed_topic(thread.question, earlier, again)
            alone = following is None or following.question.heading != thread.question.heading
            topic = _topic(thread, alone, followed)
            yield Pair(topic, thread.passage, tuple(thread.answer_passages()), follow_up=followed is not None)
            said = set(thread.question.weights).union(*(answer.weights for answer in thread.answers))
            heard.append(_Earlier(topic, said))
        earlier += heard


def _followed_topic(question: Question, earlier: Sequence[_Earlier], again: bool) -> str | None:
    """The topic of the member's earlier exchange that the question returns to, if it does."""
    if not earlier or (question.opens_topic and not again):
        return None
    subject = set(question.weights)

    def likeness(exchange: _Earlier) -> float:
        return len(subject & exchange.terms) / math.sqrt(len(subject) * len(exchange.terms) + 1)

    closest = max(reversed(earlier), key=likeness)
    if likeness(closest) > (0 if again else _SAME_SUBJECT):
        return closest.topic
    return earlier[-1].topic if len(subject) < _FEW_TERMS else None


def _topic(thread: Thread, alone_under_heading: bool, followed: str | None) -> str:
    """The member's heading, else the official's words for it, else a phrase of the question."""
    question = thread.question
    heading = announced_topic(question.heading)
    own_heading = [heading] if heading and question.headed else []
    if own_heading and alone_under_heading:
        return heading
    phrases = (phrase for answer in thread.answers for phrase in answer.phrases)
    named = [*filter(None, map(announced_topic, phrases)), *own_heading]
    topic = closest_topic(named, question.ask, question.passage.text)
    if len(topic) <= _VAGUE:
        answers = "\n".join(answer.passage.text for answer in thread.answers)
        found = found_topic(thread.passage.text, question.passage.text, answers)
        topic = found if topic in found else topic
    if len(topic) <= _VAGUE and not named:
        is_under_heading = terms(heading) & terms(question.passage.text)
        topic = followed or (heading if is_under_heading or not topic else topic)
    return topic or "その他"
