"""What commands tell the user on standard error."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from forst.language import translated

Step = TypeVar("Step")


def say(message: object, end: str = "\n") -> None:
    """Print one line. Control characters from a file cannot break it or steer the terminal."""
    line = " ".join(part.strip() for part in str(message).splitlines())
    shown = "".join(c if c.isprintable() or c == "　" else ascii(c)[1:-1] for c in line)
    print(f"forst: {shown}", end=end, file=sys.stderr, flush=True)


def first_of(files: Sequence[object]) -> str:
    """With how many more there are."""
    if not files[1:]:
        return str(files[0])
    return translated("{first} and {more:,} more", first=files[0], more=len(files) - 1)


def warn(message: object) -> None:
    say(translated("warning: {message}", message=message))


def with_progress(steps: Iterable[Step], total: int, description: str = "") -> Iterator[Step]:
    """The same steps, under a progress bar where there are several and a terminal to show it."""
    if total < 2 or not sys.stderr.isatty():
        yield from steps
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    # Results bound for the same terminal are printed above the bar; those bound elsewhere are left alone.
    with Progress(
        *columns,
        console=Console(stderr=True, soft_wrap=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    ) as progress:
        yield from progress.track(steps, total=total, description=description)
