"""No command replaces a file unasked."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from forst.cli.messages import first_of, say
from forst.errors import ForstError
from forst.files import is_stream
from forst.language import translated

Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace output files that already exist.")]


def claim(outputs: Iterable[Path | None], overwrite: bool, *, may_ask: bool = True) -> None:
    """Before any work: ask at a terminal whether existing files may be replaced, and elsewhere refuse."""
    existing = [] if overwrite else [path for path in outputs if path and _is_a_file(path)]
    if not existing:
        return
    files = first_of(existing)
    if may_ask and sys.stdin and sys.stdin.isatty() and sys.stderr.isatty():
        say(translated("{files}: already there. Replace? [y/N]", files=files), end=" ")
        if sys.stdin.readline().strip().lower() in ("y", "yes", "ｙ", "はい"):
            return
    raise ForstError(
        "{files}: already there, and would be overwritten; name another output, or pass --overwrite",
        files=files,
    )


def _is_a_file(path: Path) -> bool:
    """Resolved as writing will resolve it, since new/../a.txt is a.txt once new/ is made."""
    is_device = is_stream(path) or str(path).startswith("/dev/")
    return not is_device and os.path.isfile(os.path.realpath(path))  # noqa: PTH113 - Path's raises on a long name
