"""The JSON layouts of minutes: DiscussNet's, the Diet's, and the three that NTCIR publishes."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import accumulate, groupby
from typing import Any

import msgspec

from forst.errors import ForstError
from forst.minutes.characters import mend_characters
from forst.minutes.conventions import squeeze
from forst.minutes.labels import match_label, parse_label
from forst.minutes.meetings import ERAS, date_in
from forst.minutes.plain import read_plain
from forst.minutes.turns import Label, Meeting, Transcript, Turn
from forst.minutes.webpage import page_text

Dates = Collection[str] | None

_JSON = re.compile(r'\s*+(?:\{\s*+["}]|\[\s*+[{\["\]])')


class _Body(msgspec.Struct):
    body: str | None = None


class _DiscussNet(msgspec.Struct):
    tenant_minutes: list[_Body]


class _DietSpeech(msgspec.Struct, rename="camel"):
    speech: str
    speaker: str | None = None
    speaker_position: str | None = None
    # The search for speeches repeats the meeting's fields in each.
    date: str | None = None
    name_of_house: str | None = None
    name_of_meeting: str | None = None
    issue: str | None = None


class _DietMeeting(msgspec.Struct, rename="camel"):
    speech_record: list[_DietSpeech] = []
    meeting_record: "list[_DietMeeting]" = []
    date: str | None = None
    name_of_house: str | None = None
    name_of_meeting: str | None = None
    issue: str | None = None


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


class _Builder:
    """Lays records end to end as one text."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self.turns: list[Turn] = []
        self.length = 0

    def add(self, label: Label | None, words: str, meeting: Meeting, **fields: Any) -> None:
        part = mend_characters(words) + "\n"
        if label:
            self.turns.append(Turn(label, self.length, self.length + len(part), meeting, **fields))
        self.parts.append(part)
        self.length += len(part)

    def transcript(self) -> Transcript:
        return Transcript("".join(self.parts), self.turns, typeset=False)


def is_json(text: str) -> bool:
    return bool(_JSON.match(text))


def read_records(text: str, dates: Dates) -> Transcript:
    layouts: dict[str, Callable[[str, Dates], Transcript]] = {
        "tenant_minutes": _discussnet,
        "speechRecord": _diet,
        "Proceeding": _tokyo,
        "Utterance": _ntcir,
    }
    if key := re.search(f'"({"|".join(layouts)})"\\s*:', text):
        return layouts[key[1]](text, dates)
    if re.search(r'"(?:QuestionSummary|Summary)"\s*:', text):
        raise ForstError("this is an NTCIR answer sheet, not minutes; fill it with 'forst run'")
    raise ForstError(
        "this JSON holds no speeches in a known layout (DiscussNet, the Diet's API, NTCIR); "
        "save the minutes as text instead"
    )


def _decode(text: str, record: type) -> list[Any]:
    """The file's records, whether it holds a list of them or just one."""
    try:
        records = msgspec.json.decode(text, type=list[record] | record, strict=False)  # type: ignore[valid-type]
    except RecursionError:
        raise ForstError("its JSON is nested too deeply to be minutes") from None
    except msgspec.ValidationError as error:
        raise ForstError(f"a record is not as its layout requires: {error}") from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise ForstError(f"its JSON is damaged or cut short ({error}); download it again") from None
    return records if isinstance(records, list) else [records]


def _tidy(field: str | None) -> str:
    return mend_characters(field or "").strip()


def _date(field: str | None) -> str:
    date = date_in(field or "")
    if _tidy(field) and not date:
        raise ForstError(f"{_tidy(field)[:40]!r} is not a date that starts with its year, as 2020-02-26 does")
    return date


def _discussnet(text: str, _: Dates) -> Transcript:
    bodies = (record.body or "" for file in _decode(text, _DiscussNet) for record in file.tenant_minutes)
    return read_plain(mend_characters(page_text("<br>".join(bodies))))


