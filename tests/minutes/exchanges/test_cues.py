import pytest

from forst.minutes.exchanges.cues import addressees, cue, ordinal
from forst.minutes.exchanges.passage import wording
from forst.resources import read_table


@pytest.mark.parametrize(("name", "row"), read_table("exchange-cues.toml").items())
def test_each_row_takes_its_example(name, row):
    assert cue(name, row["example"])


@pytest.mark.parametrize(
    ("sentence", "number"),
    [
        ("次に、２点目ですが。", 2),
        ("十二番目は橋です。", 12),
        ("（３）除雪について", 3),
        ("二点伺います。", 0),
    ],
)
def test_ordinals(sentence, number):
    assert ordinal(wording(sentence)) == number


def test_addressees():
    assert addressees("町長と教育長に伺います") == ["町長", "教育長"]


def test_wording_is_the_same_however_it_was_typed():
    assert wording("ＩＣＴ に，１，５００ 円。") == wording("ICTに、1,500円") == "ICTに、1,500円"
