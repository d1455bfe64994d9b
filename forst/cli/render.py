"""forst render"""

from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument

from forst.cli.batch import Output, run_batch
from forst.cli.formats import SUFFIXES, Format, FormatOption, format_of, written
from forst.cli.overwriting import Overwrite


def render(
    digests: Annotated[
        list[Path] | None,
        Argument(
            metavar="DIGEST",
            readable=False,
            help="Digests in JSON, CSV or Excel; '-' or nothing is standard input.",
        ),
    ] = None,
    output: Output = None,
    format: FormatOption = None,
    overwrite: Overwrite = False,
) -> None:
    """Write a saved digest, perhaps corrected, in any format."""
    format = format_of(format, output)
    run_batch(
        partial(_rendered, format),
        digests,
        output,
        suffix=SUFFIXES[format][0],
        reads=(".json", ".csv", ".xlsx"),
        overwrite=overwrite,
        joinable=format == "markdown",
    )


def _rendered(format: Format, path: Path) -> str | bytes:
    from forst.minutes.output.reading import read_digest

    return written(read_digest(path), format)
