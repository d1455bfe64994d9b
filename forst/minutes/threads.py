"""A round to threads: each question with the answers that there is evidence enough to give it.

A wrong pairing puts words in an official's mouth, so an answer in doubt goes to no question.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from forst.minutes.alignment import CONVERSATION
from forst.minutes.answers import Answer, Support, find_answers
from forst.minutes.cues import cue
from forst.minutes.passage import Passage
from forst.minutes.questions import Force, Question, cut_questions, subject_of
from forst.minutes.rounds import Round

# How well an answer's words must fit a question.
_FIT = {Support.NONE: 0.1, Support.PLACE: 0.04, Support.COUNT: 0.0}
_REMARK_FIT = 0.3  # for something that was not put as a question
_SURE_FIT = 0.15  # even where another question's words fit twice as well
# How much of an ask's words a neighbour's answer must take up to stand for it too.
_COVER = {Force.EXPLICIT: 0.33, Force.PLAIN: 0.15, Force.MUSING: 0.15}
_LAST_COVER = 0.05  # for the ask that a reply follows directly

_RIDER = 70  # characters
_FRAGMENT = 250
_LONGEST_ANSWER = 1500


@dataclass(slots=True)
class Thread:
    question: Question
    passage: Passage  # the question, with any asks that were joined to it
    answers: list[Answer] = field(default_factory=list)

    def answer_passages(self) -> list[Passage]:
        """The answers, with a short one made whole by what its speaker goes on to say."""
        passages: list[Passage] = []
        for answer in sorted(self.answers, key=lambda answer: answer.place):
            if passages and _goes_on(passages[-1], answer):
                passages[-1] = replace(passages[-1], end=answer.passage.end)
            else:
                passages.append(answer.passage)
        return passages


def find_threads(round_: Round) -> list[Thread]:
    """In the order asked. A remark or a musing that nobody answers is no question, and is left out."""
    questions = cut_questions(round_.turn)
    threads = [Thread(question, question.brief) for question in questions]
    if not round_.replies or not questions:
        # A debate or a report, unless the member asks in so many words.
        return [thread for thread in threads if thread.question.force == Force.EXPLICIT]
    asked = [question for question in questions if question.force > Force.REMARK]
    answers = find_answers(questions, round_.replies)
    for answer, following in zip(answers, [*answers[1:], None], strict=False):
        if not _is_tail(answer, following) and (question := _answered(answer, questions, asked)):
            threads[question.place].answers.append(answer)
    threads = _joined(
        [thread for thread in threads if thread.answers or thread.question.force > Force.REMARK]
    )
    return [thread for thread in threads if thread.answers or thread.question.force > Force.MUSING]


def _is_tail(answer: Answer, following: Answer | None) -> bool:
    """Whether a poor fit only stands before the question's real answer, which opens with its own topic."""
    if not following or following.passage.speech is not answer.passage.speech or not following.phrases:
        return False
    fit = answer.fits[answer.question]
    is_outdone = fit < min(_SURE_FIT, following.fits[answer.question] / 3)
    return following.question == answer.question and bool(answer.phrases and is_outdone)


def _answered(answer: Answer, questions: Sequence[Question], asked: Sequence[Question]) -> Question | None:
    question = _led_up_to(answer, questions)
    fit = answer.fits[question.place]
    direct = _directly_answered(answer, questions, asked)
    if question.force > Force.REMARK:
        needed = min(_FIT[answer.support], _FIT[Support.PLACE]) if len(asked) == 1 else _FIT[answer.support]
    elif direct and answer.fits[direct.place] >= _FIT[Support.PLACE]:
        return direct
    else:
        needed = _REMARK_FIT if asked and answer.support != Support.COUNT else _FIT[Support.PLACE]
    outdone = fit < min(_SURE_FIT, answer.fits.max() / 2)
    return question if fit >= needed and not outdone else direct


