"""forst run"""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument

from forst.cli.batch import Jobs, Output, run_batch
from forst.cli.messages import with_progress
from forst.cli.options import AnswerLimit, MinutesFile, RolesFile, with_summarizer
from forst.cli.overwriting import Overwrite
from forst.errors import caution

if TYPE_CHECKING:
    from forst.summary.summarizer import Summarizer


@with_summarizer
def run(
    summarizer: "Summarizer",
    sheets: Annotated[
        list[Path] | None,
        Argument(metavar="SHEET", help="Answer sheets or folders; '-' or nothing is standard input."),
    ] = None,
    minutes: MinutesFile = None,
    roles: RolesFile = None,
    limit: AnswerLimit = None,
    output: Output = None,
    jobs: Jobs = 1,
    overwrite: Overwrite = False,
) -> None:
    """Fill an NTCIR-14, -15, -16 or -17 answer sheet; its fields tell which.

    Every other field is kept. An item that cannot be answered is left empty, with a warning.
    """
    # The processes share out the sheets, or the items if there is only one sheet.
    alone = not sheets or (len(sheets) == 1 and not sheets[0].is_dir())
    run_batch(
        partial(_fill, summarizer, minutes, roles, limit, jobs if alone else None),
        sheets,
        output,
        suffix=".json",
        reads=(".json",),
        jobs=jobs,
        overwrite=overwrite,
        joinable=False,
    )


def _fill(
    summarizer: "Summarizer",
    minutes: Path | None,
    roles: Path | None,
    limit: int | None,
    jobs: int | None,
    path: Path,
) -> bytes:
    from forst.ntcir.filling import fill_sheet
    from forst.ntcir.sheet import read_sheet

    fill = partial(fill_sheet, read_sheet(path), summarizer, minutes=minutes, roles=roles, limit=limit)
    filled = fill(jobs=jobs, progress=with_progress) if jobs else fill(jobs=1)
    for warning in filled.warnings:
        caution(warning)
    return filled.sheet.to_bytes()
