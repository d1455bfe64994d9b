import csv
import io
import json
from dataclasses import replace

import docx
import openpyxl
import pytest
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from forst import ForstError
from forst.minutes.exchanges.exchange import Exchange, Side
from forst.minutes.output import render
from forst.minutes.output.outline import NO_QUESTIONS, NO_SUMMARY, UNANSWERED, outline
from forst.minutes.output.table import NOTE
from forst.minutes.reader import parse_minutes

QUESTION = Side("１番（甲野太郎君）", "整備すべき。", "早急に整備すべきです。", ((3, 8),))
ANSWER = Side("市長（乙野花子君）", "進める。", "はい。\n進めます。", ((4, 6),))
ANSWERED = Exchange("防災", QUESTION, (ANSWER, ANSWER), "2024-06-10", "定例会")
OPEN = replace(ANSWERED, topic="図書館", answers=())
MARKUP = "<script>x</script> *a* _b_ `c` [d](http://e) ![f](g) &amp; \\ | ~~h~~ <http://i> #"


def saying(text):
    side = Side(text, text, text, ((1, 3),))
    return [Exchange(text, side, (side,), title=text)]


def rows(exchanges):
    text = render(exchanges, "csv")
    assert text.startswith("\ufeff") and text.endswith("\r\n")
    return list(csv.DictReader(io.StringIO(text[1:], newline="")))


def test_json_has_the_documented_shape():
    first, second = json.loads(render([ANSWERED, OPEN], "json"))
    assert first["topic"] == "防災"
    assert first["question"]["speaker"] == "１番（甲野太郎君）"
    assert (
        first["answers"][0].items()
        >= {"summary": "進める。", "source": ANSWER.source, "spans": [[4, 6]]}.items()
    )
    assert second["answers"] == []


def test_markdown_names_people_from_the_minutes():
    minutes = parse_minutes("○１番（甲野太郎君）　伺います。\n○市長（乙野花子君）　進めます。")
    text = render([ANSWERED, OPEN], "markdown", minutes)
    assert (
        "## 定例会 令和6年6月10日（月）\n\n### 甲野太郎 議員\n\n#### 防災\n\n- **問** 整備すべき。\n" in text
    )
    assert "- **答** 乙野花子 市長：進める。" in text
    assert text.endswith(f"- （{UNANSWERED}）\n")


def test_markdown_keeps_text_as_text():
    page = LexborHTMLParser(MarkdownIt("commonmark").enable("strikethrough").render(render(saying(MARKUP))))
    assert {node.tag for node in page.css("body *")} == {"h1", "h2", "h3", "h4", "p", "ul", "li", "strong"}
    assert page.css_first("h4").text() == MARKUP


def test_html_keeps_text_as_text():
    page = LexborHTMLParser(render(saying(MARKUP + '"</title>{{ 1 }}'), "html"))
    assert len(page.css("script")) == 1 and json.loads(page.css_first("article").attributes["data-record"])[
        "topic"
    ].startswith(MARKUP)
    assert page.css_first(".source").text() == MARKUP + '"</title>{{ 1 }}'
    assert page.css_first(".source mark").text() == "sc"
    assert not page.css("[src], link, a[href^=http]")


def test_overlapping_spans_repeat_no_text():
    side = Side("甲", "", "あいうえお", ((2, 4), (0, 3), (1, 2)))
    page = LexborHTMLParser(render([Exchange("題", side, ())], "html"))
    assert page.css_first(".source").text() == "あいうえお"
    assert "".join(mark.text() for mark in page.css(".source mark")) == "あいうえ"
    assert page.css_first(".summary").text() == NO_SUMMARY


def test_csv_has_a_row_for_each_answer_and_each_open_question():
    table = rows([ANSWERED, OPEN])
    assert [(row["番号"], row["項目"], row["答弁の要約"]) for row in table] == [
        ("1", "防災", "進める。"),
        ("1", "防災", "進める。"),
        ("2", "図書館", f"（{UNANSWERED}）"),
    ]
    assert table[0]["答弁の原文"] == ANSWER.source


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =1", "＝１＋１", '=A1,"x"'])
def test_csv_holds_no_formula(text):
    assert {cell for name, cell in rows(saying(text))[0].items() if name != NOTE} == {
        "1",
        "",
        "質問",
        "する",
        f"'{text}",
    }


