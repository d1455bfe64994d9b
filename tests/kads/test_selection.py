import numpy as np
import pytest

from forst.kads.selection import DIVERSITY, POOL, select


@pytest.mark.parametrize("selection", ["maxsum", "mmr"])
def test_a_near_copy_gives_way_to_something_else(selection):
    candidates = np.array([[1, 0.1, 0], [1, 0.11, 0], [0.2, 0, 1]])
    chosen = select(candidates, np.array([1, 0, 0.3]), 2, selection)
    assert len(chosen) == 2
    assert chosen[1] == 2


@pytest.mark.parametrize("selection", ["maxsum", "mmr"])
def test_zero_vectors_keep_their_order(selection):
    assert select(np.zeros((3, 2)), np.zeros(2), 5, selection) == [0, 1, 2]


@pytest.mark.parametrize("seed", range(3))
def test_the_same_choice_as_keybert(seed):
    pytest.importorskip("keybert")
    from keybert._maxsum import max_sum_distance
    from keybert._mmr import mmr

    vectors = np.random.default_rng(seed).normal(size=(31, 8))
    document, candidates, names = vectors[:1], vectors[1:], list(range(30))
    for selection, theirs in {
        "maxsum": max_sum_distance(document, candidates, names, 5, POOL),
        "mmr": mmr(document, candidates, names, 5, DIVERSITY),
    }.items():
        best_first = [name for name, _ in sorted(theirs, key=lambda pair: -pair[1])]
        assert select(candidates, document[0], 5, selection) == best_first
