"""A digest as rows, one for each answer, for CSV and Excel."""

import base64
import csv
import io
import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace

import msgspec

from forst.minutes.exchanges.exchange import Exchange, Side
from forst.minutes.output import outline
from forst.minutes.output.edits import fingerprint

Cell = str | int | float | None

NOTE = "記録（変更しないでください）"
COLUMNS = (
    "番号", "日付", "会議", "項目", "区分", "質問者", "質問の要約", "答弁者", "答弁の要約",
    "質問の原文", "答弁の原文", "質問の確信度", "答弁の確信度", "大項目", "答弁の姿勢", "答弁の対応", "掲載",
    "質問の字数上限", "答弁の字数上限", "質問の修正", "答弁の修正", "その他の答弁", NOTE,
)  # fmt: skip
SHOWN = {True: "する", False: "しない"}
# Japanese Excel also starts a formula at the full-width signs.
FORMULA = re.compile(r"'*(?:\s*[=+\-@＝＋－−＠]|[\t\r])")
_CELL_UNITS = 32_767  # of UTF-16; Excel spills a longer cell over the next rows
_CELL_CUT = "…（セルの上限のため以下略）"
_LARGEST_NOTE = 1 << 22  # bytes, unpacked


class Note(msgspec.Struct, array_like=True):
    """What a row holds that a person would not edit, and what its cells were when it was written."""

    number: int
    sides: list[Side]  # the question, the answer and any other replies, less the text that is in cells
    checks: dict[str, str]
    exact: dict[str, str]  # the cells that CP932 would spoil

    def packed(self) -> str:
        """In ASCII, after a letter, so that no spreadsheet takes it for anything but text."""
        return "z" + base64.b64encode(zlib.compress(msgspec.json.encode(self))).decode()

    @classmethod
    def unpacked(cls, cell: str) -> "Note":
        return msgspec.json.decode(
            zlib.decompressobj().decompress(base64.b64decode(cell[1:]), _LARGEST_NOTE), type=cls
        )


def csv_text(exchanges: Sequence[Exchange[Side]]) -> str:
    """Without the byte-order mark, Japanese Excel reads Shift_JIS."""
    file = io.StringIO()
    csv.writer(file).writerows(
        [f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell for cell in row]
        for row in rows_of(exchanges)
    )
    return "\ufeff" + file.getvalue()


def rows_of(exchanges: Sequence[Exchange[Side]]) -> Iterator[Sequence[Cell]]:
    added = list(dict.fromkeys(name for each in exchanges for side in each.sides for name, _ in side.remarks))
    yield *COLUMNS, *added
    for number, exchange in enumerate(exchanges, 1):
        for place, answer in enumerate(exchange.answers or [Side("", f"（{outline.UNANSWERED}）", "")]):
            others = () if place else exchange.other_replies
            cells = _cells(exchange, answer, others) | {"番号": number}
            texts = {name: _fitted(cell) for name, cell in cells.items() if isinstance(cell, str)}
            sides = [
                replace(side, speaker="", summary="", source="", remarks=())
                for side in (exchange.question, answer)
            ]
            note = Note(
                number,
                [*sides, *(replace(side, source="") for side in others)],
                {name: fingerprint(text) for name, text in texts.items()},
                {
                    name: text
                    for name, text in texts.items()
                    if text.encode("cp932", "replace").decode("cp932") != text
                },
            )
            if len(packed := note.packed()) > _CELL_UNITS:
                note.exact = {name: text for name, text in note.exact.items() if len(text) < 1000}
                packed = note.packed()
            remarks = dict((answer if exchange.answers else exchange.question).remarks)
            yield [
                *map((cells | texts | {NOTE: packed}).get, COLUMNS),
                *(_fitted(remarks.get(name, "")) for name in added),
            ]


def _cells(exchange: Exchange[Side], answer: Side, others: Sequence[Side]) -> dict[str, Cell]:
    cells: dict[str, Cell] = {
        "日付": exchange.date or "",
        "会議": exchange.title or "",
        "大項目": exchange.section,
        "項目": exchange.topic,
        "区分": outline.FOLLOW_UP if exchange.follow_up else "質問",
        "答弁の姿勢": outline.STANCES[answer.stance] if answer.stance else "",
        "答弁の対応": outline.DOUBTFUL * answer.unsure,
        "掲載": SHOWN[exchange.on_page],
        "その他の答弁": "\n\n".join(f"【{side.speaker}】{side.source}" for side in others),
    }
    for kind, side in (("質問", exchange.question), ("答弁", answer)):
        cells |= {f"{kind}者": side.speaker, f"{kind}の要約": side.summary, f"{kind}の原文": side.source}
        cells |= {
            f"{kind}の確信度": side.confidence,
            f"{kind}の字数上限": side.limit,
            f"{kind}の修正": outline.EDITED * side.edited,
        }
    return cells


def _fitted(text: str) -> str:
    units = text.encode("utf-16-le")
    if len(units) > 2 * (_CELL_UNITS - 1):
        return units[: 2 * (_CELL_UNITS - 1 - len(_CELL_CUT))].decode("utf-16-le", "ignore") + _CELL_CUT
    return text