def test_a_csv_cell_fits_excel():
    cell = rows([replace(OPEN, question=replace(QUESTION, source="𠮷" * 20_000))])[0]["質問の原文"]
    assert len(cell.encode("utf-16-le")) <= 2 * 32_767
    assert cell.endswith("以下略）")


def test_a_member_who_returns_is_listed_once_a_sitting():
    other = replace(OPEN, question=replace(QUESTION, speaker="２番"))
    earlier = [replace(OPEN, date=date) for date in ("2019-05-01", "2019-04-30", "1988-03-01")]
    first, *rest = outline([ANSWERED, other, OPEN, *earlier])
    assert [member.exchanges for member in first.members] == [[ANSWERED, OPEN], [other]]
    assert [sitting.date for sitting in rest] == [
        "令和元年5月1日（水）",
        "平成31年4月30日（火）",
        "1988年3月1日（火）",
    ]


def test_an_empty_digest():
    assert NO_QUESTIONS in render([], "markdown")
    assert NO_QUESTIONS in render([], "html")
    assert (json.loads(render([], "json")), rows([])) == ([], [])


def test_an_unknown_format_is_refused():
    with pytest.raises(ForstError, match="not 'pdf'"):
        render([], "pdf")


def test_confidence_is_a_field_and_a_doubtful_summary_is_marked():
    doubtful, sure = replace(QUESTION, confidence=0.31), replace(ANSWER, confidence=0.92)
    exchanges = [replace(ANSWERED, question=doubtful, answers=(sure,)), OPEN]
    assert json.loads(render(exchanges, "json"))[0]["question"]["confidence"] == 0.31
    assert [(row["質問の確信度"], row["答弁の確信度"]) for row in rows(exchanges)] == [
        ("0.31", "0.92"),
        ("", ""),
    ]
    page = LexborHTMLParser(render(exchanges, "html"))
    assert ["要確認" in each.text() for each in page.css(".side summary")] == [True, False, False]


PAGE = [
    replace(ANSWERED, section="安全", answers=(replace(ANSWER, stance="will"), replace(ANSWER, unsure=True))),
    replace(OPEN, section="教育", on_page=False, other_replies=(replace(ANSWER, source="温泉も直します。"),)),
]


def test_word_has_real_styles_and_lists_what_is_left_out_after_the_page():
    paragraphs = [
        (each.style.name, each.text) for each in docx.Document(io.BytesIO(render(PAGE, "docx"))).paragraphs
    ]
    assert paragraphs[3:9] == [
        ("Heading 2", "１番（甲野太郎君）"),
        ("Heading 3", "安全"),
        ("Heading 4", "防災"),
        ("問", "問\t整備すべき。"),
        ("答", "答\t市長（乙野花子君）　進める。〔実施へ〕"),
        ("答", "答\t市長（乙野花子君）　進める。（この質問への答弁か要確認）"),
    ]
    assert paragraphs[9][0] == "Heading 1" and ("Heading 4", "図書館") in paragraphs[10:]
    assert paragraphs[-1][1].endswith("温泉も直します。")


def test_markdown_and_html_list_what_is_left_out():
    text = render(PAGE)
    assert (
        text.index("〔実施へ〕")
        < text.index("掲載しなかった")
        < text.index("図書館")
        < text.index("対応しない答弁")
    )
    page = LexborHTMLParser(render(PAGE, "html"))
    assert [page.css_first(f"{part} .topic").text() for part in (".topics", ".left-out")] == [
        "防災",
        "図書館",
    ]
    assert page.css_first(".other-replies p").text() == "温泉も直します。"


def test_excel_holds_no_formula():
    cells = openpyxl.load_workbook(io.BytesIO(render(saying("=1+1"), "xlsx"))).active[2]
    assert {cell.data_type for cell in cells if cell.value == "=1+1"} == {"s"}
