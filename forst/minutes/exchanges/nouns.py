"""The noun phrases of a sentence that could stand in a heading."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from forst.text.brackets import stray_brackets
from forst.text.tokens import Token

LONGEST = 20  # characters

# Each token is a letter: Noun, Prefix, Suffix, numeral (Z), な-adjective (J) and its な (A), a verb that
# Modifies a noun or another Verb, の (G), と or や (L), a Case particle, 等 (X), ・ (D), a Bracket,
# a Formal noun.
_COMPOUND = re.compile("B?P*[NJZ](?:[NJS]|(?<![NS])Z|Z(?=Z*[NS]{2}|Z*$)|P+[NJZ]|D(?=[NJ])|B(?=[NPJ]))*B?")
_JOINT = re.compile("(?:C|X)?G|L|X?(?:C|L)?V{0,3}M|A")
_FORMAL_WORDS = "事 物 所 為 訳 筈 様 風 方 時 内 通り 侭 際 辺 辺り 点 旨 形 中 上 下 等 他 今 場合 程度"
_FORMAL = frozenset(_FORMAL_WORDS.split())
_NO_HEADING = re.compile(
    r"[\d一二三四五六七八九十何](?:点|つ目|番目|問目|件目|項目め|回目|ページ)|^第?[\d一二三四五六七八九十]+[つ番]?$|^[(\d]+\)|その他|^[^市区町村都県会]{1,4}議員(?:の|から|$)|^.?$|^[ぁ-ん]{2}$|質問|答弁|お?伺い|お尋ね|見解|所見"
)


def noun_phrases(tokens: Sequence[Token]) -> Iterator[tuple[int, int, str]]:
    """Each run of whole compounds that modify one another, as its tokens' range and its text."""
    shape = "".join(map(_letter, tokens))
    compounds = [each.span() for each in _COMPOUND.finditer(shape)]
    for number, (_, end) in enumerate(compounds):
        for earlier in range(number, -1, -1):
            start = compounds[earlier][0]
            if earlier < number and not _JOINT.fullmatch(
                shape, compounds[earlier][1], compounds[earlier + 1][0]
            ):
                break
            if len(text := "".join([each.surface for each in tokens[start:end]])) > LONGEST:
                break
            if shape[end - 1] != "J" and not _NO_HEADING.search(text) and not stray_brackets(text):
                yield start, end, text


@lru_cache(maxsize=1 << 14)
def _letter(token: Token) -> str:
    pos, surface = token.pos, token.surface
    if pos in ("名詞", "記号"):
        if token.tag == "名詞-数詞":
            return "Z"
        return "F" if token.lemma in _FORMAL and len(surface) < 4 and "固有" not in token.tag else "N"
    if pos == "接尾辞":
        return (
            "X" if surface == "等" else "J" if "形状詞" in token.tag else "S" if "名詞" in token.tag else "F"
        )
    if pos in ("動詞", "形容詞") or (
        pos == "助動詞" and token.lemma in ("た", "れる", "られる", "ない", "り", "せる")
    ):
        return (
            "M" if token.form.startswith(("連体", "終止")) and token.lemma not in ("言う", "御座る") else "V"
        )
    if pos == "助詞" and "格助詞" in token.tag:
        return "G" if surface == "の" else "L" if surface == "と" else "C"
    letters = {"や": "L", "及び": "L", "および": "L", "など": "X", "な": "A", "・": "D"}
    if pos == "接頭辞":
        return "-" if surface in "御ご" else "P"
    return letters.get(surface) or (
        "B" if surface in "「」" else "J" if token.tag in ("形状詞-一般",) else "-"
    )
