"""forst keywords"""

from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Option

from forst import documents
from forst.cli.batch import Inputs, Jobs, Output, run_batch
from forst.cli.overwriting import Overwrite
from forst.kads.options import LONGEST_TEXT, Extractor, KeywordOptions, Order, Selection

CountOption = Annotated[int, Option(min=1, help="How many keywords.")]
ExtractorOption = Annotated[Extractor, Option(help="All but vectors and random need the 'keywords' extra.")]
SelectionOption = Annotated[
    Selection | None, Option(help="By default vectors uses MMR, and keybert Max Sum among the top 20.")
]
OrderOption = Annotated[Order, Option(help="By first appearance in the text, or best first.")]


def keywords(
    files: Inputs = None,
    count: CountOption = KeywordOptions.count,
    extractor: ExtractorOption = KeywordOptions.extractor,
    selection: SelectionOption = KeywordOptions.selection,
    order: OrderOption = KeywordOptions.order,
    seed: Annotated[int, Option(min=0, help="For the random extractor.")] = KeywordOptions.seed,
    prefix: Annotated[
        bool, Option("--prefix", help="Print the KADS input: <keyword> k1 </s> k2 <sep> <dialogue> text.")
    ] = False,
    output: Output = None,
    jobs: Jobs = 1,
    overwrite: Overwrite = False,
) -> None:
    """Print the keywords of a Japanese or English text, one a line."""
    work = partial(_keywords, KeywordOptions(count, extractor, selection, order, seed), prefix)
    run_batch(work, files, output, suffix=".txt", jobs=jobs, overwrite=overwrite, joinable=False)


def read_passage(path: Path) -> str:
    return documents.read_passage(path, 8 * LONGEST_TEXT).strip()


def _keywords(options: KeywordOptions, prefix: bool, path: Path) -> str:
    from forst.kads.keywords import extract
    from forst.kads.prefix import prefixed

    text = read_passage(path)
    found = extract(text, options)
    return "".join(f"{line}\n" for line in ([prefixed(text, found)] if prefix else found))
