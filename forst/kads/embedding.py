"""The extractors that compare each candidate's vector with the text's: KeyBERT, and its light twin."""

import math
from functools import cache
from typing import Any

import numpy as np

from forst.errors import import_extra
from forst.kads.document import Document
from forst.kads.hub import loading
from forst.kads.options import Selection
from forst.kads.selection import DIVERSITY, POOL, select, unit
from forst.summary.paper.vectors import load_vectors

SENTENCE_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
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
    keybert = _keybert()
    texts = [word.text for word in document.candidates]
    count = min(count, len(texts))  # asked for more than there are, its Max Sum returns none
    vectorizer = import_extra("sklearn.feature_extraction.text", "keywords").CountVectorizer
    scored = keybert.extract_keywords(
        " ".join(texts),
        vectorizer=vectorizer(analyzer=lambda _: texts),
        doc_embeddings=_embed_whole(document, keybert.model.embedding_model),
        top_n=count,
        use_maxsum=selection != "mmr",
        nr_candidates=max(POOL, count),
        use_mmr=selection == "mmr",
        diversity=DIVERSITY,
    )
    return [text for text, _ in sorted(scored, key=lambda pair: -pair[1])]


@cache
def _keybert() -> Any:
    keybert = import_extra("keybert", "keywords")
    with loading(SENTENCE_MODEL):
        encoder = import_extra("sentence_transformers", "keywords").SentenceTransformer(SENTENCE_MODEL)
    return keybert.KeyBERT(encoder)


def _embed_whole(document: Document, encoder: Any) -> Any:
    """The encoder reads 128 tokens, and a speech makes its point last: so average over pieces that fit."""
    room = encoder.max_seq_length * (1.5 if document.is_japanese else 3.5)  # characters to a token
    pieces = [""]
    for sentence in document.sentences:
        if pieces[-1] and len(pieces[-1]) + len(sentence) > room:
            pieces.append("")
        pieces[-1] += f" {sentence}"
    embeddings = encoder.encode(pieces, show_progress_bar=False)
    return np.average(embeddings, axis=0, weights=list(map(len, pieces)), keepdims=True)
