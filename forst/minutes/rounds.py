"""Speeches to rounds: a member's turn, and the replies that follow it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from forst.minutes.cues import cue, wording
from forst.minutes.passage import statements
from forst.minutes.speech import Speech
from forst.minutes.terms import terms

_INTERJECTION = 15  # characters


@dataclass(slots=True)
class Round:
    turn: Speech
    replies: list[Speech] = field(default_factory=list)


def find_rounds(speeches: Iterable[Speech]) -> Iterator[Round]:
    """A round lasts until another turn, or until the chair moves on. Interrupted speeches are made whole."""
    current: Round | None = None
    floor_open = False
    for speech in speeches:
        if current and speech.meeting != current.turn.meeting:
            floor_open = False
        if speech.kind == "chair":
            awaited = current is not None and not current.replies and current.turn.meeting == speech.meeting
            floor_open = _floor_after(speech, floor_open, awaited)
        elif speech.kind == "official" or cue("replying", speech.text[:80]):
            if current and floor_open:
                _add_reply(current.replies, speech)
        elif floor_open and _is_interjection(speech):
            continue
        elif current and floor_open and not current.replies and speech.speaker == current.turn.speaker:
            current.turn = _joined(current.turn, speech)
        else:
            if current:
                yield current
            is_motion = len(speech.text) < 200 and cue("motion", speech.text)
            current, floor_open = (None, False) if is_motion else (Round(speech), True)
    if current:
        yield current


def _floor_after(chair: Speech, floor_open: bool, answer_awaited: bool) -> bool:
    for statement in statements(chair):
        if cue("call_to_answer", statement.wording):
            floor_open = floor_open or answer_awaited
        elif cue("closure", statement.wording):
            floor_open = False
    return floor_open


def _is_interjection(speech: Speech) -> bool:
    if len(speech.text) > _INTERJECTION or len(terms(speech.text)) > 2 or "終わ" in speech.text:
        return False
    sentences = map(wording, speech.text.split("。"))
    return not any(cue("ask", sentence) or cue("interrogative", sentence) for sentence in sentences)


def _add_reply(replies: list[Speech], speech: Speech) -> None:
    if replies and replies[-1].speaker == speech.speaker:
        replies[-1] = _joined(replies[-1], speech)
    else:
        replies.append(speech)


def _joined(first: Speech, second: Speech) -> Speech:
    shift = len(first.text) + 1
    return replace(
        first,
        text=f"{first.text}\n{second.text}",
        origins=first.origins + tuple((here + shift, there) for here, there in second.origins),
        lines=first.lines + second.lines,
    )
