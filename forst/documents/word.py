"""A Word file's text as it reads with its tracked changes accepted."""

from collections.abc import Iterator
from typing import IO, Any

import docx

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"  # repeats a text box
_UNSAID = {_FALLBACK, *(_W + name for name in ("del", "moveFrom", "rt", "pPr", "rPr"))}
_STRUCK = {_W + name for name in ("strike", "dstrike", "vanish")}
_SIGNS = {_W + "tab": "\t", _W + "br": "\n", _W + "cr": "\n", _W + "noBreakHyphen": "-"}


def word_rows(file: IO[bytes]) -> Iterator[list[str]]:
    document = docx.Document(file)
    struck = {each.get(_W + "styleId") for each in document.styles.element if _is_struck(each)}
    pending = ""
    for block in _within(document.element.body, (_W + "p", _W + "tbl")):
        if block.tag == _W + "tbl":
            rows = (row for row in _within(block, (_W + "tr",)) if row.find(f"{_W}trPr/{_W}del") is None)
            yield from (
                [_text(cell, struck).rstrip("\n") for cell in _within(row, (_W + "tc",))] for row in rows
            )
        elif (pending := pending + _text(block, struck)).endswith("\n"):
            yield [pending[:-1]]
            pending = ""
    yield [pending]


def _within(element: Any, tags: tuple[str, ...]) -> Iterator[Any]:
    """The outermost elements of these kinds, whatever wraps them."""
    for child in element:
        if child.tag in tags:
            yield child
        elif child.tag not in _UNSAID:
            yield from _within(child, tags)


def _text(element: Any, struck: set[str]) -> str:
    if element.tag == _W + "t":
        return element.text or ""
    if element.tag in _UNSAID or (element.tag == _W + "r" and _is_struck(element, struck)):
        return ""
    if element.tag in _SIGNS:
        return _SIGNS[element.tag]
    text = "".join([_text(child, struck) for child in element])
    if element.tag != _W + "p":
        return text
    style = element.find(f"{_W}pPr/{_W}pStyle")
    is_joined = element.find(f"{_W}pPr/{_W}rPr/{_W}del") is not None  # its paragraph mark was deleted
    return ("" if style is not None and style.get(_W + "val") in struck else text) + "\n" * (not is_joined)


def _is_struck(element: Any, styles: set[str] | None = None) -> bool:
    """Whether a run, or a style, is struck out or hidden."""
    return any(
        (each.tag in _STRUCK and each.get(_W + "val") not in ("0", "false", "off"))
        or (each.tag == _W + "rStyle" and each.get(_W + "val") in (styles or ()))
        for each in element.iterfind(f"{_W}rPr/*")
    )
