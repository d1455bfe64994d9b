import re

import pytest

from forst.minutes.cues import addressees, cue, number_in, wording
from forst.resources import read_table

TABLE = read_table("exchange-cues.toml")
ROWS = [(name, row) for name, rows in TABLE.items() if name != "parts" for row in rows]


@pytest.mark.parametrize(("name", "row"), ROWS, ids=[f"{name}:{row['example']}" for name, row in ROWS])
def test_each_example_is_caught_by_its_own_row(name, row):
    match = cue(name, row["example"])
    start = re.split(r"\{[a-z_]+\}", row["pattern"])
    assert match and all(part in match.re.pattern for part in start)


@pytest.mark.parametrize(
    ("name", "sentence", "number"),
    [
        ("numbered", "次に、２点目の費用ですが", 2),
        ("numbered", "第三に、財源です", 3),
        ("numbered", "（12）広報について", 12),
        ("announcement", "十点のご質問にお答えします", 10),
        ("announcement", "二十一点のご質問にお答えします", 21),
        ("numbered", "三つの課題があります", None),
    ],
)
def test_numbers(name, sentence, number):
    assert number_in(cue(name, sentence)) == number


@pytest.mark.parametrize("sentence", ["２点目の件数は十件でございます", "次に、三百台でございます"])
def test_a_short_answer_is_no_opener(sentence):
    assert not cue("opener", sentence)


def test_addressees():
    assert addressees("成長をどう支えるのか、町長並びに福祉部長の見解を伺います") == ["町長", "福祉部長"]


def test_a_run_on_sentence_keeps_both_its_ends():
    cut = wording(f"次に，{'あ' * 10_000}を伺います。")
    assert cut.startswith("次に、") and cut.endswith("を伺います") and len(cut) < 400
