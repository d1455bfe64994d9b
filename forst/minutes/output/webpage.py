"""A digest as one web page, in which it can be searched and corrected."""

import json
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from forst.minutes.exchanges.exchange import Exchange, Side
from forst.minutes.marks import NOTICE
from forst.minutes.output import outline
from forst.minutes.output.edits import fingerprint
from forst.minutes.output.records import record_of
from forst.minutes.selection import NOT_IN_A_TITLE
from forst.resources import read_table, resource


def webpage(exchanges: Sequence[Exchange[Side]]) -> str:
    records = {id(each): (number, _record(each)) for number, each in enumerate(exchanges, 1)}
    settings = {
        "key": fingerprint(*(record for _, record in records.values())),
        "stances": outline.STANCES,
        "stanceOrder": list(outline.STANCES),
        "tags": {"unsure": outline.UNSURE, "doubt": outline.DOUBTFUL, "edited": outline.EDITED},
        "kanaWords": read_table("sheet-words.toml")["kana"].split(),
        "notInATitle": NOT_IN_A_TITLE,
        "sureEnough": outline.SURE_ENOUGH,
        "noSummary": outline.NO_SUMMARY,
    }
    return (
        _environment()
        .get_template("digest.html.jinja")
        .render(
            sittings=outline.outline(exchanges),
            exchanges=exchanges,
            record=lambda exchange: records[id(exchange)],
            runs=_runs,
            wording=outline,
            notice=NOTICE,
            settings=settings,
        )
    )


@cache
def _environment() -> Environment:
    loader = FileSystemLoader(resource("page"))
    environment = Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.globals["verbatim"] = lambda name: loader.get_source(environment, name)[0]
    return environment


def _record(exchange: Exchange[Side]) -> str:
    """As the JSON digest has it, less the sources that the page shows anyway."""
    record: dict[str, Any] = record_of(exchange)
    for side in (record["question"], *record["answers"]):
        side["source"] = ""
    return json.dumps(record, ensure_ascii=False, separators=(",", ":"))


def _runs(side: Side) -> Iterator[tuple[str, bool]]:
    """The source in pieces, each with whether the summary keeps it."""
    position = 0
    for start, end in sorted(side.spans):
        if end > position:
            yield side.source[position:start], False
            yield side.source[max(start, position) : end], True
            position = end
    yield side.source[position:], False