def _diet(text: str, _: Dates) -> Transcript:
    builder = _Builder()
    for number, (head, speeches) in enumerate(_diet_meetings(_decode(text, _DietMeeting))):
        title = " ".join(filter(None, (head.name_of_house, head.name_of_meeting, head.issue)))
        meeting = Meeting(number, _date(head.date), _tidy(title))
        for record in speeches:
            words = record.speech.lstrip("○◯〇")
            found = match_label(words.partition("\n")[0]) if words != record.speech else None
            label = found.label if found else Label(record.speaker or "", "", "")
            if record.speaker:
                label = label._replace(name=record.speaker, role=label.role or record.speaker_position or "")
            is_roster = record.speaker == "会議録情報" or not label.printed
            builder.add(None if is_roster else label, words[found.length if found else 0 :], meeting)
    return builder.transcript()


def _diet_meetings(
    files: list[_DietMeeting],
) -> Iterator[tuple[_DietMeeting | _DietSpeech, list[_DietSpeech]]]:
    for record in (meeting for file in files for meeting in file.meeting_record or [file]):
        for _, run in groupby(record.speech_record, lambda s: (s.date, s.name_of_house, s.name_of_meeting)):
            speeches = list(run)
            yield (speeches[0] if speeches[0].date else record), speeches


def _tokyo(text: str, dates: Dates) -> Transcript:
    builder = _Builder()
    labels: dict[str, Label] = {}
    for number, record in enumerate(_decode(text, _Proceeding)):
        meeting = Meeting(number, _date(record.date), _tidy(record.proceeding_title))
        for turn in record.proceeding if dates is None or meeting.date in dates else ():
            printed = "" if turn.speaker == "null" else _tidy(turn.speaker)
            if printed and printed not in labels:
                labels[printed] = parse_label(printed)
            builder.add(labels.get(printed), turn.utterance or "", meeting)
    return builder.transcript()


def _ntcir(text: str, dates: Dates) -> Transcript:
    builder = _Builder()
    days = groupby(
        _decode(text, _Utterance), lambda r: (r.date, r.year, r.month, r.day, (r.title or "").strip())
    )
    for number, (_, run) in enumerate(days):
        records = list(run)
        meeting = Meeting(number, _ntcir_date(records[0]), _tidy(records[0].title))
        if dates is None or meeting.date in dates:
            _add_lines(builder, records, meeting)
    return builder.transcript()


def _add_lines(builder: _Builder, records: Iterable[_Utterance], meeting: Meeting) -> None:
    speakers = groupby(records, lambda r: (r.speaker, r.speaker_name, r.speaker_position, r.question_speaker))
    for (speaker, name, role, asker), run in speakers:
        turn, name, role = list(run), _tidy(name), _tidy(role)
        lines = [mend_characters(record.utterance or "") for record in turn]
        if name or role:
            printed = f"{role}（{name}）" if name and role else name or role
            label = Label(printed, squeeze(name), role)
            builder.add(label, "\n".join(lines), meeting, question_speaker=asker, sheet_speaker=speaker)
        else:
            starts = accumulate((len(line) + 1 for line in lines), initial=builder.length)
            numbers = tuple((start, record.line) for start, record in zip(starts, turn, strict=False))
            printed = "" if speaker == "null" else _tidy(speaker)
            builder.add(parse_label(printed) if printed else None, "\n".join(lines), meeting, lines=numbers)


def _ntcir_date(record: _Utterance) -> str:
    if record.date:
        return _date(record.date)
    # NTCIR-15 gives the year of an era that only the volume names.
    heading = f"{record.volume}{record.title}"
    reiwa = record.year < 20 and ("令和" in heading or "平成" not in heading)
    year = record.year if record.year > 1000 else record.year + ERAS["令和" if reiwa else "平成"]
    return _date(f"{year}-{record.month}-{record.day}") if record.year else ""
