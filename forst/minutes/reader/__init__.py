"""A file of minutes, in any layout, to speeches."""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterator
from itertools import groupby
from os import PathLike

from forst.documents import Rows, check_length, has_rows, named, read_document, rows_text, shown_text
from forst.documents.delimited import delimited_rows, first_rows
from forst.errors import ForstError
from forst.files import StrPath, name_of
from forst.minutes.marks import is_digest
from forst.minutes.reader.kinds import kinds_of, name_roles
from forst.minutes.reader.labels import MARKERS
from forst.minutes.reader.objects import object_rows, xml_objects
from forst.minutes.reader.paired_rows import unpaired
from forst.minutes.reader.plain import read_plain
from forst.minutes.reader.records import is_json, read_records
from forst.minutes.reader.rows import guessed_columns, header_columns, read_rows
from forst.minutes.reader.spoken import Paragraph, find_wrapping, spoken_paragraphs
from forst.minutes.reader.turns import Transcript, Turn
from forst.minutes.speech import Kind, Minutes, Speech

_DIET_XML = re.compile(
    r"\s*+(?:<\?xml[^>]*>\s*+)?<(?:data|records?|recordData|meetingRecord|speechRecord)[\s>]"
)
_QUOTED_SPEECH = re.compile(f'^"[{MARKERS}]', re.MULTILINE)


def read_minutes(path: StrPath, *, dates: Collection[str] | None = None) -> Minutes:
    """Read minutes from a text, HTML, PDF, Word, Excel, CSV, JSON or XML file; '-' is standard input.

    With `dates` (such as 2020-02-26), only the meetings of those days are kept, which may be none.
    """
    if not isinstance(path, str | PathLike):
        raise ForstError("read_minutes takes the path of a file, not {kind}", kind=type(path).__name__)
    document = read_document(path)
    with named(name_of(path)):
        return _minutes(document, dates, has_rows(path))


def parse_minutes(text: str, *, name: str = "the minutes", dates: Collection[str] | None = None) -> Minutes:
    """Read minutes that are already in a string. `name` is what messages call them."""
    with named(name):
        return _minutes(text.removeprefix("\ufeff"), dates)


def _minutes(document: str | Rows, dates: Collection[str] | None, is_delimited: bool = False) -> Minutes:
    if is_digest(document):
        raise ForstError("this is a digest that forst wrote, not minutes; 'forst render' reads one back")
    read = _read(document, dates, is_delimited) if isinstance(document, str) else document
    transcript = read if isinstance(read, Transcript) else read_rows(read) or read_plain(rows_text(read))
    speeches = tuple(speech for speech in _speeches(transcript) if dates is None or speech.date in dates)
    if not speeches and (dates is None or (transcript.typeset and not transcript.turns)):
        raise ForstError(
            "no speakers found. Each speech must start a line with its speaker, as in "
            "'○３番（甲野太郎君）　…', or be a row under the headers 発言者 and 発言内容; "
            "for a single passage, use 'forst summarize'"
        )
    return Minutes(speeches, transcript.text)


def _read(text: str, dates: Collection[str] | None, is_delimited: bool) -> Transcript | Rows:
    if not text.strip():
        raise ForstError("it is empty")
    if is_json(text):
        return read_records(text, dates)
    check_length(len(text))
    if _DIET_XML.match(text):
        return object_rows(xml_objects(text))
    if (shown := shown_text(text)) is text and (is_delimited or _looks_delimited(text)):
        return delimited_rows(text)
    return read_plain(shown)


def _looks_delimited(text: str) -> bool:
    rows = list(unpaired([row for row in first_rows(text) if any(row)]))
    is_table = 5 * sum(len(row) > 1 for row in rows) >= 4 * len(rows) and guessed_columns(rows)
    return bool(any(map(header_columns, rows)) or is_table or _QUOTED_SPEECH.search(text))


def _speeches(transcript: Transcript) -> Iterator[Speech]:
    wrapping = find_wrapping(transcript) if transcript.typeset else None
    for _, meeting in groupby(transcript.turns, lambda turn: turn.meeting.number):
        said = [(turn, found) for turn in meeting if (found := spoken_paragraphs(transcript, turn, wrapping))]
        turns = [turn for turn, _ in said]
        texts = ["\n".join(paragraph.text for paragraph in paragraphs) for _, paragraphs in said]
        name_roles(turns, transcript.text)
        for (turn, paragraphs), text, kind in zip(said, texts, kinds_of(turns, texts), strict=True):
            yield _speech(turn, paragraphs, text, kind)


def _speech(turn: Turn, paragraphs: list[Paragraph], text: str, kind: Kind) -> Speech:
    origins = []
    position = 0
    for paragraph in paragraphs:
        for start, end in paragraph.pieces:
            origins.append((position, start))
            position += end - start
        position += 1
    records = (bisect_right(turn.lines, each.pieces[0][0], key=lambda line: line[0]) for each in paragraphs)
    return Speech(
        speaker=turn.label.printed,
        name=turn.label.name,
        role=turn.label.role,
        kind=kind,
        text=text,
        date=turn.meeting.date,
        title=turn.meeting.title,
        meeting=turn.meeting.number,
        origins=tuple(origins),
        lines=tuple(turn.lines[record - 1][1] for record in records) if turn.lines else (),
        question_speaker=turn.question_speaker,
        sheet_speaker=turn.sheet_speaker,
    )
