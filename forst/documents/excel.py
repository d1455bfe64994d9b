"""An Excel file's visible sheets, one after another, less what is struck out."""

import datetime
import warnings
import zipfile
from collections.abc import Iterator
from typing import IO, Any

import openpyxl
from openpyxl.cell.rich_text import CellRichText
from openpyxl.utils.escape import unescape

from forst.documents import NEXT_SHEET


def excel_rows(file: IO[bytes]) -> Iterator[list[str]]:
    with zipfile.ZipFile(file) as archive:
        # The quick, read-only reader loses the fonts of text that is written inside a sheet.
        is_quick = not any(
            b"<strike" in archive.read(name) for name in archive.namelist() if "worksheets/" in name
        )
    with warnings.catch_warnings(action="ignore"):  # of features that it would drop on saving
        book = openpyxl.load_workbook(file, read_only=is_quick, data_only=True, rich_text=True)
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            if is_quick:
                sheet.reset_dimensions()  # some writers declare the wrong ones
            yield from (list(map(_text, row)) for row in sheet.iter_rows())
            yield NEXT_SHEET


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, CellRichText):
        # A part with no font of its own has the cell's.
        value = "".join([str(part) for part in value if not getattr(part, "font", cell.font).strike])
    elif value is None or cell.font.strike:
        return ""
    return value.date().isoformat() if isinstance(value, datetime.datetime) else unescape(str(value))
