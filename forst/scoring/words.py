"""The three views of a text that the official NTCIR scorer compares."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from forst.text.tokens import Token, tokenize

_NOUN_TAGS = ("名詞", "接尾辞-名詞的", "記号-文字", "接頭辞")
_FORMAL_NOUNS = frozenset({"所", "為", "くらい", "の", "事", "物", "積り", "訳"})
_FUNCTION_TAGS = ("助詞", "助動詞", "感動詞", "空白", "補助記号", "記号-一般")
_LIGHT_VERBS = frozenset({"為る", "居る", "成る", "有る"})

_DIGITS = str.maketrans("〇一二三四五六七八九", "0123456789")
_MYRIADS = {"兆": 10**12, "億": 10**8, "万": 10**4}
_PLACES = {"千": 1000, "百": 100, "十": 10}
_LONGEST_NUMBER = 4000  # digits; Python refuses to convert many more


def content_words(text: str) -> list[str]:
    """Compound nouns and other content words, by their lemmas."""
    return content_words_of(tokenize(text))


def content_words_of(tokens: Iterable[Token]) -> list[str]:
    """The content words of a text that is already tokenized."""
    words = []
    for nominal, run in groupby(tokens, is_noun_part):
        if nominal:
            words.append(_compound(run))
        else:
            words += [token.lemma.strip() for token in run if not token.tag.startswith(_FUNCTION_TAGS)]
    return [word for word in words if word and word not in _LIGHT_VERBS]


def lemmas_of(tokens: Iterable[Token]) -> list[str]:
    return [token.lemma for token in tokens]


def surfaces_of(tokens: Iterable[Token]) -> list[str]:
    return [token.surface for token in tokens]


VIEWS: dict[str, Callable[[Sequence[Token]], list[str]]] = {
    "content": content_words_of,
    "lemma": lemmas_of,
    "surface": surfaces_of,
}


def is_noun_part(token: Token) -> bool:
    return token.tag.startswith(_NOUN_TAGS) and token.surface not in _FORMAL_NOUNS


def _compound(tokens: Iterable[Token]) -> str:
    parts = []
    for numeral, run in groupby(tokens, lambda token: token.tag == "名詞-数詞"):
        text = "".join(token.lemma.strip() for token in run)
        parts.append(str(_misread_number(text)) if numeral else text)
    return "".join(parts)


def _misread_number(numeral: str) -> int:
    """The official scorer's faulty reading, in which 三十 is 3. Only scoring may use it."""
    rest = numeral.replace("ゼロ-zero", "〇").replace("零", "〇").translate(_DIGITS)
    total = 0
    for myriad, size in _MYRIADS.items():
        if myriad in rest:
            piece, _, rest = rest.partition(myriad)
            total += size * _misread_piece(piece)
    return total + _misread_piece(rest)


def _misread_piece(piece: str) -> int:
    if all(place in piece for place in _PLACES):
        return sum(size for place, size in _PLACES.items() if re.search(f"[0-9]{place}", piece))
    return int(re.sub("[^0-9]", "", piece)[:_LONGEST_NUMBER] or 0)
