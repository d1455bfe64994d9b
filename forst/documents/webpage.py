"""HTML to the text that a browser shows, less menus, forms and what is struck out."""

import re
from contextlib import suppress

from selectolax.lexbor import LexborHTMLParser, SelectolaxError

from forst.errors import ForstError

MAX_NESTING = 2000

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
_STRUCK = "del,s,strike,[style*=line-through]"
_STRIKING_RULE = re.compile(r"(?:^|[{}])\s*+([\w.#, -]{1,200}+)\s*+\{[^{}]{0,500}line-through")
_BLOCKS = "br,hr,p,div,pre,li,dt,dd,tr,h1,h2,h3,h4,h5,h6,section,article,blockquote,table"
_LONGEST_LABEL = 30
_BREAK = "\u2028"  # marks a line break that a browser shows
# A break in the source is a space. A style sheet may show them, so those between lines of minutes stay.
_SOURCE_BREAK = re.compile(r"(?<![。 \t\n])[ \t]*+\n[ \t\n]*+(?![○◯◆◎　])")


def page_text(html: str) -> str:
    depth = 0
    for tag in _NESTING.finditer(html):
        depth = max(0, depth + (-1 if tag[1] else 1))
        if depth > MAX_NESTING:  # parsing takes the square of the depth
            raise ForstError(
                "its HTML is nested deeper than the limit of {limit:,} elements", limit=MAX_NESTING
            )
    page = LexborHTMLParser(html)
    rules = [rule for style in page.css("style") for rule in _STRIKING_RULE.findall(style.text())]
    page.strip_tags(_UNSEEN)
    for selector in (_STRUCK, *rules):
        with suppress(SelectolaxError):
            for struck in reversed(page.css(selector)):
                struck.decompose()
    for line_break in page.css("td > br, th > br"):
        cell = line_break.parent
        if cell and cell.next and len(words := cell.text(strip=True)) <= _LONGEST_LABEL and "。" not in words:
            line_break.replace_with("　")  # a role above a name
    for block in page.css(_BLOCKS):
        if block.tag == "pre" or "white-space" in (block.attributes.get("style") or ""):
            for node in [each for each in block.traverse(include_text=True) if each.tag == "-text"]:
                node.replace_with(node.text().replace("\n", _BREAK))
        block.insert_after(_BREAK)
        block.insert_before(_BREAK)
    for cell in page.css("td,th"):
        cell.insert_after("　")
    text = _SOURCE_BREAK.sub(" ", page.body.text() if page.body else "").replace("\xa0", " ")
    lines = (line.strip(" \t") for line in text.replace(_BREAK, "\n").split("\n"))
    return "".join(f"{line}\n" for line in lines if line)
