"""Sentences and trees to train on, from the files that the user names."""

import zlib
from collections.abc import Iterable
from pathlib import Path

from forst.batch import find_files
from forst.documents import MINUTES_SUFFIXES
from forst.errors import ForstError
from forst.files import name_of, read_text
from forst.minutes.reader import read_minutes
from forst.syntax.alignment import Chunk, align
from forst.syntax.lattice import read_lattice
from forst.syntax.tree import Tree
from forst.text.sentences import split_sentences
from forst.text.tokens import tokenize

_USEFUL_LENGTHS = range(10, 251)


def minutes_files(paths: Iterable[Path]) -> list[Path]:
    """The files named, with each folder replaced by the minutes in it."""
    files = []
    for path in paths:
        found = find_files(path, MINUTES_SUFFIXES) if path.is_dir() else [path]
        if not found:
            raise ForstError(f"{path}: no {', '.join(MINUTES_SUFFIXES)} files in this folder")
        files += found
    return files


def spoken_sentences(path: Path) -> list[str]:
    """What was said in a file of minutes. Each sentence comes once, for the chair repeats a few all day."""
    paragraphs = (line for speech in read_minutes(path).speeches for line in speech.text.split("\n"))
    return list(dict.fromkeys(sentence.text for line in paragraphs for sentence in split_sentences(line)))


def sample_sentences(files: Iterable[Path], count: int, seed: int) -> list[str]:
    """Whole sentences, evenly from each file, so that a large one does not crowd out the rest.

    They are shuffled by hash: adding a sentence to a file leaves the choice of the others alone.
    """
    ranked: list[tuple[int, str]] = []
    for path in files:
        whole = [text for text in spoken_sentences(path) if len(text) in _USEFUL_LENGTHS and text[-1] == "。"]
        ranked += enumerate(sorted(whole, key=lambda text: zlib.crc32(f"{seed}{text}".encode())))
    return list(dict.fromkeys(text for _, text in sorted(ranked)))[:count]


def read_treebank(path: Path) -> list[list[Chunk]]:
    sentences = [chunks for chunks in read_lattice(read_text(path), name_of(path)) if chunks]
    if not sentences:
        raise ForstError(f"{name_of(path)}: holds no sentence in CaboCha's lattice format")
    return sentences


def read_trees(paths: Iterable[Path]) -> list[Tree]:
    """The trees of lattice files, over forst's own tokens."""
    return [
        align(tokenize("".join(chunk.text for chunk in chunks)), chunks)
        for path in paths
        for chunks in read_treebank(path)
    ]
