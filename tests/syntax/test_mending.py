from itertools import accumulate

import pytest

from forst.syntax.alignment import Chunk, align
from forst.syntax.mending import deciding_rule, mend, rules
from forst.syntax.tree import ROOT, build_tree
from forst.text.tokens import tokenize


@pytest.mark.parametrize("rule", rules(), ids=lambda rule: rule.example)
def test_each_rule_mends_its_example(rule):
    tokens = tokenize(rule.example.replace("|", ""))
    place = rule.example.index("|")
    index = list(accumulate(len(token.text) for token in tokens)).index(place) + 1
    assert deciding_rule(tokens[index - 1], tokens[index]) == rule
    wrong = build_tree(tokens, [0], [ROOT]) if rule.cut else build_tree(tokens, [0, index], [1, ROOT])
    assert (place in [bunsetsu.start for bunsetsu in mend(wrong).bunsetsu]) == rule.cut


def test_arcs_follow_their_words():
    chunks = list(map(Chunk, ["また", "、古い", "橋を", "直して", "まいります。"], [4, 2, 3, 4, ROOT]))
    tree = mend(align(tokenize("".join(chunk.text for chunk in chunks)), chunks))
    assert [(bunsetsu.text, bunsetsu.head) for bunsetsu in tree.bunsetsu] == [
        ("また、", 3),
        ("古い", 2),
        ("橋を", 3),
        ("直してまいります。", ROOT),
    ]
