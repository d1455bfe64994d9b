"""Kanji numerals to Arabic ones, where they count something."""

import re
from collections.abc import Iterator, Mapping

from forst.text.edits import Edit
from forst.text.tokens import Token

_DIGITS = "〇一二三四五六七八九"
_TO_ARABIC = str.maketrans(_DIGITS + "０１２３４５６７８９，．", "0123456789" * 2 + ",.")
_NUMERAL = re.compile(
    rf"(?P<route>[{_DIGITS}十百]+(?:・[{_DIGITS}十百]+){{2,}})|"
    rf"(?P<wide>[０-９](?:[，．,.]?[０-９])*)|[{_DIGITS}十百千][{_DIGITS}十百千万億兆]*(?:・[{_DIGITS}]+[万億兆]?)?"
)
_WIDE_LETTER = re.compile("[Ａ-Ｚａ-ｚ]")  # ＣＯ２ and ５Ｇ are names, to be kept in one width
_MEASURES = "[％%倍円兆億万度]|パーセント|ポイント|キロ|ミリ|センチ|"
_MEASURES += "メートル|メーター|ヘクタール|トン|平方|立方|グラム|リットル"
_MEASURE = re.compile(_MEASURES)
_UNIT = re.compile(
    rf"{_MEASURES}|[年月日週時泊人名件回戸台校歳割区棟階号条位期社隻床点個本枚冊頭基市町村分秒倍]|[カかヵヶケ箇][月年所国]"
    "|周年|時間|世帯|団体|施設|路線|学年|種類|項目|地区|丁目|事業|クラス|学級"
)
# 一 mostly means "a" or "even one"; 二、三 and 数十 are guesses that digits would make look exact.
_IDIOM = re.compile(
    r"一(?:[日人年]も|時(?!間|[0-9〇一二三四五十半])|日でも|人でも|人一人|人ひと|人暮|人親|度|本化|点|分一|丸)|三位一体|[二四]六時中|十二?分[^間の]|二度と|二人三脚|一戸建|(?<=お)[一二]人|(?<=第)[一二三四五六七八九十]+(?=[一-龥]{0,3}[小中]学校)|百年の|百条(?=委員会|調査)"
)
_VAGUE_BEFORE = re.compile(rf"(?:[何幾0-9０-９]|[{_DIGITS}十]、)$")
_VAGUE_AFTER = re.compile(rf"[数何0-9０-９]|、[{_DIGITS}十]")
_ADJACENT_DIGITS = re.compile("|".join(_DIGITS[digit : digit + 2] for digit in range(2, 9)))
_WELL_FORMED = re.compile("".join(f"(?:[{_DIGITS}]?{power})?" for power in "千百十") + f"[{_DIGITS}]?")


def numeral_edits(text: str, tokens: Mapping[int, Token]) -> Iterator[Edit]:
    """二十四年度 → 24年度, but not 一層 or 八王子. `tokens` maps each token's start to the token."""
    for numeral in _NUMERAL.finditer(text):
        start, end = numeral.span()
        if numeral["route"]:  # 三・一・三四号線 is converted whole or not at all
            parts = [_arabic(part, "", 0) for part in numeral[0].split("・")]
            if all(parts):
                yield Edit(start, end, "・".join(filter(None, parts)), "numeral")
        elif numeral["wide"]:
            if not _WIDE_LETTER.match(text, max(start - 1, 0), start) and not _WIDE_LETTER.match(text, end):
                yield Edit(start, end, numeral[0].translate(_TO_ARABIC), "numeral")
        elif _counts(text, start, end, tokens) and (arabic := _arabic(numeral[0], text, end)):
            yield Edit(start, end, arabic, "numeral")


def _counts(text: str, start: int, end: int, tokens: Mapping[int, Token]) -> bool:
    if text.endswith("月", 0, start) and text.startswith("日", end):  # MeCab reads ついたち as one word
        return True
    position = start
    while position < end:
        token = tokens.get(position)
        if token is None or (token.tag != "名詞-数詞" and token.surface not in ("・", "一人", "二人")):
            return False
        position += len(token.text)
    if (
        _IDIOM.match(text, start)
        or (start - 1 in tokens and tokens[start - 1].tag == "名詞-数詞")
        or _VAGUE_BEFORE.search(text, max(start - 2, 0), start)
        or _VAGUE_AFTER.match(text, end)
        or (_ADJACENT_DIGITS.fullmatch(text, start, end) and not text.startswith(("％", "%"), end))
    ):
        return False
    return end - start > 1 or bool(_UNIT.match(text, end)) or text.endswith("分の", 0, start)


def _arabic(numeral: str, text: str, end: int) -> str | None:
    whole, dot, fraction = numeral.partition("・")
    groups = re.split("([万億兆])", whole)
    for index in range(0, len(groups), 2):
        group = groups[index]
        if not set(group) & set("十百千"):
            groups[index] = group.translate(_TO_ARABIC)
        elif _WELL_FORMED.fullmatch(group):
            from kanjize import kanji2number

            groups[index] = str(kanji2number(group))
        else:
            return None
    # 一・二年生 lists two years; only after a zero or before a measure is the dot a decimal point.
    if dot and (whole == "〇" or _MEASURE.match(text, end) or fraction[-1] in "万億兆"):
        dot = "."
    return "".join(groups) + dot + fraction.translate(_TO_ARABIC)


def number_of(numeral: str) -> int:
    """The value of 24 or 二十四; 0 if it has none."""
    if numeral.isdecimal():
        return int(numeral)
    from kanjize import kanji2number

    try:
        return int(kanji2number(numeral))
    except ValueError:
        return 0
