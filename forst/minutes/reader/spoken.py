"""What was said in a turn: its lines less page furniture, wraps, headings, documents and stage directions."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from forst.documents.pages import is_dated_head
from forst.minutes.reader.conventions import aside_kind, directions
from forst.minutes.reader.turns import Transcript, Turn
from forst.text.sentences import Span
from forst.text.wraps import ITEM, POLITE, runs_on

_LINE = re.compile(r"\S(?:.*\S)?")
_STOPS = ("。", "．", "｡", "？", "！", "?", "!")
_POLITE = re.compile(f"{POLITE}[かねよ]?(?:[。．｡？！?!.]|$)")
_UNFINISHED = re.compile(
    r"[ぁ-ん][」』]?[、，…‥―─.]+$|[^\W\d]」$|[はがをも][^、]{1,8}[いたるうだねよ]$|(?:が|けど|けれども?|ので|から|どうぞ|はい)$"
)
_CLOSED_BEFORE_DIRECTION = re.compile(r"。\s*[(（][^。]*[)）]$")
_SITTING = re.compile(r"休憩|再開|[開閉散延]会|会議を|時間を.{0,6}延長|分\s*延長|退[席場]|[-‐–—―−－─━=＝]{4}")
_FIGURE = re.compile(r"[\d一二三四五六七八九十百千万億](?:[円人名件台戸校％%時]|世帯)")
_ALL_BRACKETED = re.compile(r"(?:[〔［\[][^〔〕［］\[\]]*+[〕］\]]\s*)+|[(（][^()（）。]{1,60}[)）]")
_OPENER = re.compile(r"[(（〔［\[【<]")
_BESIDE_FIGURE = re.compile(
    r"(?<=[ぁ-龥、。]) (?=[0-9A-Za-z])|(?<=..[0-9A-Za-z]) (?=[ぁ-龥％])"
)  # as a PDF has it
_SPACED_OUT = re.compile(r"(?:[^\x00-\x7f\s] ){4,}+")


class Wrapping(NamedTuple):
    """How a file breaks its paragraphs into lines."""

    full: int  # a line this long, indent included, ran into the margin
    indent: int | None  # of a paragraph's later lines, where that tells them from its first


class Paragraph(NamedTuple):
    text: str
    pieces: list[Span]  # the ranges of the transcript that make up the text


class _Line(NamedTuple):
    text: str
    start: int
    indent: int
    width: int


def is_sentence(line: str) -> bool:
    return (
        "。" in line or line.endswith(_STOPS) or bool(_POLITE.search(line) or _UNFINISHED.search(line[-12:]))
    )


def find_wrapping(transcript: Transcript) -> Wrapping | None:
    """The margin of a file that is hard-wrapped, as text from a PDF is."""
    lines = [line for turn in transcript.turns[:300] for line in _lines(transcript.text, turn)]
    prose = [index for index, line in enumerate(lines[:-1]) if re.search("[ぁ-ん]", line.text)]
    broken = [index for index in prose if lines[index].width >= 12 and not _is_closed(lines[index].text)]
    if len(broken) < max(2, 0.25 * len(prose)):
        return None
    width = sorted(lines[index].width for index in broken)[len(broken) // 2]
    if sum(lines[index].width > 1.5 * width for index in prose) > 0.1 * len(prose):
        return None
    indent = Counter(lines[index + 1].indent for index in broken).most_common(1)[0][0]
    indented = any(line.indent == indent + 1 for line in lines)
    return Wrapping(int(0.8 * width), indent if indented else None)


def spoken_paragraphs(transcript: Transcript, turn: Turn, wrapping: Wrapping | None) -> list[Paragraph]:
    first, *later = _blocks(transcript, turn, wrapping)
    paragraphs = first
    for block in later:
        paragraphs += _unless_document(block)
    # The heading of the next item stands at the end of this turn. Words on the label's own line are speech.
    while paragraphs and not is_sentence(paragraphs[-1].text):
        if len(paragraphs) > 1 and _FIGURE.search(paragraphs[-1].text) and _is_announced(paragraphs):
            break
        if len(paragraphs) == 1 and "\n" not in transcript.text[turn.start : paragraphs[0].pieces[0][0]]:
            break
        paragraphs.pop()
    return paragraphs


def _is_announced(paragraphs: list[Paragraph]) -> bool:
    """Whether the last lines are figures that the speaker gives, and not an agenda or a count of votes."""
    last = next((each.text for each in reversed(paragraphs) if is_sentence(each.text)), "")
    return not _SITTING.search(last) and not re.search(
        r"[議出欠]席|日程|議案|議員|委員|賛成|反対", paragraphs[-1].text
    )


def _lines(text: str, turn: Turn) -> Iterator[_Line]:
    for line in _LINE.finditer(text, turn.start, turn.end):
        reach = max(0, line.start() - 200)  # a whole file may be one line
        margin = max(reach, text.rfind("\n", reach, line.start()) + 1)
        yield _Line(line[0], line.start(), line.start() - margin, line.end() - margin)


def _blocks(transcript: Transcript, turn: Turn, wrapping: Wrapping | None) -> list[list[Paragraph]]:
    """The turn's paragraphs, in the runs that rule lines and the like divide them into."""
    blocks: list[list[list[_Line]]] = [[]]
    previous = None
    for line in _lines(transcript.text, turn):
        after_label = line.start - line.indent < turn.start
        aside = None if after_label or line.text.endswith("。") else aside_kind(line.text)
        if aside == "time":
            around = transcript.text[max(turn.start, line.start - 60) : min(turn.end, line.start + 60)]
            aside = "break" if _SITTING.search(around) else None
        if aside == "end":
            break
        is_open = previous is not None and not _is_closed(previous.text)
        if aside == "break":
            blocks.append([])
            previous = None
        elif not after_label and (
            is_dated_head(line.text) or (is_open and directions().fullmatch(line.text))
        ):
            continue
        else:
            if transcript.typeset and previous and _runs_on(previous, line, wrapping):
                blocks[-1][-1].append(line)
            else:
                blocks[-1].append([line])
            previous = line
    return [[paragraph for lines in block if (paragraph := _paragraph(lines))] for block in blocks]


