"""The systems that can be compared: forst's by name, and the user's own."""

import inspect
import re
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from forst.errors import ForstError
from forst.ntcir.items import Writer
from forst.ntcir.sheet import Sheet, read_sheet
from forst.scoring.baselines import BASELINES
from forst.summary.summarizer import Summarizer

Function = Callable[[str, int], str]

_PAPER = {"method": "paper", "model": None}
# What each name changes in the settings that the user gave.
_VARIANTS: dict[str, dict[str, Any]] = {
    "forst": {},
    "learned": {"method": "learned"},
    "paper": _PAPER,
    "paper-no-precompress": _PAPER | {"precompress": False},
    "paper-no-mmr": _PAPER | {"mmr": False},
    "paper-no-key-expressions": _PAPER | {"key_expressions": False},
}
_FUNCTION_NAME = re.compile(r"[\w.]+:[\w.]+")


System = Writer | Function


@dataclass(frozen=True)
class _PassageOnly:
    """A system that takes nothing but a passage and a limit, as a `Writer`."""

    write: Callable[..., str]

    def summarize(self, passage: str, limit: int = 50, **hints: Any) -> str:
        return self.write(passage, limit)

    def summarize_points(self, points: Sequence[str], limit: int, **hints: Any) -> str:
        return self.summarize("\n".join(points), limit)


class _Foreign(_PassageOnly):
    """One whose failure, of whatever kind, is only that item's."""

    def summarize(self, passage: str, limit: int = 50, **hints: Any) -> str:
        try:
            summary = self.write(passage, limit, **hints if _takes_hints(self.write) else {})
        except (Exception, SystemExit) as error:
            raise ForstError(f"the system raised {_described(error)}") from error
        if not isinstance(summary, str):
            raise ForstError(f"the system gave {type(summary).__name__}, not a string")
        return summary


def as_writer(system: Any) -> Writer:
    """From a `Summarizer`, a function of passage and limit, or an object with one as `summarize`."""
    if hasattr(system, "summarize_points"):
        return system
    write = system if callable(system) else getattr(system, "summarize", None)
    if not callable(write):
        raise ForstError(f"a system is a function of passage and limit, not {type(system).__name__}")
    return _Foreign(write)


def _takes_hints(write: Callable[..., str]) -> bool:
    """Whether it is a method like a Summarizer's, which takes a topic."""
    code = write.__code__ if inspect.ismethod(write) else None
    return bool(
        code and (code.co_flags & inspect.CO_VARKEYWORDS or {"topic", "numbered"} <= set(code.co_varnames))
    )


def warm_up(writer: Writer) -> None:
    """Load the models of a system of forst's, or raise the reason why they cannot be."""
    if not isinstance(writer, _Foreign):
        writer.summarize("駅前の道路を広げるべきと考えますが、市長の見解を伺います。", 20)


def name_of_system(system: str | System) -> str:
    return system if isinstance(system, str) else getattr(system, "__name__", type(system).__name__)


def load_system(system: str | System, settings: Summarizer) -> Writer | Sheet:
    """A name is a method, a baseline, a KADS model's folder, a filled sheet, or module:function."""
    if not isinstance(system, str):
        return as_writer(system)
    if system in _VARIANTS:
        return replace(settings, **_VARIANTS[system])
    if system in BASELINES:
        return _PassageOnly(BASELINES[system])
    if Path(system).is_dir():
        from forst.kads.model import KadsModel

        return KadsModel(system)
    if Path(system).exists():
        return read_sheet(system)
    if _FUNCTION_NAME.fullmatch(system):
        return as_writer(_imported(system))
    raise ForstError(
        f"{system}: no such system, file or folder; the systems are {', '.join([*_VARIANTS, *BASELINES])}, "
        "a KADS model's folder, a filled sheet and module:function"
    )


def _imported(name: str) -> Any:
    if (folder := str(Path.cwd())) not in sys.path:
        sys.path.insert(0, folder)  # and it stays, for what the function imports when it is called
    try:
        return resolve_name(name)
    except (Exception, SystemExit) as error:
        raise ForstError(f"{name}: cannot be imported from {folder}: {_described(error)}") from error


def _described(error: BaseException) -> str:
    return f"{type(error).__name__}: {' '.join(str(error).split())}".removesuffix(": ")
