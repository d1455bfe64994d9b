import pytest

from forst.errors import ForstError
from forst.ntcir.evaluation import evaluate
from forst.ntcir.sheet import Sheet, Task


def passages(*summaries, length="10字以内"):
    records = [{"ID": f"q{n}", "Summary": text, "Length": length} for n, text in enumerate(summaries, 1)]
    return Sheet("a.json", Task.SUMMARIZATION, records)


def dialog(question, *answers, length=10):
    record = {"ID": "q1", "QuestionSummary": question, "AnswerSummary": list(answers)}
    limits = {"QuestionLength": length, "AnswerLength": [length] * len(answers)}
    return Sheet("a.json", Task.DIALOG, [record | limits])


def answers(*summaries):
    records = [{"ID": f"q{n}", "AnswerSummary": text} for n, text in enumerate(summaries, 1)]
    return Sheet("a.json", Task.ANSWERING, records)


def test_an_over_long_summary_is_invalid_by_the_gold_limit():
    result = evaluate(passages("公園", "公園" * 6, length=99), passages("公園と道路", "公園"))
    assert (result.rep_score, result.valid_share) == (0.5, 0.5)
    assert result.means("all")["content"]["ROUGE-1-R"] == 0.25
    assert result.warnings() == ["q2: a summary of 12 characters is over its limit of 10"]


def test_leaving_an_item_empty_gains_nothing():
    result = evaluate(passages("公園", "", None), passages("公園", "道路", "学校"))
    assert (result.rep_score, result.valid_share) == (pytest.approx(1 / 3), 1)


def test_a_dialog_item_is_the_mean_of_its_parts():
    assert evaluate(dialog("公園", "道路", ""), dialog("公園", "道路と橋", "学校")).rep_score == 0.5


@pytest.mark.parametrize(
    "filled", [dialog("公園", "道路" * 6), dialog("公園"), dialog("公園", 5), dialog("\ud800", "")]
)
def test_one_bad_part_makes_a_dialog_item_invalid(filled):
    result = evaluate(filled, dialog("公園", "道路"))
    assert (result.valid_share, result.rep_score, len(result.warnings())) == (0, 0, 1)


def test_only_the_first_hundred_words_of_a_dialog_count():
    gold = dialog("公園", length=500)
    assert evaluate(dialog("道路、" * 99 + "公園"), gold).rep_score == 1
    assert evaluate(dialog("道路、" * 100 + "公園"), gold).rep_score == 0


def test_answers_are_normalized_unlimited_and_ranked_by_f():
    assert evaluate(answers("ＡＢＣと" + "道路、" * 99), answers("ABC")).rep_score == pytest.approx(2 / 101)


def test_missing_and_unknown_ids_are_reported():
    filled = answers("公園", "道路")
    filled.records[1]["ID"] = "q9"
    result = evaluate(filled, answers("公園", "道路"))
    assert (result.missing, result.unknown, result.rep_score) == (["q2"], ["q9"], 0.5)
    assert [warning[:2] for warning in result.warnings()] == ["q2", "q9"]


def test_numbers_count_as_words_unless_dropped():
    filled, gold = passages("〔1〕道路"), passages("〔1〕公園")
    assert evaluate(filled, gold).rep_score == 0.5
    assert evaluate(filled, gold, numbers=False).rep_score == 0
    assert "numbers:dropped" in evaluate(filled, gold, numbers=False).signature


@pytest.mark.parametrize(
    ("filled", "gold", "cause"),
    [
        (passages("公園"), passages(None), "blank sheet"),
        (answers("公園"), passages("公園"), "no item has Summary"),
        (passages("公園"), passages("公園", length="短く"), "q1: a length must"),
        (passages("公園"), passages("あ" * 3000), "q1: a reference is longer"),
        (Sheet("b", Task.SUMMARIZATION, [{"ID": "x"}]), passages("公園"), "none of its IDs"),
        (Sheet("b", Task.SUMMARIZATION, [{"ID": "q1"}, {"ID": "q1"}]), passages("公園"), "q1 occurs twice"),
        (Sheet("b", Task.SUMMARIZATION, [{"Summary": ""}]), passages("公園"), "item 1 has no ID"),
    ],
)
def test_what_cannot_be_scored_is_refused(filled, gold, cause):
    with pytest.raises(ForstError, match=cause):
        evaluate(filled, gold)


def official(kind, *summaries, source="公園を作る。"):
    records = [
        {
            "ID": f"Summarization-2018-JA-{kind}-{n:05}",
            "Source": source,
            "Summary": text,
            "Length": "999字以内",
        }
        for n, text in enumerate(summaries, 1)
    ]
    return Sheet("a.json", Task.SUMMARIZATION, records)


def test_blank_and_gold_sheets_match_on_what_follows_the_last_dash():
    result = evaluate(official("FormalTest", "公園", "橋"), official("FormalTestGS", "公園", "道路"))
    assert (result.rep_score, result.missing, result.unknown) == (0.5, [], [])


def test_the_same_numbers_on_other_passages_do_not_match():
    with pytest.raises(ForstError, match="none of its IDs"):
        evaluate(official("FormalTraining", "公園", source="橋を直す。"), official("FormalTestGS", "公園"))


def test_only_the_first_hundred_words_count():
    assert evaluate(official("a", "橋と" * 100 + "公園"), official("a", "公園")).rep_score == 0


def test_questions_and_answers_are_also_scored_apart():
    result = evaluate(dialog("公園", "道路", ""), dialog("公園", "道路と橋", "学校")).to_json()
    assert (result["question_score"], result["answer_score"]) == (1, 0.25)
