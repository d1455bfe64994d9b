from dataclasses import replace

from forst.kads.model import KadsModel
from forst.kads.training import train
from forst.ntcir.comparison import compare
from forst.ntcir.filling import fill_sheet
from forst.ntcir.sheet import Sheet, Task


def test_a_model_folder_can_be_compared(tmp_path, toy_pairs, options):
    passage = "まず、道路を直してください。"
    train(toy_pairs, tmp_path / "model", options)
    record = {"ID": "q1", "Source": passage, "Length": 8, "SubTopic": "道路", "Summary": "道路を直す。"}
    _, kads = compare(Sheet("a", Task.SUMMARIZATION, [record]), ["lead", str(tmp_path / "model")]).results
    assert kads.evaluation.items[0].summaries == [KadsModel(tmp_path / "model").summarize(passage, 8)]
    assert kads.evaluation.valid_share == 1 and kads.seconds_per_item > 0


def test_a_model_can_fill_a_sheet(tmp_path, toy_pairs, options):
    train(toy_pairs, tmp_path, replace(options, epochs=80))
    sheet = Sheet("a", Task.SUMMARIZATION, [{"ID": "q1", "Source": toy_pairs[0].passage, "Length": 8}])
    filled, warnings = fill_sheet(sheet, KadsModel(tmp_path))
    assert (filled.records[0]["Summary"], warnings) == ("道路を直す。", [])
