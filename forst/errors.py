"""The exceptions that forst raises."""

from importlib import import_module
from types import ModuleType


class ForstError(Exception):
    """A failure that the user can mend. Its message is one line that names the cause."""


class TooLongError(ForstError):
    """A passage or a sentence is past a stated limit."""


def import_extra(module: str, extra: str) -> ModuleType:
    """Import a module that only an optional extra installs."""
    try:
        return import_module(module)
    except ImportError as error:
        raise ForstError(
            f"this needs {module}, from the '{extra}' extra: run pip install \".[{extra}]\" in forst's folder"
        ) from error
