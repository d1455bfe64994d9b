import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from forst import ForstError
from forst.syntax.alignment import Chunk, align
from forst.syntax.lattice import read_lattice, write_lattice
from forst.syntax.parsers import load_parser
from forst.text.tokens import tokenize

LATTICE = "* 0 1D 0/1 0.5\n橋\t名詞,一般\nを\t助詞,格助詞\n* 1 -1D 0/0 0.0\n直す\t動詞,自立\nEOS\n"
CHUNKS = [Chunk("橋を", 1), Chunk("直す", -1)]


def read(text):
    return list(read_lattice(text, "trees.cabocha"))


@pytest.mark.parametrize(
    "text",
    [
        LATTICE,
        LATTICE.rstrip(),
        LATTICE.replace("\n", "\r\n"),
        LATTICE.replace("\n", " \n\n"),
        LATTICE.replace("1D", "1DX"),
        LATTICE.replace("一般", "一般\t橋\tB"),
        "#! DOC\t0\n# S-ID:1\n" + LATTICE,
    ],
)
def test_the_forms_of_one_sentence(text):
    assert read(text) == [CHUNKS]


def test_an_empty_sentence_keeps_its_place():
    assert read("EOS\n" + LATTICE) == [[], CHUNKS]


def test_what_is_written():
    lines = write_lattice(align(tokenize("「橋」を直す。"), [Chunk("「橋」を", 1), Chunk("直す。", -1)]))
    assert [line.partition(",")[0] for line in lines.splitlines()] == [
        *("* 0 1D 1/3 0.000000", "「\t補助記号", "橋\t名詞", "」\t補助記号", "を\t助詞"),
        *("* 1 -1D 0/0 0.000000", "直す\t動詞", "。\t補助記号", "EOS"),
    ]


@given(
    st.lists(st.sampled_from(["橋を", "直す", "、", "。", "*", "#", "#!", "EOS", " ", "　", '"', "\t", "1D"]))
)
def test_a_written_tree_reads_back(words):
    tree = load_parser().parse(tokenize("".join(words)))
    written = [("".join(token.surface for token in each.tokens), each.head) for each in tree.bunsetsu]
    assert read(write_lattice(tree)) == [written]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("橋を直す。\n", "line 1: not in CaboCha's lattice format"),
        ("橋\t名詞\nEOS\n", "line 1: a word before any bunsetsu"),
        (LATTICE.replace("* 1", "* 2"), "line 4: expected bunsetsu 1"),
        (LATTICE.replace("0 1D", "0 7D"), "line 6: bunsetsu 0 cannot depend on 7"),
        (LATTICE.replace("0 1D", "0 0D"), "bunsetsu 0 cannot depend on 0"),
        (LATTICE.replace("直す\t動詞,自立\n", ""), "bunsetsu 1 has no words"),
        (LATTICE.replace("EOS", ""), "cut short"),
    ],
)
def test_faults_are_named(text, message):
    with pytest.raises(ForstError, match=f"trees.cabocha.*{message}"):
        read(text)


@settings(max_examples=400)
@given(
    st.lists(
        st.tuples(
            st.integers(0, 2 * len(LATTICE)),
            st.integers(0, 12),
            st.sampled_from(["", *"\n\t *#-019D　\0", "EOS\n", "* 2 0D\n", "9" * 5000]) | st.text(max_size=3),
        ),
        max_size=3,
    )
)
def test_a_damaged_file_gives_trees_or_a_forst_error(edits):
    text = LATTICE * 2
    for position, length, replacement in edits:
        text = text[:position] + replacement + text[position + length :]
    try:
        trees = [align(tokenize("".join(chunk.text for chunk in chunks)), chunks) for chunks in read(text)]
    except ForstError as error:
        assert "\n" not in str(error)
    else:
        for tree in trees:
            assert all(index < each.head for index, each in enumerate(tree.bunsetsu[:-1]))


def test_the_treebank(shared):
    sentences = read((shared / "data/treebank/gsd-dev.cabocha").read_text(encoding="utf-8"))
    assert len(sentences) == 507
