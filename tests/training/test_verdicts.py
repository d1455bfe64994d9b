import json

from forst.training.verdicts import read_verdicts


def test_a_summary_may_point_to_its_passage_by_offset(tmp_path):
    minutes, verdicts = tmp_path / "minutes.txt", tmp_path / "verdicts.jsonl"
    minutes.write_text("開会。古い橋を直します。", encoding="utf-8")
    summaries = {"{2:5}す。": [], "直す。": ["ill formed"]}
    line = {"file": minutes.name, "start": 3, "end": 12, "limit": 50, "summaries": summaries}
    verdicts.write_text(json.dumps(line), encoding="utf-8")
    [read] = read_verdicts([verdicts], [minutes])
    assert read.passes == {"橋を直す。": (True, True, True, True), "直す。": (False, True, False, True)}
