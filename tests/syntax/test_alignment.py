import pytest
from hypothesis import given
from hypothesis import strategies as st

from forst import ForstError
from forst.syntax.alignment import Chunk, align
from forst.syntax.tree import ROOT
from forst.text.tokens import tokenize


def aligned(text, chunks, heads):
    tree = align(tokenize(text), list(map(Chunk, chunks, heads)))
    return [(bunsetsu.text, bunsetsu.head) for bunsetsu in tree.bunsetsu]


def test_spaces_that_the_other_tool_dropped_are_kept():
    assert aligned("AI の 活用　を進める", ["AIの", "活用を", "進める"], [1, 2, -1]) == [
        ("AI の", 1),
        (" 活用　を", 2),
        ("進める", ROOT),
    ]


def test_a_boundary_inside_a_token_is_dropped():
    assert aligned("古い学校を直す", ["古い", "学", "校を", "直す"], [1, 2, 3, -1]) == [
        ("古い", 1),
        ("学校を", 2),
        ("直す", ROOT),
    ]


@pytest.mark.parametrize(
    ("heads", "mended"),
    [
        pytest.param([3, 0, 0, -1], [1, 2, 3, ROOT], id="leftward"),
        pytest.param([2, 3, 3, -1], [3, 3, 3, ROOT], id="crossing"),
        pytest.param([1, -1, 3, -1], [1, 3, 3, ROOT], id="two roots"),
    ],
)
def test_arcs_are_mended(heads, mended):
    chunks = ["道路と", "橋と", "公園を", "直す"]
    assert [head for _, head in aligned("".join(chunks), chunks, heads)] == mended


@given(st.integers(1, 9).flatmap(lambda n: st.lists(st.integers(-1, n - 1), min_size=n, max_size=n)))
def test_any_heads_give_a_projective_rightward_tree(given_heads):
    count = len(given_heads)
    heads = [head for _, head in aligned("道路と" * count, ["道路と"] * count, given_heads)]
    assert heads[-1] == ROOT
    for index, head in enumerate(heads[:-1]):
        assert index < head < count
        assert all(inner <= head for inner in heads[index:head])


def test_lost_characters_are_an_error():
    with pytest.raises(ForstError, match="lost or added"):
        aligned("道路を直す", ["道路を"], [-1])
