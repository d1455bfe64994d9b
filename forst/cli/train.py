"""forst train"""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from forst.cli.messages import with_progress
from forst.cli.overwriting import Overwrite, claim
from forst.cli.train_ranker import ranker
from forst.errors import import_extra

app = Typer(
    help="Rebuild the shipped models, or fit them to another council.",
    no_args_is_help=True,
    rich_markup_mode=None,
)

Model = Annotated[Path, Option("--output", "-o", metavar="FILE", help="The model to write.")]
Epochs = Annotated[int, Option(min=1, help="Passes over the data.")]
Seed = Annotated[int, Option(min=0, max=2**31, help="The same data and seed give the same model.")]


@app.command()
def parser(
    treebanks: Annotated[
        list[Path], Argument(metavar="TREEBANK...", help="Correct trees, in CaboCha's lattice format.")
    ],
    minutes: Annotated[
        list[Path] | None,
        Option(metavar="PATH", help="Minutes, or a folder of them, for GiNZA to parse as the teacher."),
    ] = None,
    sentences: Annotated[int, Option(min=1, help="The most sentences to take from the minutes.")] = 40_000,
    parsed: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="Trees that any teacher has already made, in the lattice format."),
    ] = None,
    dev: Annotated[Path | None, Option(metavar="TREEBANK", help="Trees to score the result on.")] = None,
    output: Model = Path("parser.npz"),
    epochs: Epochs = 12,
    seed: Seed = 0,
    overwrite: Overwrite = False,
) -> None:
    """Train the built-in parser; load the result with --parser."""
    from forst.syntax.ginza import GinzaParser
    from forst.text.tokens import tokenize
    from forst.training.corpus import minutes_files, read_treebank, read_trees, sample_sentences
    from forst.training.parser import train_parser
    from forst.training.parser_scores import score_parser

    # Whatever can fail does so before the hour's work.
    import_extra("autograd", "train")
    files = minutes_files(minutes or ())
    claim([output], overwrite)
    treebank = read_trees(treebanks)
    taught = read_trees(parsed or ())
    held_out = read_treebank(dev) if dev else []
    if files:
        teacher = GinzaParser()
        sample = [tokenize(sentence) for sentence in sample_sentences(files, sentences, seed)]
        taught += with_progress(teacher.parse_many(sample), len(sample), "GiNZA")

    def track(steps: range) -> Iterable[int]:
        return with_progress(steps, len(steps), "Training")

    trained = train_parser(treebank, taught, epochs=epochs, seed=seed, track=track)
    trained.save(output)
    if held_out:
        scores = score_parser(trained, held_out)
        print(f"{dev}: bunsetsu F {scores.bunsetsu:.3f}, arc F {scores.arcs:.3f}")


@app.command()
def vectors(
    minutes: Annotated[
        list[Path] | None, Argument(metavar="[MINUTES]...", help="Minutes, or folders of them.")
    ] = None,
    text: Annotated[
        list[Path] | None, Option(metavar="FILE", help="Plain text without speakers, to learn from too.")
    ] = None,
    output: Model = Path("vectors.npz"),
    dimensions: Annotated[int, Option(min=1, max=1000, help="The length of a vector.")] = 100,
    epochs: Epochs = 10,
    seed: Seed = 0,
    overwrite: Overwrite = False,
) -> None:
    """Train skip-gram word vectors; load the result with --vectors."""
    from forst.documents import read_passage
    from forst.text.sentences import split_sentences
    from forst.training.corpus import minutes_files, spoken_sentences
    from forst.training.vectors import train_vectors

    files = minutes_files(minutes or ())
    claim([output], overwrite)
    sentences = [sentence for path in files for sentence in spoken_sentences(path)]
    sentences += [sentence.text for path in text or () for sentence in split_sentences(read_passage(path))]
    train_vectors(sentences, dimensions=dimensions, epochs=epochs, seed=seed).save(output)


@app.command()
def exchanges(
    files: Annotated[list[Path], Argument(metavar="FILE...", help="Labelled turns (.jsonl).")],
    output: Model = Path("exchanges.npz"),
    epochs: Annotated[
        int | None, Option(min=1, help="Passes over the data.", show_default="5 to 7, by network")
    ] = None,
    seed: Seed = 0,
    overwrite: Overwrite = False,
) -> None:
    """Train the model that cuts, pairs and heads exchanges; load the result with --exchanges-model."""
    import_extra("torch", "train")
    from forst.training.exchanges.model import train_exchanges
    from forst.training.turns import read_turns

    claim([output], overwrite)
    turns = [turn for _, turn in read_turns(files)]
    train_exchanges(turns, epochs=epochs, seed=seed, progress=with_progress).save(output)


app.command()(ranker)
