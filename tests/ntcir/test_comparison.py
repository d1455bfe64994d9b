from dataclasses import replace
from pathlib import Path

import pytest
from selectolax.lexbor import LexborHTMLParser

from forst import ForstError, Summarizer
from forst.ntcir.comparison import compare
from forst.ntcir.report import comparison_page
from forst.ntcir.sheet import Sheet, Task, read_sheet
from forst.ntcir.systems import load_system

EXAMPLES = Path(__file__).parents[2] / "examples"
GOLD = read_sheet(EXAMPLES / "sheet.json")


def test_each_system_is_tested_against_the_first():
    lead, again, perfect = compare(GOLD, ["lead", "lead", GOLD.name]).results
    assert (lead.difference, lead.p) == (None, None) and lead.seconds_per_item > 0
    assert (again.difference, again.p) == ((0, 0, 0), 1)
    assert perfect.scores["ROUGE-1-R"] == (1, 1, 1) and perfect.seconds_per_item is None
    assert perfect.difference.mean == pytest.approx(1 - lead.scores["ROUGE-1-R"].mean)
    assert perfect.p == pytest.approx(2 / 2**6, abs=0.005)


def test_a_name_changes_only_its_own_settings():
    settings = Summarizer(style="verbatim", model="mine.npz")
    assert load_system("forst", settings) == settings
    assert load_system("paper-no-mmr", settings) == Summarizer("paper", "verbatim", mmr=False)


@pytest.mark.parametrize(
    ("systems", "cause"),
    [([], "at least one"), (["best"], "no such system"), ([str(EXAMPLES)], "KADS model")],
)
def test_unknown_systems_are_refused(systems, cause):
    with pytest.raises(ForstError, match=cause):
        compare(GOLD, systems)


def test_baselines_summarize_the_passages_that_forst_finds():
    question = {"QuestionSpeaker": "甲野太郎", "QuestionSummary": "", "QuestionLength": 12}
    answer = {"AnswerSpeaker": ["福祉部長"], "AnswerSummary": ["実証運行を開始。"], "AnswerLength": [14]}
    record = {"ID": "q1", "Date": "2024-06-10", "SubTopic": "高齢者の移動支援"} | question | answer
    [tail] = compare(Sheet("a", Task.DIALOG, [record]), ["tail"], minutes=EXAMPLES / "minutes.txt").results
    assert tail.evaluation.items[0].summaries == ["ますが、見解を伺います。", "の実証運行を開始いたします。"]


def test_the_report_shows_every_summary_as_text(tmp_path):
    markup = "<b onclick=x>空調設備</b>"
    first, second, *rest = GOLD.records
    other = [first | {"Summary": markup}, second | {"Summary": markup * 9}, *rest]
    replace(GOLD, records=other).write(tmp_path / "other.json")
    gold = replace(GOLD, records=[first | {"SubTopic": markup, "Source": markup}, second, *rest])
    page = LexborHTMLParser(comparison_page(compare(gold, ["tail", str(tmp_path / "other.json")])))
    assert not page.css("[onclick], script, link, img")
    assert (len(page.css("rect.bar")), len(page.css("article")), len(page.css(".summary"))) == (2, 6, 12)
    theirs = page.css(".summary")[1]
    assert theirs.css_first("p").text() == markup and theirs.css_first("mark").text() == "空調設備"
    assert "over its limit" in page.css_first(".fault").text()
