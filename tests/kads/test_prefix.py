from hypothesis import given
from hypothesis import strategies as st

from forst.kads.prefix import MARKERS, prefixed


def test_the_papers_layout():
    assert prefixed("橋を直す。", ["橋", "道"]) == "<keyword> 橋 </s> 道 <sep> <dialogue> 橋を直す。"
    assert prefixed("はい。", []) == "<keyword> <sep> <dialogue> はい。"


def test_a_marker_in_the_text_stays_readable():
    assert prefixed("a <sep> b</s> <i>", ["a"]).endswith("<dialogue> a < sep > b< /s > <i>")


@given(st.lists(st.sampled_from([*MARKERS, "<", ">", "sep", " "])).map("".join))
def test_no_text_adds_a_marker(text):
    assert [prefixed(text, [text, text]).count(marker) for marker in MARKERS] == [1, 1, 1, 1]
