"""The KADS paper's question in Japanese: do keywords help? Four short fine-tunings from one shared start.

    python examples/kads_japanese.py ../shared/data START WORK_FOLDER [--seeds 0 1]

START is a model from `forst kads train --no-keywords`. Needs the `kads` and `keywords` extras.
Run again, it goes on from where it stopped.
"""

import argparse
import json
import random
import sys
from dataclasses import replace
from pathlib import Path
from statistics import mean

from kads_results import log, print_table

import forst
from forst.files import read_text, write_text
from forst.kads.folder import read_card
from forst.kads.model import KadsModel
from forst.kads.options import KeywordOptions
from forst.kads.training import train
from forst.scoring.rouge import score
from forst.training.examples import read_examples
from forst.training.kads_data import read_pairs

TRAINING = ("labelled/train.jsonl", "labelled/ntcir14-train.jsonl", "ntcir14/train.json")
TESTS = {"Labelled dev, F": "labelled/dev.jsonl", "NTCIR-14 dev, F": "ntcir14/dev.json"}
CONDITIONS = {"none": None, "default": "vectors", "keybert": "keybert", "random": "random"}


def warn(line):
    print(line, file=sys.stderr)


def generated(model, tests, saved):
    """Each test set's summaries, from `saved` if an earlier run left them there."""
    if not saved.exists():
        kads = KadsModel(model)
        summaries = {
            name: kads.summarize_many([each.passage for each in items], [each.limit for each in items])
            for name, items in tests.items()
        }
        write_text(saved, json.dumps(summaries, ensure_ascii=False, indent=0))
    return json.loads(read_text(saved))


def scored(runs, tests):
    """Each item's ROUGE-1 F on content words, as the mean over the runs."""
    return {
        name: [
            mean(score(run[name][place], item.summary)["content"]["ROUGE-1-F"] for run in runs)
            for place, item in enumerate(items)
        ]
        for name, items in tests.items()
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder of labelled/ and ntcir14/")
    parser.add_argument("start", type=Path, help="the model that every fine-tuning starts from")
    parser.add_argument("work", type=Path, help="a folder for the models and their summaries")
    parser.add_argument("--passages", type=int, default=4000, help="to fine-tune on, once each")
    parser.add_argument("--seeds", type=int, nargs="+", default=[0])
    args = parser.parse_args()

    args.work.mkdir(parents=True, exist_ok=True)
    pairs = read_pairs([args.data / name for name in TRAINING], warn)
    tests = {name: read_examples([args.data / file], warn) for name, file in TESTS.items()}
    shared = replace(read_card(args.start).options, checkpoint=str(args.start), epochs=1, learning_rate=2e-4)
    runs = {name: [] for name in CONDITIONS}
    for seed in args.seeds:
        sample = random.Random(seed).sample(pairs, args.passages)
        for name, extractor in CONDITIONS.items():
            keywords = extractor and KeywordOptions(extractor=extractor, seed=seed)
            model = args.work / f"{name}-{seed}"
            train(sample, model, replace(shared, keywords=keywords, seed=seed), report=log)
            runs[name].append(generated(model, tests, model.with_suffix(".json")))
    runs["the shared start"] = [generated(args.start, tests, args.work / "start.json")]
    for method in ("learned", "paper"):
        summaries = {
            name: [forst.summarize(each.passage, each.limit, method=method) for each in items]
            for name, items in tests.items()
        }
        runs[method] = [summaries]
    print_table({name: scored(own, tests) for name, own in runs.items()})


if __name__ == "__main__":
    main()
