"""How often each word is met in minutes, and how often in summaries of them."""

from collections.abc import Iterable, Sequence

import numpy as np

from forst.weights import Array

COUNTS = (
    "in questions' summaries",
    "in answers' summaries",
    "in minutes",
    "in passages",
    "in passages and their summaries",
)


class Lexicon:
    def __init__(self, words: Sequence[str], counts: Array) -> None:
        """`counts` has a row for each word and a column for each of COUNTS."""
        self.words = words
        self.counts = counts
        self._rows = dict(zip(words, range(1, len(words) + 1), strict=True))
        asked, answered, said, offered, taken = np.vstack([np.zeros(len(COUNTS)), counts]).T
        printed = asked + answered
        share = printed.sum() / max(said.sum(), 1)
        survival = (taken.sum() + 1) / (offered.sum() + 2)
        columns = [
            np.log1p(asked),
            np.log1p(answered),
            np.log1p(said),
            np.log((printed + 1) / (said * share + 1)),
            np.log((taken + 4 * survival) / (offered + 4) / survival),
            np.log1p(offered),
        ]
        self._features = np.stack(columns, axis=1).astype(np.float32)

    def features(self, words: Iterable[str]) -> Array:
        """A row for each word, known or not."""
        row = self._rows.get
        return self._features.take([row(word, 0) for word in words], axis=0)
