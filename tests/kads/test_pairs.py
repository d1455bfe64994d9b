import pytest

from forst import ForstError
from forst.kads.pairs import Pair, parse_dialogues


def test_one_reference_or_three():
    text = '{"dialogue": "a\u2028b", "summary": "s"}\n\n{"dialogue": "c", "summary1": "t", "summary2": "u"}\n'
    assert parse_dialogues(text, "f") == [Pair("a\u2028b", ("s",)), Pair("c", ("t", "u"))]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"dialogue": "a"', "not a DialogSum record"),
        ('{"summary": "s"}', "dialogue"),
        ('{"dialogue": 1, "summary": "s"}', "Expected `str`"),
        ('{"dialogue": "a", "summary": " "}', "has no `summary`"),
        ('{"dialogue": "", "summary": "s"}', "has no `dialogue`"),
    ],
)
def test_a_bad_line_is_named(line, cause):
    with pytest.raises(ForstError, match=f"f: line 2 .*{cause}"):
        parse_dialogues(f"\n{line}", "f")


def test_an_empty_file_is_refused():
    with pytest.raises(ForstError, match="f: it is empty"):
        parse_dialogues("\n", "f")
