"""Made-up sittings, each in a manner that councils use."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from forst.errors import ForstError
from forst.minutes.exchanges import features
from forst.minutes.exchanges.finding import find_exchanges
from forst.minutes.exchanges.model import load_model
from forst.minutes.exchanges.pairing import least_sure_chances
from forst.minutes.speech import Speech

ROLES = {"甲野": "３番", "丙野": "５番", "議長": "議長"}


def speech(speaker, *paragraphs, meeting=0):
    kind = "chair" if speaker == "議長" else "member" if speaker in ROLES else "official"
    return Speech(speaker, speaker, ROLES.get(speaker, speaker), kind, "\n".join(paragraphs), meeting=meeting)


def pairs(*speeches):
    return list(find_exchanges(speeches, load_model()))


def answerers(*speeches):
    """Of each exchange, less any that are marked unsure."""
    return [[answer.speech.speaker for answer in sure(pair)] for pair in pairs(*speeches)]


def sure(pair):
    return [answer for answer in pair.answers if not answer.unsure]


def texts(found):
    return [[answer.text for answer in sure(pair)] for pair in found]


BATCH = speech(
    "甲野",
    "おはようございます。通告に従い、一般質問をいたします。",
    "初めに、防災無線について伺います。",
    "山あいの集落では、雨の日に放送が聞こえません。戸別受信機を配るべきと考えますが、町長の見解を伺います。",
    "次に、学校給食について伺います。",
    "地元の野菜は献立の一割にとどまっています。地場産の食材を増やす考えはないか、教育長に伺います。",
    "最後に、空き家対策についてです。",
    "倒れそうな空き家が通学路に面しています。解体費用の補助を設けるべきですが、見解を伺います。",
    "以上で質問を終わります。",
)
RADIO = "まず、防災無線についてでございますが、戸別受信機は来年度から希望する世帯に貸し出してまいります。"
LUNCH = "学校給食についてお答えいたします。\n農協と協力し、地場産の野菜を献立の三割まで増やしてまいります。"
HOUSES = "次に、空き家についてでございますが、解体費用の補助は、近隣の例を調べて検討してまいります。"
MAYOR = speech(
    "町長", "甲野議員の御質問にお答えします。", RADIO, HOUSES, "残余の質問には、教育長から答弁いたします。"
)


def test_a_batch_is_shared_out_among_officials():
    found = pairs(BATCH, speech("議長", "答弁を求めます。"), MAYOR, speech("教育長", LUNCH))
    assert texts(found) == [[RADIO], [LUNCH], [HOUSES]]
    assert [pair.section for pair in found] == ["防災無線", "学校給食", "空き家対策"]
    assert all(word in pair.topic for word, pair in zip(("受信機", "食材", "解体"), found, strict=True))
    assert "山あいの集落" in found[0].question.text
    assert found[0].question.text.endswith("町長の見解を伺います。")
    assert not any(pair.follow_up or "おはよう" in pair.question.text for pair in found)


def test_a_question_that_nobody_answers_stays_unanswered():
    assert [len(pair.answers) for pair in pairs(BATCH, MAYOR)] == [1, 0, 1]


def test_a_pair_beside_a_question_that_was_passed_over_needs_more_to_be_sure():
    table = np.array([[0.75, 0, 0], [0, 0.75, 0], [0, 0.2, 0.1], [0, 0, 0.75]])
    assert (table.max(axis=1) >= least_sure_chances(table)).tolist() == [True, False, False, False]


def test_a_reply_that_fits_no_question_is_kept():
    stray = "次に、温泉施設についてでございますが、源泉のポンプは秋に交換いたします。"
    found = pairs(BATCH, speech("町長", RADIO, HOUSES), speech("教育長", LUNCH), speech("観光課長", stray))
    assert texts(found) == [[RADIO], [LUNCH], [HOUSES]]
    assert [each.text for pair in found for each in pair.other_replies] == [stray]


def test_two_members_may_ask_before_one_official_answers():
    first = speech("甲野", "通学路の除雪を早めるべきと考えますが、見解を伺います。")
    second = speech("丙野", "図書館の開館時間を延ばす考えはないか伺います。")
    answers = [
        "まず、通学路の除雪は、朝六時までに終えるようにいたします。",
        "次に、図書館の開館時間の延長は困難であります。",
    ]
    found = pairs(first, speech("議長", "５番。"), second, speech("町長", *answers))
    assert [pair.question.speech.speaker for pair in found] == ["甲野", "丙野"]
    assert texts(found) == [answers[:1], answers[1:]]


def test_answers_out_of_order_follow_their_words():
    found = pairs(BATCH, speech("町長", HOUSES, RADIO))
    assert texts(found) == [[RADIO], [], [HOUSES]]


def test_a_reply_without_openers_is_cut_where_its_words_turn():
    answers = [
        "放送が聞こえない集落には、戸別受信機を貸し出してまいります。",
        "地場産の野菜は、献立の三割を目指して食材の仕入れを見直します。",
        "通学路に面した空き家には、解体費用の補助を始めます。",
    ]
    assert [[a.text for a in pair.answers] for pair in pairs(BATCH, speech("町長", *answers))] == [
        [answer] for answer in answers
    ]


def test_minutes_without_paragraphs_pair_alike():
    speeches = [BATCH, MAYOR, speech("教育長", LUNCH)]
    run_on = [speech(each.speaker, each.text.replace("\n", "")) for each in speeches]
    commas = [speech(each.speaker, each.text.replace("、", "，")) for each in speeches]
    assert answerers(*run_on) == answerers(*commas) == answerers(*speeches)


def test_numbers_pair_points_that_share_no_word_with_their_answers():
    question = speech(
        "甲野",
        "町営バスについて伺います。",
        "１点目、昨年の乗客は何人だったのか伺います。",
        "２点目、赤字は幾らになったのか伺います。",
        "３点目、車両を買い替える時期を伺います。",
    )
    reply = speech("総務課長", "１点目ですが、延べ八千名でした。", "３点目ですが、再来年を見込んでおります。")
    answers = texts(pairs(question, reply))
    assert answers == [["１点目ですが、延べ八千名でした。"], [], ["３点目ですが、再来年を見込んでおります。"]]


def test_a_list_of_points_without_asking_verbs():
    question = speech(
        "甲野",
        "大綱１点目、除雪体制について、以下の３点を伺います。",
        "（１）除雪車の台数と運転手の確保について。",
        "（２）高齢者宅の雪下ろしへの助成について。",
        "（３）歩道の凍結防止について。",
        "以上、よろしくお願いします。",
    )
    reply = speech(
        "建設課長",
        "初めに、除雪車の台数と運転手の確保についてでありますが、十二台を保有し、運転手は業者に委託しております。",
        "次に、雪下ろしへの助成についてでありますが、高齢者宅には年二回まで助成してまいります。",
    )
    assert answerers(question, reply)[:2] == [["建設課長"], ["建設課長"]]


def test_a_preview_of_the_topics_is_no_question():
    preview = (
        "私は、１点目に防災無線について、２点目に学校給食について、３点目に空き家対策について質問いたします。"
    )
    listed = "質問は三つあります。\n１つ目は、防災無線についてです。\n２つ目は、学校給食についてです。"
    body = BATCH.text.partition("\n")[2]
    for opening in (preview, listed):
        found = answerers(speech("甲野", opening, body), MAYOR, speech("教育長", LUNCH))
        assert found == [["町長"], ["教育長"], ["町長"]]


def test_minutes_in_plain_style():
    question = speech(
        "甲野",
        "１　ため池の安全について",
        "堤に亀裂のあるため池が見つかった。点検の状況を問う。",
        "２　公民館の冷房について",
        "夏の利用者が減っている。冷房を更新する考えはあるか。",
    )
    reply = speech(
        "町長", "ため池については、全箇所の堤を点検した。", "公民館については、来年度に冷房を更新する。"
    )
    found = pairs(question, reply)
    assert [pair.answers[0].text[:3] for pair in found] == ["ため池", "公民館"]


def test_each_official_gets_the_question_that_names_them():
    question = speech(
        "甲野",
        "通学路の街灯を増やすべきですが、町長の見解を伺います。",
        "また、通学路での見守りをどう進めるのか、教育長の見解も伺います。",
    )
    replies = [
        speech("教育長", "通学路の見守りについてでございますが、保護者に呼びかけてまいります。"),
        speech("町長", "通学路の街灯についてでございますが、点検してまいります。"),
    ]
    assert answerers(question, *replies) == [["町長"], ["教育長"]]


def test_two_officials_may_answer_one_question():
    question = speech("甲野", "古い橋の補修を急ぐべきと考えますが、見解を伺います。")
    replies = (
        speech("町長", "橋の補修は最優先で進めます。"),
        speech("建設課長", "来年度は三橋を補修いたします。"),
    )
    assert answerers(question, *replies) == [["町長", "建設課長"]]


def test_one_answer_may_take_up_two_questions():
    question = speech(
        "甲野",
        "公園の遊具が傷んでいます。遊具を更新すべきと考えますが、見解を伺います。",
        "公園のトイレも和式のままで、子どもが使えません。トイレの洋式化について見解を伺います。",
    )
    reply = speech("町長", "公園についてでございますが、遊具の更新とトイレの洋式化を来年度に行います。")
    found = pairs(question, reply)
    assert "".join(pair.question.text for pair in found).replace("\n", "") == question.text.replace("\n", "")
    assert all(pair.answers[0].text == reply.text for pair in found)


def test_a_committee_goes_one_by_one():
    found = pairs(
        speech("甲野", "移動図書館について伺います。巡回している地区は幾つありますか。"),
        speech("議長", "教育課長。"),
        speech("教育課長", "十二でございます。"),
        speech("甲野", "それは毎週ですか。"),
        speech("教育課長", "隔週でございます。"),
        speech("甲野", "分かりました。次に、プールの修繕について伺います。工事はいつ終わりますか。"),
        speech("教育課長", "六月末の予定です。"),
        speech("甲野", "ありがとうございました。終わります。"),
    )
    assert texts(found) == [["十二でございます。"], ["隔週でございます。"], ["六月末の予定です。"]]
    assert found[0].section == found[1].section != found[2].section
    assert found[0].topic != found[1].topic and not (found[0].follow_up or found[2].follow_up)


def test_a_follow_up_returns_to_its_topic():
    again = speech("甲野", "再質問します。戸別受信機は何台用意するのですか。")
    *_, last = pairs(BATCH, MAYOR, again, speech("町長", "三百台でございます。"))
    assert (last.follow_up, last.answers[0].text) == (True, "三百台でございます。")
    assert last.section == "防災無線"


def test_another_member_on_the_same_topic_follows_nothing_up():
    other = speech("丙野", "戸別受信機は何台用意するのですか。")
    assert not pairs(BATCH, MAYOR, other, speech("町長", "三百台でございます。"))[-1].follow_up


def test_wondering_aloud_and_preambles_are_not_unanswered_questions():
    question = speech(
        "甲野",
        "１点お伺いします。",
        "待合室に椅子もない駅で、誰が列車を待てるのでしょうか。",
        "町長に伺います。",
        "駅舎の改修を鉄道会社に求めるべきではありませんか。",
    )
    [pair] = pairs(question, speech("町長", "来月、先方に申し入れます。"))
    assert pair.question.text.endswith("求めるべきではありませんか。") and pair.answers


def test_a_request_counts_only_if_it_is_answered():
    question = speech(
        "甲野",
        "側溝の蓋が割れていますので、早期の交換を要望いたします。",
        "街路灯のＬＥＤ化はいつ終わるのか伺います。",
    )
    lights = "街路灯のＬＥＤ化についてでございますが、年度内に終わります。"
    assert len(pairs(question, speech("町長", lights))) == 1
    gutters = "側溝の蓋の交換についてでございますが、早期に行います。"
    assert len(pairs(question, speech("町長", gutters, lights))) == 2


def test_what_an_official_says_on_the_next_item_answers_nothing():
    question = speech("甲野", "基金の残高は幾らか伺います。")
    chair = speech("議長", "これで質疑を終わります。", "議案第２号を議題とします。説明を求めます。")
    assert answerers(question, chair, speech("総務課長", "基金の残高を繰り入れる補正でございます。")) == [[]]
    assert answerers(question, speech("町長", "基金の残高は十億円です。", meeting=1)) == [[]]


def test_an_answer_may_wait_until_after_a_recess():
    chair = speech(
        "議長", "日程第１の甲野議員の質問が終わりました。暫時休憩します。", "再開します。答弁から入ります。"
    )
    assert answerers(BATCH, chair, MAYOR) == answerers(BATCH, MAYOR)


def test_interruptions_do_not_part_question_and_answer():
    first, _, rest = BATCH.text.partition("次に、学校給食")
    interrupted = [
        speech("甲野", first.strip()),
        speech("議長", "静粛に願います。"),
        speech("甲野", f"次に、学校給食{rest}"),
        speech("丙野", "議長。"),
        MAYOR,
    ]
    assert answerers(*interrupted) == answerers(BATCH, MAYOR)


def test_a_member_may_answer_for_a_bill():
    question = speech("甲野", "条例の施行日を四月とした理由を伺います。")
    assert answerers(question, speech("丙野", "お答えいたします。周知に半年かかるためです。"))[0] == ["丙野"]


def test_a_handover_is_no_answer():
    question = speech("甲野", "給食費の値上げについて見解を伺います。")
    mayor = speech("町長", "給食費についての御質問でございます。教育長から答弁させます。")
    assert answerers(question, mayor, speech("教育長", "据え置きます。"))[0] == ["教育長"]


@pytest.mark.parametrize(
    "text",
    [
        "反対の立場で討論します。値上げで暮らしが守れるのでしょうか。撤回を強く求めます。",
        "委員会の審査結果を報告します。採決の結果、可決すべきものと決しました。",
        "休憩の動議を提出します。よろしいですか。",
    ],
)
def test_debates_reports_and_motions_are_left_out(text):
    assert pairs(speech("甲野", text), speech("議長", "これより採決します。")) == []


def test_a_round_past_the_limit_is_refused_by_name(monkeypatch):
    monkeypatch.setattr(features, "MAX_SENTENCES", 5)
    with pytest.raises(ForstError, match=r"甲野: 12 sentences .* limit is 5"):
        pairs(BATCH, MAYOR)


FRAGMENTS = [
    *BATCH.text.split("\n"),
    *MAYOR.text.split("\n"),
    "１点目、",
    "次に、",
    "について",
    "か。",
    "「",
    "。",
    " ",
]
TEXTS = st.lists(st.sampled_from([*FRAGMENTS, "\n"]) | st.text(max_size=4), max_size=12).map("".join)


@given(st.lists(st.tuples(st.sampled_from(["甲野", "丙野", "町長", "教育長", "議長"]), TEXTS), max_size=8))
def test_any_speeches_give_topics_and_passages_of_the_right_speakers(turns):
    for pair in pairs(*(speech(*turn) for turn in turns)):
        assert (
            0 < len(pair.topic) <= 20
            and pair.section
            and pair.question.text
            and pair.question.speech.kind == "member"
        )
        assert all(answer.text and answer.speech.kind != "chair" for answer in pair.answers)


def test_an_official_who_counts_off_the_questions_needs_no_word_in_common():
    question = speech(
        "甲野",
        "熊の出没が相次いでいます。県の対応を伺います。",
        "次に、米価が下がりました。支援を求め、見解を伺います。",
    )
    answers = [
        "まず、野生動物についてであります。捕獲を強めてまいります。",
        "次に、稲作についてであります。無利子の資金を用意いたします。",
    ]
    counted = pairs(question, speech("知事", "二点の御質問にお答えします。", *answers))
    assert all(answer.endswith(pair.answers[0].text) for pair, answer in zip(counted, answers, strict=True))


def test_a_wish_that_draws_a_reply_is_an_exchange():
    wish = speech("甲野", "少ないですね。もっと増やす努力をしてほしいと思います。")
    [pair] = pairs(wish, speech("企画課長", "所有者に手紙を出します。"))
    assert pair.answers[0].text == "所有者に手紙を出します。"


def test_what_a_member_has_heard_is_no_question():
    question = speech(
        "甲野", "待合室が寒いとよく伺います。", "暖房の更新についても伺いますが、いつになりますか。"
    )
    assert len(pairs(question, speech("町長", "来年です。"))) == 1


def test_an_unrelated_paragraph_is_not_put_before_the_real_answer():
    stray = "また、温泉施設については、源泉のポンプを交換し、補助も受けます。"
    lunch = "次に、学校給食については、地場産の食材を増やします。"
    houses = "次に、空き家については、解体費用の補助を設けます。"
    radio = "まず、防災無線については、戸別受信機を配ります。"
    found = pairs(BATCH, speech("町長", radio, lunch, stray, houses))
    assert found[-1].answers[0].text == houses
