"""Remake docs/digest.png and docs/word.png from examples/minutes.txt.

python docs/digest_picture.py

It needs Chromium, LibreOffice, a Japanese font and the dev extra.
"""

import io
import shutil
import subprocess
import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image
from playwright.sync_api import sync_playwright

import forst
from forst.minutes.output import render

ROOT = Path(__file__).resolve().parents[1]


def save(picture, name):
    """Flat colours and text lose nothing in a small palette."""
    picture.convert("RGB").quantize(128, Image.Quantize.MAXCOVERAGE).save(ROOT / "docs" / name, optimize=True)


minutes = forst.read_minutes(ROOT / "examples" / "minutes.txt")
with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page(viewport={"width": 940, "height": 700}, device_scale_factor=1.5)
    page.set_content(render(forst.digest(minutes), "html", minutes))
    page.locator(".answer summary").first.click()
    page.mouse.move(0, 0)
    box = page.locator("article").nth(1).bounding_box()
    picture = page.screenshot(
        full_page=True, clip={"x": 0, "y": 0, "width": 940, "height": box["y"] + box["height"]}
    )
save(Image.open(io.BytesIO(picture)), "digest.png")

with tempfile.TemporaryDirectory() as folder:
    Path(folder, "page.docx").write_bytes(render(forst.digest(minutes, per_member=400), "docx"))
    subprocess.run(["soffice", "--headless", "--convert-to", "pdf", "page.docx"], cwd=folder, check=True)
    save(pypdfium2.PdfDocument(Path(folder, "page.pdf"))[0].render(scale=1.3).to_pil(), "word.png")
