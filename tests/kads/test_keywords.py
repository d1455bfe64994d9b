import unicodedata
from importlib.util import find_spec
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from forst import ForstError, keywords
from forst.kads.document import Document
from forst.kads.options import LONGEST_TEXT, Extractor

JAPANESE = (
    "次に、防災について伺います。昨年の台風では、川沿いの避難所に住民が集まり、毛布と飲料水が足りませんでした。"
    "避難所の備蓄は防災の基本です。高齢者や乳幼児のための物資も欠かせません。町会の防災訓練も減っています。"
    "防災のために、避難所の備蓄を見直すべきと考えますが、見解を伺います。"
)
ENGLISH = (
    "Ann: The library roof leaks again, and the storm ruined forty books.\n"
    "Ben: Did the council approve the repair budget for the library?\n"
    "Ann: Only half. A new roof needs steel beams.\n"
    "Ben: Then the library stays closed until the roof is safe."
)
LIBRARIES = {
    "keybert": "sentence_transformers",
    "rake": "rake_nltk",
    "yake": "yake",
    "rakun": "rakun2",
    "topicrank": "sklearn",
}


@pytest.fixture(params=get_args(Extractor))
def extractor(request):
    if request.param in LIBRARIES and not find_spec(LIBRARIES[request.param]):
        pytest.skip("needs the keywords extra")
    return request.param


@pytest.mark.parametrize("text", [JAPANESE, ENGLISH], ids=["ja", "en"])
def test_five_keywords_from_the_text_in_either_order(extractor, text):
    found = keywords(text, extractor=extractor)
    assert len(set(found)) == 5
    assert all(keyword in text for keyword in found)
    assert found == sorted(found, key=Document(text).index)
    assert sorted(keywords(text, extractor=extractor, order="score")) == sorted(found)


def test_japanese_keywords_are_whole_compounds(extractor):
    words = {word.text for sentence in Document(JAPANESE).words for word in sentence}
    assert set(keywords(JAPANESE, 30, extractor=extractor)) <= words


@pytest.mark.parametrize(
    ("text", "expected"), [("防災、道路", ["防災", "道路"]), ("Oak, elm", ["Oak", "elm"])]
)
def test_a_short_text_gives_what_it_has(extractor, text, expected):
    assert keywords(text, extractor=extractor) == expected


@pytest.mark.parametrize("text", ["", " \n", "。。。", "はい、そうです。", "It is so."])
def test_no_candidates_no_keywords(extractor, text):
    assert keywords(text, extractor=extractor) == []


@pytest.mark.parametrize("name", ["vectors", "topicrank"])
def test_the_subject_is_found(name):
    pytest.importorskip(LIBRARIES.get(name, "numpy"))
    assert keywords(JAPANESE, 1, extractor=name)[0] in {"防災", "避難所"}
    assert "library" in keywords(ENGLISH, 1, extractor=name)[0]


@pytest.mark.parametrize("name", ["yake", "rakun"])
def test_libraries_for_spaced_text_keep_two_character_words(name):
    pytest.importorskip(LIBRARIES[name])
    assert "防災" in keywords(JAPANESE, extractor=name)


def test_rake_prefers_the_longest_phrase():
    pytest.importorskip("rake_nltk")
    assert keywords("道路と木造住宅密集地域と公園です。", 1, extractor="rake") == ["木造住宅密集地域"]
    assert keywords("A road, a Steel Bridge and a park.", 1, extractor="rake") == ["Steel Bridge"]


def test_appearance_is_the_index_in_the_text():
    found = keywords(JAPANESE, 8)
    assert [JAPANESE.index(keyword) for keyword in found] == sorted(map(JAPANESE.index, found))
    assert found != keywords(JAPANESE, 8, order="score")


def test_the_seed_decides_the_random_words():
    first, again, other = (keywords(JAPANESE, extractor="random", seed=seed) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + JAPANESE,
        JAPANESE.replace("。", "。\r\n"),
        unicodedata.normalize("NFD", JAPANESE),
        JAPANESE + "\0",
    ],
    ids=["bom", "crlf", "decomposed", "nul"],
)
def test_text_as_people_save_it(saved):
    assert keywords(saved) == keywords(JAPANESE)


@given(st.text("防災訓練のをする。、ア１<>/sep ab'\n\t\0😀", max_size=60), st.integers(1, 25))
def test_any_text_gives_distinct_keywords(text, count):
    found = keywords(text, count)
    assert len(found) == len(set(found)) <= count


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"text": None}, "must be a string"),
        ({"text": "防災\ud800"}, "lone surrogate"),
        ({"text": "あ" * (LONGEST_TEXT + 1)}, "the limit is"),
        ({"text": "ア" * 5001}, "a sentence has 5,001"),
        ({"count": 0}, "count must be"),
        ({"count": True}, "count must be"),
        ({"extractor": "pke"}, "choose one of vectors"),
        ({"selection": "best"}, "unknown selection"),
        ({"order": "size"}, "unknown order"),
    ],
)
def test_bad_arguments(arguments, cause):
    with pytest.raises(ForstError, match=cause):
        keywords(**{"text": JAPANESE} | arguments)
