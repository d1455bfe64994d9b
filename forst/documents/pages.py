"""What printing adds to a text: page numbers, running heads, a browser's footer, and line numbers."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from forst.errors import ForstError

_DASH = "[-‐‑–—―−－ー─~～]"
_PAGE_NUMBER = re.compile(
    rf"{_DASH}+\d{{1,4}}(?:[-－/／]\d{{1,4}})?{_DASH}+|[PpＰ][.．]?\d+|\d+(?:/\d+)?(?:ページ|頁)|<PAGE=\"?\d+\"?>"
    r"|(?:https?|file)://\S+?\d+/\d+|(?:19|20)\d\d/\d\d?/\d\d?,?\d\d?:\d\d[^。]{0,80}"
)
_BARE_NUMBER = re.compile(r"[(（]?(\d{1,4})(?:[-－/／](\d{1,4}))?[)）]?")
_UNIT = re.compile(
    r"[万億兆千百円人名件台戸棟校回倍割年月日時分歳％%]|[かカヵヶ箇][所月年]|世帯|で[すあご]|[ァ-ヶ]*(?:メートル|キロ|トン|パーセント)"
)
_DATED_HEAD = re.compile(
    r"[-－\d]{0,6}[(（【]?(?:令和|平成|昭和)[^。、，ぁ-ん]{2,40}(?:定例会|臨時会|委員会|会議録|議会)[^。、，ぁ-ん]{0,30}$(?<=[)）】号録日会目\d－-])"
)
_TITLE = re.compile(
    r"[^。、，]{0,20}(?:議会|定例会|臨時会|委員会)(?:会議録|議事録)(?:[(（]?第\w{1,3}号[)）]?)?"
)
_NO_HEAD = re.compile(r"[。、，]|^[○◯〇●◆◎]|(?:[長員番]|君[)）]?)$|[登降]壇")
_LINE_NUMBER = re.compile(r"[ 　]*(\d{1,6})(?:[\t 　:：|]|$)")
_GUTTER = re.compile(r"\s*(\S{10,})(?<![)）])[ 　\t]+(?=\S{6})")
_LABEL_INSIDE = re.compile(r"[^。〕）─━\s][ 　]*[○◯◆◎][^\s。、]{1,20}[(（][^()（）]{2,14}[)）]\s")
_HIRAGANA = re.compile("[ぁ-ん]")
_UNFINISHED = re.compile(r"[ぁ-ん][^。]{0,8}[^。）〕」？\W]$|、$")
_EDGE = 3  # lines


def without_furniture(text: str, *, keep_dated: bool) -> str:
    """A head that names a date may be kept, since it can tell where another meeting starts."""
    lines = _without_line_numbers(text.replace("\f", "\n\f\n").split("\n"))
    filled = [number for number, line in enumerate(lines) if line.strip() or line == "\f"]
    plain = ["".join(lines[number].split()) for number in filled]
    breaks = {at for at, line in enumerate(plain) if not line or _PAGE_NUMBER.fullmatch(line)}
    breaks |= _bare_page_numbers(plain, filled, breaks)
    first = next((at for at, line in enumerate(plain) if "。" in line), len(plain)) if keep_dated else 0
    heads = {
        at
        for at in _running_heads(plain, breaks)
        if at >= first and not (keep_dated and is_dated_head(plain[at]))
    }
    heads |= _interrupting_heads(plain, breaks, first)
    if not keep_dated:
        heads |= {at for at, line in enumerate(plain) if is_dated_head(line) and at - 1 in breaks}
    gone: set[int] = set()
    for at in breaks | heads:  # with the blank lines around it
        gone.update(
            range(filled[at - 1] + 1 if at else 0, filled[at + 1] if at + 1 < len(filled) else filled[at] + 1)
        )
    lines = [line for number, line in enumerate(lines) if number not in gone]
    _refuse_interleaved(lines)
    return "\n".join(lines)


def is_dated_head(line: str) -> bool:
    return bool(_DATED_HEAD.match("".join(line.split())))


def _bare_page_numbers(plain: Sequence[str], filled: Sequence[int], breaks: set[int]) -> set[int]:
    """A figure alone on a line is speech, unless it counts up with others or is at a page's edge."""
    found = [
        (at, int(bare[1]), int(bare[2] or 0))
        for at, line in enumerate(plain)
        if (bare := _BARE_NUMBER.fullmatch(line))
    ]
    counted = set()
    last: dict[tuple[int, int], int] = {}
    for at, page, part in found:
        for before in ((page - 1, part), (page, part - 1)):
            if 4 <= at - last.get(before, -1000) < 300:
                counted |= {at, last[before]}
        last[page, part] = at
    pages = set()
    for at, _, _ in found:
        is_at_edge = at - 1 in breaks or at + 1 in breaks
        following = next((line for line in plain[at + 1 : at + 3] if line), "")
        is_apart = (
            0 < at < len(plain) - 1 and min(filled[at] - filled[at - 1], filled[at + 1] - filled[at]) > 1
        )
        if _UNIT.match(following):
            is_page = at in counted and (is_at_edge or len(counted) > 3)
        else:
            is_page = at in counted or is_at_edge or is_apart
        pages |= {at} if is_page else set()
    return pages


