"""An ending keeps its mood, and every row of endings.toml does what its example says."""

import re

import pytest

from forst.resources import read_table
from forst.summary.learned.spell import Form

TABLE = read_table("endings.toml")


@pytest.fixture
def endings(scene_of):
    return lambda text: {each[Form.END].text for each in scene_of(text).reading.spellings if Form.END in each}


@pytest.mark.parametrize("row", TABLE["joint"], ids=lambda row: row["name"])
def test_joint(row, endings):
    sentence, ending = row["example"]
    assert ending in endings(sentence)


@pytest.mark.parametrize("row", [*TABLE["shorter"], *TABLE["rewording"], TABLE["topic"]])
def test_other_wording(row):
    long, short = row["example"]
    assert re.sub(f"(?:{row['pattern']})$", row["to"], long) == short


@pytest.mark.parametrize("row", TABLE["pattern"].values())
def test_pattern(row):
    assert re.search(row["pattern"], row["example"])


@pytest.mark.parametrize(
    ("sentence", "inner"),
    [
        ("道路を広げ、橋を架けてまいります。", {"広げていく。"}),
        ("道路を広げ、橋を架けました。", {"広げた。"}),
        ("道路を広げ、橋を架けるべきです。", {"広げるべき。"}),
        ("道路を広げ、橋を架けていただきたい。", {"広げていただきたい。"}),
        ("道路を広げ、橋を架ける必要があります。", {"広げる必要がある。"}),
        ("橋を直したいと考えておりますので、予算を組みます。", {"直したい。", "考えている。"}),
        ("いつ始めるのか、時期と費用を教えてください。", {"始めるのか。", "時期は。"}),
        ("道路を広げ、橋を架けることは考えておりません。", set()),
        ("道路を広げ、橋を架けるのでしょうか。", set()),
        ("道路を広げ、架橋を検討してまいります。", set()),
        ("昨年は道路を広げ、来年は橋を架けます。", set()),
        ("台風が橋を壊し、復旧を急ぐべきです。", set()),
        ("説明を尽くし、理解を得ることは難しい。", set()),
        ("橋が落ちるおそれがあります。", set()),
        ("報道によると、県が橋を直すということです。", set()),
        ("橋は危険であり、直すべきだと住民が訴えています。", set()),
        ("二社から応募があり、審査で一社を選びました。", set()),
        ("実施するか、来月に検討します。", set()),
    ],
)
def test_where_a_sentence_may_end_early(sentence, inner, scene_of):
    *others, _ = scene_of(sentence).reading.spellings
    assert {each[Form.END].text for each in others if Form.END in each} == inner


@pytest.mark.parametrize(
    ("sentence", "never"),
    [
        ("声かけも行ってまいります。", "行く。"),
        ("よい方向に持っていきたい。", "持ちたい。"),
        ("計画に位置づけてまいります。", "位置つける。"),
    ],
)
def test_a_shorter_verb_is_the_same_verb(sentence, never, scene_of):
    assert never not in [each.text for each in scene_of(sentence).reading.spellings[-1].values()]


def test_a_purpose_keeps_its_particle_before_a_light_verb(allowed):
    assert "使えるよう直す。" in allowed("使えるように直します。", merges=False)
    assert "使えるようする。" not in allowed("使えるようにします。", merges=False)
