"""Plain text to turns: which lines open a speech, and which meeting each belongs to."""

import re
from collections import Counter
from itertools import pairwise

from forst.documents.pages import without_furniture
from forst.minutes.reader.conventions import aside_kind, role_ending, squeeze
from forst.minutes.reader.labels import (
    LONGEST_LABEL,
    MARKERS,
    Found,
    is_name,
    match_label,
    presides,
)
from forst.minutes.reader.layout import LIST_FOLLOWS, with_the_rest
from forst.minutes.reader.meetings import LONGEST_HEAD, closing_in, date_in, next_head, title_in
from forst.minutes.reader.spoken import is_sentence
from forst.minutes.reader.turns import Meeting, Opening, Transcript, Turn
from forst.minutes.reader.unlabelled import with_askers, with_risers
from forst.text.characters import mend_characters

# Pasted from a site, a speech may come after its number, or have lost its line break.
# 〇 is also a numeral: 〇・五, 〇〇市.
_OPENING = re.compile(
    r"(?:^(?P<indent>[^\S\n]*+)|(?<=[。〕）─━])[^\S\n]{0,4}(?=[○◯◆◎]))"
    rf"(?:(?:No\.|P\.)?[(（\[]?\d{{1,4}}(?:[:：.．)）\]]?[^\S\n]{{0,4}}(?=[{MARKERS}])|(?P<number>[:：.．)）\]][^\S\n]*+|[^\S\n]++(?!番))))?"
    rf"(?P<marker>(?!〇[〇・年])[{MARKERS}][\ufe0e\ufe0f]?)?[^\S\n]*+"
    rf"(?=(?P<head>\S.{{0,{LONGEST_LABEL}}}))",
    re.MULTILINE,
)
# Without a marker, only a line that sets its first words apart is worth a look.
_SET_APART = re.compile(
    r"[^、。，]{1,70}?(?:[\s:：】］〉＞)）\]」〕．.]|$)(?<![ぁ-ん]\s)|[^、。，\s]{2,12}(?:さん|くん)\s"
)
_NEXT_LINE = re.compile(r"\s{1,20}+(?![○◯●◆◎])(.{1,80})")
_NARROWEST_PAGE = 16  # characters to a line
_PROSE = re.compile(r"[ぁ-ん][^ぁ-ん]*+[ぁ-ん]|[、，]")
_OPEN_BRACKET = re.compile(r"[(（][^)）]*")
_POLITE = re.compile("(?:ます|ました|ません|です|でした)か?$")
_NAME_BELOW = re.compile(
    r"\s{1,9}+([^\n。、]{2,9})(?=\n\s*+[^\n]{0,30}(?:[。、，]|[をがは]))"
)  # and then speech
_SEPARATOR = re.compile(r"[^\S\n]*+[:：]?")


def read_plain(text: str) -> Transcript:
    text = without_furniture(mend_characters(text), keep_dated=True)
    openings = with_the_rest(text, _less_index(text, _speakers(text, _candidates(text))))
    if not openings:
        return Transcript(text, [])
    meeting = _meeting(0, text[: openings[0].start])
    turns: list[Turn] = []
    ends = [each.start for each in openings[1:]] + [len(text)]
    head = None
    for opening, end in zip(openings, ends, strict=True):
        if head is not None:
            last = turns[-1]
            # Thanks may still be given after the closing words, and the closing may be announced twice.
            if head < last.end or (presides(opening.label) and not closing_in(text, opening.end, end)):
                meeting = _meeting(meeting.number + 1, text[head : last.end])
                last.end = head
        turns.append(Turn(opening.label, opening.end, end, meeting))
        head = next_head(text, opening.end, end, meeting.date)
    return Transcript(text, with_askers(text, list(with_risers(text, turns))))


def _meeting(number: int, head: str) -> Meeting:
    return Meeting(number, date_in(head), title_in(head), head[:LONGEST_HEAD])


def _candidates(text: str) -> list[Opening]:
    """Every line that opens with something like a label."""
    candidates: list[Opening] = []
    for line in _OPENING.finditer(text):
        head, marker = line["head"], (line["marker"] or "")[:1]
        start, stop = line.span("head")
        if (candidates and start < candidates[-1].end) or not (marker or _SET_APART.match(head)):
            continue
        found = match_label(head, names=bool(marker))
        if line["number"] and not (
            (found and head[found.length :].strip()) or (found and found.evidence == "sure")
        ):
            continue  # an item of a list or a roster
        end = start + found.length if found else stop
        rest = text[end:stop].strip()
        whole = found and (found.evidence == "sure" or (rest and not _OPEN_BRACKET.fullmatch(rest)))
        if (
            marker
            and not whole
            and not aside_kind(marker + head)
            and (wrapped := _wrapped_label(text, head, stop))
        ):
            found, end = wrapped
        elif (
            found
            and not rest
            and not found.label.name
            and (below := _NAME_BELOW.match(text, end))
            and is_name(name := squeeze(below[1]))
        ):
            found, end = (
                found._replace(
                    label=found.label._replace(printed=f"{found.label.printed} {name}", name=name)
                ),
                below.end(),
            )
        if found and (separator := _SEPARATOR.match(text, end)):
            indent = -1 if line["indent"] is None else len(line["indent"])
            label = found.label._replace(marker=marker)
            is_sure = (
                marker
                and label.name
                and (label.printed.endswith("君") or (role_ending(label.role) and is_name(label.name)))
            )
            evidence = "sure" if is_sure and text[end:stop].strip() else found.evidence
            candidates.append(Opening(label, evidence, indent, line.start(), separator.end()))
    return candidates


