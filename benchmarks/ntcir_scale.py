"""Time and memory of `forst run` on minutes as large as the official NTCIR-15 file. Unix only.

    python benchmarks/ntcir_scale.py [DATA]

The dev sittings are repeated under other dates, and 250 items are spread over them.
"""

import argparse
import json
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from forst.ntcir.sheet import read_json

MONTHS = 72
ITEMS = 250


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", nargs="?", type=Path, default=Path("../shared/data"))
    folder = parser.parse_args().data / "ntcir15"
    lines, items = read_json(folder / "dev-minutes.json"), read_json(folder / "dev-sheet.json")
    with tempfile.TemporaryDirectory() as scratch:
        minutes, sheet, out = (Path(scratch, f"{name}.json") for name in ("minutes", "sheet", "out"))
        with minutes.open("w", encoding="utf-8") as file:
            for month in range(MONTHS):
                date = {"Year": 2 + month // 12, "Month": 1 + month % 12}
                records = json.dumps([line | date for line in lines], ensure_ascii=False)
                file.write(("," if month else "[") + records[1:-1])
            file.write("]")
        spread = []
        for number in range(ITEMS):
            item, month = items[number % len(items)], number // 10
            date = f"{2020 + month // 12}-{1 + month % 12:02}-{item['Date'][-2:]}"
            spread.append(item | {"ID": str(number), "Date": date})
        sheet.write_text(json.dumps(spread), encoding="utf-8")
        subprocess.run(
            [sys.executable, "-m", "forst", "run", sheet, "--minutes", minutes, "-o", out], check=True
        )
        used = resource.getrusage(resource.RUSAGE_CHILDREN)
        answered = sum(all(item["AnswerSummary"]) for item in read_json(out))
        print(f"{minutes.stat().st_size / 1e6:.0f} MB of minutes, {answered} of {ITEMS} items answered")
        print(f"{used.ru_utime + used.ru_stime:.0f} s of processor time, {used.ru_maxrss / 2**20:.1f} GB")


if __name__ == "__main__":
    main()
