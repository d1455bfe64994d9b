import pytest

from forst.scoring.words import VIEWS, content_words
from forst.text.tokens import tokenize


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("防災計画を見直します。", ["防災計画", "見直す"]),
        ("新制度を検討している。", ["新制度", "検討"]),
        ("道路の事を調べる", ["道路", "事", "調べる"]),
        ("〔1〕公園", ["1", "公園"]),
        ("", []),
        # The official scorer's own misreadings.
        ("四十人", ["4人"]),
        ("四十五万人", ["450000人"]),
        ("二千三百四十五人", ["1110人"]),
    ],
)
def test_content_words(text, words):
    assert content_words(text) == words


def test_the_other_views_keep_every_token():
    tokens = tokenize("橋を直した")
    assert VIEWS["surface"](tokens) == ["橋", "を", "直し", "た"]
    assert VIEWS["lemma"](tokens) == ["橋", "を", "直す", "た"]


def test_a_very_long_number_is_still_one_word():
    assert len(content_words("1" * 5000)) == 1
