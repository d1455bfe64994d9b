import pickle
import re
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

import forst
from forst.discourse.segments import MAX_PASSAGE, MAX_SENTENCE
from forst.text.brackets import stray_brackets

ANSWERS = (
    "まず、保育所についてでございます。待機児童の解消は、子育て世帯にとって何より重要であると認識しております。"
    "市は、来年度、駅前に認可保育所を整備してまいります。"
    "次に、通学路についてでございます。通学路の点検は、これまでも学校や警察とともに毎年行ってまいりました。"
    "今後、すべての通学路に防犯カメラを設置してまいります。"
)
QUESTIONS = (
    "市立図書館は午後五時に閉まり、働く人には使いにくいとの声を多く聞いております。"
    "図書館の開館時間を延長すべきと考えますが、見解を伺います。"
    "また、市営プールは、建ててから四十年がたち、傷みが目立っております。市営プールをいつ改修するのか伺います。"
)
PIECES = [
    *re.findall("[^、。]+[、。]", ANSWERS + QUESTIONS),
    *[
        "「",
        "」",
        "（仮称）",
        "）",
        "この",
        "三十人を",
        "しない",
        "\n",
        "　",
        "？",
        "😀",
        "ﾊﾞｽ",
        "ABC ",
        "\0",
        "\t",
    ],
]
passages = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)
limits = st.integers(1, 120)
methods = st.sampled_from(["learned", "paper"])
styles = st.sampled_from(["newsletter", "verbatim"])


@pytest.mark.parametrize(
    ("passage", "expected"),
    [
        ("歩道を整備すべきと考えますが、見解を伺います。", "歩道を整備すべき。見解は。"),
        (
            "二十四年度から防災の取り組みを一層強化してまいります。",
            "24年度から防災の取組を一層強化していく。",
        ),
        ("八王子で一人一人に十分な支援を行いました。", "八王子で一人一人に十分な支援を行った。"),
        ("立川三・一・三四号線を整備します。", "立川3・1・34号線を整備する。"),
        ("令和 ５年度に １,５００人を支援します。", "令和5年度に1,500人を支援する。"),
        ("県のほうで直すというふうに聞いております。", "県で直すと聞いている。"),
        ("間違いありませんですか。", "間違いないか。"),
        ("ありがとうございました。", "ありがとうございました。"),
        ("AI を 使い ます。", "AIを使う。"),
        ("申請は１０％。", "申請は10％。"),
        ("新庁舎は建設いたしません。", "新庁舎は建設しない。"),
        ("「取り組み方針」を改めます。", "「取り組み方針」を改める。"),
        ("調査を行い，結果を公表します．", "調査を行い、結果を公表する。"),
        ("どのようにして財源を確保するのですか。", "どのようにして財源を確保するのか。"),
        ("これまでの取り組みに加えて、講座を開きます。", "これまでの取組に加えて、講座を開く。"),
    ],
)
def test_newsletter_style(passage, expected):
    assert forst.summarize(passage) == expected


def test_each_answer_gets_a_clause():
    summary = forst.Summarizer().summarize(ANSWERS, 60, numbered=True)
    assert re.fullmatch("〔1〕[^。]*保育所を整備[^。]*。〔2〕[^。]*防犯カメラを設置[^。]*。", summary)
    assert "〔" not in forst.summarize(ANSWERS, 60)


def test_each_question_gets_a_clause():
    summary = forst.Summarizer().summarize(QUESTIONS, 50, numbered=True)
    assert re.fullmatch(
        "〔1〕図書館の開館時間を延長すべき。(見解は。)?〔2〕市営プールをいつ改修するのか。", summary
    )


def test_a_single_point_is_never_numbered():
    summary = forst.Summarizer().summarize(ANSWERS, 24, numbered=True)
    assert summary.endswith("。")
    assert "〔" not in summary


@pytest.mark.parametrize("method", ["learned", "paper"])
def test_points_take_the_numbers_given(method):
    points = ["橋を直します。", "道を広げます。"]
    summary = forst.Summarizer(method, "verbatim").summarize_points(points, 30, numbers=[2, 4])
    assert summary == "〔2〕橋を直します。〔4〕道を広げます。"


def test_a_bare_question_follows_only_what_it_asks_about():
    for limit in range(10, 60):
        assert not re.search("(?<!すべき。)見解は", forst.summarize(QUESTIONS, limit))


def test_a_passage_that_fits_is_kept_whole():
    passage = "市は、駅前に子育て支援施設を開設いたします。また、この施設では、一時保育も行ってまいります。"
    assert (
        forst.summarize(passage, 100)
        == "市は駅前に子育て支援施設を開設する。この施設では一時保育も行っていく。"
    )


def test_a_topic_is_not_repeated_as_a_heading():
    passage = "通学路についてでございます。防犯カメラを設置してまいります。"
    assert forst.summarize(passage).startswith("通学路について、防犯カメラ")
    assert forst.summarize(passage, topic="通学路の安全").startswith("防犯カメラ")


