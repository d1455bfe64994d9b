"""Fill a small, made-up NTCIR-14 sheet, score it, and compare the method with two baselines.

python examples/fill_and_score.py
"""

from pathlib import Path

import forst
from forst.ntcir.comparison import compare
from forst.ntcir.evaluation import evaluate
from forst.ntcir.filling import fill_sheet
from forst.ntcir.sheet import read_sheet

gold = read_sheet(Path(__file__).with_name("sheet.json"))
filled, warnings = fill_sheet(gold, forst.Summarizer())
for record in filled.records:
    print(record["ID"], record["Summary"])
print(f"ROUGE-1 recall: {evaluate(filled, gold).rep_score:.3f}")

for result in compare(gold, ["learned", "tail", "lead"]).results:
    mean, low, high = result.scores["ROUGE-1-R"]
    print(f"{result.name:8} {mean:.3f} (95%: {low:.3f} to {high:.3f})")
