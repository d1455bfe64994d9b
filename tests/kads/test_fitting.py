import pytest
from hypothesis import given
from hypothesis import strategies as st

from forst.kads.fitting import close, fit


@pytest.mark.parametrize(
    ("drafts", "limit", "expected"),
    [
        (["橋を直し、道も直す。", "橋を直す。"], 10, "橋を直し、道も直す。"),
        (["橋を直し、道も直す。", "橋を直す。"], 9, "橋を直す。"),
        (["橋を直す。道も直す。"], 9, "橋を直す。"),
        (["古い橋を、来年度に直す。"], 6, "古い橋を…"),
        (["橋は「来年に直す」とした。"], 7, "橋は…"),
        (["The well-kept bridge stands."], 12, "The…"),
        (["橋 を 直す 。"], 9, "橋を直す。"),
        (["Mend\nthe\tbridge."], 20, "Mend the bridge."),
        (["", "橋。"], 9, "橋。"),
        (["コミュニティー"], 3, ""),
        ([""], 3, ""),
    ],
)
def test_fit(drafts, limit, expected):
    assert fit(drafts, limit) == expected


@pytest.mark.parametrize(
    ("unfinished", "expected"), [("橋を直す。道も", "橋を直す。"), ("古い橋を来", "古い橋を…"), ("", "")]
)
def test_a_draft_that_ran_out_of_tokens_is_closed(unfinished, expected):
    assert close(unfinished) == expected


@given(st.lists(st.text("橋を直す。、「」 ab.\n", max_size=30), max_size=3), st.integers(1, 20))
def test_never_past_the_limit(drafts, limit):
    assert len(fit(drafts, limit)) <= limit
