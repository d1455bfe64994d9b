"""forst train ranker"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from forst.cli.batch import refuse_overwriting
from forst.cli.messages import warn


def ranker(
    sheets: Annotated[
        list[Path],
        Argument(metavar="SHEET...", help="Passages with their summaries, in the NTCIR-14 layout."),
    ],
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="The model to write.")] = Path(
        "ranker.npz"
    ),
    newsletter: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="More summaries, without sources, in the NTCIR-16 layout."),
    ] = None,
    corpus: Annotated[
        list[Path] | None, Option(metavar="PATH", help="Minutes, or a folder of them, to count words in.")
    ] = None,
    seed: Annotated[int, Option(min=0, max=2**31, help="The same data and seed give the same model.")] = 0,
) -> None:
    """Fit the learned method to a council's own summaries; load the result with --model."""
    from forst.training.examples import read_examples
    from forst.training.ranker import train_ranker
    from forst.training.word_counts import count_background

    refuse_overwriting([*sheets, *(newsletter or ()), *(corpus or ())], [output])
    examples = [example for sheet in sheets for example in read_examples(sheet, warn)]
    train_ranker(examples, count_background(newsletter or (), corpus or ()), seed).save(output)
