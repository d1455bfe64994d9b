"""forst digest"""

from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Option

from forst.cli.batch import Inputs, Jobs, Output, Overwrite, Product, run_batch
from forst.cli.options import with_summarizer
from forst.errors import ForstError

if TYPE_CHECKING:
    from forst.summary.summarizer import Summarizer

Format = Literal["markdown", "html", "json", "csv"]

_SUFFIXES: dict[Format, tuple[str, ...]] = {
    "markdown": (".md",),
    "html": (".html", ".htm"),
    "json": (".json",),
    "csv": (".csv",),
}
_NOT_WRITTEN = {
    ".pdf": "write .html and print it to PDF",
    ".docx": "write .html, which Word opens",
    ".doc": "write .html, which Word opens",
    ".xlsx": "write .csv, which Excel opens",
    ".xls": "write .csv, which Excel opens",
}


@with_summarizer
def digest(
    summarizer: "Summarizer",
    files: Inputs = None,
    output: Output = None,
    format: Annotated[
        Format | None, Option("--format", "-f", help="By default, what -o's suffix says, or else markdown.")
    ] = None,
    limit: Annotated[int, Option(min=1, help="The most characters in one summary.")] = 50,
    date: Annotated[
        list[datetime] | None,
        Option(formats=["%Y-%m-%d"], metavar="YYYY-MM-DD", help="Only this day's meetings; may be repeated."),
    ] = None,
    jobs: Jobs = 1,
    overwrite: Overwrite = False,
) -> None:
    """Turn whole minutes (text, HTML or JSON) into a question-and-answer digest."""
    format = format or _format_of(output)
    dates = [day.date().isoformat() for day in date] if date else None
    run_batch(
        partial(_digest_file, summarizer=summarizer, limit=limit, format=format, dates=dates),
        files,
        output,
        suffix=_SUFFIXES[format][0],
        reads=(".txt", ".html", ".htm", ".json", ".xml"),
        jobs=jobs,
        overwrite=overwrite,
        joinable=format == "markdown",
        is_result=_is_digest,
        is_source=_holds_minutes,
    )


def _is_digest(path: Path) -> bool:
    from forst.minutes.webpage import HEAD_LENGTH, is_digest

    try:
        with path.open(encoding="latin-1") as file:
            return is_digest(file.read(HEAD_LENGTH))
    except OSError:
        return False  # reading it as minutes will tell the cause


def _holds_minutes(path: Path) -> bool:
    from forst.minutes.reader import read_minutes

    try:
        return bool(read_minutes(path).speeches)
    except ForstError:
        return False


def _format_of(output: str | None) -> Format:
    suffix = Path(output or "").suffix.lower()
    if suffix in _NOT_WRITTEN:
        raise ForstError(f"{output}: forst does not write {suffix} files; {_NOT_WRITTEN[suffix]}")
    return next((format for format, suffixes in _SUFFIXES.items() if suffix in suffixes), "markdown")


def _digest_file(
    path: Path, summarizer: "Summarizer", limit: int, format: Format, dates: list[str] | None
) -> Product:
    from forst.minutes.digest import digest
    from forst.minutes.output import render
    from forst.minutes.reader import read_minutes

    minutes = read_minutes(path, dates=dates)
    if dates and not minutes.speeches:
        raise ForstError(f"no meeting in it is dated {' or '.join(dates)}; without --date, all are read")
    exchanges = digest(minutes, limit, summarizer=summarizer)
    text = render(exchanges, format, minutes)
    warnings = [] if exchanges else ["no question by a member was found, so the digest is empty"]
    warnings += [
        f"{side.speaker}: no summary could be made of the passage that starts 「{side.source[:20]}」"
        for exchange in exchanges
        for side in (exchange.question, *exchange.answers)
        if not side.summary
    ]
    # As bytes, so that Windows does not double the CSV's line endings.
    return Product(text if format == "markdown" else text.encode(), warnings)
