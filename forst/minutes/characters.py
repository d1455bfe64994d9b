"""Characters that copying leaves behind, and that would hide a label or a word."""

import re
import unicodedata

# Text from a PDF often has radicals for the kanji that look the same. NFKC restores all but these.
_RADICALS = dict(zip("⺟⺠⻁⻄⻑⻘⻝⻣⻤⻨⻩⻫⻭⻯⻲", "母民虎西長青食骨鬼麦黄斉歯竜亀", strict=True))
_INVISIBLE = "\x00-\x08\x0e-\x1f\x7f\xad\u200b\u2060\ufeff"
_BREAKS = "\r\x0b\x0c\x85\u2028\u2029"
_SUSPECT = re.compile(f"[{_INVISIBLE}{_BREAKS}\u2e80-\u2fd5\u3099\u309a]")
_DAMAGE = re.compile(
    f"(?P<invisible>[{_INVISIBLE}]+)|(?P<line>\r\n|[{_BREAKS}])|[\u2e80-\u2fd5]|[ぁ-ヿ][\u3099\u309a]"
)


def mend_characters(text: str) -> str:
    return _DAMAGE.sub(_mended, text) if _SUSPECT.search(text) else text


def _mended(damage: re.Match[str]) -> str:
    if damage.lastgroup:
        return "\n" if damage["line"] else ""
    return _RADICALS.get(damage[0]) or unicodedata.normalize("NFKC", damage[0])
