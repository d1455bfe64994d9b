"""What each sentence of a member's turn does."""

from collections.abc import Sequence
from typing import Literal

from forst.discourse.roles import role_of
from forst.minutes.cues import ENDING, cue, is_courtesy
from forst.minutes.passage import Statement
from forst.minutes.terms import terms

Move = Literal["formality", "heading", "ask", "request", "remark"]

_CONTEXT = 3  # sentences


def find_moves(sentences: Sequence[Statement]) -> list[Move]:
    """By its wording first, then by its neighbours: 〜について伺います both announces and asks."""
    moves: list[Move] = []
    for number, sentence in enumerate(sentences):
        before = sentences[max(number - _CONTEXT, 0) : number]
        after = sentences[number + 1 : number + 1 + _CONTEXT]
        previous = moves[-1] if moves else "formality"
        move = _by_wording(sentence.wording)
        if move == "heading" and cue("ask", sentence.wording) and _sums_up(sentence, before, after, previous):
            move = "ask"
        elif move == "ask" and after and _leads_on(sentence, after[0], previous):
            move = "remark"
        moves.append(move)
    _drop_previews(sentences, moves)
    return moves


def announced(heading: Statement) -> str:
    match = cue("heading", heading.wording)
    return match["phrase"] if match else ""


def _by_wording(wording: str) -> Move:
    if not cue("asks_view", wording):
        if is_courtesy(wording) or cue("formality", wording):
            return "formality"
        if cue("heading", wording):
            return "heading"
    if cue("request", wording):
        return "ask" if cue("wants_answer", wording) else "remark" if cue("prelude", wording) else "request"
    if cue("ask", wording) or cue("interrogative", wording) or role_of(wording[-ENDING:]) == "question":
        return "remark" if cue("hearsay", wording) else "ask"
    return "remark"


def _drop_previews(sentences: Sequence[Statement], moves: list[Move]) -> None:
    """A heading with nothing under it, whose topic is announced again later, only lists what is to come."""
    later: set[frozenset[str]] = set()
    for number in reversed(range(len(moves))):
        if moves[number] == "heading":
            topic = frozenset(terms(announced(sentences[number])))
            if topic in later and moves[number + 1] in ("heading", "formality"):
                moves[number] = "formality"
            later.add(topic)


def _turns_away(sentence: Statement) -> bool:
    return bool(cue("transition", sentence.wording) or cue("addition", sentence.wording))


def _sums_up(
    sentence: Statement, before: Sequence[Statement], after: Sequence[Statement], previous: Move
) -> bool:
    """Whether a heading's wording asks about what went before, rather than announcing what follows."""
    if not after or cue("formality", after[0].wording):
        return True
    if cue("first_part", after[0].wording):
        return False
    if _turns_away(after[0]):
        return True
    if previous == "formality" or cue("transition", sentence.wording):
        return False
    if cue("addition", sentence.wording):
        return True
    if previous != "remark" or cue("first_part", sentence.wording):
        return False
    subject = terms(announced(sentence))
    behind, ahead = (subject & terms("、".join(other.wording for other in side)) for side in (before, after))
    return len(behind) > len(ahead) or not subject or not sentence.opens_paragraph


def _leads_on(sentence: Statement, following: Statement, previous: Move) -> bool:
    """Whether an ask's wording only leads to the real question."""
    wording = sentence.wording
    if cue("formality", following.wording):
        return False
    # In mid-paragraph, a speaker who talks on was not waiting for an answer.
    talks_on = not (following.opens_paragraph or _turns_away(following))
    if cue("interrogative", wording):
        return talks_on or bool(cue("rhetoric", wording))
    if cue("wants_answer", wording):
        return False
    if cue("prelude", wording) or cue("first_part", following.wording):
        return True
    stands_apart = previous == "formality" or sentence.opens_paragraph or talks_on
    return bool(cue("address", wording)) and previous not in ("ask", "request") and stands_apart
