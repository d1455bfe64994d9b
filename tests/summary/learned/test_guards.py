"""Each guard forbids a summary that could be made without it."""

import pytest

from forst.summary.learned.guard import steps
from forst.summary.learned.guard.rules import GUARDS, WAIVED_IN_QUOTATIONS

FORBIDDEN = [
    ("condition", "同意が得られれば、道路を広げます。", "道路を広げる。"),
    ("condition", "高齢者には、希望により来年から装置を貸します。", "高齢者には、来年から装置を貸す。"),
    ("condition", "地主の同意を得て、来年から道路を広げます。", "来年から道路を広げる。"),
    ("condition", "申出に基づき、来年から装置を貸します。", "来年から装置を貸す。"),
    ("condition", "田や畑を売る場合は、税を免除します。", "畑を売る場合は、税を免除する。"),
    ("narrowing word", "給食費を試験的に助成します。", "給食費を助成する。"),
    ("narrowing word", "今のところ、増設は考えておりません。", "増設は考えていない。"),
    ("what is denied or bounded", "そのような校長はおりません。", "校長はいない。"),
    ("all that is denied or bounded", "山間部の分校の校舎は直しません。", "分校の校舎は直さない。"),
    ("what a figure counts", "図書館の蔵書が五万冊あります。", "蔵書が5万冊ある。"),
    ("who acts", "県は、来年から堤防を直します。", "来年から堤防を直す。"),
    ("which ones", "困窮する世帯に食料を配ります。", "世帯に食料を配る。"),
    ("light head", "その人らしい暮らしを支えます。", "人らしい暮らしを支える。"),
    ("question word", "道路をどう広げるのですか。", "道路を広げるのか。"),
    ("light head", "その他の敷地を売ります。", "他の敷地を売る。"),
    ("light head", "国の動向を踏まえ、橋を直すことを決めます。", "ことを決める。"),
    ("what a bare noun is of", "指針の作成を進めます。", "作成を進める。"),
    ("what a bare noun is of", "見直したい部分もあります。", "部分もある。"),
    ("which ones", "非課税世帯で、子のいる世帯に米を配ります。", "子のいる世帯に米を配る。"),
    (
        "all that is denied or bounded",
        "このような事故が過去に生じたことはありません。",
        "事故が過去に生じたことはない。",
    ),
    ("narrowing word", "八年度中に橋を直します。", "橋を直す。"),
    ("narrowing word", "子どもから高齢者まで使える施設を建てます。", "高齢者まで使える施設を建てる。"),
    ("who acts", "国では調査を進め、区としても周知を図ります。", "国では調査を進め、周知を図る。"),
    ("which ones", "老朽化した公園が増えています。", "公園が増えている。"),
    ("argument", "夜間も利用可能な窓口を設けます。", "利用可能な窓口を設ける。"),
    ("who acts", "組織委員会としても、予算書を公表しています。", "予算書を公表している。"),
    ("which ones", "警戒区域内の斜面は補強します。", "斜面は補強する。"),
    ("what a bare noun is of", "水が通りづらい状況ですが、工事を続けます。", "状況だが、工事を続ける。"),
    (
        "what a figure counts",
        "初任給は表を改め、一万円の引上げ、影響額は大きくなります。",
        "1万円の引上げ、影響額は大きくなる。",
    ),
    (
        "all that is denied or bounded",
        "会議室については狭いので、増設は想定していません。",
        "増設は想定していない。",
    ),
    ("argument", "駐輪場を駅前に整備します。", "駅前に整備する。"),
    ("what is asked for or thought", "財源を確保するよう、国に要望します。", "国に要望する。"),
    ("closed list", "総合学科、園芸科、工業科を置きます。", "園芸科、工業科を置く。"),
    ("part of a name", "武蔵野の森公園を広げます。", "森公園を広げる。"),
]


