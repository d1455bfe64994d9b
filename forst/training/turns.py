"""Files in the labelled format: turns, each with its exchanges."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec

from forst.errors import ForstError
from forst.files import read_text
from forst.json_lines import json_lines
from forst.minutes.exchanges.exchange import Stance
from forst.minutes.reader.labels import parse_label
from forst.minutes.speech import Kind, Speech


class LabelledSpeech(msgspec.Struct):
    sentences: list[str]
    speaker: str = ""
    kind: Kind | None = None


class LabelledSide(msgspec.Struct):
    sentences: list[int]
    summary: str = ""
    stance: Stance | None = None


class Label(msgspec.Struct):
    question: LabelledSide
    answers: list[LabelledSide]
    heading: str = ""
    section: str = ""
    follow_up: bool = False


class Turn(msgspec.Struct):
    """A labelled turn; or, with ID and summary, another summary for that item of a sheet."""

    id: str = ""
    limit: int = 50
    speeches: list[LabelledSpeech] = []
    exchanges: list[Label] = []
    item: str = msgspec.field(default="", name="ID")
    summary: str = ""

    def sentences(self) -> list[str]:
        return [sentence for speech in self.speeches for sentence in speech.sentences]

    def as_speeches(self) -> list[Speech]:
        """Their offsets point into the turn's sentences, each followed by a line break."""
        speeches, offset = [], 0
        for speech in self.speeches:
            label, text = (
                parse_label(speech.speaker),
                "\n".join(each.replace("\n", " ") for each in speech.sentences),
            )
            if speech.sentences:
                speeches.append(
                    Speech(
                        speech.speaker,
                        label.name,
                        label.role,
                        speech.kind or "chair",
                        text,
                        origins=((0, offset),),
                    )
                )
                offset += len(text) + 1
        return speeches


def read_turns(paths: Sequence[Path]) -> Iterator[tuple[str, Turn]]:
    """Each turn, after its place for messages."""
    for where, turn in (
        each for path in paths for each in json_lines(read_text(path), path, Turn, "a labelled turn")
    ):
        count = len(turn.sentences())
        sides = [side for label in turn.exchanges for side in (label.question, *label.answers)]
        if not all(
            side.sentences and 0 <= min(side.sentences) <= max(side.sentences) < count for side in sides
        ):
            raise ForstError(f"{where}: a label names no sentence, or a sentence outside the turn's {count}")
        yield where, turn
