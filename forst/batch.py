"""One piece of work over many inputs: in order, in parallel, each failure costing only itself."""

import os
import signal
import sys
import warnings
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Generic, TypeVar

from forst.errors import ForstError
from forst.files import StrPath

Item = TypeVar("Item")
Value = TypeVar("Value")

# joblib keeps results until they are taken, so it is handed only this many inputs a worker at a time.
_WINDOW = 256
_HIDDEN = (".", "~$")


@dataclass(frozen=True)
class Outcome(Generic[Item, Value]):
    """What became of one input: its value, or the error that stopped it."""

    item: Item
    value: Value | None = None
    error: ForstError | None = None


def process(
    work: Callable[[Item], Value], items: Iterable[Item], *, jobs: int | None = None
) -> Iterator[Outcome[Item, Value]]:
    """Call `work` on each item and yield the outcomes as they come, in the items' order.

    `jobs` is the number of processes, or -1 for one a core. Left out, it is what
    `joblib.parallel_config` says: one by default, a whole cluster under the Dask backend.
    """
    if jobs is not None and (not isinstance(jobs, int) or jobs == 0 or jobs < -1):
        raise ForstError("jobs must be 1 or more, or -1 for every core, not {jobs!r}", jobs=jobs)
    rest = iter(items)
    first = list(islice(rest, 2))
    if jobs == 1 or len(first) < 2:
        return (Outcome(item, *_attempt(work, item)) for item in chain(first, rest))
    return _in_parallel(work, chain(first, rest), jobs)


def find_files(folder: StrPath, suffixes: Collection[str] | None = None) -> list[Path]:
    """The files in and under a folder, or those with one of `suffixes`, sorted. Hidden ones are left out.

    Links are followed. A folder that cannot be listed is given as a file, so that reading it fails.
    """
    found: list[Path] = []
    errors: list[OSError] = []
    walked = set()
    for parent, folders, files in os.walk(folder, onerror=errors.append, followlinks=True):
        if (real := Path(parent).resolve()) in walked:  # a link to a folder that is read anyway
            folders.clear()
            continue
        walked.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith(_HIDDEN))
        paths = [Path(parent, name) for name in files if not name.startswith(_HIDDEN)]
        found += [
            path for path in paths if suffixes is None or path.suffix.lower() in suffixes or not path.exists()
        ]
    return sorted([*found, *(Path(error.filename) for error in errors)], key=lambda path: path.parts)


def as_forst_error(error: Exception) -> ForstError:
    """Any failure as one line. With FORST_DEBUG set, an unforeseen one is raised as it is."""
    if isinstance(error, ForstError):
        return error
    if os.environ.get("FORST_DEBUG"):
        raise error
    if isinstance(error, MemoryError):
        return ForstError("out of memory")
    if isinstance(error, OSError):
        return ForstError(str(error))
    return ForstError(
        "unexpected {kind}: {error} (set FORST_DEBUG=1 for the traceback)",
        kind=type(error).__name__,
        error=error,
    )


def _attempt(work: Callable[[Item], Value], item: Item) -> tuple[Value | None, ForstError | None]:
    try:
        return work(item), None
    except Exception as error:
        return None, as_forst_error(error)


def _in_parallel(
    work: Callable[[Item], Value], items: Iterator[Item], jobs: int | None
) -> Iterator[Outcome[Item, Value]]:
    from joblib import effective_n_jobs

    workers = effective_n_jobs(jobs)
    while waiting := deque(islice(items, _WINDOW * workers)):
        while waiting:
            yield from _until_a_worker_dies(work, waiting, jobs)
            # Any of those in hand may have killed it, so each now has the workers to itself.
            for _ in range(min(workers, len(waiting))):
                alone = deque([waiting.popleft()])
                yield from _until_a_worker_dies(work, alone, jobs)
                yield from (
                    Outcome(item, error=ForstError("its process was killed, perhaps for want of memory"))
                    for item in alone
                )


def _until_a_worker_dies(
    work: Callable[[Item], Value], waiting: deque[Item], jobs: int | None
) -> Iterator[Outcome[Item, Value]]:
    """Takes each item out of `waiting` as it is done."""
    from concurrent.futures import BrokenExecutor

    from joblib import Parallel, delayed

    with suppress(BrokenExecutor), Parallel(n_jobs=jobs, return_as="generator") as parallel:
        with _ctrl_c_held():
            attempts = parallel([delayed(_attempt)(work, item) for item in waiting])
        try:
            for attempt in attempts:
                yield Outcome(waiting.popleft(), *attempt)
        finally:
            # joblib warns of unused results, which is what a closed pipe or Ctrl-C leaves.
            with warnings.catch_warnings(action="ignore"):
                attempts.close()


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """Put off Ctrl-C. Workers started meanwhile never hear it, so joblib ends them without tracebacks."""
    if sys.platform == "win32":
        yield
        return
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # as it starts, it lifts the mask
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
