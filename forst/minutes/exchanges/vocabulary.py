"""A sentence as the rows of the model's tables."""

import zlib
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from forst.summary.learned.words import word_of
from forst.text.tokens import Token, tokenize
from forst.weights import Array, row_finder

COMMON_WORDS = 2000  # have a row of their own beside their vector
CHANNELS = ("words", "pairs of characters", "kanji")
CHANNEL_SHIFT = 48  # bits: a term's number starts with its channel
TAG_ROWS = 512
_CONTENT = ("名詞", "動詞", "形容詞", "形状詞", "接頭辞", "接尾辞")
_LEAST_RARITY = 0.06  # under it are する, こと and the like


class Said(NamedTuple):
    tokens: Sequence[Token]
    words: Array  # a row for each token
    tags: Array
    names: Array  # a number for each word, known or not
    lengths: Array
    terms: Array
    places: Array  # where each term starts, in characters
    rarities: Array  # of each term


class Vocabulary:
    """Words run from the commonest; row 0 stands for an unknown one."""

    def __init__(
        self, words: Sequence[str], vectors: Array, counts: Array, remembered: int | None = 1 << 12
    ) -> None:
        self.words, self.counts = words, counts
        self.vectors = vectors.astype(np.float32)
        self.rarities = (1 - np.log1p(counts) / np.log1p(counts.max())).astype(np.float32) ** 1.5
        self._row = row_finder(words)
        self._of_token = lru_cache(maxsize=1 << 15)(self._token_numbers)
        self.read = lru_cache(maxsize=remembered)(self._read)

    def _read(self, wording: str) -> Said:
        tokens = tokenize(wording) or tokenize("。")
        words, tags, is_content, names, lengths = np.array(list(map(self._of_token, tokens))).T
        rarities = self.rarities[words] * is_content
        codes = np.frombuffer("".join([each.text for each in tokens]).encode("utf-32-le"), np.uint32)
        codes, by_character = codes.astype(np.int64), rarities.repeat(lengths)
        is_kanji = (codes >= ord("一")) & (codes <= ord("龥"))
        terms = np.concatenate(
            [names, codes[:-1] << 21 | codes[1:] | 1 << CHANNEL_SHIFT, codes | 2 << CHANNEL_SHIFT]
        )
        places = np.concatenate(
            [lengths.cumsum() - lengths, np.arange(len(codes) - 1), np.arange(len(codes))]
        )
        weights = np.concatenate(
            [rarities, (by_character[:-1] + by_character[1:]) / 2, by_character * is_kanji]
        )
        counts = weights > _LEAST_RARITY
        return Said(
            tokens,
            words,
            tags,
            names,
            lengths,
            terms[counts],
            places[counts].astype(np.int16),
            weights[counts].astype(np.float32),
        )

    def _token_numbers(self, token: Token) -> tuple[int, ...]:
        word = word_of(token)
        name = zlib.crc32((token.surface if word == "0" else word).encode())
        tag = zlib.crc32(f"{token.tag} {token.form.partition('-')[0]}".encode()) % TAG_ROWS
        return self._row(word), tag, token.pos in _CONTENT, name, len(token.text)
