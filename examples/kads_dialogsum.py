"""The KADS paper's claim, small: t5-small on DialogSum with no keywords, KeyBERT's, and random words.

    python examples/kads_dialogsum.py ../shared/data/dialogsum WORK_FOLDER

Needs the `kads` and `keywords` extras. Run again, it goes on from where it stopped.
"""

import argparse
import json
from pathlib import Path

from kads_results import log, print_table

from forst.files import read_text, write_text
from forst.kads.model import KadsModel
from forst.kads.options import KeywordOptions, TrainingOptions
from forst.kads.pairs import parse_dialogues
from forst.kads.scores import score_dialogues
from forst.kads.training import train

NO_LIMIT = 1000


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder of dev.jsonl and test.jsonl")
    parser.add_argument("work", type=Path, help="a folder for the models and their summaries")
    parser.add_argument("--epochs", type=int, default=1)
    parser.add_argument("--input-tokens", type=int, default=160)
    parser.add_argument("--test-items", type=int, default=250)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()

    training, test = (
        parse_dialogues(read_text(args.data / name), name) for name in ("dev.jsonl", "test.jsonl")
    )
    test = test[: args.test_items]
    conditions = {
        "none": None,
        "keybert": KeywordOptions(extractor="keybert", selection="maxsum"),
        "random": KeywordOptions(extractor="random", seed=args.seed),
    }
    scores = {}
    for name, keywords in conditions.items():
        options = TrainingOptions(
            checkpoint="google-t5/t5-small",
            keywords=keywords,
            epochs=args.epochs,
            batch_size=4,
            learning_rate=5e-4,
            input_tokens=args.input_tokens,
            summary_tokens=64,
            seed=args.seed,
        )
        train(training, args.work / name, options, report=log)
        output = args.work / f"{name}-{len(test)}.json"
        if not output.exists():
            model = KadsModel(args.work / name, beams=1)
            summaries = model.summarize_many([pair.passage for pair in test], [NO_LIMIT] * len(test))
            write_text(output, json.dumps(summaries, indent=0))
        scores[name] = score_dialogues(json.loads(read_text(output)), test)
    print_table(scores, scale=100, digits=1)


if __name__ == "__main__":
    main()
