import pytest

from forst.kads.document import Document
from forst.resources import read_table


def candidates(text):
    return [word.text for word in Document(text).candidates]


@pytest.mark.parametrize("row", read_table("keyword-words.toml")["compound"], ids=lambda row: row["tag"])
def test_each_row_of_the_table(row):
    document = Document(row["example"])
    assert [word.text for word in document.candidates] == row["candidates"]
    assert any(token.tag.startswith(row["tag"]) for word in document.words[0] for token in word.tokens)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("駐輪場について質問し、見解を伺うこととします。", ["駐輪場"]),
        ("私たち住民の橋です。", ["橋"]),
        ("質問通告を出します。", ["質問通告"]),
        ("駐輪場を整備してまいります。", ["駐輪場"]),
        ("駐輪場の整備を急ぎます。", ["駐輪場", "整備"]),
        ("道路　河川・公園を守る。", ["道路", "河川", "公園"]),
        ("Open Dataの窓口をつくります。", ["Open Data", "窓口"]),
        ("防災訓\n練とｺﾐｭﾆﾃｨﾊﾞｽです。", ["防災訓練", "コミュニティバス"]),
        ("ＩＣＴ教育とICT教育です。", ["ＩＣＴ教育"]),
        ("#Person1#: I don't like the buses.\nMary Jones: Ann's bus isn't late.", ["buses", "Ann", "late"]),
        ("Libraries and a library; 25 well-kept cafés.", ["Libraries", "well-kept", "cafés"]),
    ],
)
def test_candidates(text, expected):
    assert candidates(text) == expected


def test_english_phrases_stop_at_stop_words_and_punctuation():
    phrases = Document("The flood wall, river bank and pump.").phrases
    assert [phrase.text for phrase in phrases] == ["flood wall", "river bank", "pump"]


def test_an_english_keyword_is_found_as_a_whole_word():
    assert Document("A party about art.").index("art") == 14
