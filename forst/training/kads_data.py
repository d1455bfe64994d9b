"""The passages and summaries that a KADS model learns from: sheets, labelled turns, or DialogSum."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

import msgspec

from forst.errors import ForstError
from forst.files import name_of, read_text
from forst.json_lines import json_lines
from forst.kads.pairs import Pair, parse_dialogues
from forst.minutes.reader import read_minutes
from forst.minutes.speech import Speech
from forst.ntcir import answering, points
from forst.ntcir.items import AnswerItem, DialogItem
from forst.ntcir.sheet import Record, Sheet, Task, item_of, read_roles, read_sheet
from forst.training.examples import read_examples


class _Line(msgspec.Struct):
    """As much of a line as tells the labelled format from DialogSum's."""

    speeches: msgspec.Raw = msgspec.Raw()
    ID: msgspec.Raw = msgspec.Raw()


def read_pairs(
    paths: Sequence[Path], warn: Callable[[str], None], minutes: Path | None = None, roles: Path | None = None
) -> list[Pair]:
    """A .json file is a sheet; an item of it that cannot be learned from is left out, with a warning."""
    pairs, with_passages = [], []
    for path in paths:
        if path.suffix.lower() != ".json" and not _is_labelled(path):
            pairs += parse_dialogues(read_text(path), name_of(path))
        elif path.suffix.lower() != ".json" or (sheet := read_sheet(path)).task is Task.SUMMARIZATION:
            with_passages.append(path)
        elif minutes is None:
            raise ForstError(f"{path}: an {sheet.task.value} sheet needs the minutes: pass --minutes FILE")
        else:
            pairs += _from_minutes(sheet, minutes, read_roles(roles) if roles else {}, warn)
    examples = read_examples(with_passages, warn)
    return pairs + [Pair(each.passage, (each.summary,)) for each in examples if each.summary]


def _is_labelled(path: Path) -> bool:
    _, first = next(json_lines(read_text(path), path, _Line, "a JSON object"), ("", _Line()))
    return path.suffix == ".jsonl" and bool(len(first.speeches) or len(first.ID))


def _from_minutes(
    sheet: Sheet, minutes: Path, roles: Mapping[str, str], warn: Callable[[str], None]
) -> Iterator[Pair]:
    """Passages are found as in a run: by the sheet's lines where it has them."""
    kind: type = DialogItem if sheet.task is Task.DIALOG else AnswerItem
    entries: list[tuple[Any, str, Record]] = []
    for name, record in zip(sheet.ids(), sheet.records, strict=True):
        try:
            entries.append((item_of(record, kind), name, record))
        except ForstError as error:
            warn(f"{sheet.name}: {name}: left out: {error}")
    entries.sort(key=lambda entry: entry[0].date)
    speeches = read_minutes(minutes, dates={item.date for item, _, _ in entries}).speeches
    for date, group in groupby(entries, lambda entry: entry[0].date):
        items, names, records = zip(*group, strict=True)
        day = [speech for speech in speeches if speech.date == date]
        if not day:
            warn(f"{sheet.name}: {len(items)} left out: {name_of(minutes)} has no sitting on {date}")
            continue
        find = (_dialog_finder if sheet.task is Task.DIALOG else _answer_finder)(items, day, roles)
        for item, name, record in zip(items, names, records, strict=True):
            try:
                yield from _paired(find(item), record)
            except ForstError as error:
                warn(f"{sheet.name}: {name}: left out: {error}")


def _dialog_finder(
    items: Sequence[DialogItem], speeches: Sequence[Speech], roles: Mapping[str, str]
) -> Callable[[DialogItem], list[str]]:
    sitting = points.sitting_for(items, speeches, roles)
    return lambda item: [
        "\n".join(passage.text for passages in part.points.values() for passage in passages)
        for part in points.find_parts(item, items, sitting)
    ]


def _answer_finder(
    items: Sequence[AnswerItem], speeches: Sequence[Speech], roles: Mapping[str, str]
) -> Callable[[AnswerItem], list[str]]:
    sitting = answering.sitting_for(items, speeches, roles)
    return lambda item: ["", answering.find_answer(item, sitting).answer.text]  # its question is given


def _paired(passages: Sequence[str], record: Record) -> list[Pair]:
    answers = record.get("AnswerSummary")
    summaries = [record.get("QuestionSummary"), *(answers if isinstance(answers, list) else [answers])]
    pairs = [
        Pair(passage, (summary,))
        for passage, summary in zip(passages, summaries, strict=False)
        if passage and isinstance(summary, str) and summary.strip()
    ]
    if not pairs:
        raise ForstError("it has no summary")
    return pairs
