"""Speeches to rounds: what members say, and the replies that follow it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from forst.discourse.roles import role_of
from forst.minutes.exchanges.cues import cue
from forst.minutes.exchanges.passage import lines_of, wording
from forst.minutes.speech import Speech

_INTERJECTION = 8  # characters


@dataclass(slots=True)
class Round:
    turns: list[Speech]  # several, where members ask before anyone answers
    replies: list[Speech] = field(default_factory=list)
    follows_on: bool = False  # the chair has not moved on since the round before


def find_rounds(speeches: Iterable[Speech]) -> Iterator[Round]:
    """A round lasts until another turn, or until the chair moves on. Interrupted speeches are made whole."""
    current: Round | None = None
    floor_open = False
    for speech in speeches:
        is_same_meeting = current is not None and speech.meeting == current.turns[0].meeting
        floor_open &= is_same_meeting
        if speech.kind == "chair":
            is_awaited = current is not None and is_same_meeting and not current.replies
            floor_open = _floor_after(speech, floor_open, is_awaited)
        elif speech.kind == "official" or cue("replying", wording(speech.text[:80])):
            if current and floor_open:
                _add(current.replies, speech)
        elif floor_open and _is_interjection(speech):
            continue
        elif current and floor_open and not current.replies and speech.speaker == current.turns[0].speaker:
            _add(current.turns, speech)
        else:
            if current:
                yield current
            is_motion = len(speech.text) < 200 and cue("motion", speech.text)
            current, floor_open = (None, False) if is_motion else (Round([speech], [], floor_open), True)
    if current:
        yield current


def _floor_after(chair: Speech, floor_open: bool, answer_awaited: bool) -> bool:
    for line in lines_of(chair):
        if answer_awaited and "答弁" in line.wording:
            floor_open = True
        elif cue("new_business", line.wording) or (not answer_awaited and cue("closure", line.wording)):
            floor_open = False
    return floor_open


def _is_interjection(speech: Speech) -> bool:
    text = wording(speech.text)
    return len(text) <= _INTERJECTION and "終わ" not in text and role_of(text) != "question"


def _add(speeches: list[Speech], speech: Speech) -> None:
    if not speeches or speeches[-1].speaker != speech.speaker:
        speeches.append(speech)
        return
    first = speeches[-1]
    shift = len(first.text) + 1
    speeches[-1] = replace(
        first,
        text=f"{first.text}\n{speech.text}",
        origins=first.origins + tuple((here + shift, there) for here, there in speech.origins),
        lines=first.lines + speech.lines,
    )
