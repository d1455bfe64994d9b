"""forst kads train, forst kads summarize"""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from forst.cli.batch import Inputs, Output, run_batch
from forst.cli.keywords import CountOption, ExtractorOption, OrderOption, SelectionOption, read_passage
from forst.cli.messages import say, warn
from forst.cli.options import MinutesFile, RolesFile
from forst.cli.overwriting import Overwrite
from forst.errors import ForstError
from forst.files import read_text
from forst.kads.options import KeywordOptions, TrainingOptions

if TYPE_CHECKING:
    from forst.kads.training import Progress

app = Typer(help="Train and run the abstractive KADS model.", no_args_is_help=True)

_LOG_LINES = 20


@app.command()
def train(
    data: Annotated[
        list[Path],
        Argument(
            metavar="DATA...",
            readable=False,
            help="Labelled turns or DialogSum (.jsonl), or NTCIR sheets (.json).",
        ),
    ],
    output: Annotated[Path, Option("--output", "-o", metavar="FOLDER", help="Where the model goes.")],
    checkpoint: Annotated[
        str,
        Option(
            metavar="NAME",
            help="A seq2seq model on the Hugging Face Hub or in a folder; 'small' trains on a laptop.",
        ),
    ] = TrainingOptions.checkpoint,
    keywords: Annotated[bool, Option(help="Without keywords, the paper's baseline.")] = True,
    count: CountOption = KeywordOptions.count,
    extractor: ExtractorOption = KeywordOptions.extractor,
    selection: SelectionOption = KeywordOptions.selection,
    order: OrderOption = KeywordOptions.order,
    epochs: Annotated[int, Option(help="Passes over the data.")] = TrainingOptions.epochs,
    steps: Annotated[int | None, Option(help="The most steps, however many the epochs would take.")] = None,
    validation: Annotated[
        list[Path] | None, Option(metavar="DATA", help="Keep the weights that do best on this.")
    ] = None,
    minutes: MinutesFile = None,
    roles: RolesFile = None,
    batch_size: Annotated[int, Option(help="Passages in a step.")] = TrainingOptions.batch_size,
    learning_rate: Annotated[
        float, Option(help="The peak rate; the paper's for BART is 3e-5.")
    ] = TrainingOptions.learning_rate,
    input_tokens: Annotated[
        int, Option(help="A longer input keeps its keywords and its end.")
    ] = TrainingOptions.input_tokens,
    summary_tokens: Annotated[int, Option(help="The longest summary.")] = TrainingOptions.summary_tokens,
    seed: Annotated[int, Option(help="The same seed gives the same model.")] = TrainingOptions.seed,
    save_every: Annotated[float, Option(min=0, metavar="SECONDS", help="How often to save progress.")] = 300,
    overwrite: Annotated[
        bool, Option("--overwrite", help="Replace another run that the folder holds.")
    ] = False,
) -> None:
    """Fine-tune a seq2seq checkpoint. If it is stopped, the same command goes on from the last save."""
    from forst.kads import training
    from forst.training.kads_data import read_pairs

    options = TrainingOptions(
        checkpoint=checkpoint,
        keywords=KeywordOptions(count, extractor, selection, order, seed) if keywords else None,
        epochs=epochs,
        batch_size=batch_size,
        learning_rate=learning_rate,
        input_tokens=input_tokens,
        summary_tokens=summary_tokens,
        seed=seed,
        steps=steps,
    )
    pairs, held_out = (read_pairs(paths, warn, minutes, roles) for paths in (data, validation or []))
    if validation and not held_out:
        raise ForstError("there is no passage with a summary to validate on")
    with _reporter() as report:
        training.train(
            pairs,
            output,
            options,
            validation=held_out,
            report=report,
            save_every=save_every,
            overwrite=overwrite,
        )
    say(f"{output}: trained on {len(pairs):,} passages")


@app.command()
def summarize(
    model: Annotated[Path, Option(metavar="FOLDER", help="What 'forst kads train' wrote.")],
    files: Inputs = None,
    limit: Annotated[int, Option("--limit", "-n", min=1, help="The most characters in a summary.")] = 50,
    beams: Annotated[int, Option(min=1, max=64, help="Drafts to search; the best that fits is taken.")] = 4,
    output: Output = None,
    overwrite: Overwrite = False,
) -> None:
    """Generate one line for each file, or for each dialogue of a DialogSum .jsonl file.

    Check it against the source: a model can make things up.
    """
    from forst.kads.model import KadsModel
    from forst.kads.pairs import parse_dialogues

    def lines(path: Path) -> str:
        is_dialogsum = path.suffix.lower() == ".jsonl" and '"dialogue"' in (text := read_text(path))
        passages = (
            [pair.passage for pair in parse_dialogues(text, path)] if is_dialogsum else [read_passage(path)]
        )
        return "".join(f"{each}\n" for each in kads.summarize_many(passages, [limit] * len(passages)))

    kads = KadsModel(model, beams)
    run_batch(
        lines,
        files,
        output,
        suffix=".txt",
        overwrite=overwrite,
    )


@contextmanager
def _reporter() -> Iterator[Callable[["Progress"], None]]:
    """A bar on a terminal, and a few lines in a log."""
    if not sys.stderr.isatty():
        yield _log
        return
    from rich import progress
    from rich.console import Console

    columns = (*progress.Progress.get_default_columns(), progress.MofNCompleteColumn())
    with progress.Progress(*columns, console=Console(stderr=True)) as bar:
        task = bar.add_task("Loading", total=None)
        yield lambda now: bar.update(task, description=_describe(now), completed=now.done, total=now.total)


def _log(now: "Progress") -> None:
    if (
        now.done == now.total
        or now.stage == "Validation"
        or (now.loss is not None and now.done % max(1, now.total // _LOG_LINES) == 0)
    ):
        say(f"{now.done}/{now.total} {_describe(now)}")


def _describe(now: "Progress") -> str:
    return now.stage if now.loss is None else f"{now.stage}, loss {now.loss:.3f}"
