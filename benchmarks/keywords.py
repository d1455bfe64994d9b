"""Each keyword extractor's processor time, and how many of its keywords the reference summary uses.

python benchmarks/keywords.py ../shared/data [--items 100] [--extractors vectors,rake]
"""

import argparse
import time
from pathlib import Path
from typing import get_args

from forst import keywords
from forst.kads.options import Extractor, Selection
from forst.training.kads_data import read_pairs


def measure(pairs, **options):
    keywords(pairs[0].passage, **options)  # loads the models
    started = time.process_time()
    found = [keywords(pair.passage, **options) for pair in pairs]
    milliseconds = 1000 * (time.process_time() - started) / len(pairs)
    used = [
        keyword.casefold() in pair.summaries[0].casefold()
        for words, pair in zip(found, pairs, strict=True)
        for keyword in words
    ]
    return f"{sum(used) / len(used):.0%} | {milliseconds:.1f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--items", type=int, default=100)
    parser.add_argument("--extractors", default=",".join(get_args(Extractor)))
    args = parser.parse_args()
    files = ("ntcir14/dev.json", "dialogsum/test.jsonl")
    languages = [read_pairs([args.data / name], print)[: args.items] for name in files]
    print("| Extractor | Japanese: in the reference | ms | English: in the reference | ms |")
    print("|---" * 5 + "|")
    for extractor in args.extractors.split(","):
        selects = extractor in ("vectors", "keybert")
        for options in [{"selection": name} for name in get_args(Selection)] if selects else [{}]:
            cells = [measure(pairs, extractor=extractor, **options) for pairs in languages]
            print(f"| {', '.join([extractor, *options.values()])} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
