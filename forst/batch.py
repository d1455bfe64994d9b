"""One piece of work over many inputs: in order, in parallel, each failure costing only itself."""

import os
import signal
import sys
import warnings
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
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
        raise ForstError(f"jobs must be 1 or more, or -1 for every core, not {jobs!r}")
    rest = iter(items)
    first = list(islice(rest, 2))
    if jobs == 1 or len(first) < 2:
        return (Outcome(item, *_attempt(work, item)) for item in chain(first, rest))
    return _in_parallel(work, chain(first, rest), jobs)


def find_files(folder: StrPath, suffixes: Collection[str] | None = None) -> list[Path]:
    """The files in and under a folder, or those with one of `suffixes`, sorted. Hidden ones are left out."""
    return sorted(
        (
            path
            for path in Path(folder).rglob("*")
            if (suffixes is None or path.suffix.lower() in suffixes)
            and not any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)
            and not path.is_dir()
        ),
        key=lambda path: path.parts,
    )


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
    return ForstError(f"unexpected {type(error).__name__}: {error} (set FORST_DEBUG=1 for the traceback)")


def _attempt(work: Callable[[Item], Value], item: Item) -> tuple[Value | None, ForstError | None]:
    try:
        return work(item), None
    except Exception as error:
        return None, as_forst_error(error)


def _in_parallel(
    work: Callable[[Item], Value], items: Iterator[Item], jobs: int | None
) -> Iterator[Outcome[Item, Value]]:
    from joblib import Parallel, delayed, effective_n_jobs

    with Parallel(n_jobs=jobs, return_as="generator") as parallel:
        size = _WINDOW * effective_n_jobs(parallel.n_jobs)
        while window := list(islice(items, size)):
            with _ctrl_c_held():
                attempts = parallel(delayed(_attempt)(work, item) for item in window)
            try:
                for item, attempt in zip(window, attempts, strict=True):
                    yield Outcome(item, *attempt)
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
