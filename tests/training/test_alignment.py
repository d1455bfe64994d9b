import pytest

from forst.discourse.segments import read_segments
from forst.summary.learned.read import Passage, read
from forst.summary.learned.spell import Form
from forst.syntax.parsers import load_parser
from forst.training.alignment import exact_path, nearest_path

SEGMENTS = read_segments("橋は古くなりました。市では、来年度、二つの橋を早急に改修してまいります。")
READING = read(Passage(SEGMENTS, ""), [0, 1], load_parser(), "newsletter")


@pytest.mark.parametrize("label", ["来年度、二つの橋を改修する。", "　〔1〕来年度、二つの橋を改修。"])
def test_a_label_gets_the_nearest_summary_that_can_be_spelt(label):
    assert READING.text(nearest_path(READING, label)) == "来年度、二つの橋を改修する。"


def test_a_wording_that_cannot_be_spelt_is_marked():
    assert [step.form for step in nearest_path(READING, "二つの橋の改修。")][1] == Form.OTHER


def test_an_exact_path_spells_just_its_summary():
    assert READING.text(exact_path(READING, "橋を早急に改修していく。")) == "橋を早急に改修していく。"
    assert exact_path(READING, "橋を架ける。") is None
