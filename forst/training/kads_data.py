"""The passages and summaries that a KADS model learns from: an NTCIR-14 sheet, or JSON Lines."""

from collections.abc import Callable
from pathlib import Path

from forst.errors import ForstError
from forst.files import name_of, read_text
from forst.kads.options import check_text
from forst.kads.pairs import Pair, parse_dialogues
from forst.ntcir.items import PassageItem
from forst.ntcir.sheet import Record, Task, item_of, read_sheet

# Real speeches reach 20,000 characters. Past this, an item's lines were misnumbered.
_LONGEST_SOURCE = 100_000


def read_pairs(path: Path, warn: Callable[[str], None]) -> list[Pair]:
    """A .json file is a sheet; an item of it that cannot be learned from is left out, with a warning."""
    if path.suffix.lower() != ".json":
        return parse_dialogues(read_text(path), name_of(path))
    sheet = read_sheet(path)
    if sheet.task is not Task.SUMMARIZATION:
        raise ForstError(f"{path}: an {sheet.task.value} sheet holds no passages; KADS trains on NTCIR-14's")
    pairs = []
    for name, record in zip(sheet.ids(), sheet.records, strict=True):
        try:
            pairs.append(_pair(record))
        except ForstError as error:
            warn(f"{path}: {name} is left out: {error}")
    return pairs


def _pair(record: Record) -> Pair:
    passage, summary = item_of(record, PassageItem).passage, record.get("Summary")
    if not passage:
        raise ForstError("it has no Source")
    if len(passage) > _LONGEST_SOURCE:
        raise ForstError(f"its Source has {len(passage):,} characters, more than any speech")
    if not isinstance(summary, str) or not summary.strip():
        raise ForstError("it has no Summary")
    check_text(summary)
    return Pair(passage, (summary,))
