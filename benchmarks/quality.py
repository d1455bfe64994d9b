"""The scores in docs/methods.md: both methods on NTCIR-14 dev, and cross-validation over the training days.

python benchmarks/quality.py [DATA]
"""

import argparse
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from forst import Summarizer
from forst.ntcir.evaluation import evaluate
from forst.ntcir.filling import fill_sheet
from forst.ntcir.sheet import Sheet, read_sheet
from forst.training.examples import day_of, read_examples
from forst.training.ranker import fit
from forst.training.word_counts import count_background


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


def cross_validation_row(data: Path) -> str:
    """Each day's passages are summarized by a model that has seen nothing from that day."""
    path = data / "ntcir14" / "train.json"
    left_out: list[str] = []
    examples = list(read_examples(path, left_out.append))
    counts = count_background([data / "newsletter.json"], [data / "corpus"])
    counts.add_examples(examples)
    gold = read_sheet(path)
    gold = replace(gold, records=[each for each in gold.records if each["ID"] not in "".join(left_out)])
    records = []
    with tempfile.TemporaryDirectory() as folder:
        for day in sorted({example.day for example in examples}):
            model = Path(folder, f"{day}.npz")
            fit([each for each in examples if each.day != day], counts, 0, [day]).save(model)
            fold = replace(gold, records=[each for each in gold.records if day_of(each["Date"]) == day])
            records += fill_sheet(fold, Summarizer(model=model)).sheet.records
    return row("`learned`, cross-validated on train", replace(gold, records=records), gold)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", nargs="?", type=Path, default=Path("../shared/data"))
    data = parser.parse_args().data
    print("| System | Recall / F | Without 〔1〕〔2〕 |\n|---|---|---|")
    print(*dev_rows(read_sheet(data / "ntcir14" / "dev.json")), sep="\n", flush=True)
    print(cross_validation_row(data))


if __name__ == "__main__":
    main()
