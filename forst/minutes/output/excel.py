"""A digest as an Excel sheet, laid out for correcting."""

import io
from collections.abc import Sequence

import openpyxl
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation

from forst.minutes.exchanges.exchange import Exchange, Side
from forst.minutes.output import outline
from forst.minutes.output.table import COLUMNS, NOTE, SHOWN, rows_of

_WIDTHS = {"番号": 6, "区分": 8, "掲載": 8, "項目": 22, "大項目": 18, "会議": 18, "質問者": 18, "答弁者": 18}
_CHOICES = {"答弁の姿勢": list(outline.STANCES.values()), "掲載": list(SHOWN.values())}
_ROW_HEIGHT = 56  # points: three lines of a summary, whatever the length of its source


def excel_file(exchanges: Sequence[Exchange[Side]]) -> bytes:
    book = openpyxl.Workbook(write_only=True)
    book.properties.creator = "forst"
    sheet = book.create_sheet(outline.HEADING)
    rows = list(rows_of(exchanges))
    for number, name in enumerate(COLUMNS, 1):
        column = sheet.column_dimensions[letter := get_column_letter(number)]
        column.width = 46 if name.endswith(("要約", "原文", "の答弁")) else _WIDTHS.get(name, 14)
        column.hidden = name == NOTE
        if name in _CHOICES:
            choices = DataValidation(
                "list", f'"{",".join(_CHOICES[name])}"', allow_blank=True, showErrorMessage=True
            )
            choices.add(f"{letter}2:{letter}{len(rows) + 100}")
            sheet.data_validations.append(choices)
    sheet.freeze_panes = "A2"
    # A sort from the filter takes the hidden column along.
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(COLUMNS))}{len(rows)}"
    wrapped, bold, shaded = (
        Alignment(vertical="top", wrap_text=True),
        Font(bold=True),
        PatternFill("solid", "DDE6EE"),
    )
    for number, row in enumerate(rows, 1):
        cells = [WriteOnlyCell(sheet, None if value == "" else value) for value in row]
        for cell in cells:
            cell.alignment = wrapped
            if isinstance(cell.value, str):
                cell.data_type, cell.number_format = "s", "@"  # never a formula, even once edited
            if number == 1:
                cell.font, cell.fill = bold, shaded
        sheet.row_dimensions[number].height = _ROW_HEIGHT if number > 1 else None
        sheet.append(cells)
    book.save(file := io.BytesIO())
    return file.getvalue()
