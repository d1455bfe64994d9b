import shutil

import pytest

from forst.minutes.exchange import Exchange, Side
from forst.minutes.output import render

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH")

ANSWER = Side("市長", "進める。", "着実に進めます。", ((3, 5),))
EXCHANGES = [
    Exchange("ゴミの収集", Side("甲野議員", "ＡＩを使うべき。", "ＡＩを使うべきです。"), (ANSWER,)),
    Exchange("図書館", Side("甲野議員", "延長を。", "夜間の延長を求めます。" + "x" * 300), ()),
    Exchange("<img src=x onerror=alert(1)>", Side("乙野議員", "費用は。", "費用を伺います。"), (ANSWER,)),
]


@pytest.fixture(scope="module")
def browser():
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def page(browser):
    page = browser.new_page(offline=True)
    trouble = []
    for event in ("pageerror", "console", "dialog", "request"):
        page.on(event, lambda what: trouble.append(what))
    page.set_content(render(EXCHANGES, "html"))
    yield page
    page.close()
    assert trouble == []


def shown(page, selector):
    return page.locator(f"{selector}:visible").all_inner_texts()


@pytest.mark.parametrize(
    ("words", "topics", "members"),
    [
        ("ごみ ai", ["ゴミの収集"], ["甲野議員"]),
        ("夜間", ["図書館"], ["甲野議員"]),
        ("乙野", [EXCHANGES[2].topic], ["乙野議員"]),
        ("ごみ　夜間", [], []),
    ],
)
def test_filter(page, words, topics, members):
    page.fill("#words", words)
    assert (shown(page, "h4"), shown(page, "h3"), shown(page, "nav a")) == (topics, members, members)
    assert page.inner_text("#count") == f"3件中 {len(topics)}件"
    assert page.is_visible("#nothing") == (not topics)


def test_unanswered_only(page):
    page.check("#unanswered")
    assert shown(page, "h4") == ["図書館"]


def test_a_summary_opens_its_source(page):
    assert shown(page, ".source") == []
    page.locator(".answer summary").first.click()
    assert (shown(page, ".source"), shown(page, ".source mark")) == ([ANSWER.source], ["進め"])
    page.click("#open-all")
    assert len(shown(page, ".source")) == 5


def test_nothing_overflows_a_phone(page):
    page.set_viewport_size({"width": 320, "height": 600})
    page.click("#open-all")
    assert page.evaluate("document.documentElement.scrollWidth") <= 320


def test_print_keeps_the_notice_and_owns_up_to_a_filter(page):
    page.fill("#words", "図書館")
    page.emulate_media(media="print")
    assert page.is_hidden("form") and page.is_visible(".notice")
    assert shown(page, "#printed-filter") == ["抜粋（3件中 1件）：「図書館」"]
