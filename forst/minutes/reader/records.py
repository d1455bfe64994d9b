"""The JSON layouts of minutes: DiscussNet's, the three that NTCIR publishes, and any list of speeches."""

import re
from collections.abc import Callable, Collection, Iterable
from itertools import accumulate, groupby
from typing import Any

import msgspec

from forst.documents import Rows
from forst.documents.webpage import page_text
from forst.errors import ForstError
from forst.minutes.reader.builder import Builder, tidy
from forst.minutes.reader.conventions import squeeze
from forst.minutes.reader.labels import parse_label
from forst.minutes.reader.meetings import ERAS, date_of
from forst.minutes.reader.objects import object_rows
from forst.minutes.reader.plain import read_plain
from forst.minutes.reader.turns import Label, Meeting, Transcript
from forst.text.characters import mend_characters

Dates = Collection[str] | None

_JSON = re.compile(r'\s*+(?:\{\s*+["}]|\[\s*+[{\["\]])')


class _Body(msgspec.Struct):
    body: str | None = None


class _DiscussNet(msgspec.Struct):
    tenant_minutes: list[_Body]


class _Utterance(msgspec.Struct, rename="pascal", gc=False):
    utterance: str | None
    speaker: str | None = None
    # NTCIR-15
    line: int = 0
    year: int = 0
    month: int = 0
    day: int = 0
    # NTCIR-16 and -17
    date: str | None = None
    speaker_position: str | None = None
    speaker_name: str | None = None
    question_speaker: str | None = None
    volume: str | None = None
    title: str | None = None


class _Proceeding(msgspec.Struct, rename="pascal"):
    proceeding: list[_Utterance]
    date: str | None = None
    proceeding_title: str | None = None


def is_json(text: str) -> bool:
    return bool(_JSON.match(text))


def read_records(text: str, dates: Dates) -> Transcript | Rows:
    layouts: dict[str, Callable[[str, Dates], Transcript]] = {
        "tenant_minutes": _discussnet,
        "Proceeding": _tokyo,
        "Utterance": _ntcir,
    }
    if key := re.search(f'"({"|".join(layouts)})"\\s*:', text):
        return layouts[key[1]](text, dates)
    if re.search(r'"(?:QuestionSummary|Summary)"\s*:', text):
        raise ForstError("this is an NTCIR answer sheet, not minutes; fill it with 'forst run'")
    records = _decode(text, Any)
    return object_rows(records[0] if len(records) == 1 else records)


def _decode(text: str, record: Any) -> list[Any]:
    """The file's records, whether it holds a list of them, just one, or one a line."""
    decoder = msgspec.json.Decoder(list[record] | record, strict=False)
    try:
        lines = decoder.decode_lines(text)
    except RecursionError:
        raise ForstError("its JSON is nested too deeply to be minutes") from None
    except msgspec.ValidationError as error:
        cause = str(error).replace("$[0][", "$[")  # the first index counts lines
        raise ForstError("a record is not as its layout requires: {cause}", cause=cause) from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise ForstError(
            "its JSON is damaged or cut short ({error}); download it again", error=error
        ) from None
    return [each for line in lines for each in (line if isinstance(line, list) else [line])]


def _discussnet(text: str, _: Dates) -> Transcript:
    bodies = (record.body or "" for file in _decode(text, _DiscussNet) for record in file.tenant_minutes)
    return read_plain(page_text("<br>".join(bodies)))


def _tokyo(text: str, dates: Dates) -> Transcript:
    builder = Builder()
    labels: dict[str, Label] = {}
    for number, record in enumerate(_decode(text, _Proceeding)):
        meeting = Meeting(number, date_of(record.date or ""), tidy(record.proceeding_title))
        for turn in record.proceeding if dates is None or meeting.date in dates else ():
            printed = "" if turn.speaker == "null" else tidy(turn.speaker)
            if printed and printed not in labels:
                labels[printed] = parse_label(printed)
            builder.add(labels.get(printed), turn.utterance or "", meeting)
    return builder.transcript()


def _ntcir(text: str, dates: Dates) -> Transcript:
    builder = Builder()
    days = groupby(
        _decode(text, _Utterance), lambda r: (r.date, r.year, r.month, r.day, (r.title or "").strip())
    )
    for number, (_, run) in enumerate(days):
        records = list(run)
        meeting = Meeting(number, _ntcir_date(records[0]), tidy(records[0].title))
        if dates is None or meeting.date in dates:
            _add_lines(builder, records, meeting)
    return builder.transcript()


def _add_lines(builder: Builder, records: Iterable[_Utterance], meeting: Meeting) -> None:
    speakers = groupby(records, lambda r: (r.speaker, r.speaker_name, r.speaker_position, r.question_speaker))
    for (speaker, name, role, asker), run in speakers:
        turn, name, role = list(run), tidy(name), tidy(role)
        lines = [mend_characters(record.utterance or "") for record in turn]
        if name or role:
            printed = f"{role}（{name}）" if name and role else name or role
            label = Label(printed, squeeze(name), role)
            builder.add(label, "\n".join(lines), meeting, question_speaker=asker, sheet_speaker=speaker)
        else:
            starts = accumulate((len(line) + 1 for line in lines), initial=builder.length)
            numbers = tuple((start, record.line) for start, record in zip(starts, turn, strict=False))
            printed = "" if speaker == "null" else tidy(speaker)
            builder.add(parse_label(printed) if printed else None, "\n".join(lines), meeting, lines=numbers)


def _ntcir_date(record: _Utterance) -> str:
    if record.date:
        return date_of(record.date or "")
    # NTCIR-15 gives the year of an era that only the volume names.
    heading = f"{record.volume}{record.title}"
    reiwa = record.year < 20 and ("令和" in heading or "平成" not in heading)
    year = record.year if record.year > 1000 else record.year + ERAS["令和" if reiwa else "平成"]
    return date_of(f"{year}-{record.month}-{record.day}") if record.year else ""
