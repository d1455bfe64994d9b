"""Who asks, in minutes that label a question only 問."""

import re

from forst.minutes.reader.conventions import role_ending
from forst.minutes.reader.labels import MARKERS, is_anonymous, match_label
from forst.minutes.reader.turns import Label, Turn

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


def _is_member(label: Label) -> bool:
    ending = role_ending(label.role)
    return bool(label.name and ending and ending[0].kind == "member")
