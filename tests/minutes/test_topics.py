import pytest

from forst.minutes.topics import announced_topic, closest_topic, found_topic


@pytest.mark.parametrize(
    ("phrase", "topic"),
    [
        ("古い橋を生かした観光振興", "古い橋を生かした観光振興"),
        ("学校におけます暑さ対策", "学校における暑さ対策"),
        ("議員御提案の移動図書館", "移動図書館"),
        ("今御質問いただきました２点目の給食費", "給食費"),
        ("災害への備えとして、井戸の活用", "井戸の活用"),
        ("以前から何度も申し上げております町道の拡幅", "町道の拡幅"),
        ("商店などの後継者", "商店などの後継者"),
        ("今後の取り組み", ""),
        ("どう進めるのか", ""),
        ("福祉部長", ""),
        ("", ""),
    ],
)
def test_announced_topics_are_plain_noun_phrases(phrase, topic):
    assert announced_topic(phrase) == topic


def test_the_narrower_of_two_announced_topics_wins_if_the_ask_is_about_it():
    ask = "保育士の宿舎を借り上げるべきと考えますが、見解を伺います"
    assert closest_topic(["福祉行政", "保育士の宿舎"], ask, ask) == "保育士の宿舎"


@pytest.mark.parametrize(
    ("ask", "answer", "topic"),
    [
        (
            "昨年の台風を踏まえ、河川監視カメラの増設について町長の見解を伺います。",
            "",
            "河川監視カメラの増設",
        ),
        ("今後、廃校舎をどのように活用していくのか伺います。", "廃校舎は工房にします。", "廃校舎の活用"),
        ("高い品質の野菜について伺います。", "", "野菜"),
        ("それはいつですか。", "", ""),
    ],
)
def test_a_topic_is_found_in_the_ask(ask, answer, topic):
    assert found_topic(ask, ask, answer) == topic
