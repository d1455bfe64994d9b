"""Sentences of a speech, and runs of them."""

import re
import unicodedata
from dataclasses import dataclass
from typing import NamedTuple

from forst.minutes.speech import Speech
from forst.text.sentences import split_sentences

_REACH = 300  # characters from each end: a run-on sentence costs no more than any other
_ITEM_NUMBER = re.compile(r"^(\d{1,2})\.?\s+(?![年月日時分人件名円万億%割回台歳点つ番])")
_COMMA = re.compile(r",(?!\d{3})")


class Line(NamedTuple):
    """A sentence, with its place in its speech."""

    speech: Speech
    start: int
    end: int
    wording: str  # the same however it was typed: NFKC, no spaces, no final stop


@dataclass(frozen=True, slots=True, eq=False)
class Passage:
    """Sentences that follow one another in one speech."""

    lines: tuple[Line, ...]
    unsure: bool = False  # of an answer: it may be to another question

    @property
    def speech(self) -> Speech:
        return self.lines[0].speech

    @property
    def start(self) -> int:
        return self.lines[0].start

    @property
    def end(self) -> int:
        return self.lines[-1].end

    @property
    def text(self) -> str:
        return self.speech.text[self.start : self.end]


def lines_of(speech: Speech) -> tuple[Line, ...]:
    lines = []
    offset = 0
    for paragraph in speech.text.split("\n"):
        for sentence in split_sentences(paragraph):
            lines.append(Line(speech, offset + sentence.start, offset + sentence.end, wording(sentence.text)))
        offset += len(paragraph) + 1
    return tuple(lines)


def wording(sentence: str) -> str:
    if len(sentence) > 2 * _REACH:
        sentence = f"{sentence[:_REACH]}、{sentence[-_REACH:]}"
    plain = "".join(_ITEM_NUMBER.sub(r"\1、", unicodedata.normalize("NFKC", sentence)).split())
    return _COMMA.sub("、", plain).rstrip("。.!") or "。"
