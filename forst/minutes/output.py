"""A digest as Markdown, HTML, JSON or CSV. In each, the minutes' text stays text."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from typing import Literal

import msgspec

from forst.errors import ForstError
from forst.minutes import outline
from forst.minutes.exchange import Exchange, Side
from forst.minutes.speech import Minutes
from forst.resources import resource

Format = Literal["markdown", "html", "json", "csv"]

_HEADING = "質問と答弁の要約"
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$@]|:(?=//)|(?<=www)\.")
_COLUMNS = (
    "番号",
    "日付",
    "会議",
    "項目",
    "区分",
    "質問者",
    "質問の要約",
    "答弁者",
    "答弁の要約",
    "質問の原文",
    "答弁の原文",
    "質問の確信度",
    "答弁の確信度",
)
# Japanese Excel also starts a formula at the full-width signs.
_FORMULA = re.compile(r"\s*[=+\-@＝＋－−＠]|[\t\r]")
_CELL_UNITS = 32_767  # of UTF-16; Excel spills a longer cell over the next rows
_CELL_CUT = "…（セルの上限のため以下略）"


def render(exchanges: Sequence[Exchange], format: Format = "markdown", minutes: Minutes | None = None) -> str:
    """The text of a file, to be saved as UTF-8. Given the `minutes`, it names people as a newsletter does."""
    names = outline.display_names(minutes.speeches) if minutes else {}
    match format:
        case "markdown":
            return "\n\n".join(_markdown_blocks(exchanges, names)) + "\n"
        case "html":
            return _page(exchanges, names)
        case "json":
            return msgspec.json.format(msgspec.json.encode(list(exchanges))).decode() + "\n"
        case "csv":
            return _table(exchanges)
    raise ForstError(f"format must be markdown, html, json or csv, not {format!r}")


def _markdown_blocks(exchanges: Sequence[Exchange], names: dict[str, str]) -> Iterator[str]:
    yield f"# {_HEADING}"
    yield outline.NOTICE if exchanges else outline.NO_QUESTIONS
    for sitting in outline.outline(exchanges, names):
        if heading := f"{sitting.title} {sitting.date}".strip():
            yield f"## {_plain(heading)}"
        level = "###" if heading else "##"
        for member in sitting.members:
            yield f"{level} {_plain(member.name)}"
            for exchange in member.exchanges:
                yield f"{level}# {_plain(exchange.topic)}{'（再質問）' if exchange.follow_up else ''}"
                answers = [
                    f"- **答** {_plain(names.get(answer.speaker, answer.speaker))}：{_summary(answer)}"
                    for answer in exchange.answers
                ]
                question = f"- **問** {_summary(exchange.question)}"
                yield "\n".join([question, *(answers or [f"- （{outline.UNANSWERED}）"])])


def _summary(side: Side) -> str:
    return _plain(side.summary or outline.NO_SUMMARY)


def _plain(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.splitlines()))


def _page(exchanges: Sequence[Exchange], names: dict[str, str]) -> str:
    from jinja2 import Environment, StrictUndefined

    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    template = environment.from_string(resource("digest.html.jinja").read_text(encoding="utf-8"))
    return template.render(
        heading=_HEADING,
        sittings=outline.outline(exchanges, names),
        exchanges=exchanges,
        names=names,
        runs=_runs,
        wording=outline,
    )


def _runs(side: Side) -> Iterator[tuple[str, bool]]:
    """The source in pieces, each with whether the summary keeps it."""
    position = 0
    for start, end in sorted(side.spans):
        if end > position:
            yield side.source[position:start], False
            yield side.source[max(start, position) : end], True
            position = end
    yield side.source[position:], False


def _table(exchanges: Sequence[Exchange]) -> str:
    """One row an answer. Without the byte-order mark, Japanese Excel reads Shift_JIS."""
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(_COLUMNS)
    for number, exchange in enumerate(exchanges, 1):
        question = exchange.question
        for answer in exchange.answers or [Side("", f"（{outline.UNANSWERED}）", "")]:
            about = (
                exchange.date,
                exchange.title,
                exchange.topic,
                "再質問" if exchange.follow_up else "質問",
            )
            said = (question.speaker, question.summary, answer.speaker, answer.summary)
            cells = map(_cell, (*about, *said, question.source, answer.source))
            writer.writerow([number, *cells, question.confidence, answer.confidence])
    return "\ufeff" + file.getvalue()


def _cell(text: str | None) -> str:
    text = f"'{text}" if text and _FORMULA.match(text) else text or ""
    units = text.encode("utf-16-le")
    if len(units) > 2 * _CELL_UNITS:
        return units[: 2 * (_CELL_UNITS - len(_CELL_CUT))].decode("utf-16-le", "ignore") + _CELL_CUT
    return text
