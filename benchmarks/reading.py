"""A blind reading of the default summarizer beside another install's, as docs/methods.md describes.

python benchmarks/reading.py draw FOLDER --beside PYTHON --seed 1
python benchmarks/reading.py tally FOLDER...

`draw` writes sheet.txt and key.json. A reader who sees only labels/README.md and the sheet writes
verdicts.txt beside them, with a line such as `17 a=ok b=TW` for each passage.
"""

import argparse
import json
import random
import re
import subprocess
from collections.abc import Iterable, Iterator
from itertools import chain, islice, zip_longest
from pathlib import Path

import forst
from forst.files import read_text

COUNT = 200
PLENARY = ("dbsearch-*", "diet-*", "fukuoka*", "ibaraki*", "kiryu-*", "tokyo-*")
TALK = ("minutes/shinagawa-committee-*", "corpus/*")
OTHER_INSTALL = "import sys, json, forst; print(json.dumps(list(map(forst.summarize, json.load(sys.stdin)))))"
MEASURES = {"True": "T", "Well formed": "W", "On point": "P"}


def sentence_keys(text: str) -> set[str]:
    """The ends of its longer sentences, by which a passage is known in any file."""
    return set(re.findall("[^。]{40}。", re.sub(r"\s|\\n", "", text)))


def seen_sentences(data: Path, files: Iterable[Path], more: Iterable[Path]) -> set[str]:
    """Those that have labels or verdicts, or are in any of the `more` files."""
    texts = [read_text(path) for path in (*(data / "labelled").glob("*.jsonl"), *more)]
    by_name = {path.name: read_text(path) for path in files}
    for line in map(
        json.loads, read_text(Path(__file__).parents[1] / "labels" / "verdicts.jsonl").splitlines()
    ):
        texts.append(by_name.get(line["file"], "")[line["start"] : line["end"]])
    return set().union(*map(sentence_keys, texts))


def passages(files: Iterable[Path], seen: set[str], seed: int) -> Iterator[tuple[str, str]]:
    """Questions and answers from each file in turn, with the file's name."""
    pools = []
    for path in files:
        digest = forst.digest(path, 1, summarizer=forst.Summarizer("paper"))
        sources = {side.source for each in digest for side in (each.question, *each.answers)}
        unseen = [
            (path.name, each)
            for each in sorted(sources)
            if 70 < len(each) < 1000 and seen.isdisjoint(sentence_keys(each))
        ]
        pools.append(random.Random(seed).sample(unseen, len(unseen)))
    return filter(None, chain.from_iterable(zip_longest(*pools)))


def draw(options: argparse.Namespace) -> None:
    plenary = sorted(path for name in options.plenary for path in (options.data / "minutes").glob(name))
    talk = sorted(path for name in TALK for path in options.data.glob(name))
    seen = seen_sentences(options.data, plenary + talk, options.seen)
    drawn = list(islice(passages(talk, seen, options.seed), COUNT // 4))
    drawn += islice(passages(plenary, seen, options.seed), COUNT - len(drawn))
    chance = random.Random(options.seed)
    chance.shuffle(drawn)
    texts = json.dumps([text for _, text in drawn])
    others = json.loads(
        subprocess.check_output([options.beside, "-I", "-c", OTHER_INSTALL], input=texts, text=True)
    )
    key, sheet = [], []
    for number, ((file, text), other) in enumerate(zip(drawn, others, strict=True)):
        own = forst.explain(text)
        shown = sorted({own.summary, other})
        chance.shuffle(shown)
        key.append(
            {
                "file": file,
                "confidence": own.confidence,
                "this": "ab"[shown.index(own.summary)],
                "other": "ab"[shown.index(other)],
            }
        )
        sheet += [
            f"#{number} {''.join(text.split())}",
            *(f" {letter}) {each}" for letter, each in zip("ab", shown, strict=False)),
        ]
    options.folder.mkdir(parents=True)
    (options.folder / "sheet.txt").write_text("\n".join(sheet) + "\n", encoding="utf-8")
    (options.folder / "key.json").write_text(json.dumps(key))


def tally(options: argparse.Namespace) -> None:
    items = []
    for folder in options.folders:
        key = json.loads(read_text(folder / "key.json"))
        for number, line in re.findall(r"^#?(\d+) (.*)", read_text(folder / "verdicts.txt"), re.MULTILINE):
            faults, item = dict(re.findall(r"([ab])=(\w+)", line)), key[int(number)]
            items.append(item | {system: faults[item[system]] for system in ("this", "other")})
    print(f"| {len(items)} passages | Printable | {' | '.join(MEASURES)} | Only a subject |")
    print("|---" * 6 + "|")
    for system in ("this", "other"):
        verdicts = [item[system] for item in items]
        counts = [
            verdicts.count("ok"),
            *(sum(code not in each for each in verdicts) for code in MEASURES.values()),
        ]
        counts.append(sum("S" in each for each in verdicts))
        print(f"| {system} | " + " | ".join(f"{count / len(items):.1%}" for count in counts) + " |")
    items.sort(key=lambda item: -item["confidence"])
    groups = {
        "The more confident half": items[: len(items) // 2],
        "Marked 要確認": [item for item in items if item["confidence"] < 0.6],
        "Committee talk": [item for item in items if re.match("shinagawa|tokyo-(?!2020)", item["file"])],
    }
    for name, group in groups.items():
        print(f"{name}: {sum(item['this'] == 'ok' for item in group)} of {len(group)} printable")
    print(f"Mean confidence: {sum(item['confidence'] for item in items) / len(items):.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    commands = parser.add_subparsers(required=True)
    drawing, tallying = commands.add_parser("draw"), commands.add_parser("tally")
    drawing.add_argument("folder", type=Path)
    drawing.add_argument("--beside", required=True, help="a Python that has another release of forst")
    drawing.add_argument("--data", type=Path, default=Path("../shared/data"))
    drawing.add_argument("--plenary", nargs="+", default=PLENARY, help="patterns of files in DATA/minutes")
    drawing.add_argument("--seen", nargs="+", type=Path, default=[], help="earlier sheets, to draw anew from")
    drawing.add_argument("--seed", type=int, default=0)
    drawing.set_defaults(run=draw)
    tallying.add_argument("folders", nargs="+", type=Path)
    tallying.set_defaults(run=tally)
    options = parser.parse_args()
    options.run(options)


if __name__ == "__main__":
    main()
