"""How forst knows its own digests. Read as minutes, one would mix up the speakers."""

import html
import re
import zipfile
import zlib
from pathlib import Path

from forst.documents import Rows

NOTICE = (
    "この要約は会議録から自動で作成したもので、誤りを含むことがあります。"
    "引用や配布の前に原文をご確認ください。"
)
_MARK = re.compile(
    rf'<meta name="generator" content="forst">|質問の要約.*答弁の要約|\A\s*\[\s*\{{\s*"topic":|{NOTICE[:18]}'
)
_FIRST_TEXT = {".docx": ["word/document.xml"], ".xlsx": ["xl/sharedStrings.xml", "xl/worksheets/sheet1.xml"]}
_START = 8000  # bytes of XML


def is_digest(document: str | Rows) -> bool:
    start = document[:600] if isinstance(document, str) else "\n".join(map("\t".join, document[:6]))
    return bool(_MARK.search(start))


def holds_a_digest(path: Path) -> bool:
    """Told from the start of a file, without reading it as minutes."""
    try:
        if path.suffix.lower() in _FIRST_TEXT:
            with zipfile.ZipFile(path) as archive:
                parts = [name for name in _FIRST_TEXT[path.suffix.lower()] if name in archive.namelist()]
                start = b"".join(archive.open(name).read(_START) for name in parts)
        else:
            with path.open("rb") as file:
                start = file.read(600)
    except (OSError, zipfile.BadZipFile, zlib.error, RuntimeError):
        return False  # reading it as minutes will tell the cause
    return any(
        _MARK.search(html.unescape(start.decode(each, "ignore")).lstrip("\ufeff"))
        for each in ("utf-8", "cp932")
    )
