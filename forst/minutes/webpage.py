"""HTML to the text that a browser shows, less menus and forms."""

import re

from forst.errors import ForstError

MAX_NESTING = 2000
HEAD_LENGTH = 500

_PAGE = re.compile(r"\s*+(?!<PAGE)<[!?a-z]", re.IGNORECASE)
# Only elements that must be closed: old pages leave <p>, <li> and <font> open.
_NESTING = re.compile(
    r"<(/?)(?!(?:p|li|d[dt]|t[dhr]|br|hr|wbr|img|input|meta|link|option|col|a|font|page)\b)[a-z]", re.I
)
_UNSEEN = [
    "script",
    "style",
    "template",
    "noscript",
    "title",
    "nav",
    "footer",
    "button",
    "select",
    "rt",
    "rp",
]
# The last two are from the Diet's XML.
_BLOCKS = "br,hr,p,div,pre,li,dt,dd,tr,h1,h2,h3,h4,h5,h6,section,article,blockquote,table,speech,date"


def is_page(text: str) -> bool:
    return bool(_PAGE.match(text))


def is_digest(start: str) -> bool:
    """Whether a page that starts so is one of forst's own. Read as minutes, it would mix up the speakers."""
    return '<meta name="generator" content="forst">' in start[:HEAD_LENGTH]


def page_text(html: str) -> str:
    from selectolax.lexbor import LexborHTMLParser

    if is_digest(html):
        raise ForstError("this is a digest that forst wrote, not minutes; to write to it, name it after -o")
    depth = 0
    for tag in _NESTING.finditer(html):
        depth = max(0, depth + (-1 if tag[1] else 1))
        if depth > MAX_NESTING:  # parsing takes the square of the depth
            raise ForstError(f"its HTML is nested deeper than the limit of {MAX_NESTING:,} elements")
    page = LexborHTMLParser(html)
    page.strip_tags(_UNSEEN)
    for block in page.css(_BLOCKS):
        block.insert_after("\n")
        if block.tag != "br":
            block.insert_before("\n")
    for cell in page.css("td,th"):
        cell.insert_after("　")
    lines = (line.strip(" \t") for line in (page.body.text() if page.body else "").split("\n"))
    return "".join(f"{line}\n" for line in lines if line)
