"""The exceptions that forst raises."""

import warnings
from importlib import import_module
from types import ModuleType

from forst.language import translated


class ForstError(Exception):
    """A failure that the user can mend. Its message is one line that names the cause."""

    def __init__(self, message: str, /, **fields: object) -> None:
        super().__init__(translated(message, **fields))


class TooLongError(ForstError):
    """A passage or a sentence is past a stated limit."""


class ForstWarning(UserWarning):
    """An input was read, but something in it may be missing."""


def caution(message: str, /, **fields: object) -> None:
    warnings.warn(translated(message, **fields), ForstWarning, stacklevel=2)


def import_extra(module: str, extra: str) -> ModuleType:
    """Import a module that only an optional extra installs."""
    try:
        return import_module(module)
    except ImportError as error:
        raise ForstError(
            "this needs {module}, from the '{extra}' extra: run pip install \".[{extra}]\" in forst's folder",
            module=module,
            extra=extra,
        ) from error
