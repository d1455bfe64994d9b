"""Every feature's speed, through Python and the command line, beside sumy in the same run.

python benchmarks/speed.py [DATA] [--sumy-python PATH]

It needs Linux, an idle machine, and `pip install "sumy[japanese]"`. For a fair cold start, install forst
without -e, and name the Python of an environment that has only sumy.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from types import SimpleNamespace

from sumy.nlp.tokenizers import Tokenizer
from sumy.parsers.plaintext import PlaintextParser
from sumy.summarizers.lex_rank import LexRankSummarizer

import forst
from forst.ntcir.sheet import read_sheet
from forst.text.sentences import split_sentences
from forst.text.tokens import tokenize

SUMY = """
import sys
from sumy.nlp.tokenizers import Tokenizer
from sumy.parsers.plaintext import PlaintextParser
from sumy.summarizers.lex_rank import LexRankSummarizer
print(LexRankSummarizer()(PlaintextParser.from_file(sys.argv[1], Tokenizer("japanese")).document, 1))
"""
FORST = "import sys, forst; print(forst.summarize(open(sys.argv[1], encoding='utf-8').read()))"
COMMAND = [sys.executable, "-m", "forst"]


def passages_of(path: Path, length: int) -> list[str]:
    """Speeches, cut at sentence ends into passages of about `length` characters."""
    passages = []
    for speech in forst.read_minutes(path).speeches:
        passage = ""
        for sentence in split_sentences(speech.text) if speech.kind != "chair" else ():
            passage += sentence.text
            if len(passage) > length - 40:
                passages.append(passage)
                passage = ""
    return passages


def each_ms(work: Callable[[str], object], texts: Sequence[str]) -> float:
    """Processor time for a text that has not been seen before."""
    start = time.process_time()
    for text in texts:
        work(text)
    return (time.process_time() - start) / len(texts) * 1000


def in_turn(systems: dict[str, Callable[[str], object]], texts: Sequence[str]) -> dict[str, float]:
    """The systems take turns on a tenth of the texts, so that a machine's changing speed slows all alike."""
    shares = [texts[first::10] for first in range(10)]
    times = [
        {name: each_ms(work, share) * len(share) for name, work in systems.items()}
        for share in shares
        if share
    ]
    return {name: sum(each[name] for each in times) / len(texts) for name in systems}


def run(*words: object, times: int = 5) -> tuple[float, int]:
    """A whole process's median seconds by the clock, and its peak memory in MB."""
    seconds = []
    for _ in range(times):
        start = time.perf_counter()
        child = subprocess.Popen(
            ["/usr/bin/time", "-f", "%M", *map(str, words)], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
        )
        report = child.communicate()[1].decode()
        seconds.append(time.perf_counter() - start)
        if child.returncode:
            sys.exit(report)
    return median(seconds), int(report.split()[-1]) // 1024


def sumy(tokenizer: object) -> Callable[[str], object]:
    return lambda text: LexRankSummarizer()(PlaintextParser.from_string(text, tokenizer).document, 1)


def in_python(passages: Sequence[str], long_passages: Sequence[str]) -> None:
    stock = Tokenizer("japanese")
    mecab = SimpleNamespace(
        to_sentences=stock.to_sentences, to_words=lambda text: [token.surface for token in tokenize(text)]
    )
    systems = {
        "`learned`": forst.summarize,
        "`paper`": forst.Summarizer("paper").summarize,
        "`explain`": forst.explain,
        "`keywords`": forst.keywords,
        "sumy LexRank, as it installs": sumy(stock),
        "sumy LexRank with MeCab": sumy(mecab),
    }
    print(f"| In Python, ms | {len(passages) - 5} passages of 750 characters | Of 7,500 |\n|---|---|---|")
    in_turn(systems, passages[:5])  # loads the models
    usual, long = in_turn(systems, passages[5:]), in_turn(systems, long_passages)
    for name in systems:
        print(f"| {name} | {usual[name]:.1f} | {long[name]:.1f} |")
    for length in (100, 1000):
        sentences = [text[-length:].replace("。", "、")[:-1] + "。" for text in long_passages]
        name = f"`learned`, one sentence of {length:,} characters"
        print(f"| {name} | {each_ms(forst.summarize, sentences):.1f} | |")


def whole_processes(data: Path, folder: Path, passage: str, sumy_python: str) -> None:
    (text := folder / "passage.txt").write_text(passage, encoding="utf-8")
    [meeting, *_] = json.loads((data / "minutes" / "tokyo-2020-02.json").read_text(encoding="utf-8-sig"))
    characters = sum(len(record["Utterance"]) for record in meeting["Proceeding"])
    sheet = read_sheet(data / "ntcir14" / "dev.json")
    commands: dict[str, list[object]] = {
        "sumy, to its first summary": [sumy_python, "-c", SUMY, text],
        "`forst.summarize`, to its first summary": [sys.executable, "-c", FORST, text],
        "`forst summarize`": [*COMMAND, "summarize", text],
        "`forst --help`": [*COMMAND, "--help"],
        "`forst parse`": [*COMMAND, "parse", text],
        "`forst keywords`": [*COMMAND, "keywords", text],
    }
    for copies in (1, 10):
        minutes = folder / f"minutes{copies}.json"
        minutes.write_text(json.dumps([meeting] * copies, ensure_ascii=False), encoding="utf-8")
        commands[f"`forst digest`, {characters * copies:,} characters"] = [
            *COMMAND,
            "digest",
            minutes,
            "-o",
            folder / "digest.html",
            "--overwrite",
        ]
    for count in (250, 2500):
        gold, out = folder / f"gold{count}.json", folder / f"out{count}.json"
        records = [
            record | {"ID": str(number)} for number, record in enumerate(islice(cycle(sheet.records), count))
        ]
        replace(sheet, records=records).write(gold)
        commands[f"`forst run`, {count:,} items"] = [*COMMAND, "run", gold, "-o", out, "--overwrite"]
        commands[f"`forst evaluate`, {count:,} items"] = [*COMMAND, "evaluate", out, "--gold", gold]
    commands["`forst compare`, 250 items"] = [
        *COMMAND,
        "compare",
        folder / "gold250.json",
        "--systems",
        "learned,paper,tail",
    ]
    print("\n| Whole process | Seconds | MB |\n|---|---|---|")
    for place, (name, words) in enumerate(commands.items()):
        seconds, memory = run(*words, times=9 if place < 6 else 3)
        print(f"| {name} | {seconds:.2f} | {memory} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", nargs="?", type=Path, default=Path("../shared/data"))
    parser.add_argument("--sumy-python", default=sys.executable)
    options = parser.parse_args()
    minutes = options.data / "minutes" / "tokyo-2020-02.json"
    passages = passages_of(minutes, 750)
    in_python(passages, passages_of(options.data / "minutes" / "fukuoka.txt", 7500))
    with tempfile.TemporaryDirectory() as folder:
        whole_processes(options.data, Path(folder), passages[0], options.sumy_python)


if __name__ == "__main__":
    main()
