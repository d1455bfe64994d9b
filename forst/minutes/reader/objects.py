"""JSON, JSON Lines and XML whose records are speeches, the Diet API's among them, as rows."""

from collections.abc import Iterator
from typing import Any
from xml.etree import ElementTree

from forst.documents import Rows
from forst.errors import ForstError, caution
from forst.minutes.reader.rows import UNKNOWN, header_columns

_DEPTH = 8


def object_rows(document: Any) -> Rows:
    """A header, and a row for each speech, with the fields of whatever holds it."""
    _check_reply(document)
    records = list(_records(document, {}, _DEPTH))
    names = list(dict.fromkeys(name for record in records for name in record))
    if not (columns := header_columns(names)):
        if {"issueID", "speechID"} & set(names):
            raise ForstError(
                "this is a list from the Diet's API, with no speeches; ask 'meeting' or 'speech' for them"
            )
        if isinstance(document, list) and all(isinstance(row, list) for row in document):
            return [[_cell(each) for each in row] for row in document]
        raise ForstError("it holds no speeches: each record needs fields such as speaker and text")
    rows = [[_cell(record.get(name)) for name in names] for record in records]
    who = [columns[field] for field in ("speaker", "role") if field in columns]
    for row in rows:  # in a spreadsheet an empty cell means "the same", but not here
        row[who[0]] = row[who[0]] if any(row[column].strip() for column in who) else UNKNOWN
    return [names, *rows]


def xml_objects(text: str) -> Any:
    try:
        return _as_object(ElementTree.fromstring(text.lstrip()), 2 * _DEPTH)
    except ElementTree.ParseError as error:
        raise ForstError(
            "its XML is damaged or cut short ({error}); download it again", error=error
        ) from None


def _as_object(element: ElementTree.Element, depth: int) -> Any:
    """As the API's JSON has it: its wrappers fall away, and an element with children is one of a list."""
    fields: dict[str, Any] = {}
    for child in element if depth else ():
        if len(child):
            fields.setdefault(child.tag + " list", []).append(_as_object(child, depth - 1))
        else:
            fields[child.tag] = child.text
    return fields


def _records(value: Any, outer: dict[str, Any], depth: int) -> Iterator[dict[str, Any]]:
    if isinstance(value, list) and depth:
        for each in value:
            yield from _records(each, outer, depth - 1)
    elif isinstance(value, dict):
        inner = [each for each in value.values() if _holds_records(each)]
        own = outer | {name: each for name, each in value.items() if not _holds_records(each)}
        is_speech = bool(header_columns(list(value))) and not any(map(_holds_speeches, inner))
        if is_speech or not inner or not depth:
            yield own
        else:
            yield from _records(
                inner, {name: each for name, each in own.items() if name not in ("name", "text")}, depth
            )


def _holds_records(value: Any) -> bool:
    return isinstance(value, dict) or (
        isinstance(value, list) and any(isinstance(each, dict) for each in value)
    )


def _holds_speeches(value: Any) -> bool:
    return any(header_columns(list(each)) for each in _records(value, {}, 2))


def _cell(value: Any) -> str:
    return "\n".join(map(str, value)) if isinstance(value, list) else "" if value is None else str(value)


def _check_reply(document: Any) -> None:
    """The Diet's API may answer with an error, or with one page of several."""
    if not isinstance(document, dict):
        return
    replies = [document, *_records(document.get("diagnostics list"), {}, _DEPTH)]
    if error := next(
        (each for each in replies if each.get("message") and not header_columns(list(each))), None
    ):
        reply = f"{error['message']} {_cell(error.get('details'))}"[:400].strip()
        raise ForstError("this is an error reply, not minutes: {reply}", reply=reply)
    if document.get("numberOfRecords") in (0, "0"):
        raise ForstError("the search that this answers found no speeches")
    if position := document.get("nextRecordPosition"):
        caution(
            "this is one page of several; ask for the rest from nextRecordPosition {position}",
            position=position,
        )
