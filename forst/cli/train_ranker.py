"""forst train ranker"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from forst.cli.messages import warn, with_progress
from forst.cli.overwriting import Overwrite, claim
from forst.errors import import_extra


def ranker(
    files: Annotated[
        list[Path],
        Argument(
            metavar="FILE...",
            help="Passages with their summaries: NTCIR-14 sheets, or labelled turns (.jsonl).",
        ),
    ],
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="The model to write.")] = Path(
        "ranker.npz"
    ),
    newsletter: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="More summaries, without sources, in the NTCIR-16 layout."),
    ] = None,
    corpus: Annotated[
        list[Path] | None, Option(metavar="PATH", help="Minutes, or a folder of them, to learn words from.")
    ] = None,
    verdicts: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="Readers' verdicts on summaries of the corpus, for the critic."),
    ] = None,
    afresh: Annotated[
        bool, Option("--afresh", help="Start from nothing, not from the shipped model.")
    ] = False,
    epochs: Annotated[
        int | None, Option(min=1, help="Passes over the data.", show_default="8, or more for few passages")
    ] = None,
    seed: Annotated[int, Option(min=0, max=2**31, help="The same data and seed give the same model.")] = 0,
    overwrite: Overwrite = False,
) -> None:
    """Fit the learned method to a council's own summaries; load the result with --model."""
    import_extra("torch", "train")
    from forst.training.corpus import minutes_files, spoken_sentences
    from forst.training.examples import read_examples
    from forst.training.ranker import Material, train_ranker
    from forst.training.verdicts import read_verdicts
    from forst.training.words import read_newsletters

    minutes = minutes_files(corpus or ())
    claim([output], overwrite)
    material = Material(
        read_examples(files, warn),
        list(read_verdicts(verdicts or (), minutes)),
        list(dict.fromkeys(sentence for path in minutes for sentence in spoken_sentences(path))),
        read_newsletters(newsletter or ()),
    )
    train_ranker(material, afresh=afresh, epochs=epochs, seed=seed, warn=warn, progress=with_progress).save(
        output
    )
