"""Plain text to turns: which lines open a speech, and which meeting each belongs to."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from forst.minutes.conventions import role_ending, squeeze
from forst.minutes.labels import LONGEST_LABEL, Evidence, is_name, match_label
from forst.minutes.meetings import date_in, next_head, title_in
from forst.minutes.spoken import is_sentence
from forst.minutes.turns import Label, Meeting, Transcript, Turn

# Pasted from a site, a speech may come after its number. 〇 is also a numeral: 〇・五, 〇〇市.
_OPENING = re.compile(
    r"^(?P<indent>[^\S\n]*+)(?:(?:No\.|P\.)?\d{1,4}[:：.．]?[^\S\n]{0,4}(?=[○◯〇◆◎]))?"
    r"(?P<marker>[○◯●◆◇◎■□◉⚪◦][\ufe0e\ufe0f]?|〇(?![〇・年]))?[^\S\n]*+"
    rf"(?P<head>\S.{{0,{LONGEST_LABEL}}})",
    re.MULTILINE,
)
# Without a marker, only a line that sets its first words apart is worth a look.
_SET_APART = re.compile(
    r"[^、。，]{1,70}?(?:[\s:：】］〉＞)）\]]|$)(?<![ぁ-ん]\s)|[^、。，\s]{2,12}(?:さん|くん)\s"
)
_WRAPPED_NAME = re.compile(r"\n\s{0,20}([^\n。、()（）]{0,40}[(（][^\n()（）]{2,24}[)）])")
_SEPARATOR = re.compile(r"[^\S\n]*+[:：]?")


class _Opening(NamedTuple):
    label: Label
    evidence: Evidence
    indent: int
    start: int  # of the line
    end: int  # of the label


def read_plain(text: str) -> Transcript:
    openings = _less_index(text, _speakers(text, _candidates(text)))
    if not openings:
        return Transcript(text, [])
    meeting = _meeting(0, text[: openings[0].start])
    turns = []
    for opening, following in zip(openings, [*openings[1:], None], strict=True):
        turn = Turn(opening.label, opening.end, following.start if following else len(text), meeting)
        turns.append(turn)
        head = next_head(text, turn.start, turn.end, meeting.date)
        # A mayor may still give thanks after the closing words.
        if following and head is not None and (head < turn.end or _presides(following.label)):
            meeting = _meeting(meeting.number + 1, text[head : turn.end])
            turn.end = head
    return Transcript(text, turns)


def _meeting(number: int, head: str) -> Meeting:
    return Meeting(number, date_in(head), title_in(head), head)


def _candidates(text: str) -> list[_Opening]:
    """Every line that opens with something like a label."""
    candidates: list[_Opening] = []
    for line in _OPENING.finditer(text):
        head, marker, start = line["head"], (line["marker"] or "")[:1], line.start("head")
        if (candidates and start < candidates[-1].end) or not (marker or _SET_APART.match(head)):
            continue
        found = match_label(head, names=bool(marker))
        end = start + found.length if found else line.end()
        # A label may be wrapped before its name.
        if marker and not text[end : line.end()].strip() and (rest := _WRAPPED_NAME.match(text, line.end())):
            whole = match_label(joined := head.rstrip() + rest[1])
            if (
                whole
                and whole.length == len(joined)
                and not (found and found.label.name and found.label.role)
            ):
                found, end = whole, rest.end()
        if found and (separator := _SEPARATOR.match(text, end)):
            label = found.label._replace(marker=marker)
            candidates.append(
                _Opening(label, found.evidence, len(line["indent"]), line.start(), separator.end())
            )
    return candidates


def _speakers(text: str, candidates: list[_Opening]) -> list[_Opening]:
    """The candidates that follow the file's own convention; the rest are bullets, rosters and calls."""
    ends = [each.start for each in candidates[1:]] + [len(text)]
    speaking = [each for each, end in zip(candidates, ends, strict=False) if _speaks(text, each, end)]
    marked = sum(bool(each.label.marker) for each in speaking if each.evidence != "name")
    unmarked = [each for each in speaking if not each.label.marker]
    strays = {
        each.start
        for each in unmarked
        if len(unmarked) > 2 * marked or (each.evidence == "sure" and _is_full_label(text, each))
    }
    likely = [each for each in candidates if each.label.marker or each.start in strays]
    roster = squeeze(text[: next((each.start for each in speaking if each.evidence != "name"), 0)])
    likely = [each for each in likely if each.evidence != "name" or _is_person(each.label.name, roster)]

    turns_of = Counter(each.label.printed for each in likely)
    called = {after.start for before, after in pairwise(likely) if _presides(before.label)}
    doubtful = [each for each in likely if each.evidence != "sure"]
    styles = {
        _style(each)
        for each in doubtful
        if _presides(each.label) or each.start in called or turns_of[each.label.printed] > 2
    }
    if not styles and len(doubtful) * 2 >= len(likely):
        styles = set(map(_style, doubtful))
    spoken = {each.start for each in speaking}
    return [
        each
        for each in likely
        if each.evidence == "sure" or (_style(each) in styles and (each.start in spoken or each.label.name))
    ]


def _less_index(text: str, openings: list[_Opening]) -> list[_Opening]:
    """A site may list the speakers, one a line, above the minutes."""
    listed = 0
    for opening, following in pairwise(openings):
        if not text.startswith("\n", opening.end) or _speaks(text, opening, following.start):
            break
        listed += 1
    return openings[listed:] if listed > 1 else openings


def _style(opening: _Opening) -> tuple[bool, int]:
    return bool(opening.label.marker), opening.indent


def _speaks(text: str, opening: _Opening, end: int) -> bool:
    """Whether speech follows, as it does not in a roster or a list of speakers."""
    lines = text[opening.end : min(end, opening.end + 2000)].split("\n")
    if not opening.label.marker and not lines[0].strip():
        # Alone on its line, only a label that names someone: not the last word of a wrapped sentence.
        before = text[max(0, opening.start - 40) : opening.start].rstrip()
        if before.endswith(("、", "，")) or opening.indent > 1:
            return False
    lines = [line for line in map(str.strip, lines) if line and not line.startswith(("〔", "（", "("))]
    if not lines:
        return False
    wrapped = (
        len(lines[0]) > 4 and re.search("[ぁ-ん][^ぁ-ん]*[ぁ-ん]|[、，]", lines[0]) and "　　" not in lines[0]
    )
    return is_sentence(lines[0]) or bool(wrapped and any(map(is_sentence, lines[1:12])))


def _is_full_label(text: str, opening: _Opening) -> bool:
    """A role, a name and a space at the margin: a label whose marker was lost."""
    return (
        bool(opening.label.role and opening.label.name and not opening.indent)
        and text[opening.end - 1].isspace()
    )


def _is_person(name: str, roster: str) -> bool:
    return bool(
        re.search(f"(?:番|委員|理事|長){re.escape(name)}|{re.escape(name)}(?:君|議員|委員)", roster)
    ) or is_name(name)


def _presides(label: Label) -> bool:
    ending = role_ending(label.role)
    return ending is not None and ending[0].kind in ("chair", "officer", "deputy")
