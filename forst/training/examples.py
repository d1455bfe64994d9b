"""Passages with reference summaries, as the ranker learns from them."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from forst.errors import ForstError
from forst.files import StrPath
from forst.ntcir.items import PassageItem
from forst.ntcir.sheet import Task, item_of, read_sheet
from forst.summary.assembly import Candidate, as_candidates, parse
from forst.summary.grammar import bind
from forst.summary.segments import read_segments, split_points
from forst.syntax.parsers import load_parser

_LONGEST_PASSAGE = 20_000  # characters: more is a whole sitting, pasted in by mistake


@dataclass(frozen=True, eq=False)
class Example:
    passage: str
    limit: int
    topic: str
    reference: str
    day: str
    candidates: list[Candidate]  # every segment, parsed


def day_of(date: object) -> str:
    """A date's month and day, which sheets write alike whether they count years by the era or not."""
    return "-".join(str(int(number)) for number in re.findall(r"\d{1,4}", str(date))[1:3])


def read_examples(path: StrPath, warn: Callable[[str], None]) -> Iterator[Example]:
    sheet = read_sheet(path)
    if sheet.task is not Task.SUMMARIZATION:
        raise ForstError(f"{sheet.name}: training needs the NTCIR-14 layout, with Source, Length and Summary")
    for identifier, record in zip(sheet.ids(), sheet.records, strict=True):
        try:
            yield _example(item_of(record, PassageItem), record.get("Summary"), day_of(record.get("Date")))
        except ForstError as error:
            warn(f"{sheet.name}: {identifier}: left out: {error}")


def _example(item: PassageItem, reference: object, day: str) -> Example:
    if not isinstance(reference, str) or not reference.strip():
        raise ForstError("it has no Summary")
    if len(item.passage) > _LONGEST_PASSAGE:
        raise ForstError(f"its Source has {len(item.passage):,} characters, too many for one passage")
    points = split_points(read_segments(item.passage))
    candidates = as_candidates(points)
    if not candidates:
        raise ForstError("it has no Source")
    parse(candidates, load_parser("builtin"), "newsletter")
    for candidate in candidates:
        bind(candidate.phrases)
    return Example(item.passage, item.limit, item.sub_topic or "", reference.strip(), day, candidates)
