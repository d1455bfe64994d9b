"""forst summarize"""

import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from forst.cli.batch import Inputs, Jobs, Output, run_batch
from forst.cli.options import with_summarizer
from forst.cli.overwriting import Overwrite
from forst.documents import read_passage
from forst.files import is_stream

if TYPE_CHECKING:
    from forst.summary.summarizer import Summarizer

_MAX_BYTES = 4_000_000  # above the longest passage in any encoding, and quick to read


@with_summarizer
def summarize(
    summarizer: "Summarizer",
    files: Inputs = None,
    limit: Annotated[int, Option("--limit", "-n", min=1, help="The most characters in a summary.")] = 50,
    topic: Annotated[str | None, Option(help="What the passages are about, as a hint.")] = None,
    explain: Annotated[
        bool, Option("--explain", help="Show the scores, and what was kept, cut or rewritten.")
    ] = False,
    output: Output = None,
    jobs: Jobs = 1,
    overwrite: Overwrite = False,
) -> None:
    """Summarize passages within a character limit: each file is one passage, and gives one line."""
    if explain:
        colour = sys.stdout.isatty() and (output is None or is_stream(output))
        work = partial(_explanation, summarizer, limit, topic, colour)
    else:
        work = partial(_summary, summarizer, limit, topic)
    run_batch(work, files, output, suffix=".txt", jobs=jobs, overwrite=overwrite)


def _summary(summarizer: "Summarizer", limit: int, topic: str | None, path: Path) -> str:
    return summarizer.summarize(read_passage(path, _MAX_BYTES), limit, topic=topic) + "\n"


def _explanation(summarizer: "Summarizer", limit: int, topic: str | None, colour: bool, path: Path) -> str:
    from rich.console import Console

    console = Console(force_terminal=colour, soft_wrap=True)
    with console.capture() as captured:
        console.print(summarizer.explain(read_passage(path, _MAX_BYTES), limit, topic=topic))
    return captured.get()
