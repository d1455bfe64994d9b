"""ROUGE as the NTCIR tasks compute it, through rouge-score."""

from collections.abc import Sequence
from functools import cache
from importlib.metadata import version
from typing import Any

from forst.scoring.words import VIEWS
from forst.text.tokens import tokenize

# View, then measure: scores["content"]["ROUGE-1-R"].
Scores = dict[str, dict[str, float]]

ORDERS = ("1", "2", "3", "4", "L")
MEASURES = tuple(f"ROUGE-{order}-{kind}" for order in ORDERS for kind in "RF")


class _AlreadyWords:
    """rouge-score's own tokenizer drops everything that is not ASCII."""

    def tokenize(self, words: Sequence[str]) -> Sequence[str]:
        return words


@cache
def _scorer(orders: tuple[str, ...]) -> Any:
    from rouge_score.rouge_scorer import RougeScorer

    return RougeScorer([f"rouge{order}" for order in orders], tokenizer=_AlreadyWords())


def rouge(
    summary: Sequence[str], reference: Sequence[str], orders: tuple[str, ...] = ORDERS
) -> dict[str, float]:
    """Recall and F between two lists of words, keyed like ROUGE-1-R and ROUGE-L-F."""
    found = _scorer(orders).score(reference, summary)
    return {
        f"ROUGE-{order}-{kind}": float(value)
        for order in orders
        for kind, value in (("R", found[f"rouge{order}"].recall), ("F", found[f"rouge{order}"].fmeasure))
    }


def score(summary: str, reference: str, *, max_words: int | None = None) -> Scores:
    """Every measure on every view of the two texts."""
    ours, theirs = tokenize(summary), tokenize(reference)
    return {view: rouge(words(ours)[:max_words], words(theirs)[:max_words]) for view, words in VIEWS.items()}


def signature() -> str:
    """What a score depends on besides the texts."""
    tools = "|".join(f"{name}:{version(name)}" for name in ("mecab-python3", "rouge-score", "forst"))
    return f"dictionary:unidic-lite-{version('unidic-lite')}(UniDic-2.1.2)|{tools}"
