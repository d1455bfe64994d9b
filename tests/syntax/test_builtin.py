from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from forst import ForstError
from forst.resources import resource
from forst.syntax.parsers import load_parser
from forst.syntax.tree import ROOT
from forst.text.tokens import tokenize
from forst.training.corpus import read_treebank
from forst.training.parser_scores import score_parser
from forst.weights import load_weights, save_weights

# Bunsetsu are set apart by spaces; >n gives the head where it is not the next one.
TREES = [
    "次に、>2 防災について 伺います。",
    "市は、>6 地域の 声を 踏まえ、>6 新たな 計画を 策定してまいります。",
    "このような 事故を 防ぐ ため、>6 通学路の 点検を 進めております。",
    "今後は、>8 学校への 支援を 強化するとともに、>8 "
    "保護者が 相談できる 窓口の 整備に 取り組んでまいります。",
    "空き家の 活用を 進めるべきと 考えますが、>6 市長の 見解を 伺います。",
    "図書館、 公民館、 体育館の 改修には、>6 多くの 費用が 必要です。",
    "高齢者が>2 安心して 暮らせるよう、>5 見守りの 体制を 整えます。",
]


def parse(text):
    return load_parser().parse(tokenize(text))


@pytest.mark.parametrize("drawn", TREES)
def test_council_sentences(drawn):
    tree = parse("".join(part.partition(">")[0] for part in drawn.split()))
    parts = [
        each.text if each.head in (index + 1, ROOT) else f"{each.text}>{each.head}"
        for index, each in enumerate(tree.bunsetsu)
    ]
    assert " ".join(parts) == drawn


@given(st.text() | st.text("市は橋を直しの、。「」1ａ 　", max_size=300))
@example("")
@example("古い橋を直し、" * 200)
def test_any_text_gives_a_projective_tree_over_its_tokens(text):
    tokens = tokenize(text)
    tree = load_parser().parse(tokens)
    assert tree.tokens() == tokens
    sentence = "".join(token.text for token in tokens)
    heads = [each.head for each in tree.bunsetsu]
    for index, each in enumerate(tree.bunsetsu):
        assert each.text and sentence[each.start : each.end] == each.text
        assert each.head == ROOT if index == len(heads) - 1 else index < each.head
        assert index == len(heads) - 1 or max(heads[index : each.head]) == each.head


def test_a_very_long_sentence_is_cut_between_clauses():
    tree = parse("駅前の古い木の橋を直し、" * 40 + "終えます。")
    assert {tree.bunsetsu[each.head].text for each in tree.bunsetsu if each.text == "橋を"} == {"直し、"}
    assert all(each.head - index < 5 for index, each in enumerate(tree.bunsetsu) if each.text != "直し、")


def test_the_kind_of_comma_makes_no_difference():
    text = "市は、地域の声を踏まえ、道路、橋、公園を直します。"
    assert parse(text.replace("、", "，")).depths() == parse(text).depths()


def test_threads_share_a_parser():
    texts = [drawn.replace(" ", "") for drawn in TREES] * 20
    with ThreadPoolExecutor(4) as pool:
        assert [tree.depths() for tree in pool.map(parse, texts)] == [parse(text).depths() for text in texts]


def test_an_unknown_name_lists_the_choices():
    with pytest.raises(ForstError, match=r"no parser 'knp'.*builtin, cabocha, ginza"):
        load_parser("knp")


def test_another_kind_of_model_is_refused():
    with pytest.raises(ForstError, match="this is a vectors model"):
        load_parser(resource("vectors.npz"))


def test_a_model_whose_arrays_do_not_fit_is_refused(tmp_path):
    arrays = load_weights(resource("parser.npz"), "parser", 1)
    save_weights(tmp_path / "odd.npz", "parser", 1, {**arrays, "embedding": np.zeros((3, 3))})
    with pytest.raises(ForstError, match="do not fit"):
        load_parser(tmp_path / "odd.npz")


def test_accuracy_on_the_treebank(shared):
    scores = score_parser(load_parser(), read_treebank(shared / "data/treebank/gsd-test.cabocha"))
    assert scores.bunsetsu >= 0.95
    assert scores.arcs >= 0.82
