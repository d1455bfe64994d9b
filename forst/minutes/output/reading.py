"""A saved digest, perhaps corrected, back to its exchanges."""

import unicodedata
from dataclasses import replace

from forst.documents import named, read_document
from forst.documents.delimited import delimited_rows
from forst.errors import ForstError
from forst.files import StrPath, name_of
from forst.minutes.exchanges.exchange import Exchange, Side
from forst.minutes.marks import NOTICE
from forst.minutes.output.corrected import from_rows
from forst.minutes.output.records import from_json
from forst.minutes.reader.labels import parse_label
from forst.minutes.speech import display_name
from forst.text.characters import mend_characters


def read_digest(path: StrPath) -> list[Exchange[Side]]:
    """From JSON, CSV or Excel, as this or any earlier release wrote it."""
    document = read_document(path)
    with named(name_of(path)):
        if isinstance(document, str) and document.lstrip()[:1] in ("[", "{"):
            exchanges = from_json(document)
        elif NOTICE in str(document[:20_000] if isinstance(document, str) else document[:6]):
            raise ForstError("a page cannot be read back; give the digest's JSON, CSV or Excel file")
        else:
            exchanges = from_rows(delimited_rows(document) if isinstance(document, str) else document)
    return [
        replace(
            each, topic=_tidy(each.topic), section=_tidy(each.section), title=_tidy(each.title or "") or None
        ).with_sides(_tidied)
        for each in exchanges
    ]


def _tidy(text: str) -> str:
    return mend_characters(text).replace("\f", "")


def _tidied(side: Side) -> Side:
    speaker, source = _tidy(side.speaker), _tidy(side.source)
    label = parse_label(speaker)
    holds = len(source) == len(unicodedata.normalize("NFC", side.source)) and all(
        0 <= start < end <= len(source) for start, end in side.spans
    )
    return replace(
        side,
        speaker=speaker,
        name=_tidy(side.name) or display_name(label.name, label.role),
        summary=_tidy(side.summary),
        source=source,
        remarks=tuple((_tidy(name), _tidy(cell)) for name, cell in side.remarks),
        spans=side.spans if holds else (),
    )
