"""Speakers whom no label names: the member behind a 問, and one who is only said to take the rostrum."""

import re
from collections.abc import Iterator
from dataclasses import replace

from forst.minutes.reader.conventions import role_ending
from forst.minutes.reader.labels import MARKERS, is_anonymous, match_label, presides
from forst.minutes.reader.turns import Label, Turn

_RISING = re.compile(r"[〔［（(]([^\n。〔〕]{3,40}?)\s*登壇[〕］）)](?=\s+[^\s〔（○◯].{0,400}。)")
_CHAIRS_WORDS = re.compile("静粛|休憩|お諮り|発言を|表彰|感謝状|時間|どうぞ|願います。")
_SHORT_LINE = re.compile(rf"^[^\S\n]*+[{MARKERS}]?([^\n。]{{3,30}}?)[^\S\n]*$", re.MULTILINE)


def with_askers(text: str, turns: list[Turn]) -> list[Turn]:
    """問 is said by the member who was named last, in a label or on a line of their own."""
    member, start = None, 0
    for number, turn in enumerate(turns):
        if is_anonymous(turn.label) and turn.label.role == "質問者":
            for line in _SHORT_LINE.finditer(text, max(start, turn.start - 300), turn.start):
                found = match_label(line[1], names=False)
                if found and found.length == len(line[1]) and _is_member(found.label):
                    member = found.label
                    if number:
                        turns[number - 1].end = min(turns[number - 1].end, line.start())
            turn.label = member or turn.label
        elif _is_member(turn.label):
            member = turn.label
        start = turn.start
    return turns


def with_risers(text: str, turns: list[Turn]) -> Iterator[Turn]:
    """After the chair's call, 〔町長　乙野花子君登壇〕 may be all the label that a speech has."""
    for turn in turns:
        rising = _RISING.search(text, turn.start, turn.end) if presides(turn.label) else None
        found = rising and match_label(rising[1], names=False)
        if (
            rising
            and found
            and not presides(found.label)
            and not _CHAIRS_WORDS.search(text, rising.end(), min(turn.end, rising.end() + 40))
        ):
            yield replace(turn, end=rising.start())
            yield replace(turn, label=found.label, start=rising.end())
        else:
            yield turn


def _is_member(label: Label) -> bool:
    ending = role_ending(label.role)
    return bool(label.name and ending and ending[0].kind == "member")
