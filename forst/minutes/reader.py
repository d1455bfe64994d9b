"""A file of minutes to speeches."""

import json
import re
from collections.abc import Collection, Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

from forst.minutes.speech import Kind, Minutes, Speech

_DIRECTION = re.compile(r"〔[^〔〕]*〕|（拍手）|[─━]{3,}")
_LABEL = re.compile(r"(.*?)（(.*?)君?）$|(.*?)((?:副?委員長|委員|副?議長|座長))$")


def read_minutes(path: str | Path, *, dates: Collection[str] | None = None) -> Minutes:
    """Read a file of minutes; with `dates` (2020-02-26), only the meetings of those days."""
    records = json.loads(Path(path).read_text(encoding="utf-8-sig"))
    speeches = []
    for label, name, role, utterances, lines, fields in _turns(records):
        kept = [(_DIRECTION.sub("", line).strip(), n) for line, n in zip(utterances, lines, strict=False)]
        kept = [(line, n) for line, n in kept if line]
        if kept and (dates is None or fields["date"] in dates):
            text = "\n".join(line for line, _ in kept)
            numbers = tuple(n for _, n in kept if n)
            speeches.append(Speech(label, name, role, _kind(role, text), text, lines=numbers, **fields))
    return Minutes(tuple(speeches))


def _kind(role: str, text: str) -> Kind:
    if not role:
        if re.search(r"伺い|求めます。\n|質問を終わ", text):
            return "member"
        return "chair" if re.search(r"君。|会議を開き|休憩いたし|異議", text) else "official"
    if role in ("議長", "副議長", "委員長", "座長"):
        return "chair"
    return "member" if role.endswith(("番", "委員", "副委員長")) else "official"


def _turns(records: Any) -> Iterator[tuple[str, str, str, list[str], list[int], dict[str, Any]]]:
    if "Proceeding" in records[0]:
        for number, meeting in enumerate(records):
            date = "{}-{:0>2}-{:0>2}".format(*meeting["Date"].split("/"))
            for turn in meeting["Proceeding"]:
                if (label := turn["Speaker"]) != "null":
                    parts = _LABEL.match(label)
                    name, role = (parts[2] or parts[3], parts[1] or parts[4]) if parts else ("", label)
                    lines = turn["Utterance"].split("\n")
                    fields = {"date": date, "title": meeting["ProceedingTitle"], "meeting": number}
                    yield label, name, role, lines, [0] * len(lines), fields
        return
    keys = ("Date", "Year", "Month", "Day", "Speaker", "SpeakerName", "QuestionSpeaker")
    days: dict[str, int] = {}
    for _, group in groupby(records, key=lambda record: [record.get(key) for key in keys]):
        run = list(group)
        first = run[0]
        if "Line" in first:
            year = first["Year"] + (2018 if "令和" in first["Volume"] else 1988)
            label = name = first["Speaker"]
            role, fields = "", {"date": f"{year}-{first['Month']:02}-{first['Day']:02}"}
        else:
            name, role = first["SpeakerName"] or "", first["SpeakerPosition"] or ""
            label = f"{role}（{name}）"
            fields = {"date": first["Date"], "question_speaker": first["QuestionSpeaker"]}
            fields["sheet_speaker"] = first["Speaker"]
        fields |= {"title": first["Title"], "meeting": days.setdefault(fields["date"], len(days))}
        yield label, name, role, [r["Utterance"] for r in run], [r.get("Line", 0) for r in run], fields
