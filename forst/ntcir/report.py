"""A comparison as one self-contained HTML page."""

import math
from base64 import b64encode
from collections.abc import Collection
from hashlib import sha256
from itertools import groupby
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from forst.errors import ForstError
from forst.ntcir.comparison import Comparison
from forst.ntcir.items import PassageItem
from forst.ntcir.sheet import Record, item_of
from forst.resources import resource
from forst.scoring.words import content_words, content_words_of, is_noun_part
from forst.text.tokens import tokenize


def comparison_page(comparison: Comparison) -> str:
    """The table, a chart of the intervals, and every item's summaries side by side."""
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    template = environment.from_string(resource("comparison.html.jinja").read_text(encoding="utf-8"))
    script = resource("comparison.js").read_text(encoding="utf-8")
    highest = max(result.scores[comparison.measure].high for result in comparison.results)
    by_system = (result.evaluation.items for result in comparison.results)
    return template.render(
        comparison=comparison,
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        sheet_name=Path(comparison.gold.name).name,
        tenths=max(1, math.ceil(10 * highest)),
        items=zip(comparison.gold.records, zip(*by_system, strict=True), strict=True),
        source_of=_source_of,
        matches=lambda summary, reference: _matches(summary, set(content_words(reference))),
    )


def _matches(summary: str, wanted: Collection[str]) -> list[tuple[str, bool]]:
    """The summary in pieces, each with whether it is a content word of the reference."""
    pieces = []
    for nominal, run in groupby(tokenize(summary), is_noun_part):
        for word in [list(run)] if nominal else [[token] for token in run]:
            found = any(each in wanted for each in content_words_of(word))
            pieces.append(("".join(token.text for token in word), found))
    return pieces


def _source_of(record: Record) -> str:
    try:
        return item_of(record, PassageItem).passage
    except ForstError:
        return ""
