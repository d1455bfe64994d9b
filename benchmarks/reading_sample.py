"""A random sample of passages with their summaries, for a reader to judge.

python benchmarks/reading_sample.py --seed 1 MINUTES...

Each file gives the same number of passages, as far as it has them. Every fourth limit is 100, the rest 50.
"""

import argparse
import random
from itertools import chain, islice, zip_longest
from pathlib import Path

import forst


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("minutes", nargs="+", type=Path)
    parser.add_argument("--count", type=int, default=50)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    pools = []
    for path in options.minutes:
        sides = (side for each in forst.digest(path) for side in (each.question, *each.answers))
        passages = sorted({side.source for side in sides if 60 < len(side.source) < 900})
        pools.append(random.Random(options.seed).sample(passages, len(passages)))
    in_turn = filter(None, chain.from_iterable(zip_longest(*pools)))
    for number, passage in enumerate(islice(in_turn, options.count), 1):
        summary = forst.summarize(passage, 50 if number % 4 else 100)
        print(f"### {number}\nSOURCE: {''.join(passage.splitlines())}\nSUMMARY: {summary}\n")


if __name__ == "__main__":
    main()
