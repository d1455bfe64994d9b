"""Word vectors: the shipped skip-gram model, or the user's own."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from forst.errors import ForstError, import_extra
from forst.resources import resource
from forst.text.tokens import Token
from forst.weights import Array, load_weights, pack_words, save_weights, unpack_words

_KIND, _VERSION = "vectors", 1
CONTENT_POS = frozenset({"名詞", "動詞", "形容詞", "形状詞"})  # UniDic files な-adjectives under 形状詞
_ZIP, _PICKLE = b"PK\x03\x04", b"\x80"
_JAPANESE = re.compile("[ぁ-ゖァ-ヺ㐀-鿿]")
_TEXT_ROW = re.compile(rb".+?(?: +[-+.0-9eEnaif]+)+\s*")

Spellings = Callable[[Token], Sequence[str]]


def _lemma(token: Token) -> Sequence[str]:
    return (token.lemma,)


def _everyday_spellings(token: Token) -> Sequence[str]:
    """Other people's vectors know する, not UniDic's 為る."""
    return token.base, token.surface, token.lemma.partition("-")[0]


class Vectors:
    def __init__(self, words: Sequence[str], matrix: Array, spellings: Spellings = _lemma) -> None:
        """A token's vector is the row of its first spelling that is among `words`."""
        self._words = words
        self._rows = dict(zip(words, range(len(words)), strict=True))
        self._matrix = matrix.astype(np.float32, copy=False)
        self._matrix.flags.writeable = False  # `get` hands out views
        self._spellings = spellings
        self._content_row: Callable[[Token], int | None] = lru_cache(maxsize=1 << 15)(
            lambda token: self._row(token) if token.pos in CONTENT_POS else None
        )

    def get(self, token: Token) -> Array | None:
        row = self._row(token)
        return None if row is None else self._matrix[row]

    def of(self, tokens: Iterable[Token]) -> Array:
        """The sum over the nouns, verbs and adjectives that have a vector; zeros when none has."""
        rows = [row for row in map(self._content_row, tokens) if row is not None]
        return np.add.reduce(self._matrix.take(rows, axis=0))

    def save(self, path: str | Path) -> None:
        arrays = {"words": pack_words(self._words), "matrix": self._matrix.astype(np.float16)}
        save_weights(path, _KIND, _VERSION, arrays)

    def _row(self, token: Token) -> int | None:
        return next((self._rows[word] for word in self._spellings(token) if word in self._rows), None)


def cosine(first: Array, second: Array) -> float:
    """0 when either vector is all zeros."""
    norms = math.sqrt(float(first.dot(first)) * float(second.dot(second)))
    return float(first.dot(second)) / norms if 0 < norms < math.inf else 0.0


@cache
def load_vectors(path: str | Path | None = None) -> Vectors:
    """The shipped vectors, a file from `forst train vectors`, or a word2vec text or binary file."""
    path = resource("vectors.npz") if path is None else Path(path)
    try:
        with path.open("rb") as file:
            opening = file.read(len(_ZIP))
    except OSError as error:
        raise ForstError(
            "{path}: cannot read the vectors: {strerror}", path=path, strerror=error.strerror
        ) from error
    if opening.startswith(_PICKLE):
        raise ForstError(
            "{path}: a pickle, which could run code when read; export it with gensim's save_word2vec_format",
            path=path,
        )
    if opening != _ZIP:
        return _read_word2vec(path)
    arrays = load_weights(path, _KIND, _VERSION, ["words", "matrix"])
    words, matrix = unpack_words(arrays["words"]), arrays["matrix"]
    if matrix.shape[:-1] != (len(words),) or matrix.dtype.kind != "f":
        raise ForstError("{path}: the vectors do not fit their words", path=path)
    return Vectors(_in_japanese(words, path), matrix)


def _in_japanese(words: Sequence[str], path: Path) -> Sequence[str]:
    if not any(map(_JAPANESE.search, words)):
        raise ForstError(
            "{path}: none of its words is Japanese, so every sentence would score alike", path=path
        )
    return words


def _read_word2vec(path: Path) -> Vectors:
    gensim = import_extra("gensim", "train")
    name = str(path.resolve())  # gensim would fetch a name that looks like a URL
    try:
        with gensim.utils.open(name, "rb") as file:
            first, second = file.readline(1 << 16), file.readline(1 << 16)
        counted = re.fullmatch(rb"\d+ \d+\s*", first) is not None
        binary = counted and not _TEXT_ROW.fullmatch(second)
        model = gensim.models.KeyedVectors.load_word2vec_format(name, binary=binary, no_header=not counted)
    except Exception as error:  # gensim checks nothing itself, so any kind may come out
        raise ForstError(
            "{path}: not a whole word2vec file in UTF-8 ({kind})", path=path, kind=type(error).__name__
        ) from error
    if not model.vectors.size or not np.isfinite(model.vectors).all():
        raise ForstError("{path}: holds no vectors, or values that are not finite numbers", path=path)
    return Vectors(_in_japanese(model.index_to_key, path), model.vectors, _everyday_spellings)
