"""Summarize Japanese council proceedings within a character limit."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from forst.errors import ForstError

if TYPE_CHECKING:
    from forst.kads.keywords import keywords
    from forst.minutes.digest import digest
    from forst.minutes.reader import read_minutes
    from forst.summary.summarizer import Summarizer, explain, summarize

__all__ = ["ForstError", "Summarizer", "digest", "explain", "keywords", "read_minutes", "summarize"]

# Imported on first use, so that a program pays only for the parts that it calls.
_HOMES = {
    "Summarizer": "forst.summary.summarizer",
    "explain": "forst.summary.summarizer",
    "summarize": "forst.summary.summarizer",
    "read_minutes": "forst.minutes.reader",
    "digest": "forst.minutes.digest",
    "keywords": "forst.kads.keywords",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'forst' has no attribute {name!r}")
    globals()[name] = getattr(import_module(_HOMES[name]), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
