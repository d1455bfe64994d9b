import pytest

from forst.scoring.intervals import bootstrap, paired_p


def test_the_interval_of_a_fair_coin():
    scores = [0.0, 1.0] * 200  # a standard error of 0.025
    assert bootstrap(scores) == pytest.approx((0.5, 0.451, 0.549), abs=0.004)
    assert bootstrap(scores) == bootstrap(scores)


def test_one_item_has_no_spread():
    assert bootstrap([0.3]) == (0.3, 0.3, 0.3)


@pytest.mark.parametrize(
    ("differences", "exact"),
    [([0.0] * 9, 1), ([0.1, -0.1], 1), ([0.1] * 5, 2 / 32), ([-0.1] * 5, 2 / 32), ([0.1] * 40, 0)],
)
def test_p_is_close_to_the_exact_test(differences, exact):
    assert paired_p(differences) == pytest.approx(exact, abs=0.006)
    assert paired_p(differences) > 0
