"""Stretches of a speech."""

from dataclasses import dataclass
from typing import NamedTuple

from forst.minutes.cues import wording
from forst.minutes.speech import Speech
from forst.text.sentences import split_sentences


@dataclass(frozen=True, slots=True, eq=False)
class Passage:
    """Whole sentences of one speech."""

    speech: Speech
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.speech.text[self.start : self.end]


class Statement(NamedTuple):
    """A sentence, with its place in the speech."""

    wording: str
    start: int
    end: int
    opens_paragraph: bool


def statements(speech: Speech) -> list[Statement]:
    found = []
    offset = 0
    for paragraph in speech.text.split("\n"):
        for number, sentence in enumerate(split_sentences(paragraph)):
            start, end = offset + sentence.start, offset + sentence.end
            found.append(Statement(wording(sentence.text), start, end, opens_paragraph=number == 0))
        offset += len(paragraph) + 1
    return found
