"""Digest a day's minutes: print each exchange, and write the page if given a path.

python examples/digest.py [digest.html]
"""

import sys
from pathlib import Path

import forst
from forst.minutes.output import render

minutes = forst.read_minutes(Path(__file__).with_name("minutes.txt"))
exchanges = forst.digest(minutes, limit=50)

for exchange in exchanges:
    print(f"■ {exchange.topic}")
    print(f"  問 {exchange.question.speaker}: {exchange.question.summary}")
    for answer in exchange.answers:
        print(f"  答 {answer.speaker}: {answer.summary}")
    if not exchange.answers:
        print("  (no answer found)")

if len(sys.argv) > 1:
    Path(sys.argv[1]).write_text(render(exchanges, "html", minutes), encoding="utf-8")
