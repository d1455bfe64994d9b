"""GiNZA as the parser, and as the built-in parser's teacher."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any

from forst.errors import ForstError, import_extra
from forst.syntax.alignment import Chunk, align
from forst.syntax.mending import mend
from forst.syntax.tree import ROOT, Parser, Tree
from forst.text.tokens import Token

_MOST_BYTES = 49_149  # all that Sudachi, GiNZA's tokenizer, will read at once


class GinzaParser(Parser):
    def __init__(self) -> None:
        self._nlp = import_extra("ja_ginza", "ginza").load(
            exclude=["ner"], config={"components": {"compound_splitter": {"split_mode": "A"}}}
        )
        self._lock = threading.Lock()  # Sudachi refuses a second thread

    def parse(self, tokens: Sequence[Token]) -> Tree:
        with self._lock:
            return tree_of_doc(tokens, self._nlp(_text(tokens)))

    def parse_many(self, sentences: Sequence[Sequence[Token]]) -> Iterator[Tree]:
        """Faster than one sentence at a time; for one thread only."""
        return map(tree_of_doc, sentences, self._nlp.pipe(map(_text, sentences), batch_size=64))


def _text(tokens: Iterable[Token]) -> str:
    text = "".join(token.text for token in tokens)
    if len(text.encode()) > _MOST_BYTES:
        raise ForstError("GiNZA cannot parse a sentence of {count:,} characters", count=len(text))
    return text


def tree_of_doc(tokens: Sequence[Token], doc: Any) -> Tree:
    """The bunsetsu tree of a spaCy document."""
    return mend(align(tokens, chunks_of_doc(doc)))


def chunks_of_doc(doc: Any) -> list[Chunk]:
    starts = [index for index, label in enumerate(doc.user_data["bunsetu_bi_labels"]) if label == "B"]
    spans = [doc[first:stop] for first, stop in pairwise([*starts, len(doc)])]
    owners = [index for index, span in enumerate(spans) for _ in span]
    heads = [owners[span.root.head.i] for span in spans]
    return [
        Chunk(span.text, ROOT if head == index else head)
        for index, (span, head) in enumerate(zip(spans, heads, strict=True))
    ]
