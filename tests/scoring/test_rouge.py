import json

import pytest

from forst.scoring.rouge import MEASURES, rouge, score, signature
from forst.scoring.words import VIEWS
from forst.text.tokens import tokenize


def test_words_and_scores_match_the_official_scorer(shared):
    lines = (shared / "cases" / "scorer.jsonl").read_text(encoding="utf-8").splitlines()
    assert len(lines) == 81
    for case in map(json.loads, lines):
        scores = score(case["summary"], case["reference"])
        for view, words in VIEWS.items():
            assert words(tokenize(case["summary"])) == case[view]["summary_words"]
            assert words(tokenize(case["reference"])) == case[view]["reference_words"]
            assert scores[view] == pytest.approx({name: case[view][name] for name in MEASURES}, abs=1e-4)


def test_recall_is_over_the_reference():
    scores = rouge(["公園", "整備"], ["公園", "整備", "早期", "実現"])
    assert scores["ROUGE-1-R"] == 0.5
    assert scores["ROUGE-1-F"] == pytest.approx(2 / 3)
    assert scores["ROUGE-2-R"] == pytest.approx(1 / 3)
    assert scores["ROUGE-3-R"] == 0


def test_an_empty_text_scores_nothing():
    for scores in (score("", "公園を整備する。"), score("公園を整備する。", "")):
        assert {value for view in scores.values() for value in view.values()} == {0}


def test_words_past_the_cut_do_not_count():
    assert score("道路と橋と公園", "公園", max_words=2)["content"]["ROUGE-1-R"] == 0
    assert score("道路と橋と公園", "公園", max_words=3)["content"]["ROUGE-1-R"] == 1


def test_the_signature_names_the_dictionary():
    assert "unidic-lite-1.0.8" in signature()