def _is_closed(line: str) -> bool:
    return line.endswith((*_STOPS, "〕", "］", "あり）", "壇）", "拍手）")) or bool(
        _CLOSED_BEFORE_DIRECTION.search(line[-40:])
    )


def _runs_on(line: _Line, following: _Line, wrapping: Wrapping | None) -> bool:
    """Whether the following line goes on with this one's paragraph."""
    closed = _is_closed(line.text)
    if wrapping and line.width >= wrapping.full and not _ALL_BRACKETED.fullmatch(line.text):
        if wrapping.indent is None or following.indent != wrapping.indent:
            # An indent may be lost with the page, or be only a space that fell at the break.
            return not closed and (wrapping.indent is None or not is_sentence(line.text[-6:]))
        return not (closed and (ITEM.match(following.text) or _is_heading(following.text)))
    if closed or _is_heading(line.text) or _is_heading(following.text):
        return False
    return runs_on(line.text, following.text, is_punctuated=True)


def _is_heading(text: str) -> bool:
    return not text.endswith("。") and (bool(_ALL_BRACKETED.fullmatch(text)) or aside_kind(text) == "heading")


def _paragraph(lines: list[_Line]) -> Paragraph | None:
    text = "".join(line.text for line in lines)
    if _is_heading(text):
        return None
    paragraph = Paragraph(text, [(line.start, line.start + len(line.text)) for line in lines])
    if " " in text:
        spaces = [at for run in _SPACED_OUT.finditer(text) for at in range(run.start() + 1, run.end(), 2)]
        paragraph = _without(paragraph, [(at, at + 1) for at in spaces])
        paragraph = _without(paragraph, [found.span() for found in _BESIDE_FIGURE.finditer(paragraph.text)])
    if _OPENER.search(text):
        paragraph = _without(paragraph, [found.span() for found in directions().finditer(paragraph.text)])
    if not (words := _LINE.search(paragraph.text)):
        return None
    if len(words[0]) < len(paragraph.text):
        paragraph = _without(paragraph, [(0, words.start()), (words.end(), len(paragraph.text))])
    return paragraph


def _without(paragraph: Paragraph, cuts: list[Span]) -> Paragraph:
    if not cuts:
        return paragraph
    origins = [position for piece in paragraph.pieces for position in range(*piece)]
    bounds = [0, *(bound for cut in cuts for bound in cut), len(origins)]
    kept = list(zip(bounds[::2], bounds[1::2], strict=True))
    pieces: list[Span] = []
    for position in (position for start, end in kept for position in origins[start:end]):
        if pieces and pieces[-1][1] == position:
            pieces[-1] = (pieces[-1][0], position + 1)
        else:
            pieces.append((position, position + 1))
    return Paragraph("".join(paragraph.text[start:end] for start, end in kept), pieces)


def _unless_document(block: list[Paragraph]) -> list[Paragraph]:
    """A block's speech. Of a table, a letter or a bill, only the polite sentences that follow it."""
    polite = [bool(_POLITE.search(paragraph.text)) for paragraph in block]
    if any(polite) and (polite[0] or 2 * sum(polite) >= len(block)):
        return block[polite.index(True) :]
    return block[len(block) - len(list(takewhile(bool, reversed(polite)))) :]
