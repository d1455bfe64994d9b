"""The times in docs/digest.md: one subject from 100 days, a long PDF, and a page of 5,000 exchanges.

    python benchmarks/digests.py ARCHIVE

ARCHIVE is the unpacked kiryu-shinagawa.tar.xz. It needs an idle machine, LibreOffice, Chromium and the
dev extra.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

import pypdfium2
from playwright.sync_api import sync_playwright

import forst
from forst.files import read_text
from forst.minutes.output import render

PDF_CHARACTERS = 590_000
SEARCH = """() => {
  const box = document.querySelector("[type=search]");
  box.value = "学校";
  box.dispatchEvent(new Event("input", { bubbles: true }));
}"""


def seconds(*arguments: object) -> float:
    start = time.perf_counter()
    command = [sys.executable, "-m", "forst", "digest", *map(str, arguments), "--overwrite"]
    subprocess.run(command, check=True, stderr=subprocess.DEVNULL)
    return time.perf_counter() - start


def one_subject(days: list[Path], folder: Path) -> None:
    characters = sum(len(read_text(day)) for day in days)
    taken = seconds(*days, "--merge", "--about", "除雪", "--about", "空き家", "-o", folder / "subject.html")
    print(f"Two words from {len(days)} days, {characters:,} characters: {taken:.1f} s")


def long_pdf(days: list[Path], folder: Path) -> None:
    text = folder / "long.txt"
    text.write_text("\n".join(map(read_text, days))[:PDF_CHARACTERS], encoding="utf-8")
    convert = ["soffice", "--headless", "--infilter=Text (encoded):UTF8", "--convert-to", "pdf", text.name]
    subprocess.run(convert, cwd=folder, check=True, capture_output=True)
    pdf = text.with_suffix(".pdf")
    plain, printed = (seconds(each, "-o", folder / "long.json") for each in (text, pdf))
    print(f"A PDF of {len(pypdfium2.PdfDocument(pdf))} pages: {printed:.1f} s; its text: {plain:.1f} s")


def long_page(day: Path, folder: Path) -> None:
    exchanges = islice(cycle(forst.digest(day)), 5000)
    dated = [replace(each, date=f"{1900 + number // 50}-06-01") for number, each in enumerate(exchanges)]
    (path := folder / "page.html").write_text(render(dated, "html"), encoding="utf-8")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for name, act in {
            "opens": lambda: page.goto(path.as_uri()),
            "is searched": lambda: page.evaluate(SEARCH),
        }.items():
            start = time.perf_counter()
            act()
            page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
            print(f"A page of 5,000 exchanges {name} in {time.perf_counter() - start:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("archive", type=Path)
    days = sorted(parser.parse_args().archive.rglob("kiryu-*.txt"))[-100:]
    longest = sorted(days, key=lambda day: -day.stat().st_size)
    with tempfile.TemporaryDirectory() as folder:
        one_subject(days, Path(folder))
        long_pdf(longest[:8], Path(folder))
        long_page(longest[0], Path(folder))


if __name__ == "__main__":
    main()
