"""forst parse"""

from functools import partial
from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from forst.cli.batch import Inputs, Jobs, Output, run_batch
from forst.cli.options import ParserName
from forst.cli.overwriting import Overwrite
from forst.documents import read_passage
from forst.errors import ForstError
from forst.text.sentences import split_sentences

Format = Literal["tree", "cabocha"]

_MAX_BYTES = 20_000_000


def parse(
    files: Inputs = None,
    format: Annotated[Format, Option(help="A drawing, or CaboCha's lattice format.")] = "tree",
    lines: Annotated[bool, Option("--lines", help="Take each line as one sentence.")] = False,
    parser: ParserName = "builtin",
    output: Output = None,
    jobs: Jobs = 1,
    overwrite: Overwrite = False,
) -> None:
    """Show each sentence's bunsetsu dependency tree."""
    from forst.syntax.parsers import load_parser

    load_parser(parser)  # so that a missing parser is reported once, not for every file
    run_batch(
        partial(_parse_file, parser, format, lines),
        files,
        output,
        suffix=".cabocha" if format == "cabocha" else ".txt",
        jobs=jobs,
        overwrite=overwrite,
    )


def _parse_file(parser: str, format: Format, lines: bool, path: Path) -> str:
    from forst.discourse.segments import MAX_SENTENCE
    from forst.syntax.drawing import draw_tree
    from forst.syntax.lattice import write_lattice
    from forst.syntax.parsers import load_parser
    from forst.text.tokens import tokenize

    sentences = _sentences(read_passage(path, _MAX_BYTES), lines)
    for number, sentence in enumerate(sentences, 1):
        if len(sentence) > MAX_SENTENCE:
            raise ForstError(
                f"sentence {number} has {len(sentence):,} characters; the limit is {MAX_SENTENCE:,}"
            )
    trees = map(load_parser(parser).parse, map(tokenize, sentences))
    return "".join(map(write_lattice, trees)) if format == "cabocha" else "\n".join(map(draw_tree, trees))


def _sentences(text: str, lines: bool) -> list[str]:
    if not lines:
        return [sentence.text for sentence in split_sentences(text)]
    # Splitting and joining again clears a line of control characters, as it does any other sentence.
    joined = ("".join(sentence.text for sentence in split_sentences(line)) for line in text.split("\n"))
    return [line for line in joined if line]
