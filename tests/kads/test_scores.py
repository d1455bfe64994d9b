import json

import pytest

from forst import ForstError
from forst.cli.main import main
from forst.kads.pairs import Pair, parse_summaries
from forst.kads.scores import score_dialogues

GOLD = [
    {"fname": "a", "dialogue": "…", "summary1": "Roofs leaked", "summary2": "The bridge"},
    {"fname": "b", "dialogue": "…", "summary": "Mend it"},
]


def lines(records):
    return "".join(f"{json.dumps(record)}\n" for record in records)


@pytest.mark.parametrize(
    "given",
    [
        "roof leaks\r\nmend it\r\n",
        lines([{"fname": "b", "summary": "mend it"}, {"fname": "a", "summary": "roof leaks"}]),
    ],
)
def test_rouge_is_stemmed_and_a_mean_over_references(given, tmp_path, capsys):
    (tmp_path / "gold.jsonl").write_text(lines(GOLD))
    (tmp_path / "out").write_text(given)
    assert main(["evaluate", str(tmp_path / "out"), "--gold", str(tmp_path / "gold.jsonl"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["ROUGE-1"]["mean"] == 0.75


def test_summaries_must_be_as_many_as_the_dialogues():
    with pytest.raises(ForstError, match="2 summaries for 1 dialogues"):
        score_dialogues(["a", "b"], [Pair("…", ("a",))])


def test_bertscore_is_one_for_the_reference_and_nothing_for_no_summary(transformers, tmp_path, monkeypatch):
    bert_score = pytest.importorskip("bert_score")
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "mend", "the", "roof", "bridge"]
    vocabulary = {word: number for number, word in enumerate(words)}
    transformers.BertTokenizer(vocab=vocabulary, model_max_length=16).save_pretrained(tmp_path)
    shape = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}
    transformers.BertModel(transformers.BertConfig(vocab_size=len(words), **shape)).save_pretrained(tmp_path)
    monkeypatch.setitem(bert_score.utils.model2layers, str(tmp_path), 1)
    gold = [Pair("…", ("mend the roof",))] * 3
    same, other, empty = score_dialogues(["mend the roof", "the bridge", ""], gold, str(tmp_path))[
        "BERTScore"
    ]
    assert same == pytest.approx(1, abs=1e-5) and other < 0.99 and empty == 0


def test_names_on_only_some_lines_are_refused():
    with pytest.raises(ForstError, match="only some of its lines"):
        parse_summaries(lines([{"fname": "b", "summary": "x"}, {"summary": "y"}]), "out", lines(GOLD))
