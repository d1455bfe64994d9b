import json

import numpy as np
import pytest

import forst
from forst.summary.paper.method import compress, mmr_order, weigh_by_depth
from forst.text.tokens import tokenize
from forst.wording.kinds import describe
from forst.wording.phrases import Phrase

QUESTION = (
    "次に、図書館について伺います。図書館の利用者は、図書館の蔵書が古いと感じています。"
    "開館時間を夜まで延長すべきと考えますが、見解を伺います。"
)


def phrases_of(texts, heads):
    tokens, phrases = tokenize("".join(texts)), []
    for text, head in zip(texts, heads, strict=True):
        own = []
        while sum(len(token.text) for token in own) < len(text):
            own.append(tokens.pop(0))
        kinds, stem = describe(tuple(own), False)
        phrases.append(Phrase(text, 0, 0, head, own, stem, kinds, []))
    return phrases


def compressed(phrases, order, room):
    return "".join(phrases[index].text for index in compress(phrases, order, room))


def test_the_slides_example(shared):
    case = json.loads((shared / "cases" / "slide-example.json").read_text(encoding="utf-8"))
    phrases = phrases_of(case["bunsetsu"], case["heads"])
    assert weigh_by_depth(phrases) == case["importance"]
    assert compressed(phrases, case["mmr_order_with_the_slides_vectors"], case["limit"]) == case["result"]


def test_importance_is_minus_the_depth():
    phrases = phrases_of(["古い", "橋を", "直します。"], [1, 2, -1])
    assert weigh_by_depth(phrases) == [-2, -1, 0]


def test_a_case_particle_brings_its_head():
    phrases = phrases_of(["橋を", "点検し、", "道を", "直します。"], [1, 3, 3, -1])
    assert compressed(phrases, [3, 0, 2, 1], 11) == "橋を点検し、直します。"
    assert compressed(phrases, [3, 0, 2, 1], 10) == "道を直します。"


@pytest.mark.parametrize(
    ("texts", "heads", "order", "room", "expected"),
    [
        (
            ["市は、", "再点検した", "上で、", "直します。"],
            [3, 2, 3, -1],
            [3, 0, 2, 1],
            11,
            "市は、直します。",
        ),
        (["再点検する", "ことを", "私は", "望みます。"], [1, 3, 3, -1], [3, 1, 2, 0], 10, "私は望みます。"),
    ],
)
def test_a_formal_noun_without_its_modifier_is_deleted(texts, heads, order, room, expected):
    assert compressed(phrases_of(texts, heads), order, room) == expected


def test_mmr_puts_off_what_repeats():
    importance, vectors = np.array([-2, -1, 0]), np.array([[0.0, 1], [1, 0], [1, 0]])
    assert mmr_order(importance, vectors, 0.15) == [2, 0, 1]
    assert mmr_order(importance, vectors, 1) == [2, 1, 0]
    assert mmr_order(importance, np.zeros((3, 2)), 0.15) == [2, 1, 0]


def test_the_question_comes_before_its_announcement():
    assert (
        forst.summarize(QUESTION, 28, method="paper")
        == "開館時間を夜まで延長すべきと考えますが、見解を伺います。"
    )


def test_room_that_is_left_is_filled_in_the_original_order():
    assert forst.summarize(QUESTION, 100, method="paper") == QUESTION


def test_without_key_expressions_similarity_decides():
    passage = "図書館の蔵書は古く、図書館の利用者は減っています。図書館の蔵書が足りません。見解を伺います。"
    assert "伺います" in forst.Summarizer("paper").summarize(passage, 14)
    assert "図書館" in forst.Summarizer("paper", key_expressions=False).summarize(passage, 14)


def test_without_precompression_only_whole_sentences_are_taken():
    summary = forst.Summarizer("paper", precompress=False).summarize(QUESTION, 20)
    assert summary == "次に、図書館について伺います。"


def test_without_mmr_lambda_changes_nothing():
    by_depth = forst.Summarizer("paper", mmr_lambda=1).summarize(QUESTION, 22)
    assert forst.Summarizer("paper", mmr=False).summarize(QUESTION, 22) == by_depth


def test_it_can_write_in_newsletter_style():
    assert (
        forst.summarize("二十の橋を直してまいります。", method="paper", style="newsletter")
        == "20の橋を直していく。"
    )


def test_when_nothing_fits_there_is_no_summary():
    passage = "学校給食費を来年度から無償にすべきと考えますが、見解を伺います。"
    assert forst.Summarizer("paper", precompress=False).summarize(passage, 20) == ""
