"""Summarize a made-up question with both methods, and see why the default chose as it did."""

from pathlib import Path

import forst

passage = Path(__file__).with_name("passage.txt").read_text(encoding="utf-8")

print(forst.summarize(passage, limit=50))
print(forst.summarize(passage, limit=50, method="paper"))
print(forst.Summarizer(style="verbatim").summarize(passage, limit=60))

for sentence in forst.explain(passage, limit=50).sentences:
    for bunsetsu in sentence.bunsetsu if sentence.chosen else ():
        print(f"{bunsetsu.status:9} {bunsetsu.source} {'; '.join(bunsetsu.rules)}")
