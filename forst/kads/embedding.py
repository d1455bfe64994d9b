"""The extractors that compare each candidate's vector with the text's: KeyBERT, and its light twin."""

import math
from functools import cache
from typing import Any

import numpy as np

from forst.errors import import_extra
from forst.kads.document import Document
from forst.kads.hub import loading
from forst.kads.options import Selection
from forst.kads.selection import select, unit
from forst.summary.paper.vectors import load_vectors
from forst.weights import Array

SENTENCE_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_MOST_CACHED = 100_000  # words, at 1.5 kB each
_embedded: dict[str, Any] = {}
_OWN_AXIS = 1.5  # against a word vector of length 1; chosen on the NTCIR-14 training sheet


def by_vectors(document: Document, count: int, selection: Selection | None) -> list[str]:
    """KeyBERT's selection over the shipped word vectors: MMR, unless Max Sum is asked for."""
    words = document.candidates
    vectors = np.zeros((len(words), 0), np.float32)
    if document.is_japanese:
        vectors = unit(np.array([load_vectors(None).of(word.tokens) for word in words]))
        # Skip-gram vectors all lean one way, which would make the vaguest word the closest to any text.
        vectors = unit(vectors - vectors.mean(axis=0) * vectors.any(axis=1, keepdims=True))
    # On an axis of its own a word counts by its frequency: all that an English word, with no vector, has.
    vectors = unit(np.hstack([vectors, _OWN_AXIS * np.eye(len(words), dtype=np.float32)]))
    # Longer words are rarer in the language, so each occurrence says more about this text.
    weights = np.array([document.counts[word.key] * math.log1p(len(word.text)) ** 0.5 for word in words])
    return [words[row].text for row in select(vectors, weights @ vectors, count, selection or "mmr")]


def by_keybert(document: Document, count: int, selection: Selection | None) -> list[str]:
    """With Max Sum, the paper's best, unless MMR is asked for."""
    texts = [word.text for word in document.candidates]
    whole = _embed_whole(document, _encoder())
    return [texts[row] for row in select(_embed_words(texts), whole, count, selection or "maxsum")]


@cache
def _encoder() -> Any:
    library = import_extra("sentence_transformers", "keywords")
    with loading(SENTENCE_MODEL):
        return library.SentenceTransformer(SENTENCE_MODEL)


def _embed_words(texts: list[str]) -> Array:
    """A council's words recur, so each is embedded once."""
    known = {text: _embedded.get(text) for text in texts}
    if new := [text for text, vector in known.items() if vector is None]:
        known |= zip(new, _encoder().encode(new, show_progress_bar=False), strict=True)
    if len(_embedded) < _MOST_CACHED:
        _embedded.update(known)
    return np.array([known[text] for text in texts])


def _embed_whole(document: Document, encoder: Any) -> Any:
    """The encoder reads 128 tokens, and a speech makes its point last: so average over pieces that fit."""
    room = encoder.max_seq_length * (1.5 if document.is_japanese else 3.5)  # characters to a token
    pieces = [""]
    for sentence in document.sentences:
        if pieces[-1] and len(pieces[-1]) + len(sentence) > room:
            pieces.append("")
        pieces[-1] += f" {sentence}"
    embeddings = encoder.encode(pieces, show_progress_bar=False)
    return np.average(embeddings, axis=0, weights=list(map(len, pieces)))
