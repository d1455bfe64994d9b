"""Characters that copying leaves behind, and that would hide a label or a word."""

import re
import unicodedata

# Text from a PDF often has radicals for the kanji that look the same. NFKC restores all but these.
_RADICALS = dict(zip("⺟⺠⻁⻄⻑⻘⻝⻣⻤⻨⻩⻫⻭⻯⻲", "母民虎西長青食骨鬼麦黄斉歯竜亀", strict=True))
# Control characters, those with no width, and those that change the direction of writing.
INVISIBLE = "\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u061c\u200b\u200e\u200f"
INVISIBLE += "\u202a-\u202e\u2060\u2066-\u2069\ufeff\ufffe\uffff"
_BREAKS = "\r\x0b\x85\u2028\u2029"
_SUSPECT = re.compile(f"[{INVISIBLE}{_BREAKS}\u2e80-\u2fd5\u3099\u309a]")
_DAMAGE = re.compile(
    f"(?P<invisible>[{INVISIBLE}]+)|(?P<line>\r\n|[{_BREAKS}])|[\u2e80-\u2fd5]|[ぁ-ヿ][\u3099\u309a]"
)


def mend_characters(text: str) -> str:
    """A form feed stays, since it tells where a page ends."""
    return _DAMAGE.sub(_mended, text) if _SUSPECT.search(text) else text


def escaped_json(text: str) -> str:
    """The same JSON, with nothing in it that a terminal would act on or that ends a line."""
    return re.sub(f"[{INVISIBLE}\x85\u2028\u2029]", lambda found: f"\\u{ord(found[0]):04x}", text)


def _mended(damage: re.Match[str]) -> str:
    if damage.lastgroup:
        return "\n" if damage["line"] else ""
    return _RADICALS.get(damage[0]) or unicodedata.normalize("NFKC", damage[0])