def test_a_clause_that_does_not_fit_is_quoted_in_part():
    passage = "山間部の古い木造の小さな分校の校舎は建て替えません。"
    assert re.fullmatch("….*校舎は建て替えない。", forst.summarize(passage, 18))


@pytest.mark.parametrize("limit", [400, 3_000, 100_000])
def test_a_large_limit_is_used(limit):
    passage = (ANSWERS + QUESTIONS) * 12
    assert min(limit, len(passage)) / 2 < len(forst.summarize(passage, limit)) <= limit


def test_a_summarizer_can_be_pickled():
    summarizer = forst.Summarizer(style="verbatim")
    summary = summarizer.summarize(ANSWERS)
    assert pickle.loads(pickle.dumps(summarizer)).summarize(ANSWERS) == summary


@pytest.mark.parametrize(("limit", "expected"), [(12, "給食費に言及。"), (4, "給食費"), (1, "")])
def test_where_no_clause_fits_a_whole_phrase_does(limit, expected):
    assert forst.summarize("給食費を来年度から無償化する考えはございません。", limit) == expected


@pytest.mark.parametrize("passage", ["また、防災について", "また、駅前の防災については。"])
def test_a_sentence_may_break_off_at_its_theme(passage):
    assert "防災" in forst.summarize(passage)


def test_english_is_never_cut():
    passage = "We will not close the library. We may move it."
    assert forst.summarize(passage, 100) == passage
    assert forst.summarize(passage, 20) == "We may move it."


@pytest.mark.parametrize("passage", ["", " \n", "。。"])
def test_nothing_gives_nothing(passage):
    assert forst.summarize(passage) == ""


@pytest.mark.parametrize(
    "untidy",
    [
        "\ufeff" + ANSWERS,
        ANSWERS.replace("駅前", "駅\0前"),
        ANSWERS.replace("。", "。\r\n\t"),
        ANSWERS.replace("、", "，"),
        ANSWERS.replace("カメラ", "ｶﾒﾗ"),
        unicodedata.normalize("NFD", ANSWERS),
        "\n".join(re.findall(".{1,17}", ANSWERS)),
    ],
)
def test_untidy_text_gives_the_same_summary(untidy):
    assert forst.summarize(untidy, 60) == forst.summarize(ANSWERS, 60)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: forst.summarize(b"abc"), "must be a string, not bytes"),
        (lambda: forst.summarize("", 0), "limit must be"),
        (lambda: forst.summarize("橋", "50"), "limit must be"),
        (lambda: forst.summarize("橋", True), "limit must be"),
        (lambda: forst.summarize("橋", topic=3), "topic must be"),
        (lambda: forst.summarize("橋", method="best"), "method must be"),
        (lambda: forst.summarize("橋", style="terse"), "style must be"),
        (lambda: forst.Summarizer(mmr_lambda=2), "mmr_lambda must be"),
        (lambda: forst.Summarizer(model=3), "model must be"),
        (lambda: forst.summarize("橋\ud800"), "character 2 .* lone surrogate"),
        (lambda: forst.summarize("橋。" * MAX_PASSAGE), "the most is 200,000"),
        (lambda: forst.summarize("橋。" * 10_001), "10,001 sentences"),
        (lambda: forst.summarize("「" * (MAX_SENTENCE + 1)), "without a full stop"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(forst.ForstError, match=message):
        call()


def test_threads_get_the_same_summaries():
    work = [(passage, limit) for passage in (ANSWERS, QUESTIONS) for limit in range(20, 60)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda each: forst.summarize(*each), work)) == [
            forst.summarize(*each) for each in work
        ]


@given(passages, limits, methods, styles)
def test_within_the_limit_paired_and_the_same_every_time(passage, limit, method, style):
    summary = forst.summarize(passage, limit, method=method, style=style)
    assert len(summary) <= limit
    assert not stray_brackets(summary)
    assert summary == forst.explain(passage, limit, method=method, style=style).summary


@given(passages, limits, methods)
def test_verbatim_only_deletes(passage, limit, method):
    source = iter(unicodedata.normalize("NFKC", re.sub(r"\s", " ", passage)))
    summary = forst.summarize(passage, limit, method=method, style="verbatim")
    assert all(character in source for character in unicodedata.normalize("NFKC", summary).replace(" ", ""))


@given(passages, limits, methods, styles)
def test_every_word_traces_to_the_source_or_a_rule(passage, limit, method, style):
    explanation = forst.explain(passage, limit, method=method, style=style)
    kept = [each for sentence in explanation.sentences for each in sentence.bunsetsu if each.text]
    assert "".join(each.text for each in kept).strip() == explanation.summary
    for each in kept:
        assert any(start <= each.span[0] and each.span[1] <= end for start, end in explanation.spans)
        assert each.rules or re.sub("[、。？]", "", each.text) in re.sub("[、。？]", "", each.source)
