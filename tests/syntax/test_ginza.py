import sys

import pytest

from forst import ForstError
from forst.syntax.ginza import GinzaParser
from forst.syntax.parsers import load_parser
from forst.text.tokens import tokenize


def test_without_ginza_the_message_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "ja_ginza", None)
    with pytest.raises(ForstError, match=r"\.\[ginza\]"):
        GinzaParser()


def test_live():
    pytest.importorskip("ja_ginza")
    parser = load_parser("ginza")
    tokens = tokenize("このような事故の防止に努めてまいります。")
    tree = parser.parse(tokens)
    assert [(each.text, each.head) for each in tree.bunsetsu] == [
        ("このような", 1),
        ("事故の", 2),
        ("防止に", 3),
        ("努めてまいります。", -1),
    ]
    assert list(parser.parse_many([tokens])) == [tree]
    assert not parser.parse([]).bunsetsu
    with pytest.raises(ForstError, match="20,000 characters"):
        parser.parse(tokenize("橋を直す、" * 4000))