def _led_up_to(answer: Answer, questions: Sequence[Question]) -> Question:
    """The answer's question or, where that only leads up to an ask that fits too, the ask."""
    question = questions[answer.question]
    for following in questions[question.place + 1 : question.place + 2]:
        leads_up = question.force <= Force.MUSING < following.force and not following.opens_topic
        if leads_up and answer.fits[following.place] >= answer.fits[question.place] / 2:
            return following
    return question


def _directly_answered(
    answer: Answer, questions: Sequence[Question], asked: Sequence[Question]
) -> Question | None:
    """Called on after a short turn, an official who names no other topic answers the last thing asked."""
    last = (asked or questions)[-1]
    is_due = len(asked) <= CONVERSATION and (asked or cue("invites_reply", last.passage.speech.text))
    is_direct = is_due and answer.is_whole_reply and (not answer.place or len(asked) == 1)
    return last if is_direct and (not answer.names_topic or answer.fits[last.place]) else None


def _joined(threads: Sequence[Thread]) -> list[Thread]:
    """Officials often answer two asks at once: join them, or let both have the answer."""
    joined: list[Thread] = []
    for thread, following in zip(threads, [*threads[1:], None], strict=False):
        previous = joined[-1] if joined and not thread.question.opens_topic else None
        ends_conversation = following is None and previous is not None and _is_conversation(previous)
        if following and following.question.opens_topic:
            following = None
        if not thread.answers:
            needed = _LAST_COVER if ends_conversation else _COVER[thread.question.force]
            neighbour, answer = _covering(thread.question, needed, previous, following)
            if following and _only_leads_up(thread.question, following, covered=neighbour is following):
                continue
            thread.answers += [answer] if answer else []
        if previous and _is_rider(thread, previous):
            previous.passage = replace(previous.passage, end=thread.passage.end)
            previous.answers += [answer for answer in thread.answers if answer not in previous.answers]
        else:
            joined.append(thread)
    return joined


def _covering(
    question: Question, needed: float, *neighbours: Thread | None
) -> tuple[Thread | None, Answer | None]:
    """The neighbour's answer that takes up enough of this ask's words, above all those that are its own."""
    asked = subject_of(question.ask)
    best: tuple[Thread | None, Answer | None] = None, None
    for neighbour in filter(None, neighbours):
        own = asked - neighbour.question.weights.keys()
        for answer in neighbour.answers:
            taken_up = asked & answer.weights.keys()
            share = (len(taken_up) + len(taken_up & own)) / max(len(asked) + len(own), 1)
            if share >= needed:
                best, needed = (neighbour, answer), share
    return best


def _is_rider(thread: Thread, previous: Thread) -> bool:
    """Whether a short ask is added in the same breath, and the same official answers both."""
    speakers = [{answer.passage.speech.speaker for answer in each.answers} for each in (thread, previous)]
    since = thread.passage.speech.text[previous.passage.end : thread.passage.end]
    return len(since) <= _RIDER and "\n" not in since and speakers[0] == speakers[1]


def _only_leads_up(question: Question, following: Thread, covered: bool) -> bool:
    """Whether an unanswered ask is the next one in other words, or a preamble: 別の角度から聞きます."""
    if cue("addition", following.question.passage.text):
        return False
    if covered and question.force < Force.EXPLICIT:
        return True
    return _is_conversation(following) and not cue("pointed", question.ask.rpartition("。")[2])


def _is_conversation(thread: Thread) -> bool:
    return any(answer.is_whole_reply and not answer.names_topic for answer in thread.answers)


def _goes_on(passage: Passage, answer: Answer) -> bool:
    following = answer.passage
    return (
        following.speech is passage.speech
        and not passage.speech.text[passage.end : following.start].strip()
        and following.end - passage.start <= _LONGEST_ANSWER
        and (min(len(passage.text), len(following.text)) < _FRAGMENT or not answer.names_topic)
    )
