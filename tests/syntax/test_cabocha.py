import json
import sys
from types import SimpleNamespace

import pytest

from forst import ForstError
from forst.syntax.cabocha import CabochaParser
from forst.syntax.lattice import read_lattice
from forst.text.tokens import tokenize

# The IPA dictionary's tags and tokens: 委員会 is cut otherwise than in UniDic, and the space is gone.
IPA_LATTICE = """\
* 0 2D 0/1 -1.2
委員会\t名詞,一般,*,*,*,*,委員会,イインカイ,イインカイ
は\t助詞,係助詞,*,*,*,*,は,ハ,ワ
* 1 2D 0/1 -1.2
AI\t名詞,固有名詞,組織,*,*,*,*
について\t助詞,格助詞,連語,*,*,*,について,ニツイテ,ニツイテ
* 2 -1D 0/0 0.000000
学ぶ\t動詞,自立,*,*,五段・バ行,基本形,学ぶ,マナブ,マナブ
EOS
"""


def replaying(monkeypatch, lattice):
    """A parser over a stand-in for cabocha-python that returns `lattice`."""
    parsed = SimpleNamespace(toString={1: lattice}.get)
    module = SimpleNamespace(FORMAT_LATTICE=1, Parser=lambda _: SimpleNamespace(parse=lambda _: parsed))
    monkeypatch.setitem(sys.modules, "CaboCha", module)
    return CabochaParser()


def test_another_dictionary(monkeypatch):
    tokens = tokenize("委員会は AI について学ぶ")
    tree = replaying(monkeypatch, IPA_LATTICE).parse(tokens)
    assert [(each.text, each.head) for each in tree.bunsetsu] == [
        ("委員会は", 2),
        (" AI について", 2),
        ("学ぶ", -1),
    ]
    assert tree.tokens() == tokens


def test_recorded_output(monkeypatch, shared):
    lines = (shared / "cases/cabocha-output.jsonl").read_text(encoding="utf-8").splitlines()
    assert lines
    for case in map(json.loads, lines):
        tree = replaying(monkeypatch, case["lattice"]).parse(tokenize(case["sentence"]))
        (recorded,) = read_lattice(case["lattice"], "the case")
        assert [("".join(each.text.split()), each.head) for each in tree.bunsetsu] == recorded
        assert "".join(each.text for each in tree.bunsetsu) == case["sentence"].replace("\n", " ")


def test_without_cabocha_the_message_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "CaboCha", None)
    with pytest.raises(ForstError, match=r"\.\[cabocha\].*CaboCha itself"):
        CabochaParser()


def test_without_its_model(monkeypatch):
    def fail(options):
        raise RuntimeError

    monkeypatch.setitem(sys.modules, "CaboCha", SimpleNamespace(Parser=fail))
    with pytest.raises(ForstError, match="cannot start"):
        CabochaParser()


def test_live():
    pytest.importorskip("CaboCha")
    tree = CabochaParser().parse(tokenize("市は古い橋を直します。"))
    assert [(each.text, each.head) for each in tree.bunsetsu] == [
        ("市は", 3),
        ("古い", 2),
        ("橋を", 3),
        ("直します。", -1),
    ]
