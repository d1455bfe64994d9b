"""Where the shipped models and rule tables lie."""

import tomllib
from importlib import import_module
from pathlib import Path
from typing import Any


def resource(name: str) -> Path:
    return Path(import_module("forst_resources").__path__[0], name)


def read_table(name: str) -> dict[str, Any]:
    """Read a TOML rule table."""
    return tomllib.loads(resource(name).read_text(encoding="utf-8"))
