"""Text to sentences, with offsets into the original."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from forst.text.brackets import CLOSERS, bracket_pairs
from forst.text.characters import INVISIBLE
from forst.text.wraps import runs_on

Span = tuple[int, int]

# Past this, an opener was left unclosed and has met some later quotation's closer.
_LONGEST_QUOTATION = 400
_LINE_REACH = 60  # characters

_STOP = re.compile(
    rf"""(?=[。｡！？!?．.\n])(?:
      (?: [。｡！？] | [!?](?![0-9A-Za-z=]) | (?<![0-9０-９A-Za-zＡ-Ｚａ-ｚ．])．(?!．)
        | (?<=[ぁ-ん])\.(?!\.) | (?<=[a-z]{{2}})\.(?=\s+[A-Z])
      ) [。｡！？!?]* (?:[{re.escape(CLOSERS)}]+(?=\s|$))?
      # A line break ends a sentence after a polite ending, and may before a blank or indented line.
      | (?P<gap>\n(?=\r?\n|[　\t\f])\s*+)
      | (?:(?<=ます|です) | (?<=ます\r|です\r|ました|ません|ますか|ですか)
        | (?<=ました\r|ません\r|ますか\r|ですか\r))
        \n(?![ぁ-ん、，。．」])
    )""",
    re.VERBOSE,
)
_VISIBLE = re.compile(rf"[^\s{INVISIBLE}](?:.*[^\s{INVISIBLE}])?", re.DOTALL)
_UNTIDY = re.compile(rf"[\t-\r\x85\u2028\u2029{INVISIBLE}\u3099\u309a\uff61-\uff9f]")
_SPACE = re.compile(r"\s")
_TIDIED = re.compile(
    rf"(?P<gap>[\s{INVISIBLE}]+)|(?P<kana>.[\u3099\u309a\uff9e\uff9f]|[\uff61-\uff9f])|.", re.DOTALL
)


class Sentence(NamedTuple):
    """A sentence without line wraps or control characters, and with its kana composed."""

    text: str
    start: int
    end: int
    origins: tuple[Span, ...] | None = None  # each character's span, where `text` is not the original's

    def source_span(self, start: int, end: int) -> Span:
        """Where a non-empty range of `text` lies in the original."""
        if self.origins is None:
            return self.start + start, self.start + end
        return self.origins[start][0], self.origins[end - 1][1]

    def cut(self, start: int, end: int) -> "Sentence":
        """A non-empty range of `text`, as a sentence of its own."""
        origins = self.origins and self.origins[start:end]
        return Sentence(self.text[start:end], *self.source_span(start, end), origins)


def split_sentences(text: str, *, tight: bool = False) -> list[Sentence]:
    """Split at stops outside brackets. Only white space and control characters are left out.

    If `tight`, so are spaces among Japanese words, which a PDF adds and drops at will: 60 年.
    """
    sentences = []
    start = 0
    for end in (*_boundaries(text), len(text)):
        if visible := _VISIBLE.search(text, start, end):
            sentences.append(_sentence(text, *visible.span(), tight))
        start = end
    return sentences


def _boundaries(text: str) -> Iterator[int]:
    quotations = iter(sorted(pair for pair in bracket_pairs(text) if pair[1] - pair[0] < _LONGEST_QUOTATION))
    quotation = next(quotations, None)
    is_punctuated = "。" in text
    for stop in _STOP.finditer(text):
        if stop["gap"] and _is_wrap(text, *stop.span(), is_punctuated):
            continue
        while quotation and quotation[1] < stop.end():
            quotation = next(quotations, None)
        if not quotation or stop.start() < quotation[0]:
            yield stop.end()


def _is_wrap(text: str, start: int, end: int, is_punctuated: bool) -> bool:
    line = text[max(start - _LINE_REACH, 0) : start].rpartition("\n")[2].strip()
    return runs_on(line, text[end : end + _LINE_REACH], is_punctuated=is_punctuated)


def _sentence(text: str, start: int, end: int, tight: bool) -> Sentence:
    if not _UNTIDY.search(text, start, end) and not (tight and _SPACE.search(text, start, end)):
        return Sentence(text[start:end], start, end)
    characters: list[str] = []
    origins: list[Span] = []
    for piece in _TIDIED.finditer(text, start, end):
        tidy = piece[0]
        if piece["kana"]:
            tidy = unicodedata.normalize("NFKC", tidy)
        elif piece["gap"] and (_UNTIDY.search(tidy) or tight):
            sides = text[piece.start() - 1] + text[piece.end()]
            tidy = " " if unicodedata.normalize("NFKC", sides).isascii() and tidy.strip() != tidy else ""
        characters.append(tidy)
        origins += [piece.span()] * len(tidy)
    return Sentence("".join(characters), start, end, tuple(origins))
