"""A PDF page's characters to its lines, in the order in which they are read.

PDFium's own lines will not do: it may run two together, and it scrambles vertical writing.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple

_LONGEST_LABEL, _LABEL_LINES = 16, 4  # characters to a line, and lines, of a label in a margin
# In ems.
_RUBY, _SPACE, _SAME_LINE, _LINE_PITCH, _NEXT_COLUMN, _NEXT_TIER = 0.58, 0.45, 0.5, 2.3, 0.55, 1.7


class Glyph(NamedTuple):
    """In points, from the lower left of the page as it is shown."""

    text: str
    x: float  # of its middle
    y: float
    width: float
    height: float


Line = list[Glyph]


def page_lines(glyphs: Sequence[Glyph]) -> list[str]:
    """The glyphs are in the order in which the file draws them."""
    if not glyphs:
        return []
    em = median(max(each.width, each.height) for each in glyphs[::3]) or 1
    glyphs = [
        each
        for each in glyphs
        if not ("ぁ" <= each.text <= "ヶ" and max(each.width, each.height) < _RUBY * em)
    ]
    steps = [((after.x - before.x) / em, (before.y - after.y) / em) for before, after in pairwise(glyphs)]
    if sum(abs(right) < 0.4 < down < 1.3 for right, down in steps) > sum(
        abs(down) < 0.4 < right < 1.3 for right, down in steps
    ):
        return list(_vertical(glyphs, em))
    return [_across(line, em) for line in _with_labels_in_place(_horizontal(glyphs, em), em)]


def _across(line: Line, em: float) -> str:
    pieces = [line[0].text]
    for before, after in pairwise(line):
        is_apart = after.x - before.x - (before.width + after.width) / 2 > _SPACE * em
        pieces.append(" " + after.text if is_apart else after.text)
    return "".join(pieces)


def _horizontal(glyphs: Sequence[Glyph], em: float) -> list[Line]:
    """In the order drawn, which keeps columns apart."""
    lines: list[Line] = []
    current: Line = []
    for glyph in glyphs:
        if not (current and abs(glyph.y - current[-1].y) < _SAME_LINE * em and glyph.x > current[-1].x - em):
            ends = (line for line in lines[-3:] if abs(glyph.y - line[-1].y) < _SAME_LINE * em)
            current = next(
                (
                    line
                    for line in ends
                    if 0 <= glyph.x - line[-1].x <= em + (glyph.width + line[-1].width) / 2
                ),
                [],
            )
            if not current:
                lines.append(current)
        current.append(glyph)
    return lines


def _with_labels_in_place(lines: list[Line], em: float) -> list[Line]:
    """A table may have the speakers in a narrow column, where a label wraps or stands far from its speech."""
    long = [line for line in lines if len(line) > _LONGEST_LABEL]
    starts = Counter(round(line[0].x / em) for line in long)
    margin = (starts.most_common(1)[0][0] - 1) * em if starts else 0
    if any(line[-1].x < margin for line in long):  # a column of text
        return lines
    body = [line for line in lines if line[-1].x >= margin]
    beside: dict[int, list[Line]] = {}
    drawn = 0  # lines of the body so far
    for is_label, group in groupby(lines, lambda line: line[-1].x < margin):
        run = list(group)
        drawn += 0 if is_label else len(run)
        labels = _labels(run, em) if is_label else []
        for label in labels:
            level = (at for at, line in enumerate(body) if -4 * em < line[0].y - label[0].y < _SAME_LINE * em)
            place = next(level, 0 if body and label[0].y > body[0][0].y else len(body))
            # A label may be centred in its cell, and is then drawn just before its row's first line.
            beside.setdefault(drawn if len(labels) == 1 and drawn < place else place, []).append(label)
    return [line for at in range(len(body) + 1) for line in (*beside.get(at, ()), *body[at : at + 1])]


def _labels(run: list[Line], em: float) -> list[Line]:
    """Lines of the margin that were drawn together are one cell, unless they are a whole page's speakers."""
    are_close = [0 < before[0].y - after[0].y < _LINE_PITCH * em for before, after in pairwise(run)]
    is_one_cell = all(are_close) and len(run) <= _LABEL_LINES
    labels = run[:1]
    for line, is_close in zip(run[1:], are_close, strict=True):
        text = "".join(each.text for each in (*labels[-1], line[0]))
        is_in_brackets = text.count("（") > text[:-1].count("）")
        if is_one_cell or (is_close and is_in_brackets):
            labels[-1] = labels[-1] + ([] if is_in_brackets else [labels[-1][-1]._replace(text=" ")]) + line
        else:
            labels.append(line)
    return labels


def _vertical(glyphs: Sequence[Glyph], em: float) -> Iterator[str]:
    """Tier by tier from the top, and each from the right. A tier one character deep is a running head."""
    for tier in _clusters(sorted(glyphs, key=lambda each: -each.y), "y", _NEXT_TIER * em):
        if tier[0].y - tier[-1].y < _SAME_LINE * em:
            yield _across(sorted(tier, key=lambda each: each.x), em)
            continue
        for column in _clusters(sorted(tier, key=lambda each: -each.x), "x", _NEXT_COLUMN * em):
            # Digits may stand side by side in one square.
            squares = list(_clusters(sorted(column, key=lambda each: -each.y), "y", 0.15 * em))
            gaps = [False, *(before[0].y - after[0].y > 1.7 * em for before, after in pairwise(squares))]
            yield "".join(
                " " * gap + "".join(each.text for each in sorted(square, key=lambda each: each.x))
                for gap, square in zip(gaps, squares, strict=True)
            )


def _clusters(glyphs: Sequence[Glyph], axis: str, gap: float) -> Iterator[Line]:
    """Of glyphs that are in falling order along the axis."""
    places = [getattr(each, axis) for each in glyphs]
    cuts = [at for at in range(1, len(places)) if places[at - 1] - places[at] > gap]
    return (list(glyphs[start:end]) for start, end in pairwise([0, *cuts, len(glyphs)]))
