"""Passages with summaries, from NTCIR-14 sheets and from files in the labelled format."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from forst.errors import ForstError
from forst.ntcir.items import PassageItem
from forst.ntcir.sheet import Task, item_of, read_sheet
from forst.training.turns import Turn, read_turns

_LONGEST_PASSAGE = 20_000  # characters: more is a whole sitting, pasted in by mistake


class Example(NamedTuple):
    name: str
    passage: str
    limit: int
    summary: str
    topics: Sequence[str]  # each could be given as the hint


def read_examples(paths: Sequence[Path], warn: Callable[[str], None]) -> list[Example]:
    """The examples of every file: labelled turns in a .jsonl, and otherwise a sheet."""
    examples = [each for path in paths if path.suffix != ".jsonl" for each in _items(path, warn)]
    items = {example.name: example for example in examples}
    for path in paths:
        for where, line in read_turns([path]) if path.suffix == ".jsonl" else ():
            if line.item in items:
                examples.append(items[line.item]._replace(summary=line.summary))
            elif line.item:
                warn(f"{where}: left out: no sheet has a usable item {line.item}")
            else:
                examples += _sides(line, where)
    return examples


def _sides(turn: Turn, where: str) -> Iterator[Example]:
    sentences = turn.sentences()
    for exchange in turn.exchanges:
        for side in (exchange.question, *exchange.answers):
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
