"""Passages and summaries to a checkpoint's token ids."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from forst.kads.limits import spelt
from forst.kads.prefix import BETWEEN, MARKERS, layout
from forst.text.sentences import split_sentences


class Encoder:
    """Builds ids piece by piece, so that no string in the user's text can act as a special token."""

    def __init__(self, tokenizer: Any) -> None:
        """Adds the markers to `tokenizer` where it lacks them."""
        tokenizer.add_tokens(list(MARKERS), special_tokens=True)
        self._tokenizer = tokenizer
        self._markers = dict(zip(MARKERS, tokenizer.convert_tokens_to_ids(list(MARKERS)), strict=True))
        added = (number for number, token in tokenizer.added_tokens_decoder.items() if token.special)
        self._special = {*added, *tokenizer.all_special_ids, *self._markers.values()}
        self._special.discard(tokenizer.unk_token_id)
        # Each family wraps a text in its own way: T5 closes it, BART opens it too.
        wrapped = tokenizer.encode("a")
        own = [place for place, number in enumerate(wrapped) if number not in self._special]
        self._opening, self._closing = wrapped[: own[0]], wrapped[own[-1] + 1 :]

    def passage(
        self, text: str, keywords: Sequence[str] | None, most: int, limit: int | None = None
    ) -> list[int]:
        """At most `most` ids. What is cut is the start of the text, since a speech makes its point last."""
        opening = self._opening + (self._words(spelt(limit)) if limit else [])
        room = most - len(opening) - len(self._closing)
        prefix: list[int] = []
        if keywords is not None:
            prefix = self._prefix(keywords)
            while keywords and len(prefix) > room * 3 // 4:  # the passage's end must survive too
                keywords = keywords[:-1]
                prefix = self._prefix(keywords)
        return [*opening, *prefix, *self._words(text)[len(prefix) - room :], *self._closing]

    def summary(self, text: str, most: int) -> list[int]:
        closing = self._closing or [self._markers[BETWEEN]]
        return [*self._opening, *self._words(text)[: most - len(self._opening) - len(closing)], *closing]

    def writable_share(self, texts: Iterable[str]) -> float:
        """The share of the texts' letters that come back from their ids."""
        given: Counter[str] = Counter()
        written: Counter[str] = Counter()
        for text in texts:
            given += _letters(text)
            written += _letters(self._tokenizer.decode(self._words(text), skip_special_tokens=True))
        return (given & written).total() / given.total() if given else 1.0

    def lacking(self, text: str) -> list[str]:
        """The characters of a text that the tokenizer has no token for."""
        unknown = self._tokenizer.unk_token_id
        return [
            each
            for each in sorted(set(text) - set(" \n"))
            if each.isprintable() and unknown in self._split(each)
        ]

    def _prefix(self, keywords: Sequence[str]) -> list[int]:
        pieces = (
            [self._markers[piece]] if is_marker else self._words(piece)
            for piece, is_marker in layout(keywords)
        )
        return [number for piece in pieces for number in piece]

    def _words(self, text: str) -> list[int]:
        numbers = []
        for number in self._split(_tidy(text)):
            if number in self._special:  # a SentencePiece vocabulary holds </s> as an ordinary piece too
                numbers += self._split(" ".join(self._tokenizer.convert_ids_to_tokens(number)))
            else:
                numbers.append(number)
        return numbers

    def _split(self, text: str) -> list[int]:
        return self._tokenizer.encode(
            text, add_special_tokens=False, split_special_tokens=True, verbose=False
        )


def _tidy(text: str) -> str:
    """Without line wraps or control characters. English keeps a space between sentences."""
    sentences = (sentence.text for sentence in split_sentences(text))
    return "".join(f"{sentence} " if sentence[-1].isascii() else sentence for sentence in sentences).rstrip()


def _letters(text: str) -> Counter[str]:
    return Counter(filter(str.isalpha, unicodedata.normalize("NFKD", text).casefold()))
