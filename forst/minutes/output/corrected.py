"""A digest's rows, as a clerk has corrected them in a spreadsheet, back to exchanges."""

import re
import unicodedata
import zlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import msgspec

from forst.documents import NEXT_SHEET, Rows, named
from forst.errors import ForstError
from forst.language import later
from forst.minutes.exchanges.exchange import Exchange, Side, Stance
from forst.minutes.output import outline
from forst.minutes.output.edits import as_edited, fingerprint, has_new_words
from forst.minutes.output.table import COLUMNS, FORMULA, NOTE, SHOWN, Note
from forst.minutes.reader.meetings import date_of

_NEEDED = ("質問者", "質問の要約", "答弁者", "答弁の要約")
_OF_THE_EXCHANGE = ("日付", "会議", "大項目", "項目", "区分", "掲載", "質問者", "質問の要約", "質問の原文")
_NO_ANSWER = (
    "",
    f"（{outline.UNANSWERED}）",
    "（対応する答弁は見つかりませんでした。）",
)  # the last is 0.1.0's
_OTHER_REPLY = re.compile(r"(?:^|\n\n)【([^\n】]*)】")
_STANCES: dict[str, Stance | None] = {"": None} | {
    word: stance for stance, shown in outline.STANCES.items() for word in (stance, shown)
}
_ON_PAGE = dict.fromkeys(("", SHOWN[True], "○", "〇", "掲載", "はい", "true", "1"), True) | dict.fromkeys(
    (SHOWN[False], "×", "x", "非掲載", "いいえ", "false", "0"), False
)
_FOLLOW_UP = {"": False, "質問": False, outline.FOLLOW_UP: True, "再々質問": True}


class _Row(NamedTuple):
    line: int  # as the spreadsheet numbers it
    cells: Mapping[str, str]
    note: Note | None
    number: float | None

    def is_changed(self, name: str) -> bool:
        return bool(self.note and self.note.checks.get(name) != fingerprint(self.cells[name]))


def from_rows(table: Rows) -> list[Exchange[Side]]:
    """In the order of the rows; or of 番号, if the clerk has changed that."""
    if not any(map(_header, table)):
        raise ForstError("this is not a digest that forst wrote: no row is a header with 質問の要約")
    groups: dict[tuple[object, ...], list[_Row]] = defaultdict(list)
    line, last = 0, None
    header: list[str] = []
    for cells in table:
        line += 1
        if cells == NEXT_SHEET:
            header, line = [], 0
        elif names := _header(cells):
            header = names
        elif any(cell.strip() for name, cell in zip(header, cells, strict=False) if name in COLUMNS):
            with named(later("row {number:,}"), number=line):
                row = _row(line, header, cells)
            if last and not row.note and not (row.cells["日付"] or row.cells["会議"]):  # a row put in by hand
                row = row._replace(
                    cells={**row.cells, "日付": last.cells["日付"], "会議": last.cells["会議"]}
                )
            key = _exchange_key(row)
            if any(_is_a_copy(row, each) for each in groups[key]):
                key += (row.cells["質問の要約"],)
            groups[key].append(row)
            last = row if row.note else last
    exchanges = list(groups.values())
    if any(row.note and row.number not in (None, row.note.number) for rows in exchanges for row in rows):
        exchanges.sort(key=_new_number)
    return list(map(_exchange, exchanges))


def _header(cells: Sequence[str]) -> list[str]:
    names = list(map(str.strip, cells))
    if "質問の要約" not in names:
        return []
    if missing := [name for name in _NEEDED if name not in names]:
        raise ForstError("the column {missing} is missing", missing=missing[0])
    if twice := [name for name in COLUMNS if names.count(name) > 1]:
        raise ForstError(
            "two columns are called {twice}; rename the one that is not to be printed", twice=twice[0]
        )
    return names


def _row(line: int, header: Sequence[str], values: Sequence[str]) -> _Row:
    cells = dict.fromkeys(COLUMNS, "") | {
        name: value[1:] if value.startswith("'") and FORMULA.match(value) else value
        for name, value in zip(header, values, strict=False)
    }
    try:
        note = Note.unpacked(cells[NOTE].strip()) if cells[NOTE].strip() else None
    except (ValueError, zlib.error, msgspec.DecodeError):
        raise ForstError(
            "its {note} is damaged, or its cells have shifted; mend the row, or empty that cell", note=NOTE
        ) from None
    for name, check in note.checks.items() if note else ():
        if note and name in note.exact and check == fingerprint(cells[name]):
            cells[name] = note.exact[name]
    if not cells["質問者"].strip():
        raise ForstError("it has no 質問者; fill it in, or delete the row")
    cells["日付"] = date_of(cells["日付"])
    for name, choices in (("答弁の姿勢", _STANCES), ("掲載", _ON_PAGE), ("区分", _FOLLOW_UP)):
        if _folded(cells[name]) not in choices:
            words = "、".join(word for word in choices if word and not word.isascii())
            raise ForstError(
                "{name} is {cell!r}; it may be {words}", name=name, cell=cells[name][:30], words=words
            )
    for name in ("質問の確信度", "答弁の確信度", "質問の字数上限", "答弁の字数上限"):
        _number(cells, name)
    return _Row(line, cells, note, _number(cells, "番号"))


