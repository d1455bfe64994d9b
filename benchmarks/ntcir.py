"""The NTCIR figures of docs/ntcir.md, from blank sheets.

    python benchmarks/ntcir.py [DATA] [--write]

With --write, the table in docs/ntcir.md is replaced as well as printed.
"""

import argparse
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from forst.minutes.reader import read_minutes
from forst.ntcir import answering
from forst.ntcir.evaluation import evaluate
from forst.ntcir.filling import fill_sheet
from forst.ntcir.items import AnswerItem
from forst.ntcir.sheet import Record, Sheet, item_of, read_sheet
from forst.scoring.rouge import rouge
from forst.scoring.words import content_words
from forst.summary.summarizer import Summarizer

DOCS = Path(__file__).resolve().parents[1] / "docs" / "ntcir.md"
METHODS = ("learned", "paper")
_LINES = ("QuestionStartingLine", "QuestionEndingLine", "AnswerStartingLine", "AnswerEndingLine")


def scores(gold: Sheet, blank: Sheet, **files: Path) -> list[str]:
    filled = (fill_sheet(blank, Summarizer(method), **files).sheet for method in METHODS)
    return [f"{evaluate(sheet, gold).rep_score:.3f}" for sheet in filled]


def without(sheet: Sheet, *fields: str) -> Sheet:
    records = [{key: value for key, value in record.items() if key not in fields} for record in sheet.records]
    return replace(sheet, records=records)


def holds(passage: str, reference: str) -> bool:
    """Whether a passage recalls 0.4 of a summary's content words."""
    words = content_words(re.sub(r"〔\d+〕", "", reference))
    return rouge(content_words(passage), words, ("1",))["ROUGE-1-R"] >= 0.4


def ranges(record: Record) -> list[tuple[int, int]]:
    firsts, lasts = record.get("AnswerStartingLine"), record.get("AnswerEndingLine")
    unfound = [0] * len(record["AnswerSpeaker"])
    return list(zip(firsts or unfound, lasts or unfound, strict=True))


def dialog_passages(gold: Sheet, blank: Sheet, **files: Path) -> str:
    """The share of answers whose lines overlap the sheet's or, where it has none, hold the reference."""
    found = fill_sheet(blank, Summarizer(), **files).sheet
    lines = {
        (speech.date, number): line
        for speech in read_minutes(files["minutes"]).speeches
        for number, line in zip(speech.lines, speech.text.split("\n"), strict=True)
    }
    right = []
    for ours, theirs in zip(found.records, gold.records, strict=True):
        answers = zip(ranges(ours), ranges(theirs), theirs["AnswerSummary"], strict=True)
        for (first, last), (true_first, true_last), reference in answers:
            text = "".join(lines.get((ours["Date"], number), "") for number in range(first, last + 1))
            right.append(first <= true_last and true_first <= last if true_first else holds(text, reference))
    return f"{fmean(right):.0%}"


def answer_passages(gold: Sheet, minutes: Path) -> str:
    speeches = defaultdict(list)
    for speech in read_minutes(minutes).speeches:
        speeches[speech.date].append(speech)
    items = [item_of(record, AnswerItem) for record in gold.records]
    sittings = {
        date: answering.sitting_for([item for item in items if item.date == date], own, {})
        for date, own in speeches.items()
    }
    right = [
        holds(answering.find_answer(item, sittings[item.date]).answer.text, record["AnswerSummary"])
        for item, record in zip(items, gold.records, strict=True)
    ]
    return f"{fmean(right):.0%}"


def rows(data: Path) -> Iterator[list[str]]:
    gold = read_sheet(data / "ntcir14" / "dev.json")
    yield ["NTCIR-14 dev", "recall", *scores(gold, without(gold, "Summary")), "given"]

    gold = read_sheet(data / "ntcir15" / "dev-sheet.json")
    blank = without(gold, "QuestionSummary", "AnswerSummary")
    files = {"minutes": data / "ntcir15" / "dev-minutes.json"}
    for name, roles in (("", {}), (", `--roles`", {"roles": data / "ntcir15" / "dev-role2name.json"})):
        found = dialog_passages(gold, blank, **files, **roles)
        yield [f"NTCIR-15 dev{name}", "recall", *scores(gold, blank, **files, **roles), found]

    gold = read_sheet(data / "ntcir16" / "dev-sheet.json")
    minutes = data / "ntcir16" / "dev-minutes.json"
    blank = without(gold, "AnswerSummary")
    yield ["NTCIR-16 dev", "F", *scores(gold, blank, minutes=minutes), answer_passages(gold, minutes)]

    gold = read_sheet(data / "ntcir15" / "train-sheet.json")
    lined = without(gold, "QuestionSummary", "AnswerSummary")
    blank = without(lined, *_LINES)
    files = {"minutes": data / "ntcir15" / "train-minutes.json"}
    yield ["NTCIR-15 train, true lines given", "recall", *scores(gold, lined, **files), "given"]
    yield [
        "NTCIR-15 train, no lines",
        "recall",
        *scores(gold, blank, **files),
        dialog_passages(gold, blank, **files),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", nargs="?", type=Path, default=Path("../shared/data"))
    parser.add_argument("--write", action="store_true", help="replace the table in docs/ntcir.md")
    options = parser.parse_args()

    header = ["Sheet", "ROUGE-1", *(f"`{method}`" for method in METHODS), "Right answer passage"]
    table = "".join(
        f"| {' | '.join(row)} |\n" for row in (header, ["---"] * len(header), *rows(options.data))
    )
    print(table, end="")
    if options.write:
        page = re.sub(r"(?m)^\| Sheet \|.*\n(?:\|.*\n)*", table, DOCS.read_text(encoding="utf-8"), count=1)
        DOCS.write_text(page, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
