"""forst run"""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument

from forst.cli.batch import Jobs, Output, Overwrite, Product, run_batch
from forst.cli.messages import with_progress
from forst.cli.options import MinutesFile, RolesFile, with_summarizer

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
        partial(_fill, summarizer, minutes, roles, jobs if alone else None),
        sheets,
        output,
        suffix=".json",
        reads=(".json",),
        jobs=jobs,
        overwrite=overwrite,
        also_read=(minutes, roles),
        joinable=False,
    )


def _fill(
    summarizer: "Summarizer", minutes: Path | None, roles: Path | None, jobs: int | None, path: Path
) -> Product:
    from forst.ntcir.filling import fill_sheet
    from forst.ntcir.sheet import read_sheet

    fill = partial(fill_sheet, read_sheet(path), summarizer, minutes=minutes, roles=roles)
    filled = fill(jobs=jobs, progress=with_progress) if jobs else fill(jobs=1)
    return Product(filled.sheet.to_bytes(), filled.warnings)
