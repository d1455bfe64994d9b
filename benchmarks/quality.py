"""The scores in docs/methods.md: both methods on NTCIR-14 dev, and on the labelled dev turns.

python benchmarks/quality.py [DATA]
"""

import argparse
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from pathlib import Path
from statistics import mean

from forst import Summarizer
from forst.ntcir.evaluation import evaluate
from forst.ntcir.filling import fill_sheet
from forst.ntcir.sheet import Sheet, read_sheet
from forst.scoring.words import content_words
from forst.text.edits import apply_edits
from forst.text.numerals import numeral_edits
from forst.text.tokens import tokenize
from forst.training.examples import read_examples

SPELLINGS = {"取り組": "取組", "取組み": "取組", "など": "等"}


def row(name: str, filled: Sheet, gold: Sheet) -> str:
    means = [evaluate(filled, gold, numbers=numbers).means("all")["content"] for numbers in (True, False)]
    return (
        f"| {name} | "
        + " | ".join(f"{each['ROUGE-1-R']:.3f} / {each['ROUGE-1-F']:.3f}" for each in means)
        + " |"
    )


def without_topics(sheet: Sheet) -> Sheet:
    return replace(sheet, records=[record | {"SubTopic": None} for record in sheet.records])


def dev_rows(gold: Sheet) -> Iterator[str]:
    yield row("`learned`", fill_sheet(gold, Summarizer()).sheet, gold)
    yield row("`learned`, no topic", fill_sheet(without_topics(gold), Summarizer()).sheet, gold)
    for name, summarizer in {
        "`learned`, verbatim": Summarizer(style="verbatim"),
        "`paper`": Summarizer("paper"),
        "`paper`, no pre-compression": Summarizer("paper", precompress=False),
        "`paper`, no MMR": Summarizer("paper", mmr=False),
        "`paper`, no key expressions": Summarizer("paper", key_expressions=False),
    }.items():
        yield row(name, fill_sheet(gold, summarizer).sheet, gold)


def words_of(text: str) -> Counter[str]:
    """Content words, with numerals and spellings made alike."""
    tokens = tokenize(text)
    starts = accumulate((len(token.text) for token in tokens), initial=0)
    text = apply_edits(text, numeral_edits(text, dict(zip(starts, tokens, strict=False))), 0, len(text))
    for spelling, usual in SPELLINGS.items():
        text = text.replace(spelling, usual)
    return Counter(content_words(unicodedata.normalize("NFKC", text)))


def labelled_f(path: Path, summarizer: Summarizer) -> float:
    """Mean ROUGE-1 F, with each labelled range summarized by itself."""
    pairs = [
        (words_of(summarizer.summarize(each.passage, each.limit)), words_of(each.summary))
        for each in read_examples([path], print)
    ]
    return mean(2 * (own & label).total() / (own.total() + label.total()) for own, label in pairs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", nargs="?", type=Path, default=Path("../shared/data"))
    data = parser.parse_args().data
    print("| System | Recall / F | Without 〔1〕〔2〕 |\n|---|---|---|")
    print(*dev_rows(read_sheet(data / "ntcir14" / "dev.json")), sep="\n", flush=True)
    for method in ("learned", "paper"):
        score = labelled_f(data / "labelled" / "dev.jsonl", Summarizer(method))
        print(f"`{method}`, F on the labelled turns: {score:.3f}")


if __name__ == "__main__":
    main()
