"""Speeches to questions paired with their answers."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from forst.minutes.speech import Speech


@dataclass(frozen=True, slots=True)
class Passage:
    speech: Speech
    text: str


@dataclass(frozen=True, slots=True)
class Pair:
    topic: str
    question: Passage
    answers: list[Passage]
    follow_up: bool = False


def find_pairs(speeches: Iterable[Speech]) -> Iterator[Pair]:
    pairs: list[Pair] = []
    for speech in speeches:
        if speech.kind == "member":
            yield from pairs
            pieces = re.findall(r"(?s).+?(?:(?:伺い|いたし)ます。|か。|$)", speech.text)
            pairs = [Pair(_topic(piece), Passage(speech, piece.strip()), []) for piece in pieces]
        elif speech.kind == "official" and pairs:
            for piece in re.split(r"\n(?=次に|最後に)", speech.text):
                best = max(pairs, key=lambda pair: len(_bigrams(pair.question.text) & _bigrams(piece)))
                best.answers.append(Passage(speech, piece))
    yield from pairs


def _topic(text: str) -> str:
    found = re.search(r"([^、。\n]{2,25})について", text)
    return found[1] if found else ""


def _bigrams(text: str) -> set[str]:
    return {text[i : i + 2] for i in range(len(text) - 1)}
