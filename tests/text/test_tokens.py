import pytest

from forst import ForstError
from forst.text.brackets import bracket_pairs, stray_brackets
from forst.text.tokens import tokenize


def test_tokens_join_to_the_text():
    text = 'Wi-Fi 6 と,ICT　"支援"\tを行う'
    assert "".join(token.text for token in tokenize(text)) == text


def test_a_token_knows_its_dictionary_form():
    token = tokenize("進めます")[0]
    assert (token.surface, token.pos, token.base, token.form) == ("進め", "動詞", "進める", "連用形-一般")


def test_a_nul_does_not_end_the_text():
    assert tokenize("橋\0道")[-1].surface == "道"


def test_a_lone_surrogate_is_refused():
    with pytest.raises(ForstError, match="surrogate"):
        tokenize("橋\ud800")


def test_brackets_pair_across_widths():
    assert bracket_pairs("「あ(い）」") == [(2, 4), (0, 5)]
    assert stray_brackets("」あ「（い）") == [0, 2]
