import pytest

from forst.kads.encoding import Encoder
from forst.kads.prefix import MARKERS


@pytest.fixture
def pieces(make_tokenizer):
    tokenizer = make_tokenizer()
    encoder = Encoder(tokenizer)

    def encode(*arguments):
        return [
            piece for piece in tokenizer.convert_ids_to_tokens(encoder.passage(*arguments)) if piece != "▁"
        ]

    return encode


def test_markers_are_single_tokens(pieces):
    assert (
        " ".join(pieces("直す。", ["道路", "公園"], 99))
        == "<keyword> 道 路 </s> 公 園 <sep> <dialogue> 直 す 。 </s>"
    )


def test_the_baseline_has_no_markers(pieces):
    assert pieces("直す。", None, 99) == ["直", "す", "。", "</s>"]


@pytest.mark.parametrize("marker", [*MARKERS, "<pad>"])
def test_a_marker_in_the_text_is_spelt_out(pieces, marker):
    assert pieces(marker, None, 99) == [*marker, "</s>"]


def test_a_long_passage_keeps_its_keywords_and_its_end(pieces):
    assert (
        "".join(pieces("学校、" * 99 + "病院を直す。", ["道路"], 13))
        == "<keyword>道路<sep><dialogue>病院を直す。</s>"
    )


def test_too_many_keywords_leave_room_for_the_end(pieces):
    found = pieces("学校を直す。", ["道路"] * 30, 16)
    assert len(found) <= 16
    assert "".join(found).endswith("</s>道路<sep><dialogue>校を直す。</s>")


def test_a_cut_summary_still_ends(make_tokenizer):
    tokenizer = make_tokenizer()
    ids = Encoder(tokenizer).summary("道路" * 9, 5)
    assert len(ids) == 5
    assert ids[-1] == tokenizer.eos_token_id
