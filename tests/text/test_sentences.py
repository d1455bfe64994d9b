import json
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from forst.text.sentences import split_sentences


def texts(text):
    return [sentence.text for sentence in split_sentences(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("「遅い。困る。」と言われます。直します。", ["「遅い。困る。」と言われます。", "直します。"]),
        ("（案を示します。意見を求めます。", ["（案を示します。", "意見を求めます。"]),
        ("案）を示します。以上です。", ["案）を示します。", "以上です。"]),
        ("率は１．５％です．下げます．", ["率は１．５％です．", "下げます．"]),
        ("橋を架け\r\n替えます。", ["橋を架け替えます。"]),
        ("橋を直します\n道も直します", ["橋を直します", "道も直します"]),
        ("防災について\n　訓練を行います。", ["防災について", "訓練を行います。"]),
        ("訓練を行い、\n　備えます。", ["訓練を行い、備えます。"]),
        ("　無償化を実施する\n　考えはございません。", ["無償化を実施する考えはございません。"]),
        ("無償化を実施する\n\n予定はない", ["無償化を実施する予定はない"]),
        ("給食費は、来年度から無償\n\n化しません。", ["給食費は、来年度から無償化しません。"]),
        ("橋を直す\n\n道を広げる", ["橋を直す", "道を広げる"]),
        ("Free\nWi-Fiを置きます。", ["Free Wi-Fiを置きます。"]),
        ("\ufeffﾊﾞｽを\0増やします｡", ["バスを増やします。"]),
        (unicodedata.normalize("NFD", "バスが来ます。"), ["バスが来ます。"]),
        ("It is late. We know.", ["It is late.", "We know."]),
        (" \n\t", []),
    ],
)
def test_splits(text, expected):
    assert texts(text) == expected


def test_awkward_cases(shared):
    for case in json.loads((shared / "cases" / "awkward-text.json").read_text(encoding="utf-8")):
        assert texts(case["text"]) == case["sentences"], case["kind"]


def test_offsets_pass_over_a_wrap():
    text = "はい。橋を架け\n替えます。"
    sentence = split_sentences(text)[1]
    start, end = sentence.source_span(2, 6)
    assert text[start:end] == "架け\n替え"
    assert text[sentence.cut(4, 9).start :] == "替えます。"


@given(st.text("あ橋1１.．。！？、「」（）()\n\r\t 　\0ﾊﾞ\u3099a", max_size=60))
def test_no_text_is_dropped(text):
    position = 0
    for sentence in split_sentences(text):
        assert not text[position : sentence.start].replace("\0", "").strip()
        assert position <= sentence.start < sentence.end
        assert sentence.source_span(0, len(sentence.text)) == (sentence.start, sentence.end)
        position = sentence.end
    assert not text[position:].replace("\0", "").strip()
