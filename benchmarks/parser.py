"""Each parser's accuracy on the treebank, and its speed and agreement with GiNZA on council speech.

    python benchmarks/parser.py [PARSER...] [--data DATA]

The council sentences are those of the NTCIR-14 development passages. Times are CPU time, tokenizing
included. The first figure is for text that the process has not met; the long sentences are taken from it.
"""

import argparse
import time
from collections.abc import Sequence
from pathlib import Path

from forst.ntcir.sheet import read_sheet
from forst.syntax.alignment import Chunk
from forst.syntax.parsers import load_parser
from forst.syntax.tree import Parser
from forst.text.sentences import split_sentences
from forst.text.tokens import tokenize
from forst.training.corpus import read_treebank
from forst.training.parser_scores import score_parser


def sentences_a_second(parser: Parser, sentences: Sequence[str]) -> float:
    start = time.process_time()
    for sentence in sentences:
        parser.parse(tokenize(sentence))
    return len(sentences) / (time.process_time() - start)


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("parsers", nargs="*", default=["builtin"])
    options.add_argument("--data", type=Path, default=Path("../shared/data"))
    arguments = options.parse_args()
    treebank = read_treebank(arguments.data / "treebank/gsd-test.cabocha")
    passages = (str(record["Source"]) for record in read_sheet(arguments.data / "ntcir14/dev.json").records)
    lines = (line for passage in passages for line in passage.split("\\n"))
    council = list(dict.fromkeys(sentence.text for line in lines for sentence in split_sentences(line)))
    long = [sentence for sentence in council if 100 <= len(sentence) <= 150]

    for name in arguments.parsers:
        start = time.process_time()
        parser = load_parser(name)
        print(f"{name}: loads in {time.process_time() - start:.3f} s")
        for sentences in (council, long):
            mean = sum(map(len, sentences)) / len(sentences)
            speed = sentences_a_second(parser, sentences)
            print(f"  {len(sentences):,} sentences of {mean:.0f} characters: {speed:,.0f} a second")
        print("  gsd-test: bunsetsu F {:.3f}, arc F {:.3f}".format(*score_parser(parser, treebank)))

    if "ginza" in arguments.parsers:
        trees = (load_parser("ginza").parse(tokenize(sentence)) for sentence in council)
        taught = [[Chunk(each.text, each.head) for each in tree.bunsetsu] for tree in trees]
        for name in arguments.parsers:
            if name != "ginza":
                scores = score_parser(load_parser(name), taught)
                print("{} against GiNZA: bunsetsu F {:.3f}, arc F {:.3f}".format(name, *scores))


if __name__ == "__main__":
    main()
