"""The simple systems that a summarizer has to beat. They cut at the limit, even inside a word."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from forst.errors import ForstError, import_extra
from forst.scoring.words import content_words
from forst.text.sentences import split_sentences

# sumy compares every sentence with every other.
_MOST_SENTENCES = 500


def lead(passage: str, limit: int) -> str:
    """The first `limit` characters."""
    return "".join(_sentences(passage))[:limit]


def tail(passage: str, limit: int) -> str:
    """The last `limit` characters."""
    return "".join(_sentences(passage))[-limit:]


def _sumy(module: str, summarizer: str, passage: str, limit: int) -> str:
    """The best sentences that it takes to reach the limit, in the passage's order."""
    dom = import_extra("sumy.models.dom", "compare")
    rank = getattr(import_extra(f"sumy.summarizers.{module}", "compare"), summarizer)()
    sentences = [dom.Sentence(text, _ContentWords()) for text in _sentences(passage)]
    if len(sentences) > _MOST_SENTENCES:
        raise ForstError(f"{len(sentences):,} sentences are over this baseline's limit of {_MOST_SENTENCES}")
    document = dom.ObjectDocumentModel([dom.Paragraph(sentences)])
    return "".join(map(str, rank(document, partial(_until_full, limit))))[:limit]


BASELINES: dict[str, Callable[[str, int], str]] = {
    "lead": lead,
    "tail": tail,
    "lexrank": partial(_sumy, "lex_rank", "LexRankSummarizer"),
    "textrank": partial(_sumy, "text_rank", "TextRankSummarizer"),
}


class _ContentWords:
    """sumy's tokenizer interface. Its own has no Japanese stop words, so particles would decide the ranks."""

    def to_words(self, sentence: str) -> list[str]:
        return content_words(sentence)


def _until_full(limit: int, ranked: Sequence[Any]) -> Sequence[Any]:
    length = 0
    for count, rated in enumerate(ranked, 1):
        length += len(str(rated.sentence))
        if length >= limit:
            return ranked[:count]
    return ranked


def _sentences(passage: str) -> list[str]:
    return [sentence.text for sentence in split_sentences(passage)]
