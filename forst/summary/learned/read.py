"""A passage's segments as one row of units, which the network scores and the search chooses among."""

from collections.abc import Sequence
from typing import NamedTuple

from forst.discourse.segments import Segment
from forst.summary.learned.spell import Spellings, spell
from forst.syntax.tree import Parser
from forst.text.tokens import tokenize
from forst.wording.phrases import Phrase, parse_phrases
from forst.wording.rewriting import Style

ELLIPSIS = "…"
START = 0  # the unit before the first phrase: a summary that reaches it is finished


class Step(NamedTuple):
    unit: int
    form: int


Path = tuple[Step, ...]  # a summary, from its last phrase to its first


class Passage(NamedTuple):
    segments: Sequence[Segment]
    topic: str


class Sentence(NamedTuple):
    """A parsed segment. Its phrases are the units from `first` on."""

    place: int  # in the passage
    segment: Segment
    phrases: Sequence[Phrase]
    first: int

    def units(self) -> int:
        """A bit for each of them."""
        return (1 << len(self.phrases)) - 1 << self.first


class Reading(NamedTuple):
    passage: Passage
    sentences: Sequence[Sentence]
    spellings: Sequence[Spellings]  # for each unit

    def text(self, path: Path) -> str:
        return "".join([self.spellings[unit][form].text for unit, form in reversed(path)])


def read(passage: Passage, chosen: Sequence[int], parser: Parser, style: Style) -> Reading:
    """Parse the chosen segments, and find each way to write each of their phrases."""
    segments = [passage.segments[index] for index in chosen]
    parsed = parse_phrases(
        segments, [tokenize(each.sentence.text) for each in segments], parser, style, thorough=True
    )
    sentences: list[Sentence] = []
    spellings: list[Spellings] = [{}]
    for index, segment, phrases in zip(chosen, segments, parsed, strict=True):
        sentences.append(Sentence(index, segment, phrases, len(spellings)))
        spellings += spell(segment, phrases, style)
    return Reading(passage, sentences, spellings)
