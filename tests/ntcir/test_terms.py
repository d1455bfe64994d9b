import pytest

from forst.ntcir.terms import Index, terms, weighted


def test_terms_are_read_off_the_script():
    assert terms("今後、ｉｃｔで森のごみとマイナンバーカードの再発行を推進する") == {
        *("ICT", "森", "ごみ", "マイナ", "カード", "再発", "発行")
    }


def test_a_term_takes_its_highest_weight():
    assert weighted(({"防災", "無線"}, 1.0), ({"無線", "放送"}, 0.5)) == {
        "防災": 1.0,
        "無線": 1.0,
        "放送": 0.5,
    }


def test_a_rare_term_outweighs_a_common_one():
    index = Index(
        [{"学校": 1, "給食": 1}, {"学校": 1, "校庭": 1}, {"学校": 1, "農協": 1}, {"給食": 1, "牛乳": 1}]
    )
    cosines = index.cosines({"学校": 1, "牛乳": 1})
    assert cosines.index(max(cosines)) == 3
    assert index.coverage({"学校": 1, "校庭": 1})[1] == pytest.approx(1)
    assert index.cosines({}) == [0, 0, 0, 0]
