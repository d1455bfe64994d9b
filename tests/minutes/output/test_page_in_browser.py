from dataclasses import replace

import pytest

from forst.minutes.exchanges.exchange import Exchange, Side
from forst.minutes.output import render
from forst.minutes.output.reading import read_digest
from forst.summary.draft import Alternative

OTHER = Alternative("着実に進める。", ((2, 7),), 0.7)
ANSWER = Side(
    "教育長",
    "進める。",
    "𠮷、着実に進めます。",
    ((5, 7),),
    0.9,
    "will",
    limit=10,
    name="丙野 教育長",
    alternatives=(OTHER,),
)
MARKUP = "<img src=x onerror=alert(1)>'\""


def asked(member, summary, source):
    return Side(f"{member}議員", summary, source, name=f"{member} 議員")


EXCHANGES = [
    Exchange(
        "ごみの収集",
        asked("甲野", "ＡＩを使うべき。", "しかし、三十台でもＡＩを使うべきです。"),
        (ANSWER,),
        section="環境",
    ),
    Exchange(
        "図書館",
        asked("甲野", "延長を。", "教育長に、夜間の130分の延長を求めます。" + "x" * 300),
        (),
        section="文化",
    ),
    Exchange(
        MARKUP,
        asked("乙野", "費用は。", "シカと教育の費用を伺います。"),
        (replace(ANSWER, stance="no"),),
        section="環境",
    ),
]


@pytest.fixture
def page(browser, tmp_path):
    (tmp_path / "a.html").write_text(render(EXCHANGES, "html"), encoding="utf-8")
    page = browser.new_page(offline=True)
    page.set_default_timeout(10_000)
    trouble = []
    for event in ("pageerror", "console", "dialog"):
        page.on(event, lambda what: trouble.append(str(what)))
    page.on("request", lambda request: request.url.startswith("file:") or trouble.append(request.url))
    page.goto((tmp_path / "a.html").as_uri())
    yield page
    page.close()
    assert trouble == []


def shown(page, selector):
    return page.locator(f"{selector}:visible").all_text_contents()


@pytest.mark.parametrize(
    ("words", "numbers", "hits"),
    [
        ("ゴミ ai", [0], {"ごみ", "ＡＩ"}),
        ("30", [0], {"三十"}),
        ("百三十分", [1], {"130分"}),
        ("シカ", [2], {"シカ"}),
        ("デモ", [], set()),
        ("教育", [2], {"教育"}),
        ("乙野", [2], set()),
        ("ごみ　夜間", [], set()),
        ("([\\", [], set()),
    ],
)
def test_search(page, words, numbers, hits):
    page.fill("#words", words)
    assert shown(page, ".topic") == [EXCHANGES[number].topic for number in numbers]
    assert set(page.locator("article:visible .hit").all_text_contents()) == hits
    assert page.inner_text("#count") == f"3件中 {len(numbers)}件"
    assert page.is_visible("#nothing") == (not numbers)


def test_filters_live_in_the_address(page):
    page.select_option("#section", "環境")
    page.select_option("#stance", label="困難")
    assert shown(page, ".topic") == [MARKUP]
    page.reload()
    assert (shown(page, ".topic"), page.input_value("#stance")) == ([MARKUP], "no")
    page.go_back()
    page.wait_for_function("() => document.getElementById('stance').value === ''")
    assert (shown(page, ".topic"), page.input_value("#section")) == (["ごみの収集", MARKUP], "環境")
    page.click("h3 a >> nth=0")
    page.wait_for_function("() => document.getElementById('member').value === '甲野 議員'")
    page.check("#unanswered")
    assert shown(page, ".topic") == ["図書館"]
    page.goto(page.url.partition("#")[0] + "#e3")
    page.wait_for_selector("#e3:target:visible")


def test_a_summary_opens_its_source_by_keyboard(page):
    assert shown(page, ".source") == []
    page.locator(".answer summary").first.press("Enter")
    assert (shown(page, ".source"), shown(page, ".source mark")) == ([ANSWER.source], ["進め"])
    page.click("#open-all")
    assert len(shown(page, ".source")) == 5


def test_a_phone_keeps_the_search_in_reach_and_nothing_overflows(page):
    page.set_viewport_size({"width": 320, "height": 500})
    for button in ("#more", "#edit", "#more"):
        page.click(button)
    page.evaluate("scrollTo(0, 900)")
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    box = page.locator("form").bounding_box()
    assert box["y"] == 0 and box["height"] < 80


def test_a_printed_extract_names_its_filter_and_each_exchange_its_member(page):
    page.fill("#words", "図書館")
    page.select_option("#member", "甲野 議員")
    page.emulate_media(media="print")
    assert page.is_hidden("form") and page.is_visible(".notice")
    assert shown(page, "#printed-filter") == ["抜粋（3件中 1件）：「図書館」、質問者 甲野 議員"]
    assert shown(page, ".whose") == ["甲野 議員"]


def test_a_clerk_corrects_the_page_and_saves_it(page, tmp_path):
    assert not shown(page, "textarea, .editor, #save")
    page.click("#edit")
    page.fill("#e1 .answer textarea", "来年度から着実に進める。")
    assert shown(page, "#e1 .answer .length") == ["12／10字（2字超過）"] and not shown(
        page, "#e1 .answer mark"
    )
    page.click("#e3 .alternative")
    page.uncheck("#e2 .on-page")
    page.reload()
    assert page.input_value("#e1 .answer textarea") == "来年度から着実に進める。"
    with page.expect_download() as download:
        page.click("#save")
    assert read_digest(download.value.path()) == [
        replace(
            EXCHANGES[0],
            answers=(
                replace(ANSWER, summary="来年度から着実に進める。", spans=(), confidence=None, edited=True),
            ),
        ),
        replace(EXCHANGES[1], on_page=False),
        replace(
            EXCHANGES[2],
            answers=(
                replace(
                    EXCHANGES[2].answers[0],
                    summary=OTHER.summary,
                    spans=OTHER.spans,
                    confidence=0.7,
                    edited=True,
                ),
            ),
        ),
    ]
    page.click("#e1 .answer .undo")
    page.click("#edit")
    assert shown(page, ".topics .summary") == ["ＡＩを使うべき。", "進める。", "費用は。", OTHER.summary]
    assert not shown(page, ".editor") and shown(page, ".left-out > summary") == ["掲載しなかった質問（1件）"]


def test_a_second_tab_keeps_the_first_ones_edits(browser, page):
    context = browser.new_context(offline=True)
    first, second = context.new_page(), context.new_page()
    for tab in (first, second):
        tab.goto(page.url)
    first.click("#edit")
    first.locator("textarea").first.fill("直した要約。")
    second.get_by_text("直した要約。").wait_for()
    second.click("#edit")
    first.reload()
    assert first.locator("textarea").first.input_value() == "直した要約。"
    context.close()
