from itertools import accumulate

import pytest
from hypothesis import given
from hypothesis import strategies as st
from kanjize import number2kanji

from forst.text.edits import apply_edits
from forst.text.numerals import numeral_edits
from forst.text.tokens import tokenize


def arabic(text):
    tokens = tokenize(text)
    starts = accumulate((len(token.text) for token in tokens), initial=0)
    return apply_edits(text, numeral_edits(text, dict(zip(starts, tokens, strict=False))), 0, len(text))


@pytest.mark.parametrize(
    ("kanji", "expected"),
    [
        ("平成二十四年度", "平成24年度"),
        ("二〇二〇年", "2020年"),
        ("三十人と千二百三十四人", "30人と1234人"),
        ("二万四千六百十三人分", "2万4613人分"),
        ("児童数一万六千人増", "児童数1万6000人増"),
        ("十六・八兆円", "16.8兆円"),
        ("指標は〇・七以上", "指標は0.7以上"),
        ("小学校一・二年生", "小学校1・2年生"),
        ("三分の二を助成", "3分の2を助成"),
        ("四五％削減", "45％削減"),
        ("十月一日と三月二十日", "10月1日と3月20日"),
        ("午後八時まで", "午後8時まで"),
        ("一人一台", "1人1台"),
        ("２，５７３億円", "2,573億円"),
    ],
)
def test_counts_become_arabic(kanji, expected):
    assert arabic(kanji) == expected


@pytest.mark.parametrize(
    "text",
    [
        "一層",
        "一人一人",
        "八王子",
        "十分な",
        "九州",
        "一部",
        "一日も早く",
        "数十人",
        "二、三年",
        "四五人",
        "第三者",
        "一時保護",
        "ＣＯ２",
    ],
)
def test_words_and_guesses_stay(text):
    assert arabic(text + "です") == text + "です"


@given(st.integers(10, 9999))
def test_the_value_is_kept(number):
    assert arabic(f"費用は{number2kanji(number)}円です") == f"費用は{number}円です"
