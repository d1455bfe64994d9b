"""A digest as JSON, and back."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import msgspec

from forst.documents import named
from forst.errors import ForstError
from forst.language import later
from forst.minutes.exchanges.exchange import Exchange, Side
from forst.minutes.output.edits import as_edited, fingerprint, has_new_words
from forst.minutes.output.outline import STANCES
from forst.minutes.reader.meetings import date_of

_STANCES = {shown: stance for stance, shown in STANCES.items()}


def json_text(exchanges: Sequence[Exchange[Side]]) -> str:
    return msgspec.json.format(msgspec.json.encode(list(map(record_of, exchanges)))).decode() + "\n"


def record_of(exchange: Exchange[Side]) -> dict[str, Any]:
    record: dict[str, Any] = msgspec.to_builtins(exchange)
    del record["question"]["stance"], record["question"]["unsure"]
    for side in _sides(record):
        if not side["remarks"]:
            del side["remarks"]
        side["check"] = fingerprint(side["summary"], side["source"])
    return record


def from_json(text: str) -> list[Exchange[Side]]:
    try:
        records = msgspec.json.decode(text, type=list[dict[str, Any]])
    except (msgspec.DecodeError, RecursionError) as error:
        raise ForstError(
            "this is not a digest's JSON, which is a list of exchanges: {error}", error=error
        ) from None
    exchanges = []
    for number, record in enumerate(records, 1):
        with named(later("exchange {number:,}"), number=number):
            exchanges.append(_exchange(record))
    return exchanges


def _exchange(record: dict[str, Any]) -> Exchange[Side]:
    for answer in record["answers"] if isinstance(record.get("answers"), list) else ():
        if isinstance(answer, dict) and isinstance(shown := answer.get("stance"), str):
            answer["stance"] = _STANCES.get(shown, shown)
    try:
        exchange = msgspec.convert(record, Exchange[Side], strict=False)
    except msgspec.ValidationError as error:
        raise ForstError("it is not as a digest has it: {error}", error=error) from None
    checks = iter([side.get("check") for side in _sides(record)])
    return replace(exchange, date=date_of(exchange.date or "") or None).with_sides(
        lambda side: _checked(side, next(checks))
    )


def _sides(record: dict[str, Any]) -> list[dict[str, Any]]:
    return [record["question"], *record["answers"], *record.get("other_replies", ())]


def _checked(side: Side, check: str | None) -> Side:
    is_changed = check != fingerprint(side.summary, side.source) if check else has_new_words(side)
    return as_edited(side) if is_changed else side
