"""forst compare"""

import json
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from forst.cli.messages import warn, with_progress
from forst.cli.options import AnswerLimit, AsJson, MinutesFile, NoNumbers, RolesFile, with_summarizer
from forst.cli.overwriting import Overwrite, claim
from forst.cli.tables import table
from forst.errors import ForstError
from forst.files import write_bytes
from forst.text.characters import escaped_json

if TYPE_CHECKING:
    from forst.summary.summarizer import Summarizer

_SYSTEMS = (
    "Comma-separated; each is tested against the first. learned, paper, paper-no-precompress, paper-no-mmr, "
    "paper-no-key-expressions, forst (just as the options say), lead, tail, lexrank, textrank, "
    "a KADS model's folder, a filled sheet, or your own function of passage and limit as module:function."
)


@with_summarizer
def compare(
    summarizer: "Summarizer",
    gold: Annotated[
        Path,
        Argument(metavar="GOLD", show_default=False, help="A sheet with references; '-' is standard input."),
    ] = Path("-"),
    systems: Annotated[str, Option(metavar="NAMES", help=_SYSTEMS)] = "learned,paper,tail,lead",
    outputs: Annotated[
        list[Path] | None,
        Option(
            "--output", "-o", metavar="FILE", help="A .html report or .json file to write; may be repeated."
        ),
    ] = None,
    as_json: AsJson = False,
    minutes: MinutesFile = None,
    roles: RolesFile = None,
    limit: AnswerLimit = None,
    no_numbers: NoNumbers = False,
    overwrite: Overwrite = False,
) -> None:
    """Score several systems on one sheet, with confidence intervals and a paired test."""
    from forst.ntcir import comparison
    from forst.ntcir.report import comparison_page
    from forst.ntcir.sheet import read_sheet

    names = [name.strip() for name in systems.split(",") if name.strip()]
    claim(outputs or (), overwrite)
    for path in outputs or ():
        if path.suffix.lower() not in (".html", ".json"):
            raise ForstError(f"{path}: the output's name must end in .html or .json")

    with redirect_stdout(sys.stderr):  # what a user's system prints is no part of the result
        compared = comparison.compare(
            read_sheet(gold),
            names,
            summarizer,
            minutes=minutes,
            roles=roles,
            limit=limit,
            numbers=not no_numbers,
            progress=with_progress,
        )
    for result in compared.results:
        for warning in result.warnings:
            warn(f"{result.name}: {warning}")
    document = escaped_json(json.dumps(compared.to_json(), ensure_ascii=False, indent=2))
    for path in outputs or ():
        text = document if path.suffix.lower() == ".json" else comparison_page(compared)
        write_bytes(path, f"{text}\n".encode(errors="backslashreplace"))
    scope = (
        f"{len(compared.gold.records)} items, content words, an invalid item as 0; {compared.official_note}"
    )
    print(document if as_json else f"{table(compared.rows())}\n\n{scope}\n{compared.signature}")
