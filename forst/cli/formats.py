"""The formats in which `digest` and `render` write."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Option

from forst.errors import ForstError
from forst.files import is_stream

if TYPE_CHECKING:
    from forst.minutes.exchanges.exchange import Exchange, Side

Format = Literal["markdown", "html", "json", "csv", "docx", "xlsx"]
FormatOption = Annotated[
    Format | None, Option("--format", "-f", help="By default, what -o's suffix says, or else markdown.")
]

SUFFIXES: dict[Format, tuple[str, ...]] = {
    "markdown": (".md",),
    "html": (".html", ".htm"),
    "json": (".json",),
    "csv": (".csv",),
    "docx": (".docx",),
    "xlsx": (".xlsx",),
}
_INSTEAD = {
    ".pdf": ".html, .docx",
    ".doc": ".docx",
    ".xls": ".xlsx",
    ".odt": ".docx",
    ".ods": ".xlsx",
    ".tsv": ".csv",
}


def format_of(given: Format | None, output: str | None) -> Format:
    suffix = Path(output or "").suffix.lower()
    if not given and suffix in _INSTEAD:
        raise ForstError(
            "{output}: forst does not write {suffix} files; write {instead} instead",
            output=output,
            suffix=suffix,
            instead=_INSTEAD[suffix],
        )
    format = given or next(
        (format for format, suffixes in SUFFIXES.items() if suffix in suffixes), "markdown"
    )
    if format in ("docx", "xlsx") and (output is None or is_stream(output)) and sys.stdout.isatty():
        raise ForstError("a terminal cannot show {format}; name a file with -o", format=format)
    return format


def written(exchanges: "list[Exchange[Side]]", format: Format) -> str | bytes:
    from forst.minutes.output import render

    content = render(exchanges, format)
    # As bytes, so that Windows does not double the CSV's line endings.
    return content.encode() if isinstance(content, str) and format != "markdown" else content
