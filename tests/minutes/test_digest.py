from dataclasses import replace
from pathlib import Path

import pytest

from forst import ForstError, Summarizer, digest, read_minutes
from forst.discourse.asking import wanted_by
from forst.errors import ForstWarning
from forst.minutes.exchanges.exchange import Exchange, Side
from forst.minutes.exchanges.stance import likeliest
from forst.minutes.merging import merge
from forst.minutes.page import fitted, length
from forst.minutes.reader import parse_minutes
from forst.resources import read_table

MINUTES = Path(__file__).parents[2] / "examples" / "minutes.txt"


def sides(exchanges):
    return [side for exchange in exchanges for side in (exchange.question, *exchange.answers)]


@pytest.mark.parametrize("method", ["learned", "paper"])
def test_each_summary_fits_and_points_into_its_speakers_own_words(method):
    minutes = read_minutes(MINUTES)
    exchanges = digest(minutes, 40, summarizer=Summarizer(method))
    assert any(exchange.answers for exchange in exchanges)
    for side in sides(exchanges):
        assert 0 < len(side.summary) <= 40
        assert side.spans and all(0 <= start < end <= len(side.source) for start, end in side.spans)
        assert side.source in "\n".join(s.text for s in minutes.speeches if s.speaker == side.speaker)


def test_a_path_gives_the_same_digest_with_the_sittings_date():
    exchanges = digest(str(MINUTES))
    assert exchanges == digest(read_minutes(MINUTES))
    assert {exchange.date for exchange in exchanges} == {read_minutes(MINUTES).speeches[0].date}


def test_a_sentence_past_the_limit_costs_only_its_own_summary():
    usual = digest(MINUTES)
    source = usual[0].answers[0].source
    words = source.splitlines()[-1][:-10]
    text = MINUTES.read_text(encoding="utf-8").replace(words, words + "体育館、" * 800)
    [unsummarized] = [side for side in sides(digest(parse_minutes(text))) if not side.summary]
    assert unsummarized.speaker == usual[0].answers[0].speaker
    assert "体育館、" * 800 in unsummarized.source


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"limit": 0}, "limit"),
        ({"summarizer": "paper"}, "summarizer"),
        ({"minutes": 3}, "path"),
        ({"per_member": 0}, "per_member"),
    ],
)
def test_bad_arguments_are_named(arguments, cause):
    with pytest.raises(ForstError, match=cause):
        digest(**{"minutes": MINUTES} | arguments)


def sitting(*pairs):
    lines = [
        f"○{who}　{words}"
        for ask, answer in pairs
        for who, words in (("甲野委員", ask), ("乙野市長", answer))
    ]
    return parse_minutes("\n".join(lines))


@pytest.mark.parametrize(
    ("answer", "stance"),
    [
        ("来年度から、新たに通学路にも防犯灯を設置してまいります。", "will"),
        ("他市の例を参考に、設置を検討してまいります。", "consider"),
        ("自治会が防犯灯を設置することは問題ないものと認識しております。", "explain"),
        ("財政上困難であり、設置する考えはございません。", "no"),
        ("今後とも安全の確保に努めてまいります。防犯灯を設置する考えはございません。", "no"),
    ],
)
def test_stance(answer, stance):
    [exchange] = digest(sitting(("通学路に防犯灯を設置すべきと考えますが、見解を伺います。", answer)))
    assert exchange.answers[0].stance == stance
    assert stance != "no" or exchange.answers[0].summary.endswith("ない。")


def test_a_summary_that_refuses_is_never_shown_as_a_promise():
    chances = {"will": 0.9, "doing": 0.05, "consider": 0.0, "no": 0.01, "refer": 0.0, "explain": 0.04}
    assert (likeliest(chances), likeliest(chances, "no")) == ("will", "explain")
    assert likeliest(chances | {"no": 0.2}) == "explain"


def test_how_much_is_answered_by_the_figure():
    answer = (
        "道路の維持は大切であり、今後も計画的な補修に努めてまいります。"
        "昨年度の補修費は、市内の全路線で三千万円でございました。"
        "引き続き、国の交付金を活用して通学路の整備を進めてまいります。"
    )
    [exchange] = digest(sitting(("道路の補修費は幾らですか。", answer)), 35)
    assert "3000万円" in exchange.answers[0].summary


@pytest.mark.parametrize("space", [90, 150, 250])
def test_each_member_fits_the_space_and_nothing_is_lost(space):
    exchanges = digest(MINUTES, per_member=space)
    assert sorted(each.question.source for each in exchanges) == sorted(
        each.question.source for each in digest(MINUTES)
    )
    for speaker in {each.question.speaker for each in exchanges}:
        assert (
            0.6 * space
            < length([each for each in exchanges if each.on_page and each.question.speaker == speaker])
            <= space
        )
    assert all(len(side.summary) <= side.limit for side in sides(exchanges))


def made_up(section, stance, follow_up=False):
    side = Side("甲", "あ" * 20, "", confidence=0.9)
    return Exchange("題", side, (replace(side, stance=stance),), follow_up=follow_up, section=section)


@pytest.mark.parametrize(
    ("exchanges", "space", "chosen"),
    [
        ([made_up("橋", "doing"), made_up("橋", "no")], 50, [False, True]),
        ([made_up("橋", "will"), made_up("橋", "will"), made_up("道", "consider")], 90, [True, False, True]),
        (
            [made_up("橋", "consider"), made_up("橋", "will", True), made_up("橋", "doing")],
            90,
            [False, True, True],
        ),
    ],
    ids=["a real answer", "a spread", "an outcome"],
)
def test_what_a_page_prefers(exchanges, space, chosen):
    assert [
        each.on_page for each in fitted(len(exchanges), lambda number, _: exchanges[number], 50, space)
    ] == chosen


def test_a_selection_is_part_of_the_whole_digest():
    whole = digest(MINUTES)
    assert (
        digest(MINUTES, members="甲野議員")
        == [each for each in whole if "甲野" in each.question.speaker]
        != whole
    )
    about = digest(MINUTES, about=["空調"])
    assert about and about == [
        each for each in whole if "空調" in "".join(side.source for side in sides([each]))
    ]


def test_a_job_title_does_not_mention_its_subject():
    minutes = sitting(("通学路の除雪について教育長に伺います。", "朝六時までに終えます。"))
    assert digest(minutes, about="除雪") and not digest(minutes, about="教育")


def test_of_a_draft_and_its_correction_one_is_shown():
    asked = "町内に、倒壊のおそれがある空き家は何件あるのか、お伺いいたします。"
    drafts = [digest(sitting((asked, f"倒壊のおそれがある空き家は{count}件です。"))) for count in (42, 43)]
    with pytest.warns(ForstWarning, match="two files differ"):
        assert merge(drafts) == drafts[0]


def test_each_kind_of_wanted_answer_matches_its_example():
    for row in read_table("segments.toml")["wanted"].values():
        question, answer = row["example"]
        assert wanted_by(question).search(answer) and not wanted_by(question).search("検討します")
    assert wanted_by("見解は。") is None
