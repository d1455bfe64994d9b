"""The settings of keyword extraction and of training. Light, so that `forst --help` can show them."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal, get_args

from forst.errors import ForstError

Extractor = Literal["vectors", "keybert", "rake", "yake", "rakun", "topicrank", "random"]
Selection = Literal["maxsum", "mmr"]
Order = Literal["appearance", "score"]

SMALL = "small"  # the checkpoint that is built on the spot
LONGEST_TEXT = 500_000
_LEAST = {"epochs": 1, "batch_size": 1, "input_tokens": 16, "summary_tokens": 4, "seed": 0}


def check_number(name: str, value: object, least: int) -> None:
    if not isinstance(value, int) or isinstance(value, bool) or not least <= value < 2**32:
        raise ForstError(f"{name} must be a whole number from {least} to {2**32 - 1:,}, not {value!r}")


def check_text(text: object) -> None:
    if not isinstance(text, str):
        raise ForstError(f"the text must be a string, not {type(text).__name__}")
    if len(text) > LONGEST_TEXT:
        raise ForstError(f"the text has {len(text):,} characters, and the limit is {LONGEST_TEXT:,}")
    try:
        text.encode()
    except UnicodeEncodeError:
        raise ForstError("the text holds a lone surrogate, which is not a character") from None


def _check_choice(name: str, value: object, choices: Collection[str]) -> None:
    if value not in choices:
        raise ForstError(f"unknown {name} {value!r}: choose one of {', '.join(choices)}")


@dataclass(frozen=True)
class KeywordOptions:
    count: int = 5
    extractor: Extractor = "vectors"
    selection: Selection | None = None  # the extractor's own
    order: Order = "appearance"
    seed: int = 0

    def __post_init__(self) -> None:
        check_number("count", self.count, least=1)
        check_number("seed", self.seed, least=0)
        _check_choice("extractor", self.extractor, get_args(Extractor))
        if self.selection is not None:
            _check_choice("selection", self.selection, get_args(Selection))
        _check_choice("order", self.order, get_args(Order))


@dataclass(frozen=True)
class TrainingOptions:
    checkpoint: str = "retrieva-jp/t5-base-long"
    keywords: KeywordOptions | None = KeywordOptions()  # None trains the paper's baseline
    epochs: int = 5
    batch_size: int = 8
    learning_rate: float = 3e-4
    input_tokens: int = 512
    summary_tokens: int = 128
    seed: int = 0
    steps: int | None = None  # the most, however many the epochs would take

    def __post_init__(self) -> None:
        for name, least in _LEAST.items():
            check_number(name, getattr(self, name), least)
        if self.steps is not None:
            check_number("steps", self.steps, least=1)
        if not 0 < self.learning_rate < 1:
            raise ForstError(f"the learning rate must lie between 0 and 1, not {self.learning_rate!r}")
