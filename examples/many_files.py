"""Digest many files in two processes. A file that fails costs only itself.

python examples/many_files.py [FOLDER]
"""

import sys
from pathlib import Path

import forst
from forst.batch import find_files, process

if __name__ == "__main__":
    folder = sys.argv[1] if len(sys.argv) > 1 else Path(__file__).parent
    for outcome in process(forst.digest, find_files(folder, {".txt", ".html", ".json"}), jobs=2):
        print(outcome.error or f"{outcome.item}: {len(outcome.value)} exchanges")
