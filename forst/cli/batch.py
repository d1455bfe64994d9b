"""Many files or a folder in; standard output, a file or a folder out."""

import os
import sys
import warnings
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import Annotated, NamedTuple, TypeVar

import typer

from forst.batch import find_files, process
from forst.cli.messages import first_of, say, warn, with_progress
from forst.cli.overwriting import claim
from forst.documents import PASSAGE_SUFFIXES
from forst.errors import ForstError, ForstWarning
from forst.files import is_stream, name_of, write_bytes, write_text
from forst.language import translated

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

Value = TypeVar("Value")

_STREAM = Path("-")


class _Input(NamedTuple):
    path: Path
    name: Path  # under the folder that it was found in


def run_batch(
    work: Callable[[Path], str | bytes],
    inputs: Sequence[Path] | None,
    output: str | None,
    *,
    suffix: str,
    reads: Collection[str] = PASSAGE_SUFFIXES,
    jobs: int = 1,
    overwrite: bool = False,
    joinable: bool = True,
    is_result: Callable[[Path], bool] = lambda path: False,
) -> None:
    """Write what `work` makes of each input, and end with status 1 if any of them failed.

    `work` may run in another process. `suffix` ends the names made in an output folder, and `reads` are
    the suffixes taken from an input folder. Outputs that are not `joinable` cannot follow one another on
    standard output. A file in an input folder that `is_result` is passed over.
    """
    found = find_inputs(inputs, output, reads, is_result)
    paths = [each.path for each in found]
    if output is None or is_stream(output):
        if len(paths) > 1 and not joinable:
            raise ForstError("several inputs need -o FOLDER")
        targets = [_STREAM] * len(paths)
    elif len(paths) > 1 or (inputs and os.path.isdir(inputs[0])) or names_a_folder(output):  # noqa: PTH112
        targets = _targets_in(Path(output), found, suffix)
    else:
        targets = [Path(output)]
    claim(targets, overwrite, may_ask=_STREAM not in paths)
    failed = False
    for target, product in zip(targets, results(work, paths, jobs), strict=True):
        try:
            if product is not None:
                deliver(product, target)
        except ForstError as error:
            say(error)
            product = None
        failed |= product is None
    if failed:
        raise typer.Exit(1)


def results(work: Callable[[Path], Value], paths: Sequence[Path], jobs: int) -> Iterator[Value | None]:
    """In order, with each input's warnings told; None for one that failed, whose error is told."""
    with closing(process(partial(_with_warnings, work), paths, jobs=jobs)) as outcomes:  # type: ignore[type-var]
        for outcome in with_progress(outcomes, len(paths), translated("Files")):
            value, cautions = outcome.value or (None, [])
            for message in cautions:
                warn(_about(outcome.item, message))
            if outcome.error:
                say(_about(outcome.item, outcome.error))
            yield value


def _with_warnings(work: Callable[[Path], Value], path: Path) -> tuple[Value, list[str]]:
    with warnings.catch_warnings(record=True, action="always", category=ForstWarning) as caught:
        value = work(path)
    return value, [str(each.message) for each in caught or () if each.category is ForstWarning]


def names_a_folder(output: str) -> bool:
    return output.endswith(("/", os.sep)) or os.path.isdir(output)  # noqa: PTH112 - Path.is_dir raises on a long name


def find_inputs(
    inputs: Sequence[Path] | None,
    output: str | None,
    reads: Collection[str],
    is_result: Callable[[Path], bool],
) -> list[_Input]:
    found = [each for path in inputs or [_STREAM] for each in _expand(path, reads, output, is_result)]
    if len(found) > 1 and any(each.path == _STREAM for each in found):
        raise ForstError("standard input ('-') cannot be one of several inputs")
    return found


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
    others = [file for file in files if file.suffix.lower() not in reads and os.path.isfile(file)]  # noqa: PTH113
    taken = [
        file for file in sorted(set(files) - set(others), key=lambda file: file.parts) if not is_result(file)
    ]
    kinds = " ".join(sorted(reads))
    if not taken:
        raise ForstError("{path}: this folder has no file of these kinds: {kinds}", path=path, kinds=kinds)
    if others:
        warn(
            translated(
                "{path}: left out {left}, as only these kinds are read: {kinds}",
                path=path,
                left=first_of([file.name for file in others]),
                kinds=kinds,
            )
        )
    return [_Input(file, file.relative_to(path) if file != path else Path(path.name)) for file in taken]


def _targets_in(folder: Path, inputs: Sequence[_Input], suffix: str) -> list[Path]:
    """Each input's name with the new suffix; inputs that would share one keep what tells them apart."""
    if folder.exists() and not folder.is_dir():
        raise ForstError("{folder}: with several inputs -o names a folder, but this is a file", folder=folder)
    if folder.suffix.lower() == suffix and not folder.is_dir():
        raise ForstError(
            "{folder}: with several inputs -o names a folder, and each gets a file in it", folder=folder
        )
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
                "{first} and {second} would both be written to {target}; rename one",
                first=inputs[owner].path,
                second=inputs[index].path,
                target=folder / name,
            )
    return [folder / name for name in names]


def deliver(content: str | bytes, target: Path) -> None:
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
