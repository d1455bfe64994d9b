"""How much a second process speeds up run, summarize and digest, and whether memory grows with the files.

python benchmarks/jobs.py ../shared/data/ntcir14/dev.json ../shared/data/minutes/fukuoka.txt

Whole processes by the wall clock, so run it on an idle machine. It needs Linux.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

from forst.files import write_text
from forst.ntcir.items import PassageItem
from forst.ntcir.sheet import item_of, read_sheet


def measure(*words: object) -> tuple[float, int]:
    """A command's seconds and its peak memory in MB."""
    start = time.perf_counter()
    child = subprocess.Popen([sys.executable, "-m", "forst", *map(str, words)])
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"forst {words[0]} failed")
    return time.perf_counter() - start, usage.ru_maxrss // 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sheet", type=Path, help="an NTCIR-14 sheet, whose passages are repeated")
    parser.add_argument("minutes", type=Path, help="a file of minutes, which is repeated")
    parser.add_argument("--passages", type=int, default=4000)
    parser.add_argument("--sittings", type=int, default=16)
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        home, sheet = Path(scratch), read_sheet(arguments.sheet)
        repeated = islice(cycle(sheet.records), arguments.passages)
        records = [record | {"ID": str(number)} for number, record in enumerate(repeated)]
        replace(sheet, records=records).write(home / "sheet.json")
        for number, record in enumerate(records):
            for folder in ("passages", "few") if number < len(records) // 10 else ("passages",):
                write_text(home / folder / f"{number}.txt", item_of(record, PassageItem).passage)
        (home / "sittings").mkdir()
        for number in range(arguments.sittings):
            shutil.copy(arguments.minutes, home / "sittings" / f"{number}{arguments.minutes.suffix}")

        print("| Work | 1 job | 2 jobs | Speed-up | Memory, 1 job |\n|---|---|---|---|---|")
        for title, command, name in (
            (f"`run`, one sheet of {len(records):,} items", "run", "sheet.json"),
            (f"`summarize`, {len(records) // 10:,} files", "summarize", "few"),
            (f"`summarize`, {len(records):,} files", "summarize", "passages"),
            (f"`digest`, {arguments.sittings} files", "digest", "sittings"),
        ):
            words = (command, home / name, "-o", home / "out" / name, "--overwrite", "--jobs")
            (one, memory), (two, _) = measure(*words, 1), measure(*words, 2)
            print(f"| {title} | {one:.1f} s | {two:.1f} s | {one / two:.2f}× | {memory} MB |", flush=True)


if __name__ == "__main__":
    main()
