"""A member's turn to its questions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

from forst.minutes.cues import addressees, cue, number_in
from forst.minutes.moves import Move, announced, find_moves
from forst.minutes.passage import Passage, Statement, statements
from forst.minutes.speech import Speech
from forst.minutes.terms import Weights, terms, weighted

# An ask with fewer terms, such as いかがですか, has its subject in the sentence before.
_OWN_SUBJECT = 3
_BRIEF = 150  # characters
_SOON = 12  # sentences

# Weights of a question's terms, beside 1 for those of the ask.
_OWN_HEADING = 0.8
_SHARED_HEADING = 0.4
_REMARKS = 0.35


class Force(IntEnum):
    """How plainly a passage calls for an answer."""

    REMARK = 0  # or a request: 要望します
    MUSING = 1  # 〜でしょうか, with more to come
    PLAIN = 2  # 〜ですか
    EXPLICIT = 3  # 〜を伺います


@dataclass(frozen=True, slots=True, eq=False)
class Question:
    """An ask with the remarks that lead up to it, or remarks that someone may take for a question."""

    place: int  # among the turn's questions, from 0
    passage: Passage
    brief: Passage  # the ask with only the last of those remarks
    ask: str  # the sentences that ask
    weights: Weights
    force: Force
    heading: str  # the topic announced for it, perhaps with others
    headed: bool  # it comes first after that heading
    opens_topic: bool  # it comes first after a heading or a transition
    number: int | None  # 2 for 二点目


def cut_questions(turn: Speech) -> list[Question]:
    """Cut after each ask and before each heading, and leave formalities out."""
    sentences = statements(turn)
    moves = find_moves(sentences)
    questions: list[Question] = []
    heading = ""
    for run in _runs(sentences, moves):
        own = [sentences[n] for n in run]
        asks = [sentences[n] for n in run if moves[n] == "ask"]
        headings = [announced(sentences[n]) for n in run if moves[n] == "heading"]
        number = next(filter(None, (number_in(cue("numbered", each.wording)) for each in own[:3])), None)
        opens_topic = bool(headings or cue("transition", own[0].wording))
        if headings or (opens_topic and not number):
            heading = headings[-1] if headings else ""
        core = _core(own, asks)
        ask = "。".join(sentence.wording for sentence in core)
        passage = Passage(turn, own[0].start, own[-1].end)
        starts = [sentence.start for sentence in own if sentence.start <= core[0].start]
        questions.append(
            Question(
                place=len(questions),
                passage=passage,
                brief=replace(
                    passage, start=min(starts, key=lambda start: abs(passage.end - start - _BRIEF))
                ),
                ask=ask,
                weights=weighted(
                    (subject_of(ask), 1.0),
                    (terms(heading), _OWN_HEADING if headings else _SHARED_HEADING),
                    (terms(passage.text), _REMARKS),
                ),
                force=_force(sentences, moves, run),
                heading=heading,
                headed=bool(headings),
                opens_topic=opens_topic,
                number=number,
            )
        )
    return questions


def _core(sentences: list[Statement], asks: list[Statement]) -> list[Statement]:
    """The asks, after the sentence before them if they say little."""
    core = asks or sentences[-1:]
    first = sentences.index(core[0])
    if first and len(subject_of("、".join(sentence.wording for sentence in core))) < 2 * _OWN_SUBJECT:
        return [sentences[first - 1], *core]
    return core


def subject_of(ask: str) -> set[str]:
    """An ask's terms, less the title of whoever is asked."""
    return terms(ask) - terms("、".join(addressees(ask)))


def _force(sentences: Sequence[Statement], moves: Sequence[Move], run: Sequence[int]) -> Force:
    asks = [sentences[n] for n in run if moves[n] == "ask"]
    after = run[-1] + 1
    if not asks:
        # 〜について伺います or （２）〜について may be the only ask, unless it announces parts that follow.
        headings = [sentences[n].wording for n in run if moves[n] == "heading"]
        is_over = after == len(sentences) or moves[after] == "formality"
        is_whole = is_over or (moves[after] == "heading" and _is_next_topic(sentences[after]))
        asks_by_heading = any(cue("ask", heading) or cue("numbered", heading) for heading in headings)
        return Force.PLAIN if asks_by_heading and is_whole else Force.REMARK
    if "ask" in moves[after : after + _SOON] and all(cue("musing", ask.wording) for ask in asks):
        return Force.MUSING
    explicit = any(cue("ask", ask.wording) or cue("wants_answer", ask.wording) for ask in asks)
    return Force.EXPLICIT if explicit else Force.PLAIN


def _is_next_topic(heading: Statement) -> bool:
    return bool(cue("transition", heading.wording)) and not cue("first_part", heading.wording)


def _runs(sentences: Sequence[Statement], moves: Sequence[Move]) -> Iterator[list[int]]:
    """The numbers of each question's sentences."""
    run: list[int] = []
    ask_is_due = False
    for number, (sentence, move) in enumerate(zip(sentences, moves, strict=True)):
        if run and _ends_before(sentence, move, moves[run[-1]], ask_is_due):
            yield run
            run, ask_is_due = [], False
        if move != "formality":
            run.append(number)
            ask_is_due = move == "heading" or (ask_is_due and move != "ask")
    if run:
        yield run


def _ends_before(sentence: Statement, move: Move, previous: Move, ask_is_due: bool) -> bool:
    if move == "heading":
        return previous != "heading" or _is_next_topic(sentence)
    if ask_is_due:
        return previous != "heading" and bool(cue("numbered", sentence.wording))
    if move != "formality" and cue("transition", sentence.wording):
        return True
    if previous == "remark":
        return False
    if move != "ask":
        return True
    concludes = previous == "request" and cue("conclusion", sentence.wording)
    return not concludes and len(subject_of(sentence.wording)) >= _OWN_SUBJECT
