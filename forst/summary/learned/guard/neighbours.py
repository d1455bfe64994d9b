"""What a segment may not be printed without: the frame before it, its proviso, or what it asks about."""

from collections.abc import Sequence
from typing import NamedTuple

from forst.discourse.segments import Segment
from forst.summary.learned.read import START, Reading, Sentence
from forst.summary.learned.spell import Form

CONTRASTS = ("ただし", "但し", "しかし", "一方", "もっとも")
_NEVER = 1 << START  # no summary keeps the start, as none keeps a segment that was not parsed
_LISTED = ("こと", "点", "もの", "か", "ことです", "点です")
_PLAIN_VERBS = (*"るうくぐつぶむ", "なす", "出す", "直す", "やす", "らす", "指す")


class Ties(NamedTuple):
    introduced_by: list[int]
    followed_by: list[int]
    cannot_open: int


def ties(reading: Reading) -> Ties:
    introduced_by, followed_by, cannot_open = [0], [0], 0
    segments, at_place = reading.passage.segments, {each.place: each for each in reading.sentences}
    for place, segment, phrases, first in reading.sentences:
        before, after = at_place.get(place - 1), at_place.get(place + 1)
        frame: int | None = 0
        if segment.bare and any(each.role != "courtesy" for each in segments[:place]):
            frame = _last_ending(reading, before) if before and not before.segment.bare else None
        elif segment.framed:
            frame = 1 << first - 1 if before else None
        proviso = (after.units() if after else _NEVER) if segment.qualified else 0
        introduced_by += [frame or 0] * len(phrases)
        followed_by += [_NEVER if frame is None else proviso] * len(phrases)
        if place and segments[place - 1].body.endswith(_LISTED):  # 一つは橋を直すこと。…の三点を
            for unit, phrase in enumerate(phrases, first):
                if "tally" in phrase.kinds and "number" in phrase.kinds:
                    followed_by[unit] = _NEVER
        if "verb" in phrases[-1].kinds and _is_unasserted(segments, place):
            followed_by[-1] = _NEVER
        cannot_open |= phrases[0].text.startswith(CONTRASTS) << first
    return Ties(introduced_by, followed_by, cannot_open)


def same_subject(reading: Reading, number: int) -> int:
    """The units of the segments that follow a sentence, up to the next change of subject."""
    units, place = 0, reading.sentences[number].place
    for sentence in reading.sentences[number + 1 :]:
        if any(each.opens for each in reading.passage.segments[place + 1 : sentence.place + 1]):
            break
        units, place = units | sentence.units(), sentence.place
    return units


def _last_ending(reading: Reading, sentence: Sentence) -> int | None:
    units = range(sentence.first, sentence.first + len(sentence.phrases))
    return max((1 << unit for unit in units if Form.END in reading.spellings[unit]), default=None)


def _is_unasserted(segments: Sequence[Segment], place: int) -> bool:
    """In polite speech a plain 取り入れる。 only proposes or supposes; in print it would promise."""
    body, nearby = segments[place].body, segments[max(place - 2, 0) : place + 3]
    is_plain = body.endswith(_PLAIN_VERBS) and not body.endswith("ょう")
    is_whole = segments[place].sentence.text.startswith(body + "。")
    return is_plain and is_whole and any(each.body.endswith(("ます", "です")) for each in nearby)
