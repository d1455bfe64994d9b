"""A file in any format, as text or as rows of cells. A format's library is imported only when it is met."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from forst.errors import ForstError
from forst.files import MAX_BYTES, StrPath, decode, name_of, read_bytes
from forst.language import later, translated
from forst.text.characters import mend_characters

Rows = list[list[str]]  # a paragraph outside any table is a row of one cell

NEXT_SHEET = ["\f"]  # the row that stands after each of an Excel file's sheets

PASSAGE_SUFFIXES = (".txt", ".pdf", ".docx", ".xlsx")
MINUTES_SUFFIXES = (*PASSAGE_SUFFIXES, ".html", ".htm", ".xml", ".json", ".jsonl", ".csv", ".tsv")
MAX_DOCUMENT = 200_000_000  # bytes of a PDF, Word or Excel file, packed or unpacked
MAX_TEXT = 20_000_000  # characters. A day's sitting is about 140,000; only JSON comes in years

_OLE = b"\xd0\xcf\x11\xe0"
_OLE_STREAMS = {
    "EncryptedPackage": later("this Word or Excel file is locked with a password; save a copy without one"),
    "WordDocument": later("this is an old Word file (.doc); save it as .docx"),
    "DocumentText": later("this is an Ichitaro file (.jtd); save it as .docx, PDF or plain text"),
    "Workbook": later("this is an old Excel file (.xls); save it as .xlsx"),
    "": later("this is a .doc, .xls or .jtd file; save it as .docx, .xlsx or PDF"),
}
_OTHER_FORMATS = {
    rb"{\\rtf": later("this is a rich-text file (.rtf); save it as .docx or plain text"),
    rb"(?:(?:From|Subject|Date|Snapshot-\S+):.*\n(?:\s.*\n)*)*(?:MIME-Version|Content-Type):|bplist": later(
        "this is a web archive (.mht or .webarchive); save the page as HTML or PDF"
    ),
    rb"\x1f\x8b|\xfd7zXZ|7z\xbc\xaf": later("this is a compressed archive; unpack it first"),
    rb"\x89PNG|\xff\xd8\xff|II\*\x00|MM\x00\*": later("this is a picture; put it through OCR first"),
    rb"version https://git-lfs": later(
        "this is a Git LFS pointer, not the file; fetch it with 'git lfs pull'"
    ),
}
_RECORDS = re.compile(r'[\s\[]*+\{\s*+"[^"\n]*+"\s*+:|\s*+(?:<\?xml[^>]*>\s*+)?<data>')
_PAGE = re.compile(
    r"\s*+<(?:[!?]|(?:html|head|body|meta|title|link|style|script|frameset|main|article|section|div|span|center"
    r"|font|pre|table|tr|ul|dl|h[1-6r]|br|[abp])\b)",
    re.IGNORECASE,
)


def read_document(path: StrPath, max_text_bytes: int = MAX_BYTES) -> str | Rows:
    """The format is told from the content. HTML, JSON and the like come as they are written."""
    data = read_bytes(path, max(max_text_bytes, MAX_DOCUMENT))
    with named(name_of(path)):
        is_pdf, is_zip = b"%PDF-" in data[:1024], data.startswith(b"PK\x03\x04")
        if len(data) > (limit := MAX_DOCUMENT if is_pdf or is_zip else max_text_bytes):
            raise ForstError("larger than the limit of {limit:g} MB", limit=limit / 1000000.0)
        if is_zip:
            from forst.documents.office import office_rows

            return office_rows(data)
        if is_pdf:
            from forst.documents.pdf import pdf_text

            return pdf_text(data)
        _refuse_other_formats(data)
    return decode(data, name_of(path))


def read_passage(path: StrPath, max_text_bytes: int = MAX_BYTES) -> str:
    """A file's words, less markup, page numbers and running heads."""
    from forst.documents.pages import without_furniture

    document = read_document(path, max_text_bytes)
    with named(name_of(path)):
        if isinstance(document, str) and has_rows(path):
            from forst.documents.delimited import delimited_rows

            document = delimited_rows(document)
        if isinstance(document, str) and _RECORDS.match(document):
            raise ForstError("this is JSON or XML, not one passage; 'forst digest' reads minutes in it")
        text = shown_text(document) if isinstance(document, str) else rows_text(document)
        return without_furniture(mend_characters(text), keep_dated=False)


def has_rows(path: StrPath) -> bool:
    return Path(path).suffix.lower() in (".csv", ".tsv")


def shown_text(text: str) -> str:
    """Of a web page, what a browser shows; any other text as it is."""
    if not _PAGE.match(text):
        return text
    from forst.documents.webpage import page_text

    return page_text(text)


def rows_text(rows: Rows) -> str:
    return "".join("　".join(filter(None, row)) + "\n" for row in rows)


def check_length(characters: int) -> None:
    if characters > MAX_TEXT:
        raise ForstError(
            "longer than the limit of {limit:,} characters; split it into its meetings", limit=MAX_TEXT
        )


@contextmanager
def named(place: str, **fields: object) -> Iterator[None]:
    """Put a file's name before any error; or, with `fields`, a message that says where in it."""
    try:
        yield
    except ForstError as error:
        raise ForstError(f"{translated(place, **fields) if fields else place}: {error}") from None


def _refuse_other_formats(data: bytes) -> None:
    if data.startswith(_OLE):
        kind = next(kind for stream, kind in _OLE_STREAMS.items() if stream.encode("utf-16-le") in data)
        raise ForstError(kind)
    start = data[:4000].removeprefix(b"\xef\xbb\xbf").lstrip()
    for signature, kind in _OTHER_FORMATS.items():
        if re.match(signature, start):
            raise ForstError(kind)