def test_every_guard_is_tested():
    assert {name for name, _, _ in FORBIDDEN} == GUARDS.keys()


@pytest.mark.parametrize(("name", "passage", "summary"), FORBIDDEN)
def test_a_guard_within_a_sentence(name, passage, summary, allowed, monkeypatch):
    for wider in WAIVED_IN_QUOTATIONS - {name}:
        monkeypatch.delitem(GUARDS, wider)
    assert summary not in allowed(passage, merges=False)
    monkeypatch.delitem(GUARDS, name)
    assert summary in allowed(passage, merges=False)


@pytest.mark.parametrize(
    ("field", "open_value", "passage", "summary"),
    [
        ("themes", 0, "橋は直します。プールは、夏に閉鎖します。", "橋は直す。夏に閉鎖する。"),
        ("leans_on", -1, "古い欄干を直します。", "古い直す。"),
        ("reach", 99, "手すりは古く傷んだ遊具を直します。", "手すりは遊具を直す。"),
        (
            "followed_by",
            0,
            "補聴器の費用を助成します。ただし、非課税の方に限ります。",
            "補聴器の費用を助成する。",
        ),
        (
            "followed_by",
            0,
            "上限は上がりました。ドイツ式を取り入れる。検討を求めます。",
            "ドイツ式を取り入れる。",
        ),
        (
            "followed_by",
            0,
            "橋を直すこと。道を広げること、木を植えることの三点を求めます。",
            "道を広げること、木を植えることの3点を求める。",
        ),
        ("introduced_by", 0, "市長はこう述べました。市民税を下げます。", "市民税を下げる。"),
        ("introduced_by", 0, "橋が古い。直すべきと考えますが、見解を伺います。", "橋が古い。見解は。"),
        ("cannot_open", None, "橋は古いです。しかし、予算を組みます。", "しかし、予算を組む。"),
    ],
)
def test_a_guard_on_the_steps(field, open_value, passage, summary, allowed):
    def opened(guards):
        count = len(guards.needs)
        needs = {"needs": [0] * count} if field == "leans_on" else {}
        return guards._replace(**needs, **{field: 0 if open_value is None else [open_value] * count})

    assert summary not in allowed(passage, merges=False)
    assert summary in allowed(passage, merges=False, change=opened)


@pytest.mark.parametrize(
    ("passage", "word"),
    [
        ("また、橋を直します。", "また"),
        ("三つ目に、橋を直します。", "つ目"),
        ("大変申し訳ございません。橋は来月に直します。", "申し訳"),
        ("すみません、橋を直します。", "すま"),
    ],
)
def test_connectives_and_apologies_are_never_kept(passage, word, allowed):
    summaries = allowed(passage)
    assert summaries
    assert not [each for each in summaries if word in each]


@pytest.mark.parametrize(
    ("passage", "summary"),
    [
        ("雨が続いたため、少額ですが、予算を増やします。", "雨が続いたため、予算を増やす。"),
        ("今年度は、橋を直すとともに、来年度は道路を広げます。", "今年度は、来年度は道路を広げる。"),
        ("面接を行う場合、費用を補助し、参加を促します。", "面接を行う場合、参加を促す。"),
    ],
)
def test_a_cut_does_not_pass_the_clause_that_a_phrase_is_for(passage, summary, allowed, monkeypatch):
    assert summary not in allowed(passage, merges=False)
    monkeypatch.setattr(steps, "_reach", lambda clauses, anywhere: [anywhere] * len(clauses.heads))
    assert summary in allowed(passage, merges=False)


def test_a_list_ends_where_a_conclusion_is_drawn_from_it(allowed):
    assert "費用は7万円になる。" in allowed(
        "総額は840万円、戸数は120戸であることから、費用は７万円になります。"
    )


def test_a_word_that_mecab_takes_apart_still_has_its_kind(allowed):
    assert "給食費を無償にした。" not in allowed("他の自治体では、給食費を無償にしました。")