def _running_heads(plain: Sequence[str], breaks: set[int]) -> set[int]:
    """The lines next to page breaks that keep coming back, and any that is only the minutes' title."""
    reaches = [
        [each for each in range(at + step, at + step * (_EDGE + 1), step) if 0 <= each < len(plain)]
        for at in breaks | {-1}
        for step in (1, -1)
    ]
    shapes = {at: re.sub(r"\d+", "0", plain[at]) for reach in reaches for at in reach}
    counts = Counter(shapes.values())
    pages = sum(at + 1 not in breaks for at in breaks)
    heads = {
        at for at, line in enumerate(plain) if line.endswith(("録", "号", "）")) and _TITLE.fullmatch(line)
    }
    for reach in reaches:
        for at in reach:
            is_usual = counts[shapes[at]] >= max(2, min(pages / 4, 6))
            if (
                at in breaks
                or len(plain[at]) > 60
                or not is_usual
                or _NO_HEAD.search(plain[at])
                or _is_prose(plain[at])
            ):
                break
            heads.add(at)
    return heads


def _interrupting_heads(plain: Sequence[str], breaks: set[int], first: int) -> set[int]:
    """A line of any wording that tops two pages running, and somewhere stands inside a sentence."""
    tops = [at for at in range(len(plain)) if at not in breaks and (not at or at - 1 in breaks)]
    ends = [at for at in range(len(plain)) if at not in breaks and at + 1 in breaks]
    repeated = {
        plain[one] for one, other in pairwise(tops) if plain[one] == plain[other] and len(plain[one]) > 5
    }
    cut = {plain[top] for top, end in zip(tops[1:], ends, strict=False) if _UNFINISHED.search(plain[end])}
    heads = repeated & cut
    return {at for at in tops if at >= first and plain[at] in heads and not is_dated_head(plain[at])}


def _is_prose(line: str) -> bool:
    return 3 * len(_HIRAGANA.findall(line)) > len(line) or bool(_BARE_NUMBER.fullmatch(line)) or len(line) < 2


def _without_line_numbers(lines: list[str]) -> list[str]:
    """Numbers that count up through the lines, on each or on every fifth."""
    numbered = {at: found for at, line in enumerate(lines) if (found := _LINE_NUMBER.match(line))}
    steps = Counter(int(after[1]) - int(before[1]) for before, after in pairwise(numbered.values()))
    alone = {at for at, found in numbered.items() if not lines[at][found.end() :].strip()}
    filled = sum(bool(line.strip()) for line in lines) - len(alone)
    step = next(
        (step for step in (1, 5, 10) if steps[step] >= 2 and (steps[step] + 1) * step >= 0.7 * filled), None
    )
    if not step:
        return lines
    return [
        line[numbered[at].end() :] if at in numbered and int(numbered[at][1]) % step == 0 else line
        for at, line in enumerate(lines)
        if not (at in alone and int(numbered[at][1]) % step == 0 and 2 * len(alone) > len(numbered))
    ]


def _refuse_interleaved(lines: Sequence[str]) -> None:
    """Two columns that were copied across: a gutter down the lines, or speakers in their middles."""
    prose = [line for line in lines[:3000] if len(line) >= 20 and _HIRAGANA.search(line)]
    gutters = Counter(
        found.end() // 4
        for line in prose
        if (found := _GUTTER.match(line))
        and _HIRAGANA.search(found[1])
        and line[found.end() :].count(" ") < 2
        and abs(len(found[1]) - len(line.rstrip()[found.end() :])) <= 3
    )
    inside = sum(bool(_LABEL_INSIDE.search(line, 10)) for line in prose if len(line) < 120)
    opening = sum(line.lstrip()[:1] in "○◯◆◎" for line in prose)
    if (gutters and max(gutters.values()) >= 3 and gutters.total() >= 0.35 * len(prose)) or inside >= max(
        2, opening / 3
    ):
        raise ForstError(
            "its lines run across two columns, so their words are interleaved; "
            "give the PDF itself, or copy one column at a time"
        )
