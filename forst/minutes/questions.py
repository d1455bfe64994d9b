"""A member's turn to its questions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from forst.minutes.cues import cue, number_in
from forst.minutes.passage import Passage, Statement, statements
from forst.minutes.speech import Speech
from forst.minutes.terms import Weights, terms, weighted
from forst.summary.expressions import role_of

Move = Literal["formality", "heading", "ask", "request", "remark"]

# An ask with fewer terms, such as いかがですか, has its subject in the sentence before.
_OWN_SUBJECT = 3
_BRIEF = 150  # characters


@dataclass(frozen=True, slots=True, eq=False)
class Question:
    """An ask with the remarks that lead up to it."""

    place: int  # among the turn's questions, from 0
    passage: Passage
    brief: Passage  # the ask with only the last of those remarks
    ask: str  # the sentences that ask
    weights: Weights
    firm: bool  # false for a request or a remark, which is a question only if someone answers it
    musing: bool  # 〜でしょうか with more to come: a question only if someone answers it
    explicit: bool  # 伺います rather than a bare 〜か
    heading: str  # the topic last announced in this turn
    opens_topic: bool  # it comes first after a heading or a transition
    number: int | None  # 2 for 二点目


def cut_questions(turn: Speech) -> list[Question]:
    """Cut after each ask and before each heading, and leave formalities out."""
    sentences = statements(turn)
    moves = _moves(sentences)
    questions: list[Question] = []
    heading = ""
    for run in _runs(sentences, moves):
        announced = [_phrase(sentences[n]) for n in run if moves[n] == "heading"]
        opens_topic = bool(announced or cue("transition", sentences[run[0]].wording))
        if opens_topic and not (cue("numbered", sentences[run[0]].wording) and not announced):
            heading = announced[-1] if announced else ""
        asks = [n for n in run if moves[n] == "ask"]
        number = next(filter(None, (number_in(cue("numbered", sentences[n].wording)) for n in run)), None)
        firm = bool(asks) or (bool(announced) and _asks(sentences[run[0]].wording) and len(run) == 1)
        explicit = any(_asks(sentences[n].wording) for n in asks)
        goes_on = "ask" in moves[run[-1] + 1 : run[-1] + 12]
        musing = firm and goes_on and all(cue("musing", sentences[n].wording) for n in asks or run)
        core = asks or run[-1:]
        core_terms = terms("、".join(sentences[n].wording for n in core))
        if len(core_terms) < 2 * _OWN_SUBJECT and core[0] > run[0]:
            core = [core[0] - 1, *core]
            core_terms |= terms(sentences[core[0]].wording)
        passage = Passage(turn, sentences[run[0]].start, sentences[run[-1]].end)
        nearest = [n for n in run if n <= core[0] and passage.end - sentences[n].start >= _BRIEF]
        brief = replace(passage, start=sentences[max(nearest, default=run[0])].start)
        weights = weighted(
            (core_terms, 1.0), (terms(heading), 1.0 if announced else 0.3), (terms(passage.text), 0.45)
        )
        ask = "。".join(sentences[n].wording for n in core)
        questions.append(
            Question(
                len(questions),
                passage,
                brief,
                ask,
                weights,
                firm,
                musing,
                explicit,
                heading,
                opens_topic,
                number,
            )
        )
    return questions


def _moves(sentences: Sequence[Statement]) -> list[Move]:
    moves: list[Move] = []
    for number, sentence in enumerate(sentences):
        following = sentences[number + 1] if number + 1 < len(sentences) else None
        move = _move(sentence.wording, following)
        if move == "heading" and _asks(sentence.wording) and _sums_up(sentences, moves):
            move = "ask"
        moves.append(move)
    return moves


def _move(wording: str, following: Statement | None) -> Move:
    role = role_of(wording)
    if not cue("asks_view", wording):
        if role == "courtesy" or cue("formality", wording):
            return "formality"
        if cue("heading", wording):
            return "heading"
    if cue("request", wording) and not any(word in wording[-30:] for word in ("答弁", "見解", "所見", "伺")):
        return "request"
    if cue("interrogative", wording):
        # In mid-paragraph, a speaker who talks on was not waiting for an answer.
        talks_on = following and not (following.opens_paragraph or _turns_away(following.wording))
        return "remark" if following and (talks_on or cue("rhetoric", wording)) else "ask"
    if not (role == "question" or cue("ask", wording)) or cue("hearsay", wording):
        return "remark"
    is_prelude = following and cue("prelude", wording) and not cue("formality", following.wording)
    return "remark" if is_prelude else "ask"


def _asks(wording: str) -> bool:
    return bool(cue("ask", wording))


def _turns_away(wording: str) -> bool:
    return bool(cue("transition", wording) or cue("addition", wording))


def _phrase(heading: Statement) -> str:
    match = cue("heading", heading.wording)
    return match["phrase"] if match else ""


def _sums_up(sentences: Sequence[Statement], earlier: Sequence[Move]) -> bool:
    """Whether 〜について伺います asks about what went before, rather than announcing what follows."""
    number = len(earlier)
    sentence, following = sentences[number], sentences[number + 1 : number + 4]
    if not following or cue("formality", following[0].wording):
        return True
    if cue("first_part", following[0].wording):
        return False
    if _turns_away(following[0].wording):
        return True
    if not earlier or earlier[-1] == "formality" or cue("transition", sentence.wording):
        return False
    if cue("addition", sentence.wording):
        return True
    if earlier[-1] != "remark" or cue("first_part", sentence.wording):
        return False
    subject = terms(_phrase(sentence))
    before = terms("、".join(other.wording for other in sentences[max(number - 3, 0) : number]))
    after = terms("、".join(other.wording for other in following))
    return len(subject & before) > len(subject & after) or not subject or not sentence.opens_paragraph


def _runs(sentences: Sequence[Statement], moves: Sequence[Move]) -> Iterator[list[int]]:
    """The numbers of each question's sentences."""
    run: list[int] = []
    for number, (sentence, move) in enumerate(zip(sentences, moves, strict=True)):
        if run and _ends_before(sentence, move, sentences[run[-1]], moves[run[-1]]):
            yield run
            run = []
        if move != "formality":
            run.append(number)
    if run:
        yield run


def _ends_before(sentence: Statement, move: Move, last: Statement, last_move: Move) -> bool:
    if move == "formality":
        return last_move in ("ask", "request")
    if last_move == "heading":
        return False
    if move == "heading" or cue("transition", sentence.wording):
        return True
    if last_move == "remark":
        return False
    if move != "ask":
        return True
    if last_move == "request" and cue("conclusion", sentence.wording):
        return False
    only_addresses = cue("address", last.wording) and not sentence.opens_paragraph
    return len(terms(sentence.wording)) >= _OWN_SUBJECT and not only_addresses
