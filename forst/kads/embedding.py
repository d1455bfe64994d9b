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
from forst.summary.vectors import load_vectors

SENTENCE_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


def by_vectors(document: Document, count: int, selection: Selection) -> list[str]:
    """KeyBERT's selection over the shipped word vectors."""
    words = document.candidates
    vectors = np.zeros((len(words), 0), np.float32)
    if document.is_japanese:
        vectors = unit(np.array([load_vectors(None).of(word.tokens) for word in words]))
    # A word without a vector, as every English one is, gets an axis of its own: it counts by its frequency.
    unknown = ~vectors.any(axis=1)
    vectors = np.hstack([vectors, np.eye(len(words), dtype=np.float32)[:, unknown]])
    # Longer words are rarer in the language, so each occurrence says more about this text.
    weights = np.array([document.counts[word.key] * math.log1p(len(word.text)) for word in words])
    return [words[row].text for row in select(vectors, weights @ vectors, count, selection)]


def by_keybert(document: Document, count: int, selection: Selection) -> list[str]:
    keybert = _keybert()
    texts = [word.text for word in document.candidates]
    count = min(count, len(texts))  # asked for more than there are, its Max Sum returns none
    vectorizer = import_extra("sklearn.feature_extraction.text", "keywords").CountVectorizer
    scored = keybert.extract_keywords(
        " ".join(texts),
        vectorizer=vectorizer(analyzer=lambda _: texts),
        doc_embeddings=_embed_whole(document, keybert.model.embedding_model),
        top_n=count,
        use_maxsum=selection == "maxsum",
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