def _wrapped_label(text: str, head: str, end: int) -> tuple[Found, int] | None:
    """A label that runs on from its line, as one with several posts does, and where it ends."""
    joined = head.rstrip()
    long = len(joined) >= _NARROWEST_PAGE and " " not in joined and "　" not in joined
    for _ in range(3):
        if re.search("[。、，]", joined) or not (line := _NEXT_LINE.match(text, end)):
            break
        found = match_label(joined + line[1], names=False)
        if found and found.length > len(joined) and (long or found.evidence == "sure"):
            return found, line.start(1) + found.length - len(joined)
        joined, end = joined + line[1].rstrip(), line.end()
        if not long and not _OPEN_BRACKET.fullmatch(line[1]):
            break
    return None


def _speakers(text: str, candidates: list[Opening]) -> list[Opening]:
    """The candidates that follow the file's own convention; the rest are bullets, rosters and calls."""
    ends = [each.start for each in candidates[1:]] + [len(text)]
    speaking = [each for each, end in zip(candidates, ends, strict=False) if _speaks(text, each, end)]
    marked = sum(bool(each.label.marker) for each in speaking if each.evidence != "name")
    unmarked = [each for each in speaking if not each.label.marker]
    indents = Counter(each.indent for each in unmarked)
    margin = indents.most_common(1)[0][0] if len(unmarked) > 2 * marked else None
    strays = {
        each.start
        for each in unmarked
        if each.indent == margin or _is_full_label(text, each) or _answers(text, each)
    }
    likely = [each for each in candidates if each.label.marker or each.start in strays]
    first = next((each.start for each in speaking if each.evidence != "name"), 0)
    roster = squeeze(text[: min(first, LONGEST_HEAD)])
    names = {each.label.name for each in likely if each.evidence == "name"}
    people = {name for name in names if _is_person(name, roster)}
    likely = [each for each in likely if each.evidence != "name" or each.label.name in people]

    turns_of = Counter(each.label.printed for each in likely)
    called = {after.start for before, after in pairwise(likely) if presides(before.label)}
    doubtful = [each for each in likely if each.evidence != "sure"]
    styles = {
        _style(each)
        for each in doubtful
        if presides(each.label) or each.start in called or turns_of[each.label.printed] > 2
    }
    if not styles and len(doubtful) * 2 >= len(likely):
        styles = set(map(_style, doubtful))
    spoken = {each.start for each in speaking}
    return [
        each
        for each in likely
        if each.evidence == "sure"
        or (each.start in spoken and _answers(text, each))
        or (_style(each) in styles and (each.start in spoken or each.label.name))
    ]


def _less_index(text: str, openings: list[Opening]) -> list[Opening]:
    """A site may list the speakers, one a line, above the minutes."""
    listed = 0
    for opening, following in pairwise(openings):
        if not text.startswith("\n", opening.end) or _speaks(text, opening, following.start):
            break
        listed += 1
    return openings[listed:] if listed > 1 else openings


def _style(opening: Opening) -> tuple[bool, int]:
    return bool(
        opening.label.marker
    ), 0 if opening.label.marker and opening.label.name and opening.label.role else opening.indent


def _speaks(text: str, opening: Opening, end: int) -> bool:
    """Whether speech follows, as it does not in a roster or a list of speakers."""
    lines = text[opening.end : min(end, opening.end + 2000)].split("\n")
    alone = not lines[0].strip()
    if not opening.label.marker:
        before = text[max(0, opening.start - 40) : opening.start].rstrip()
        if before.endswith(("、", "，")) or opening.label.name[:1].isdigit():
            return False  # the rest of a wrapped sentence, or an item of a list
    lines = [line for line in map(str.strip, lines) if line and not line.startswith(("〔", "（", "("))]
    if not lines or is_sentence(lines[0]):
        return bool(lines)
    prose = _PROSE.search(lines[0]) and (
        opening.label.marker or len(lines[0]) >= _NARROWEST_PAGE or not alone
    )
    wrapped = prose or (opening.label.marker and not alone)
    return bool(wrapped) and "　　" not in lines[0] and any(map(is_sentence, lines[1:40]))


def _is_full_label(text: str, opening: Opening) -> bool:
    """A role, a name in brackets and a space, at the margin: a label whose marker was lost."""
    complete = opening.evidence == "sure" and bool(opening.label.role and opening.label.name)
    return complete and not opening.indent and text[opening.end - 1].isspace()


def _answers(text: str, opening: Opening) -> bool:
    """A role with a marker or a colon, and then polite speech: a label, even among fuller ones."""
    edge = text[opening.end - 1 : opening.end + 1]
    is_set_off = edge[0] in ":：" or (
        opening.label.marker and edge.strip() != edge and "の" not in opening.label.printed
    )
    first = text[opening.end : opening.end + 400].partition("。")[0]
    before = text[max(0, opening.start - 80) : opening.start].rstrip()
    is_free = is_sentence(before[-6:]) and not LIST_FOLLOWS.search(before)
    return bool(
        is_set_off
        and is_free
        and opening.evidence == "role"
        and role_ending(opening.label.role)
        and _POLITE.search(first)
    )


def _is_person(name: str, roster: str) -> bool:
    before, listed, after = roster.partition(name)
    titled = before.endswith(("番", "委員", "理事", "長")) or after.startswith(("君", "議員", "委員"))
    return bool(listed and titled) or is_name(name)
