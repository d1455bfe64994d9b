"""forst digest"""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Exit, Option

from forst.cli.batch import Inputs, Output, deliver, find_inputs, names_a_folder, results, run_batch
from forst.cli.formats import SUFFIXES, Format, FormatOption, format_of, written
from forst.cli.messages import warn
from forst.cli.options import with_summarizer
from forst.cli.overwriting import Overwrite, claim
from forst.documents import MINUTES_SUFFIXES
from forst.errors import ForstError, caution
from forst.files import is_stream
from forst.language import translated
from forst.minutes.marks import holds_a_digest

if TYPE_CHECKING:
    from forst.minutes.exchanges.exchange import Exchange, Side
    from forst.summary.summarizer import Summarizer

Digester = Callable[[Path], "list[Exchange[Side]]"]


@with_summarizer
def digest(
    summarizer: "Summarizer",
    files: Inputs = None,
    output: Output = None,
    format: FormatOption = None,
    limit: Annotated[int, Option(min=1, help="The most characters in one summary.")] = 50,
    per_member: Annotated[
        int | None,
        Option(
            min=1, metavar="N", help="Fit each member's headings and summaries into N characters a meeting."
        ),
    ] = None,
    merge: Annotated[
        bool, Option("--merge", help="Write one digest of all the files, in date order.")
    ] = False,
    about: Annotated[
        list[str] | None,
        Option(metavar="WORD", help="Only the exchanges that mention this; may be repeated."),
    ] = None,
    member: Annotated[
        list[str] | None, Option(metavar="NAME", help="Only this member's exchanges; may be repeated.")
    ] = None,
    date: Annotated[
        list[datetime] | None,
        Option(formats=["%Y-%m-%d"], metavar="YYYY-MM-DD", help="Only this day's meetings; may be repeated."),
    ] = None,
    exchanges_model: Annotated[
        Path | None, Option(metavar="FILE", help="A model written by 'forst train exchanges'.")
    ] = None,
    jobs: Annotated[
        int | None,
        Option(
            "--jobs",
            "-j",
            help="Processes to work in; -1 is one for each core. By default 1, or -1 with --merge.",
        ),
    ] = None,
    overwrite: Overwrite = False,
) -> None:
    """Turn whole minutes (text, HTML, PDF, Word, Excel, CSV or JSON) into a question-and-answer digest."""
    format = format_of(format, output)
    dates = [day.date().isoformat() for day in date] if date else None
    settings = {
        "limit": limit,
        "summarizer": summarizer,
        "per_member": per_member,
        "about": about or (),
        "members": member or (),
        "exchanges_model": exchanges_model,
    }
    digester = partial(_exchanges, dates, merge, settings)
    if merge:
        _merge(digester, files, output, format, -1 if jobs is None else jobs, overwrite)
        return
    run_batch(
        partial(_file, digester, format),
        files,
        output,
        suffix=SUFFIXES[format][0],
        reads=MINUTES_SUFFIXES,
        jobs=1 if jobs is None else jobs,
        overwrite=overwrite,
        joinable=format == "markdown",
        is_result=holds_a_digest,
    )


def _merge(
    digester: Digester,
    files: list[Path] | None,
    output: str | None,
    format: Format,
    jobs: int,
    overwrite: bool,
) -> None:
    from forst.minutes.merging import merge

    if output and names_a_folder(output):
        raise ForstError("{output}: with --merge, -o names a file, not a folder", output=output)
    paths, target = (
        [each.path for each in find_inputs(files, None, MINUTES_SUFFIXES, holds_a_digest)],
        Path(output or "-"),
    )
    claim([target], overwrite, may_ask=not any(map(is_stream, paths)))
    digests = [each for each in results(digester, paths, jobs) if each is not None]
    exchanges = merge(digests)
    if digests and not exchanges:
        warn(translated("no exchange is of the words, members or days asked for, so the digest is empty"))
    if digests:
        deliver(written(exchanges, format), target)
    if len(digests) < len(paths):
        raise Exit(1)


def _file(digester: Digester, format: Format, path: Path) -> str | bytes:
    return written(digester(path), format)


def _exchanges(
    dates: list[str] | None, is_merged: bool, settings: dict[str, Any], path: Path
) -> "list[Exchange[Side]]":
    from forst.minutes.digest import digest
    from forst.minutes.reader import read_minutes

    minutes = read_minutes(path, dates=dates)
    if dates and not minutes.speeches and not is_merged:
        raise ForstError(
            "no meeting in it is dated {dates}; without --date, all are read", dates=", ".join(dates)
        )
    exchanges = digest(minutes, **settings)
    if not exchanges and not is_merged:
        if settings["about"] or settings["members"]:
            caution("no exchange is of the words, members or days asked for, so the digest is empty")
        else:
            caution("no question by a member was found, so the digest is empty")
    if is_merged and not all(each.date for each in exchanges):
        caution("it gives no date, so its exchanges come last")
    for side in [side for each in exchanges for side in each.sides if not side.summary]:
        caution(
            "{speaker}: no summary could be made of the passage that starts 「{words}」",
            speaker=side.speaker,
            words=side.source[:20],
        )
    on_page = {(each.date, each.title, each.question.speaker) for each in exchanges if each.on_page}
    for speaker in dict.fromkeys(
        each.question.speaker
        for each in exchanges
        if (each.date, each.title, each.question.speaker) not in on_page
    ):
        caution("{speaker}: not one exchange fits the space of --per-member", speaker=speaker)
    return exchanges
