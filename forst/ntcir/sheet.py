"""Answer sheets in and out, with every field kept."""

import json
from collections import Counter
from dataclasses import dataclass
from enum import Enum
from typing import Any, TypeVar

import msgspec

from forst.errors import ForstError
from forst.files import StrPath, name_of, read_text, write_bytes
from forst.ntcir.items import iso_date
from forst.text.characters import escaped_json

Record = dict[str, Any]
Item = TypeVar("Item")

# The largest official sheet is 2 MB.
MAX_BYTES = 100_000_000


class Task(Enum):
    SUMMARIZATION = "NTCIR-14"
    DIALOG = "NTCIR-15"
    ANSWERING = "NTCIR-16/17"  # one layout, one set of rules


# The first task that has one of its fields in the sheet.
_TELLING_FIELDS = {
    Task.DIALOG: {"QuestionLength", "AnswerLength"},
    Task.ANSWERING: {"QuestionSummary", "AnswerSummary"},
    Task.SUMMARIZATION: {"Source", "Length", "Summary"},
}


@dataclass(frozen=True)
class Sheet:
    name: str
    task: Task
    records: list[Record]

    def to_bytes(self) -> bytes:
        """One item a line, as the organisers' checker reads it."""
        lines = ",\n".join(escaped_json(json.dumps(record, ensure_ascii=False)) for record in self.records)
        return f"[\n{lines}\n]\n".encode(errors="backslashreplace")  # a lone surrogate stays a JSON escape

    def write(self, path: StrPath) -> None:
        write_bytes(path, self.to_bytes())

    def ids(self) -> list[str]:
        """Each record's ID, or its place where it has none."""
        return [id_of(record) or f"item {place}" for place, record in enumerate(self.records, 1)]


def read_sheet(path: StrPath) -> Sheet:
    """Read an answer sheet, blank or filled, and tell its task from its fields."""
    name = name_of(path)
    records = read_json(path)
    if not isinstance(records, list) or not records:
        raise ForstError(f"{name}: not an answer sheet, which is a JSON array of one or more items")
    for place, record in enumerate(records, 1):
        if not isinstance(record, dict):
            raise ForstError(f"{name}: item {place} is not a JSON object")
    fields = {field for record in records for field in record}
    for task, telling in _TELLING_FIELDS.items():
        if fields & telling:
            return Sheet(name, task, records)
    raise ForstError(
        f"{name}: not an answer sheet: no item has Source (NTCIR-14), QuestionLength (-15) "
        "or QuestionSummary (-16, -17)"
    )


def read_roles(path: StrPath) -> dict[str, str]:
    """Read a role2name.json, which maps 2020-02-26:知事 to a name."""
    table = read_json(path)
    roles: dict[str, str] = {}
    shape = 'a role table is like {"2020-02-26:知事": "甲野太郎"}'
    if not isinstance(table, dict):
        raise ForstError(f"{name_of(path)}: {shape}")
    for key, name in table.items():
        date, _, role = key.replace("：", ":").rpartition(":")
        try:
            plain = f"{iso_date(date)}:{role.strip()}"
        except ValueError:
            raise ForstError(f"{name_of(path)}: {key!r:.40} is not a date and a role; {shape}") from None
        if not isinstance(name, str) or roles.setdefault(plain, name) != name:
            raise ForstError(f"{name_of(path)}: {key!r:.40} must have one name")
    return roles


def read_json(path: StrPath) -> Any:
    text = read_text(path, MAX_BYTES)
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise ForstError(f"{name_of(path)}: not JSON: {_syntax_fault(error)}") from None
    except RecursionError:
        raise ForstError(f"{name_of(path)}: nested too deeply") from None
    except ValueError as error:
        raise ForstError(f"{name_of(path)}: {error}") from None


def id_of(record: Record) -> str:
    found = record.get("ID")
    return "" if found is None else str(found).strip()


def item_of(record: Record, kind: type[Item]) -> Item:
    """A record as one of the types in `forst.ntcir.items`. A null counts as left out, and "50" as 50."""
    try:
        return msgspec.convert({k: v for k, v in record.items() if v is not None}, kind, strict=False)
    except (msgspec.ValidationError, UnicodeEncodeError) as error:
        raise ForstError(str(error).replace("`$.", "`")) from None


def _syntax_fault(error: json.JSONDecodeError) -> str:
    if not error.doc.strip():
        return "it is empty"
    near = " ".join(error.doc[max(error.pos - 15, 0) : error.pos + 15].split())
    return f"{error.msg} (line {error.lineno}, column {error.colno}, near {near!r})"


def _without_repeats(pairs: list[tuple[str, Any]]) -> Record:
    record = dict(pairs)
    if len(record) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"{id_of(record) or 'an object'} has {key!r:.40} twice; remove one")
    return record
