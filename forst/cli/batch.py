"""Many files or a folder in; standard output, a file or a folder out."""

import os
import sys
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import takewhile
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from forst.batch import find_files, process
from forst.cli.messages import say, warn, with_progress
from forst.errors import ForstError
from forst.files import is_stream, name_of, write_bytes, write_text

Inputs = Annotated[
    list[Path] | None,
    typer.Argument(
        metavar="FILE", readable=False, help="Files or folders; '-' or nothing is standard input."
    ),
]
# A string, because a Path forgets the trailing slash that asks for a folder.
Output = Annotated[
    str | None,
    typer.Option("--output", "-o", metavar="PATH", help="A file to write; with several inputs, a folder."),
]
Jobs = Annotated[int, typer.Option("--jobs", "-j", help="Processes to work in; -1 is one for each core.")]
Overwrite = Annotated[
    bool, typer.Option("--overwrite", help="Let an output replace an input, or other minutes.")
]

_STREAM = Path("-")


class Product(NamedTuple):
    """What one input gives, with anything the user should be told about it."""

    content: str | bytes
    warnings: Sequence[str] = ()


class _Input(NamedTuple):
    path: Path
    name: Path  # under the folder that it was found in


def run_batch(
    work: Callable[[Path], str | bytes | Product],
    inputs: Sequence[Path] | None,
    output: str | None,
    *,
    suffix: str,
    reads: Collection[str] = (".txt",),
    jobs: int = 1,
    overwrite: bool = False,
    also_read: Iterable[Path | None] = (),
    joinable: bool = True,
    is_result: Callable[[Path], bool] = lambda path: False,
    is_source: Callable[[Path], bool] = lambda path: False,
) -> None:
    """Write what `work` makes of each input, and end with status 1 if any of them failed.

    `work` may run in another process. `suffix` ends the names made in an output folder, and `reads` are
    the suffixes taken from an input folder. `also_read` are other files that no output may replace.
    Outputs that are not `joinable` cannot follow one another on standard output. A file in an input
    folder that `is_result` is passed over, and one that `is_source` is spared as an input is.
    """
    given = inputs or [_STREAM]
    found = [each for path in given for each in _expand(path, reads, output, is_result)]
    paths = [each.path for each in found]
    if len(paths) > 1 and _STREAM in paths:
        raise ForstError("standard input ('-') cannot be one of several inputs")
    if output is None or is_stream(output):
        if len(paths) > 1 and not joinable:
            raise ForstError("several inputs need -o FOLDER")
        targets = [_STREAM] * len(paths)
    elif len(paths) > 1 or given[0].is_dir() or output.endswith(("/", os.sep)) or Path(output).is_dir():
        targets = _targets_in(Path(output), found, suffix)
    else:
        targets = [Path(output)]
    if not overwrite:
        advice = "name another output, or pass --overwrite"
        refuse_overwriting([*paths, *also_read], targets, advice)
        if source := next((path for path in targets if _identity(path) and is_source(path)), None):
            raise ForstError(f"{source}: these minutes would be overwritten; {advice}")

    failed = False
    outcomes = with_progress(process(work, paths, jobs=jobs), len(paths), "Files")
    for outcome, target in zip(outcomes, targets, strict=True):
        try:
            if outcome.value is None:
                raise ForstError(_about(outcome.item, outcome.error))
            _deliver(outcome.value, outcome.item, target)
        except ForstError as error:
            say(error)
            failed = True
    if failed:
        raise typer.Exit(1)


def refuse_overwriting(
    inputs: Iterable[Path | None], outputs: Iterable[Path | None], advice: str = "name another output"
) -> None:
    """Stop if an output is one of the inputs, under any name."""
    read = {_identity(path) for path in inputs if path} - {None}
    for path in outputs:
        if path and _identity(path) in read:
            raise ForstError(f"{path}: this input would be overwritten; {advice}")


def _identity(path: Path) -> tuple[int, int] | None:
    if is_stream(path) or not os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises on a long name
        return None
    status = path.stat()
    return status.st_dev, status.st_ino


def _expand(
    path: Path, reads: Collection[str], output: str | None, is_result: Callable[[Path], bool]
) -> list[_Input]:
    if is_stream(path):
        return [_Input(path, Path("stdin"))]
    if not os.path.isdir(path):  # noqa: PTH112
        return [_Input(path, Path(path.name))]
    files = find_files(path)
    # An earlier run's results, in a folder inside this one, are not inputs.
    if output and path.resolve() in (results := Path(output).resolve()).parents:
        files = [file for file in files if results not in file.resolve().parents]
    taken = [file for file in files if file.suffix.lower() in reads and not is_result(file)]
    kinds = " or ".join(sorted(reads))
    if not taken:
        raise ForstError(f"{path}: no {kinds} files in this folder")
    if others := [file.name for file in files if file.suffix.lower() not in reads]:
        more = f" and {len(others) - 1:,} more" if others[1:] else ""
        warn(f"{path}: left out {others[0]}{more}, as only {kinds} files are read")
    return [_Input(file, file.relative_to(path)) for file in taken]


def _targets_in(folder: Path, inputs: Sequence[_Input], suffix: str) -> list[Path]:
    """Each input's name with the new suffix; inputs that would share one keep what tells them apart."""
    if folder.exists() and not folder.is_dir():
        raise ForstError(f"{folder}: with several inputs -o names a folder, but this is a file")
    if folder.suffix.lower() == suffix and not folder.is_dir():
        raise ForstError(f"{folder}: with several inputs -o names a folder, and each gets a file in it")
    names = [each.name.with_suffix(suffix) for each in inputs]
    origins = [each.path.absolute().parts for each in inputs]
    sharers = defaultdict(list)
    for index, name in enumerate(names):
        sharers[str(name).casefold()].append(index)  # Windows and macOS ignore case
    for group in sharers.values():
        if len({origins[index] for index in group}) > 1:
            levels = zip(*(origins[index][:-1] for index in group), strict=False)
            shared = len(list(takewhile(lambda level: len(set(level)) == 1, levels)))
            for index in group:
                *parents, last = (part.strip(":\\/") for part in origins[index][shared:] if part != "..")
                names[index] = Path(*parents, last + suffix)
    owners: dict[str, int] = {}
    for index, name in enumerate(names):
        if origins[owner := owners.setdefault(str(name).casefold(), index)] != origins[index]:
            raise ForstError(
                f"{inputs[owner].path} and {inputs[index].path} would both be written to {folder / name}; "
                "rename one"
            )
    return [folder / name for name in names]


def _deliver(value: str | bytes | Product, source: Path, target: Path) -> None:
    content, warnings = value if isinstance(value, Product) else Product(value)
    for warning in warnings:
        warn(_about(source, warning))
    if isinstance(content, bytes):
        write_bytes(target, content)
    elif is_stream(target):
        sys.stdout.write(content)  # through the progress bar, if there is one
        sys.stdout.flush()
    else:
        write_text(target, content)


def _about(path: Path, message: object) -> str:
    prefix = f"{name_of(path)}: "
    return prefix + str(message).removeprefix(prefix)
