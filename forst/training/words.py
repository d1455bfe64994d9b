"""The summarizer's word vectors and counts, from text that has no labels."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from forst.errors import ForstError
from forst.ntcir.sheet import Task, read_sheet
from forst.summary.learned.words import COUNTS, Words, word_of
from forst.text.tokens import Token, tokenize
from forst.training.vectors import skip_gram

_LENGTH = 96
_NORM = 4
_PRINTED, _SAID, _AFTER_MODIFIER, _AFTER_PAUSE = 0, 1, 3, 7
_AFTER = {"の": 2, "を": 4, "に": 5, "は": 6, "が": 6, "、": _AFTER_PAUSE}


def read_newsletters(paths: Iterable[Path]) -> list[str]:
    """Summaries that have no sources."""
    summaries = []
    for sheet in map(read_sheet, paths):
        if sheet.task is not Task.ANSWERING:
            raise ForstError(f"{sheet.name}: a newsletter's items need QuestionSummary and AnswerSummary")
        names = ("QuestionSummary", "AnswerSummary")
        summaries += [str(record.get(name) or "") for record in sheet.records for name in names]
    return summaries


def new_words(sentences: Sequence[str], seed: int) -> Words:
    """Vectors for the words of the sentences, with nothing counted yet."""
    word = cache(word_of)
    lemmas = [list(map(word, tokenize(sentence))) for sentence in sentences]
    words, vectors = skip_gram(
        lemmas, seed, vector_size=_LENGTH, min_count=5, epochs=3, window=4, sample=1e-4
    )
    vectors = vectors - vectors.mean(axis=0)
    vectors *= _NORM / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-6)
    vectors = np.pad(vectors, ((1, 0), (0, 0))).astype(np.float16)
    return Words(["", *words], vectors, np.zeros((len(vectors), len(COUNTS)), np.uint32))


def counted(words: Words, said: Iterable[str], printed: Iterable[str]) -> Words:
    """With the counts of these sentences of minutes, and these summaries, added."""
    rows = {word: row for row, word in enumerate(words.words)}
    pairs: Counter[tuple[Token | None, Token]] = Counter()
    for sentence in said:
        tokens = tokenize(sentence)
        pairs.update(zip([None, *tokens], tokens, strict=False))
    row_of, column_of = cache(lambda token: rows.get(word_of(token), 0)), cache(_column)
    counts = words.counts.copy()
    for (before, token), count in pairs.items():
        counts[row_of(token), [_SAID, *column_of(before)]] += count
    for summary in printed:
        for token in tokenize(summary):
            counts[row_of(token), _PRINTED] += 1
    counts[0] = 0
    return words._replace(counts=counts)


def _column(before: Token | None) -> list[int]:
    if before is None:
        return [_AFTER_PAUSE]
    if before.form.startswith("連体") or before.pos == "連体詞":
        return [_AFTER_MODIFIER]
    return [_AFTER[word]] if (word := word_of(before)) in _AFTER else []
