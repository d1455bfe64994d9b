import sys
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
    assert not page.css("[onclick], link, img") and len(page.css("script")) == 1
    assert (len(page.css("rect.bar")), len(page.css("article")), len(page.css(".summary"))) == (2, 6, 12)
    theirs = page.css(".summary")[1]
    assert theirs.css_first("p").text() == markup and theirs.css_first("mark").text() == "空調設備"
    assert "over its limit" in page.css_first(".fault").text()


def test_the_users_own_system_by_name_or_as_a_function(tmp_path, monkeypatch):
    (tmp_path / "own_system.py").write_text("def opening(passage, limit):\n    return passage[:limit]\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.path", [*sys.path])

    def opening(passage, limit):
        return passage[:limit]

    named, given = compare(GOLD, ["own_system:opening", opening]).results
    assert (named.name, given.name) == ("own_system:opening", "opening")
    assert named.scores == given.scores and named.scores["ROUGE-1-R"].mean > 0
    with pytest.raises(ForstError, match=r"cannot be imported .* AttributeError"):
        compare(GOLD, ["own_system:closing"])


def test_the_official_figure_leaves_out_invalid_items():
    references = {
        record["Source"].replace("\\n", "\n").strip(): record["Summary"] for record in GOLD.records[:3]
    }
    heading, row = compare(GOLD, {"half": lambda passage, limit: references.get(passage, passage * 9)}).rows()
    assert (heading[:3], row[:3]) == (["System", "ROUGE-1-R", "Official"], ["half", "0.500", "1.000"])


def test_the_report_opens_on_the_best_and_worst_and_sorts_by_a_difference(browser):
    records = [record | {"ID": f"{copy}{record['ID']}"} for copy in "ab" for record in GOLD.records]
    compared = compare(replace(GOLD, records=records), ["lead", "tail"])
    lead, tail = (
        {item.id: item.scores["content"]["ROUGE-1-R"] for item in each.evaluation.items}
        for each in compared.results
    )
    page = browser.new_page()
    page.set_content(comparison_page(compared))

    def shown():
        return page.locator("article h3 small").all_text_contents()

    ranked = sorted(lead.values())
    assert [lead[id] for id in shown()] == ranked[:-6:-1] + ranked[:5]
    for name, value in {"shown": "worst", "system": "1", "against": "0"}.items():
        page.select_option(f"[name={name}]", value)
    assert [tail[id] - lead[id] for id in shown()] == sorted(tail[id] - lead[id] for id in lead)