def _folded(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell).strip().lower()


def _number(cells: Mapping[str, str], name: str) -> float | None:
    if not (text := _folded(cells[name])):
        return None
    if not (found := re.fullmatch(r"(\d{1,9}(?:[.,]\d+)?(?:e[+-]\d\d?)?)(%?)", text)):
        raise ForstError("{name} is {cell!r}, which is not a number", name=name, cell=cells[name][:30])
    return float(found[1].replace(",", ".")) / (100 if found[2] else 1)


def _exchange_key(row: _Row) -> tuple[object, ...]:
    """Digests may have been pasted together, so a number alone does not name an exchange."""
    if row.note:
        return row.note.number, *map(row.note.checks.get, ("日付", "質問者", "質問の原文"))
    return row.number or -row.line, row.cells["日付"], row.cells["質問の原文"]


def _is_a_copy(row: _Row, earlier: _Row) -> bool:
    """Whether a row was copied to make another exchange of it."""
    return (
        bool(row.note) and row.note == earlier.note and row.cells["質問の要約"] != earlier.cells["質問の要約"]
    )


def _new_number(rows: Sequence[_Row]) -> tuple[float, bool]:
    """A number that the clerk gave goes before the same one that forst gave."""
    given = [
        row.number for row in rows if row.number is not None and row.note and row.number != row.note.number
    ]
    return (given[0], False) if given else (rows[0].number or float("inf"), True)


def _exchange(rows: Sequence[_Row]) -> Exchange[Side]:
    first = rows[0]._replace(
        cells={**rows[0].cells, **{name: _agreed(rows, name) for name in _OF_THE_EXCHANGE}}
    )
    cells = first.cells
    return Exchange(
        topic=cells["項目"].strip(),
        question=_side(first, "質問"),
        answers=tuple(_side(row, "答弁") for row in rows if _has_answer(row)),
        date=cells["日付"] or None,
        title=cells["会議"].strip() or None,
        follow_up=_FOLLOW_UP[_folded(cells["区分"])],
        section=cells["大項目"].strip(),
        other_replies=tuple(side for row in rows for side in _other_replies(row)),
        on_page=_ON_PAGE[_folded(cells["掲載"])],
    )


def _has_answer(row: _Row) -> bool:
    return bool(row.cells["答弁者"].strip()) or row.cells["答弁の要約"].strip() not in _NO_ANSWER


def _agreed(rows: Sequence[_Row], name: str) -> str:
    """A question's rows repeat its cells, and the clerk may have corrected just one of them."""
    values = {row.cells[name]: row for row in reversed([row for row in rows if row.is_changed(name)] or rows)}
    if name == "質問の要約" and len(values) > 1:
        values = {value: row for value, row in values.items() if _side(row, "質問").edited} or values
    if len(values) > 1:
        first, second, *_ = sorted(row.line for row in values.values())
        raise ForstError(
            "rows {first:,} and {second:,} are of one question but differ in {name}; make them the same",
            first=first,
            second=second,
            name=name,
        )
    return next(iter(values))


def _side(row: _Row, kind: str) -> Side:
    cells, is_answer = row.cells, kind == "答弁"
    limit = _number(cells, f"{kind}の字数上限")
    side = replace(
        row.note.sides[is_answer] if row.note else Side("", "", ""),
        speaker=cells[f"{kind}者"].strip(),
        summary=cells[f"{kind}の要約"].strip(),
        source=cells[f"{kind}の原文"],
        confidence=_number(cells, f"{kind}の確信度"),
        limit=None if limit is None else int(limit),
        edited=bool(cells[f"{kind}の修正"].strip()),
        stance=_STANCES[_folded(cells["答弁の姿勢"])] if is_answer else None,
        unsure=is_answer and bool(cells["答弁の対応"].strip()),
        remarks=tuple((name, cell) for name, cell in cells.items() if name and cell and name not in COLUMNS)
        if is_answer == _has_answer(row)
        else (),
    )
    if row.is_changed(f"{kind}者"):
        side = replace(side, name="")
    if row.is_changed(f"{kind}の原文"):
        side = replace(side, spans=(), alternatives=())
    is_changed = row.is_changed(f"{kind}の要約") if row.note else has_new_words(side)
    return as_edited(side) if is_changed else side


def _other_replies(row: _Row) -> list[Side]:
    loose, *parts = _OTHER_REPLY.split(row.cells["その他の答弁"])
    said = [("", loose)] * bool(loose.strip()) + list(zip(parts[::2], parts[1::2], strict=True))
    if row.note and not row.is_changed("その他の答弁") and len(row.note.sides) == 2 + len(said):
        return [
            replace(side, source=source) for side, (_, source) in zip(row.note.sides[2:], said, strict=True)
        ]
    return [Side(speaker, "", source) for speaker, source in said]
