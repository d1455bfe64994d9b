"""Skip-gram vectors, through gensim."""

from collections.abc import Iterable, Sequence

from forst.errors import ForstError, import_extra
from forst.summary.paper.vectors import CONTENT_POS, Vectors
from forst.text.tokens import tokenize
from forst.weights import Array

_RAREST_WORD = 3


def train_vectors(sentences: Iterable[str], *, dimensions: int, epochs: int, seed: int) -> Vectors:
    """Vectors for the lemmas of nouns, verbs and adjectives."""
    lemmas = [[token.lemma for token in tokenize(text) if token.pos in CONTENT_POS] for text in sentences]
    return Vectors(*skip_gram(lemmas, seed, vector_size=dimensions, min_count=_RAREST_WORD, epochs=epochs))


def skip_gram(sentences: Sequence[Sequence[str]], seed: int, **settings: float) -> tuple[list[str], Array]:
    """The words and their vectors. The `settings` are those of gensim's Word2Vec."""
    # One worker: with more, the order of updates and so the result would vary.
    model = import_extra("gensim.models", "train").Word2Vec(sg=1, seed=seed, workers=1, **settings)
    model.build_vocab(sentences)
    if not len(model.wv):
        raise ForstError(f"too little text to learn from: no word occurs {model.min_count} times")
    model.train(sentences, total_examples=len(sentences), epochs=model.epochs)
    return model.wv.index_to_key, model.wv.vectors
