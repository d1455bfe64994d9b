import pytest

from forst.minutes.exchanges.nouns import noun_phrases
from forst.text.tokens import tokenize


def phrases(text):
    return {phrase for _, _, phrase in noun_phrases(tokenize(text))}


@pytest.mark.parametrize(
    ("text", "offered", "never"),
    [
        ("古い橋を生かした観光振興について", "橋を生かした観光振興", "生かした観光振興"),
        ("台風を踏まえ河川監視カメラの増設を求めます", "河川監視カメラの増設", "台風を踏まえ河川監視カメラ"),
        ("2点目の給食費です", "給食費", "2点目の給食費"),
        ("その他の施設を直します", "施設", "その他の施設"),
        ("乙山議員の空き家対策です", "空き家対策", "乙山議員の空き家対策"),
        ("地域包括支援センターを増やします", "地域包括支援センター", "支援センター"),
    ],
)
def test_only_whole_noun_phrases_are_offered(text, offered, never):
    assert offered in phrases(text) and never not in phrases(text)


def test_none_is_longer_than_a_heading():
    assert max(map(len, phrases("山間部の分校の校舎の屋根の防水の工事の時期の見直しの検討"))) <= 20
