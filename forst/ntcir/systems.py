"""The systems that can be compared, by name."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from forst.errors import ForstError
from forst.ntcir.items import Writer
from forst.ntcir.sheet import Sheet, read_sheet
from forst.scoring.baselines import BASELINES
from forst.summary.summarizer import Summarizer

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


@dataclass(frozen=True)
class _PassageOnly:
    """A system that takes nothing but a passage and a limit, as a `Writer`."""

    write: Callable[[str, int], str]

    def summarize(self, passage: str, limit: int = 50, **hints: Any) -> str:
        return self.write(passage, limit)

    def summarize_points(self, points: Sequence[str], limit: int, **hints: Any) -> str:
        return self.write("\n".join(points), limit)


def load_system(name: str, settings: Summarizer) -> Writer | Sheet:
    """A method of Forst's, a baseline, a KADS model's folder, or a sheet that another system filled."""
    if name in _VARIANTS:
        return replace(settings, **_VARIANTS[name])
    if name in BASELINES:
        return _PassageOnly(BASELINES[name])
    if Path(name).is_dir():
        from forst.kads.model import KadsModel

        return _PassageOnly(KadsModel(name).summarize)
    if Path(name).exists():
        return read_sheet(name)
    raise ForstError(
        f"{name}: no such system, file or folder; the systems are {', '.join([*_VARIANTS, *BASELINES])}, "
        "a KADS model's folder and a filled sheet"
    )
