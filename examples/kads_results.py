"""What the two experiments share: progress lines, and the table of scores."""

import sys

from forst.scoring.intervals import bootstrap, paired_p


def log(progress):
    if progress.loss is not None and (progress.done % 10 == 0 or progress.done == progress.total):
        print(f"step {progress.done}/{progress.total}, loss {progress.loss:.2f}", file=sys.stderr)


def print_table(scores, scale=1, digits=3):
    """`scores[system][measure]` lists the items' scores. Gains are over the first system."""

    def interval(values, sign=""):
        mean, low, high = (f"{scale * value:{sign}.{digits}f}" for value in bootstrap(values))
        return f"{mean} [{low}, {high}]"

    baseline = next(iter(scores.values()))
    tested = next(iter(baseline))
    print(f"| System | {' | '.join(baseline)} | Gain in {tested} | p |")
    print("|---" * (len(baseline) + 3) + "|")
    for system, measures in scores.items():
        gains = [ours - theirs for ours, theirs in zip(measures[tested], baseline[tested], strict=True)]
        test = ["", ""] if measures is baseline else [interval(gains, "+"), f"{paired_p(gains):.2g}"]
        print(f"| {' | '.join([system, *map(interval, measures.values()), *test])} |")
