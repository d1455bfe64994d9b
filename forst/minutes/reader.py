"""A file of minutes, in any layout, to speeches."""

from bisect import bisect_right
from collections.abc import Collection, Iterator
from itertools import groupby
from os import PathLike

from forst.errors import ForstError
from forst.files import StrPath, decode, name_of, read_bytes
from forst.minutes.characters import mend_characters
from forst.minutes.kinds import kinds_of, name_roles
from forst.minutes.plain import read_plain
from forst.minutes.records import is_json, read_records
from forst.minutes.speech import Kind, Minutes, Speech
from forst.minutes.spoken import Paragraph, find_wrapping, spoken_paragraphs
from forst.minutes.turns import Transcript, Turn
from forst.minutes.webpage import is_page, page_text

# A day's sitting is about 140,000 characters. Only JSON comes in years.
MAX_TEXT = 20_000_000

_SAVE_AS_TEXT = "save it as plain text (.txt), or paste its text into a text file, and give that"
_NOT_TEXT = {
    b"%PDF": "a PDF file",
    b"PK\x03\x04": "a Word, Excel or ZIP file",
    b"\xd0\xcf\x11\xe0": "a Word, Excel or Ichitaro file",
    b"{\\rtf": "a rich-text (RTF) file",
    b"From: <Saved by": "a web archive (MHTML)",
    b"bplist": "a web archive",
    b"\x1f\x8b": "a gzip archive",
}


def read_minutes(path: StrPath, *, dates: Collection[str] | None = None) -> Minutes:
    """Read minutes from a text, HTML or JSON file; '-' is standard input.

    With `dates` (such as 2020-02-26), only the meetings of those days are kept, which may be none.
    """
    if not isinstance(path, str | PathLike):
        raise ForstError(f"read_minutes takes the path of a file, not {type(path).__name__}")
    return parse_minutes(_text_of(path), name=name_of(path), dates=dates)


def parse_minutes(text: str, *, name: str = "the minutes", dates: Collection[str] | None = None) -> Minutes:
    """Read minutes that are already in a string. `name` is what messages call them."""
    try:
        transcript = _transcript(text, dates)
    except ForstError as error:
        raise ForstError(f"{name}: {error}") from None
    speeches = tuple(speech for speech in _speeches(transcript) if dates is None or speech.date in dates)
    if not speeches and (dates is None or (transcript.typeset and not transcript.turns)):
        raise ForstError(
            f"{name}: no speakers found. Each speech must start a line with its speaker, as in "
            "'○３番（甲野太郎君）　…' or '○乙野市長　…'; for a single passage, use 'forst summarize'"
        )
    return Minutes(speeches, transcript.text)


def _text_of(path: StrPath) -> str:
    data = read_bytes(path)
    for signature, kind in _NOT_TEXT.items():
        if data.startswith(signature):
            raise ForstError(f"{name_of(path)}: this is {kind}, which forst cannot read; {_SAVE_AS_TEXT}")
    return decode(data, name_of(path))


def _transcript(text: str, dates: Collection[str] | None) -> Transcript:
    text = text.removeprefix("\ufeff")
    if not text.strip():
        raise ForstError("it is empty")
    if is_json(text):
        return read_records(text, dates)
    if len(text) > MAX_TEXT:
        raise ForstError(f"longer than the limit of {MAX_TEXT:,} characters; split it into its meetings")
    return read_plain(mend_characters(page_text(text) if is_page(text) else text))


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
