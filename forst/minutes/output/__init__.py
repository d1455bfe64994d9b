"""A digest in each format, and back. In each, the minutes' text stays text."""

from collections.abc import Sequence
from dataclasses import replace
from importlib import import_module
from typing import Literal, overload

from forst.errors import ForstError
from forst.minutes.exchanges.exchange import Exchange, Side
from forst.minutes.speech import Minutes

TextFormat = Literal["markdown", "html", "json", "csv"]
FileFormat = Literal["docx", "xlsx"]

# Each format's module in this package, and its function there.
_WRITERS = {
    "markdown": ("markdown", "markdown"),
    "html": ("webpage", "webpage"),
    "json": ("records", "json_text"),
    "csv": ("table", "csv_text"),
    "docx": ("word", "word_file"),
    "xlsx": ("excel", "excel_file"),
}


@overload
def render(
    exchanges: Sequence[Exchange[Side]], format: TextFormat = "markdown", minutes: Minutes | None = None
) -> str: ...
@overload
def render(
    exchanges: Sequence[Exchange[Side]], format: FileFormat, minutes: Minutes | None = None
) -> bytes: ...
def render(
    exchanges: Sequence[Exchange[Side]],
    format: TextFormat | FileFormat = "markdown",
    minutes: Minutes | None = None,
) -> str | bytes:
    """A Word or Excel file's bytes; or the text of any other, to be saved as UTF-8.

    The `minutes` give the names of any speakers whose sides have none.
    """
    if format not in _WRITERS:
        raise ForstError(
            "format must be markdown, html, json, csv, docx or xlsx, not {format!r}", format=format
        )
    names = {speech.speaker: speech.display_name for speech in minutes.speeches} if minutes else {}
    named = [
        each.with_sides(lambda side: replace(side, name=side.name or names.get(side.speaker, "")))
        for each in exchanges
    ]
    module, function = _WRITERS[format]
    written: str | bytes = getattr(import_module(f"{__name__}.{module}"), function)(named)
    return written
