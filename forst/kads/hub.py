"""Loading from the Hugging Face Hub or a folder, quietly and with one-line failures."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from forst.errors import ForstError, import_extra


@contextmanager
def quietly() -> Iterator[None]:
    """Without the progress bars and advice that transformers prints for every load and save."""
    logging = import_extra("transformers", "kads").logging
    verbosity, had_bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        with warnings.catch_warnings(action="ignore", category=FutureWarning):
            yield
    finally:
        logging.set_verbosity(verbosity)
        if had_bars:
            logging.enable_progress_bar()


@contextmanager
def loading(name: str | Path) -> Iterator[None]:
    with quietly():
        try:
            yield
        except ForstError:
            raise
        except Exception as error:  # the hub, tokenizers, safetensors and torch each raise their own kinds
            cause = str(error).strip().partition("\n")[0] or type(error).__name__
            raise ForstError(f"{name}: cannot load this model: {cause}") from error
