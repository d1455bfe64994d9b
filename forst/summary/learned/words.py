"""What the model knows of each word: a skip-gram vector, and counts from minutes and newsletters."""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from forst.text.tokens import Token
from forst.weights import Array

# What a word follows tells whether it can stand alone: 作成 seldom does without の, nor 図る without を.
COUNTS = (
    "printed",
    "said",
    "after の",
    "after a modifier",
    "after を",
    "after に",
    "after は or が",
    "after a pause",
)


def word_of(token: Token) -> str:
    if token.tag == "名詞-数詞":
        return "0"
    return "、" if token.tag == "補助記号-読点" else unicodedata.normalize("NFKC", token.lemma)


class Words(NamedTuple):
    """Row 0 stands for no word, or an unknown one."""

    words: Sequence[str]
    vectors: Array
    counts: Array

    def table(self) -> Array:
        """Each word's vector, and its counts as the network takes them."""
        counts = self.counts.astype(np.float32)
        printed, said, after = counts[:, :1], counts[:, 1:2], counts[:, 2:]
        expected = said * (printed.sum() + 1) / (said.sum() + 1)
        shares = after / (after.sum(axis=1, keepdims=True) + 3)
        columns = [self.vectors, np.log((printed + 2) / (expected + 2)), np.log1p(said) / 5, shares * 3]
        return np.concatenate(columns, axis=1, dtype=np.float32)
