"""The model's input, as the paper's section 3.3 lays it out."""

import re
from collections.abc import Iterator, Sequence

KEYWORD, BETWEEN, SEP, DIALOGUE = MARKERS = ("<keyword>", "</s>", "<sep>", "<dialogue>")
_MARKER = re.compile("|".join(MARKERS))


def layout(keywords: Sequence[str]) -> Iterator[tuple[str, bool]]:
    """What stands before the text, piece by piece, and whether each piece is a marker."""
    yield KEYWORD, True
    for place, keyword in enumerate(keywords):
        if place:
            yield BETWEEN, True
        yield keyword, False
    yield SEP, True
    yield DIALOGUE, True


def prefixed(text: str, keywords: Sequence[str]) -> str:
    """`<keyword> k1 </s> k2 <sep> <dialogue> text`. A marker in the user's words is spaced out: `< sep >`."""
    pieces = [*layout(keywords), (text, False)]
    return " ".join(piece if is_marker else _MARKER.sub(_space_out, piece) for piece, is_marker in pieces)


def _space_out(marker: re.Match[str]) -> str:
    return f"< {marker[0][1:-1]} >"
