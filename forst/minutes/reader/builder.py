"""Records, each with its speaker, laid end to end as one transcript."""

from typing import Any

from forst.minutes.reader.turns import Label, Meeting, Transcript, Turn
from forst.text.characters import mend_characters


class Builder:
    def __init__(self) -> None:
        self.parts: list[str] = []
        self.turns: list[Turn] = []
        self.length = 0

    def add(self, label: Label | None, words: str, meeting: Meeting, **fields: Any) -> None:
        """With no label, the words are nobody's."""
        part = mend_characters(words).replace("\f", "\n") + "\n"
        if label:
            self.turns.append(Turn(label, self.length, self.length + len(part), meeting, **fields))
        self.parts.append(part)
        self.length += len(part)

    def go_on(self, words: str) -> None:
        """Add to the last turn."""
        self.add(None, words, self.turns[-1].meeting)
        self.turns[-1].end = self.length

    def transcript(self, *, typeset: bool = False) -> Transcript:
        return Transcript("".join(self.parts), self.turns, typeset)


def tidy(field: str | None) -> str:
    return mend_characters(field or "").strip()
