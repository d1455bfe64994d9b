"""Remake docs/digest.png from examples/minutes.txt. Needs Chromium, a Japanese font and the dev extra.

python docs/digest_picture.py
"""

import io
import shutil
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

import forst
from forst.minutes.output import render

ROOT = Path(__file__).resolve().parents[1]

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
# Flat colours and text lose nothing in a small palette.
Image.open(io.BytesIO(picture)).convert("RGB").quantize(128, Image.Quantize.MAXCOVERAGE).save(
    ROOT / "docs" / "digest.png", optimize=True
)
