"""Passages with summaries, from NTCIR-14 sheets and from files in the labelled format."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

import msgspec

from forst.errors import ForstError
from forst.files import read_text
from forst.ntcir.items import PassageItem
from forst.ntcir.sheet import Task, item_of, read_sheet

Record = TypeVar("Record")
_LONGEST_PASSAGE = 20_000  # characters: more is a whole sitting, pasted in by mistake


class Example(NamedTuple):
    name: str
    passage: str
    limit: int
    summary: str
    topics: Sequence[str]  # each could be given as the hint


class _Speech(msgspec.Struct):
    sentences: list[str]


class _Side(msgspec.Struct):
    sentences: list[int]
    summary: str


class _Exchange(msgspec.Struct):
    question: _Side
    answers: list[_Side]
    heading: str = ""
    section: str = ""


class _Line(msgspec.Struct):
    """A labelled turn; or, with ID and summary, another summary for that item of a sheet."""

    id: str = ""
    limit: int = 50
    speeches: list[_Speech] = []
    exchanges: list[_Exchange] = []
    item: str = msgspec.field(default="", name="ID")
    summary: str = ""


def read_examples(paths: Sequence[Path], warn: Callable[[str], None]) -> list[Example]:
    """The examples of every file: labelled turns in a .jsonl, and otherwise a sheet."""
    examples = [each for path in paths if path.suffix != ".jsonl" for each in _items(path, warn)]
    items = {example.name: example for example in examples}
    for path in paths:
        for where, line in json_lines(path, _Line, "a labelled turn") if path.suffix == ".jsonl" else ():
            if line.item in items:
                examples.append(items[line.item]._replace(summary=line.summary))
            elif line.item:
                warn(f"{where}: left out: no sheet has a usable item {line.item}")
            else:
                examples += _sides(line, where)
    return examples


def json_lines(path: Path, kind: type[Record], described: str) -> Iterator[tuple[str, Record]]:
    """Each line's place, for messages, and its record."""
    for number, line in enumerate(read_text(path).split("\n"), 1):
        try:
            if line.strip():
                yield f"{path}: line {number}", msgspec.json.decode(line, type=kind)
        except msgspec.DecodeError as error:
            raise ForstError(f"{path}: line {number} is not {described}: {error}") from error


def _sides(turn: _Line, where: str) -> Iterator[Example]:
    sentences = [sentence for speech in turn.speeches for sentence in speech.sentences]
    for exchange in turn.exchanges:
        for side in (exchange.question, *exchange.answers):
            if not all(0 <= number < len(sentences) for number in side.sentences):
                raise ForstError(f"{where}: a label names a sentence outside the turn's {len(sentences)}")
            asked = exchange.heading if side is exchange.question else exchange.question.summary
            passage = "".join(sentences[number] for number in side.sentences)
            yield Example(
                where, passage, turn.limit, side.summary, (exchange.heading, exchange.section, asked)
            )


def _items(path: Path, warn: Callable[[str], None]) -> Iterator[Example]:
    sheet = read_sheet(path)
    if sheet.task is not Task.SUMMARIZATION:
        raise ForstError(f"{sheet.name}: training needs the NTCIR-14 layout, with Source, Length and Summary")
    for identifier, record in zip(sheet.ids(), sheet.records, strict=True):
        try:
            yield _example(identifier, item_of(record, PassageItem), record.get("Summary"))
        except ForstError as error:
            warn(f"{sheet.name}: {identifier}: left out: {error}")


def _example(name: str, item: PassageItem, summary: object) -> Example:
    if not isinstance(summary, str) or not summary.strip():
        raise ForstError("it has no Summary")
    if not item.passage.strip():
        raise ForstError("it has no Source")
    if len(item.passage) > _LONGEST_PASSAGE:
        raise ForstError(f"its Source has {len(item.passage):,} characters, too many for one passage")
    return Example(name, item.passage, item.limit, summary.strip(), [item.sub_topic or ""])
