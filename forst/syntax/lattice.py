"""CaboCha's lattice format, as `cabocha -f1` prints it."""

import re
from collections.abc import Iterator

from forst.errors import ForstError
from forst.syntax.alignment import Chunk
from forst.syntax.tree import ROOT, Tree, key_positions

_BUNSETSU_LINE = re.compile(r"\* (?P<index>[0-9]{1,9}) (?P<head>-1|[0-9]{1,9})[A-Z]*(?: .*)?")


def write_lattice(tree: Tree) -> str:
    """One sentence, with UniDic's features. Every score is 0."""
    lines = []
    for index, bunsetsu in enumerate(tree.bunsetsu):
        content, function = key_positions(bunsetsu.tokens)
        lines.append(f"* {index} {bunsetsu.head}D {content}/{function} 0.000000\n")
        lines += [f"{token.surface}\t{token.features}\n" for token in bunsetsu.tokens]
    return "".join(lines) + "EOS\n"


def read_lattice(text: str, source: str) -> Iterator[list[Chunk]]:
    """Each sentence's bunsetsu and heads, whatever the dictionary. `source` names the text in errors."""
    surfaces: list[list[str]] = []
    heads: list[int] = []
    for number, line in enumerate(text.split("\n"), 1):
        surface, _, features = line.partition("\t")
        line = line.rstrip()
        if line.startswith("#! "):  # the treebank's comments, which hold tabs too
            continue
        # A token's line has features after a tab, so `*`, `#` and `EOS` can be words.
        if features.strip():
            if not surfaces:
                raise ForstError(f"{source}, line {number}: a word before any bunsetsu line ('* 0 1D')")
            surfaces[-1].append(surface)
        elif header := _BUNSETSU_LINE.fullmatch(line):
            if int(header["index"]) != len(heads):
                raise ForstError(f"{source}, line {number}: expected bunsetsu {len(heads)}")
            surfaces.append([])
            heads.append(int(header["head"]))
        elif line == "EOS":
            yield _sentence(surfaces, heads, f"{source}, sentence ending on line {number}")
            surfaces, heads = [], []
        elif line and not line.startswith("#"):
            raise ForstError(f"{source}, line {number}: not in CaboCha's lattice format: {line[:30]!r}")
    if heads:
        raise ForstError(f"{source}: the last sentence has no EOS line; the file may be cut short")


def _sentence(surfaces: list[list[str]], heads: list[int], place: str) -> list[Chunk]:
    for index, (words, head) in enumerate(zip(surfaces, heads, strict=True)):
        if not words:
            raise ForstError(f"{place}: bunsetsu {index} has no words")
        if head == index or not ROOT <= head < len(heads):
            raise ForstError(f"{place}: bunsetsu {index} cannot depend on {head}")
    return [Chunk("".join(words), head) for words, head in zip(surfaces, heads, strict=True)]
