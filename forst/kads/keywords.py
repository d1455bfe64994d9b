"""A text's keywords, by any of the paper's extractors."""

from collections.abc import Callable

from forst.kads.document import Document
from forst.kads.embedding import by_keybert, by_vectors
from forst.kads.options import Extractor, KeywordOptions, Order, Selection, check_text
from forst.kads.statistical import at_random, by_rake, by_rakun, by_yake
from forst.kads.topicrank import by_topicrank

# Each takes a document that has candidates, and returns its keywords, best first.
_EXTRACTORS: dict[Extractor, Callable[[Document, KeywordOptions], list[str]]] = {
    "vectors": lambda document, options: by_vectors(document, options.count, options.selection),
    "keybert": lambda document, options: by_keybert(document, options.count, options.selection),
    "rake": lambda document, options: by_rake(document, options.count),
    "yake": lambda document, options: by_yake(document, options.count),
    "rakun": lambda document, options: by_rakun(document, options.count),
    "topicrank": lambda document, options: by_topicrank(document, options.count),
    "random": lambda document, options: at_random(document, options.count, options.seed),
}


def keywords(
    text: str,
    count: int = KeywordOptions.count,
    *,
    extractor: Extractor = KeywordOptions.extractor,
    selection: Selection | None = KeywordOptions.selection,
    order: Order = KeywordOptions.order,
    seed: int = KeywordOptions.seed,
) -> list[str]:
    """Up to `count` keywords of a Japanese or English text, in order of first appearance or of score.

    `selection` applies to `vectors` (MMR by default) and `keybert` (Max Sum), and `seed` to `random`.
    """
    return extract(text, KeywordOptions(count, extractor, selection, order, seed))


def extract(text: str, options: KeywordOptions) -> list[str]:
    check_text(text)
    document = Document(text)
    if not document.candidates:
        return []
    ranked = _EXTRACTORS[options.extractor](document, options)
    return sorted(ranked, key=document.index) if options.order == "appearance" else ranked
