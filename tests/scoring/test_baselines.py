import pytest

from forst.errors import ForstError
from forst.scoring.baselines import BASELINES, lead, tail

PASSAGE = "公園が狭い。\n図書館が遠い。\n公園と図書館と道路を直す。\n道路が暗い。\n"


def test_lead_and_tail_count_no_line_breaks():
    assert lead(PASSAGE, 9) == "公園が狭い。図書館"
    assert tail(PASSAGE, 9) == "直す。道路が暗い。"


@pytest.mark.parametrize("name", ["lexrank", "textrank"])
def test_sumy_picks_the_central_sentence(name):
    pytest.importorskip("sumy")
    assert BASELINES[name](PASSAGE, 13) == "公園と図書館と道路を直す。"
    assert len(BASELINES[name](PASSAGE, 15)) == 15
    assert BASELINES[name]("", 10) == ""
    with pytest.raises(ForstError, match="800 sentences"):
        BASELINES[name](PASSAGE * 200, 10)
