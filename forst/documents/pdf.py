"""A PDF's text, with a form feed after each page."""

import re
import threading
from collections.abc import Iterator, Sequence
from typing import Any

import pypdfium2
from pypdfium2 import raw

from forst.documents import check_length
from forst.documents.order import Glyph, page_lines
from forst.errors import ForstError, caution

Box = tuple[float, float, float, float]

MAX_PAGES = 3000
_THIN, _MIDDLE = 3, 0.3  # in points, and of a character's size
_MOST_RULES = 400  # on a page; more make a drawing
_UNMAPPED = re.compile("[\ufffd\ue000-\uf8ff\x00-\x08\x0e-\x1f]")
_LOCK = threading.Lock()  # PDFium may be called from only one thread at a time


def pdf_text(data: bytes) -> str:
    with _LOCK:
        try:
            document = pypdfium2.PdfDocument(data)
            try:
                pages = list(_pages(document))
            finally:
                document.close()
        except pypdfium2.PdfiumError as error:
            if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
                raise ForstError("this PDF is locked with a password; save a copy without one") from None
            raise ForstError("this PDF is damaged or cut short; download it again") from None
    text = "".join(f"{page}\n\f" for page in pages if page)
    if not text:
        raise ForstError("this PDF has no text, as a scan has none; put it through OCR first")
    if len(_UNMAPPED.findall(text)) > len(text) / 4:
        raise ForstError("this PDF's fonts do not say which characters they draw; put it through OCR first")
    if scans := [str(number) for number, page in enumerate(pages, 1) if page is None]:
        listed = ", ".join(scans[:8]) + "…" * (len(scans) > 8)
        caution("these pages are pictures with no text, and were not read: {listed}", listed=listed)
    return text


def _pages(document: Any) -> Iterator[str | None]:
    """None for a scan."""
    if len(document) > MAX_PAGES:
        raise ForstError(
            "it has {count:,} pages; the limit is {limit:,}", count=len(document), limit=MAX_PAGES
        )
    length = 0
    for page in document:
        text = "\n".join(page_lines(list(_glyphs(page))))
        check_length(length := length + len(text))
        yield None if not text and any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])) else text
        page.close()


def _rules(page: Any) -> Iterator[Box]:
    """The thin lines that are drawn on a page."""
    for index in range(raw.FPDFPage_CountObjects(page.raw)):
        drawn = raw.FPDFPage_GetObject(page.raw, index)
        if raw.FPDFPageObj_GetType(drawn) == raw.FPDF_PAGEOBJ_PATH:
            left, bottom, right, top = pypdfium2.PdfObject(drawn, page=page).get_bounds()
            if min(right - left, top - bottom) < _THIN:
                yield left, bottom, right, top


def _is_struck(box: Any, rules: Sequence[Box]) -> bool:
    """Whether a line runs through a character's middle, as no underline or border does."""
    x, y = (box.left + box.right) / 2, (box.bottom + box.top) / 2
    reach = _MIDDLE * min(box.right - box.left, box.top - box.bottom)
    return any(
        (left < x < right and abs((bottom + top) / 2 - y) < reach)
        if right - left > top - bottom
        else (bottom < y < top and abs((left + right) / 2 - x) < reach / 2)
        for left, bottom, right, top in rules
    )


def _glyphs(page: Any) -> Iterator[Glyph]:
    """Less the line breaks and spaces that PDFium adds."""
    text, box, turns = page.get_textpage(), raw.FS_RECTF(), page.get_rotation() // 90
    handle, high, rules = text.raw, 0, list(_rules(page))
    rules = rules if len(rules) <= _MOST_RULES else []
    for index in range(text.count_chars()):
        code = raw.FPDFText_GetUnicode(handle, index)
        if 0xD800 <= code < 0xDC00:
            high = code
            continue
        if 0xDC00 <= code < 0xE000:
            code = 0x10000 + (high % 0x400 << 10) + code % 0x400
        elif code in (10, 13) or (code == 32 and raw.FPDFText_IsGenerated(handle, index)):
            continue
        raw.FPDFText_GetLooseCharBox(handle, index, box)
        left, right, bottom, top = box.left, box.right, box.bottom, box.top
        if rules and _is_struck(box, rules):
            continue
        for _ in range(turns):
            left, right, bottom, top = bottom, top, -right, -left
        yield Glyph(
            chr(min(code, 0x10FFFF)), (left + right) / 2, (bottom + top) / 2, right - left, top - bottom
        )
