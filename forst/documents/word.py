"""A Word file's text as it reads with its tracked changes accepted."""

import re
from collections.abc import Iterator
from typing import IO, Any

import docx

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"  # repeats a text box
_UNSAID = {_FALLBACK, *(_W + name for name in ("del", "moveFrom", "rt", "pPr", "rPr"))}
_BOX = _W + "txbxContent"  # it floats, and is no part of the sentence that anchors it
_OF_THE_MEETING = re.compile(r"会議録|定例会|臨時会|委員会|年.{1,3}月.{1,3}日")
_STRUCK = {_W + name for name in ("strike", "dstrike", "vanish")}
_SIGNS = {_W + "tab": "\t", _W + "br": "\n", _W + "cr": "\n", _W + "noBreakHyphen": "-"}


def word_rows(file: IO[bytes]) -> Iterator[list[str]]:
    document = docx.Document(file)
    struck = {each.get(_W + "styleId") for each in document.styles.element if _is_struck(each)}
    pending, labels = "", _list_labels(document)
    for section in document.sections[:1]:  # the title and date may stand only in the header
        heads = [] if section.header.is_linked_to_previous else section.header.paragraphs
        yield from ([each.text] for each in heads if _OF_THE_MEETING.search(each.text))
    for block in _within(document.element.body, (_W + "p", _W + "tbl")):
        if block.tag == _W + "tbl":
            rows = (row for row in _within(block, (_W + "tr",)) if row.find(f"{_W}trPr/{_W}del") is None)
            yield from (
                [_text(cell, struck).rstrip("\n") for cell in _within(row, (_W + "tc",))] for row in rows
            )
        elif (pending := (pending or _label(block, labels)) + _text(block, struck)).endswith("\n"):
            yield [pending[:-1]]
            yield from ([_text(each, struck).rstrip("\n")] for box in _within(block, (_BOX,)) for each in box)
            pending = ""
    yield [pending]


def _list_labels(document: Any) -> dict[tuple[str, str], str]:
    """The 問 or 答 that automatic numbering puts before a paragraph, by list and level or by style."""
    parts = [each.target_part for each in document.part.rels.values() if each.reltype.endswith("/numbering")]
    labels = {}
    for numbering in (part.element for part in parts):
        kinds = {each.get(_W + "abstractNumId"): each for each in numbering.iterfind(_W + "abstractNum")}
        for own in numbering.iterfind(_W + "num"):
            for level in kinds.get(_value(own, "abstractNumId"), own).iterfind(_W + "lvl"):
                if re.search("[問答QAＱＡ]", label := re.sub(r"%\d", "1", _value(level, "lvlText"))):
                    labels[own.get(_W + "numId"), level.get(_W + "ilvl")] = f"{label}　"
    for style in document.styles.element:
        if label := _label(style, labels):
            labels["style", style.get(_W + "styleId")] = label
    return labels


def _label(element: Any, labels: dict[tuple[str, str], str]) -> str:
    if number := _value(element, "pPr", "numPr", "numId"):
        return labels.get((number, _value(element, "pPr", "numPr", "ilvl") or "0"), "")
    return labels.get(("style", _value(element, "pPr", "pStyle")), "")


def _value(element: Any, *path: str) -> str:
    found = element.find("/".join(_W + name for name in path))
    return "" if found is None else found.get(_W + "val", "")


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
    if (
        element.tag in _UNSAID
        or element.tag == _BOX
        or (element.tag == _W + "r" and _is_struck(element, struck))
    ):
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
