"""What each guard and caution costs and prevents: the table in docs/guards.md.

python benchmarks/guards.py MINUTES... [--labelled FILE]

MINUTES are the files and folders that labels/verdicts.jsonl points into.
"""

import argparse
from collections import Counter, defaultdict
from pathlib import Path
from statistics import mean

from forst.summary.learned.guard.clauses import Clauses
from forst.summary.learned.guard.rules import CAUTIONS, GUARDS
from forst.summary.learned.read import Reading
from forst.training.alignment import exact_path, nearest_path
from forst.training.corpus import minutes_files
from forst.training.examples import read_examples
from forst.training.lessons import whole_reading
from forst.training.verdicts import read_verdicts


def broken(reading: Reading, kept: set[int]) -> set[str]:
    return {
        name
        for _, _, phrases, first in reading.sentences
        if not kept.isdisjoint(range(first, first + len(phrases)))
        for clauses in [Clauses(phrases)]
        for name, rule in (GUARDS | CAUTIONS).items()
        if any(first + holder in kept and first + held not in kept for holder, held in rule(clauses))
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("minutes", nargs="+", type=Path)
    parser.add_argument("--labelled", type=Path, default=Path("../shared/data/labelled/dev.jsonl"))
    options = parser.parse_args()
    examples, labels = read_examples([options.labelled], print), Counter()
    for example in examples:
        reading = whole_reading(example.passage)
        labels.update(broken(reading, {step.unit for step in nearest_path(reading, example.summary)}))
    judged = defaultdict(list)
    verdicts = Path(__file__).parents[1] / "labels" / "verdicts.jsonl"
    for each in read_verdicts([verdicts], minutes_files(options.minutes)):
        reading = whole_reading(each.passage)
        for summary, passes in each.passes.items():
            if path := exact_path(reading, summary):
                names = broken(reading, {step.unit for step in path})
                for name in names & GUARDS.keys() or names or {"none"}:
                    judged[name].append(passes)
    print("| Rule broken | Labels | Judged summaries | Untrue | Ill formed |\n|---|---|---|---|---|")
    for name in ("none", *GUARDS, *CAUTIONS):
        faults = [
            f"{mean(not each[verdict] for each in judged[name]):.0%}" if judged[name] else ""
            for verdict in (1, 2)
        ]
        print(
            f"| {name} | {labels[name] / len(examples):.0%} | {len(judged[name]):,} | {' | '.join(faults)} |"
        )


if __name__ == "__main__":
    main()
