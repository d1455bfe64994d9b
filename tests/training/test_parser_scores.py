from types import SimpleNamespace

import pytest

from forst.syntax.alignment import Chunk, align
from forst.training.parser_scores import score_parser


def test_an_arc_needs_both_its_bunsetsu():
    right = list(map(Chunk, ["市は", "古い", "橋を", "直している"], [3, 2, 3, -1]))
    found = list(map(Chunk, ["市は", "古い", "橋を", "直して", "いる"], [4, 2, 3, 4, -1]))
    scores = score_parser(SimpleNamespace(parse=lambda tokens: align(tokens, found)), [right])
    assert scores == pytest.approx((2 * 3 / (4 + 5), 2 * 1 / (3 + 4)))
