"""Skip-gram vectors, through gensim."""

from collections.abc import Iterable

from forst.errors import ForstError, import_extra
from forst.summary.vectors import CONTENT_POS, Vectors
from forst.text.tokens import tokenize

_RAREST_WORD = 3


def train_vectors(sentences: Iterable[str], *, dimensions: int, epochs: int, seed: int) -> Vectors:
    """Vectors for the lemmas of nouns, verbs and adjectives."""
    models = import_extra("gensim.models", "train")
    lemmas = [[token.lemma for token in tokenize(text) if token.pos in CONTENT_POS] for text in sentences]
    # One worker: with more, the order of updates and so the result would vary.
    model = models.Word2Vec(
        sg=1, vector_size=dimensions, min_count=_RAREST_WORD, epochs=epochs, seed=seed, workers=1
    )
    model.build_vocab(lemmas)
    if not len(model.wv):
        raise ForstError(f"too little text to learn from: no word occurs {_RAREST_WORD} times")
    model.train(lemmas, total_examples=len(lemmas), epochs=epochs)
    return Vectors(model.wv.index_to_key, model.wv.vectors)
