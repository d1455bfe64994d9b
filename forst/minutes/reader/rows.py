"""Rows of speaker and speech, from a spreadsheet, a Word table or JSON."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from forst.documents import NEXT_SHEET, Rows, named
from forst.errors import ForstError, caution
from forst.language import later
from forst.minutes.reader.builder import Builder, tidy
from forst.minutes.reader.conventions import column_name, column_names, role_ending, squeeze
from forst.minutes.reader.labels import MARKERS, is_name, match_label, parse_label
from forst.minutes.reader.meetings import date_in, date_of, title_in
from forst.minutes.reader.paired_rows import unpaired
from forst.minutes.reader.spoken import is_sentence
from forst.minutes.reader.turns import Label, Meeting, Transcript

Columns = dict[str, int]

_LONGEST_SPEAKER = 80  # characters
_ROLES = {"chair": "議長", "member": "議員", "official": "答弁者", "mayor": "市長"}
# These say only which side speaks.
_ACTS = dict.fromkeys(("質問", "質疑", "再質問", "再々質問", "問"), "議員") | dict.fromkeys(
    ("答弁", "再答弁", "回答", "答"), "答弁者"
)
_DITTO = ("〃", "同上", "同", "々", "″")
UNKNOWN = "発言者不明"
_NOBODY = ("会議録情報",)  # the Diet's roster


class _Record(NamedTuple):
    speaker: str = ""
    role: str = ""
    text: str = ""
    date: str = ""
    house: str = ""
    title: str = ""
    issue: str = ""
    meeting: str = ""
    order: str = ""
    roster: str = ""


def header_columns(row: Sequence[str]) -> Columns:
    """Which column holds what, if the row is a header."""
    names = list(map(column_name, row))
    columns = {
        field: names.index(name)
        for field, known in column_names().items()
        for name in reversed(known)
        if name in names
    }
    return columns if "text" in columns and ("speaker" in columns or "role" in columns) else {}


def guessed_columns(rows: Rows) -> Columns:
    """With no header: the column that has most of the text, and those before it that name speakers."""
    table = [row for row in rows if len(row) > 1]
    lengths: Counter[int] = Counter()
    for row in table:
        lengths.update(dict(enumerate(map(len, row))))
    if not lengths or (most := lengths.most_common(1)[0])[1] < sum(
        len(row[0]) for row in rows if len(row) == 1
    ):
        return {}
    columns = {"text": most[0]}
    for column in range(most[0]):
        cells = [
            cell for row in table[:400] if column < len(row) and (cell := tidy(row[column]).lstrip(MARKERS))
        ]
        labels = [match_label(cell.partition("\n")[0]) for cell in cells]
        roles = sum(bool(each and each.label.role) for each in labels)
        if 2 * sum(bool(date_in(cell)) for cell in cells) > len(cells):
            columns["date"] = column
        elif 2 * roles > len(cells):
            columns["role" if "role" not in columns else "speaker"] = column
        elif 2 * sum(is_name(squeeze(cell)) for cell in cells) > len(cells) or (
            2 * sum(map(bool, labels)) > len(cells) and column == most[0] - 1
        ):
            columns["speaker"] = column
    return columns if "speaker" in columns or "role" in columns else {}


def read_rows(rows: Rows) -> Transcript | None:
    """None where the rows are only lines of text."""
    rows = list(unpaired(rows))
    has_header = any(map(header_columns, rows))
    columns = {} if has_header else guessed_columns(rows)
    if not (has_header or columns):
        return None
    records = list(_records(rows, columns))
    if (
        sum(len(each.text) for each in records if each.speaker or each.role)
        < sum(len(row[0]) for row in rows if len(row) == 1) / 10
    ):
        return None  # a small table, such as a list of questions, in minutes that are paragraphs
    builder = Builder()
    for number, run in enumerate(_meetings(records)):
        head = run[0]
        title = " ".join(filter(None, (head.house, head.title, head.issue))) or title_in(head.roster)
        meeting = Meeting(number, head.date or date_in(head.roster), title, head.roster)
        speaking = None
        for record in run:
            label, words = _label(record)
            goes_on = label is None or (
                label == speaking and words == record.text and not is_sentence(builder.parts[-1].strip()[-6:])
            )
            if speaking and goes_on and record.speaker not in _NOBODY:
                builder.go_on(words)
            else:
                builder.add(speaking := label, words, meeting)
    return builder.transcript(typeset=True)


def _records(rows: Rows, columns: Columns) -> Iterator[_Record]:
    roster, is_open, last, width = "", False, _Record(), 0
    number, usual = 0, columns
    for row in rows:
        number += 1
        if row == NEXT_SHEET:
            number, columns, is_open = 0, usual, False
            continue
        if header := header_columns(row):
            columns, width = header, len(row)
            continue
        cells = {field: tidy(row[column]) for field, column in columns.items() if column < len(row)}
        if columns and width == columns["text"] + 1 < len(row):  # a comma that was not quoted
            cells["text"] = ",".join(filter(None, row[width - 1 :]))
        cells |= {field: getattr(last, field) for field, cell in cells.items() if cell in _DITTO}
        speaker = cells.get("speaker") or cells.get("role")
        if not is_open and not (speaker and cells.get("text")):
            roster += "　".join(row).strip() + "\n"
        elif len(row) == 1 and not match_label(row[0].lstrip(MARKERS), names=False):
            yield last._replace(speaker="", role="", text=row[0])
        elif speaker or cells.get("text"):
            with named(later("row {number:,}"), number=number):
                _check_speaker(speaker or "")
                last = _Record(**cells, roster=roster)._replace(
                    date=date_of(cells.get("date", "")) or last.date, title=cells.get("title") or last.title
                )
            is_open = True
            yield last


def _check_speaker(cell: str) -> None:
    labels = [match_label(line.strip().lstrip(MARKERS), names=False) for line in cell.split("\n")]
    if sum(bool(each and each.label.role) for each in labels) > 1 and "\n\n" in cell.replace(
        "　", ""
    ).replace(" ", ""):
        raise ForstError(
            "one cell lists several speakers, so who said what cannot be told; "
            "give each a row, or save the file as PDF"
        )


def _meetings(records: Sequence[_Record]) -> Iterator[list[_Record]]:
    """The Diet's search gives speeches in any order, and leaves some out: none may be paired across a gap."""
    if not all(each.order.isdecimal() for each in records):
        yield from (list(run) for _, run in groupby(records, lambda each: each[3:8]))
        return
    has_gaps = False
    ordered = sorted(set(records), key=lambda each: (each[3:8], int(each.order), each))
    for _, meeting in groupby(ordered, lambda each: each[3:8]):
        speeches = list(meeting)
        run = speeches[:1]
        for before, record in pairwise(speeches):
            if int(record.order) - int(before.order) > 2:  # one missing speech is the chair's call
                yield run
                run, has_gaps = [], True
            run.append(record)
        yield run
    if has_gaps:
        caution("it holds only some of a meeting's speeches, so an answer may be missing")


def _label(record: _Record) -> tuple[Label | None, str]:
    """Who speaks, and the words less any label that they repeat."""
    speaker, role = (" ".join(each.lstrip(MARKERS).split()) for each in (record.speaker, record.role))
    role, words = _ROLES.get(role.lower(), role), record.text
    if speaker in _NOBODY:
        return None, words
    if (
        words.startswith(tuple(MARKERS))
        and (found := match_label(words[1:].partition("\n")[0]))
        and found.evidence != "name"
    ):
        label = (
            found.label._replace(name=squeeze(speaker))
            if is_name(squeeze(speaker)) or (record.order and speaker != UNKNOWN)
            else found.label
        )
        return label._replace(role=label.role or role), words[1 + found.length :]
    if not (speaker and role):
        return (parse_label((speaker or role)[:_LONGEST_SPEAKER]) if speaker or role else None), words
    label = parse_label(speaker)
    if role in _ACTS:
        return label._replace(role=label.role or _ACTS[role]), words
    if label.role and (role in speaker or not role_ending(role)):
        return label, words
    return Label(f"{role}（{speaker}）", label.name or squeeze(speaker), squeeze(role)), words
