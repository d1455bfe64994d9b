"""forst evaluate"""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from forst.cli.messages import warn
from forst.cli.options import AsJson, NoNumbers
from forst.cli.tables import table

if TYPE_CHECKING:
    from forst.ntcir.evaluation import Evaluation


def evaluate(
    gold: Annotated[Path, Option(metavar="FILE", help="The sheet that holds the reference summaries.")],
    filled: Annotated[
        Path,
        Argument(metavar="OUT", show_default=False, help="A filled sheet; '-' or nothing is standard input."),
    ] = Path("-"),
    as_json: AsJson = False,
    no_numbers: NoNumbers = False,
) -> None:
    """Score a filled NTCIR sheet by its task's official rules."""
    from forst.ntcir import evaluation
    from forst.ntcir.sheet import read_sheet

    sheet = read_sheet(filled)
    result = evaluation.evaluate(sheet, read_sheet(gold), numbers=not no_numbers)
    for warning in result.warnings():
        warn(f"{sheet.name}: {warning}")
    print(json.dumps(result.to_json(), ensure_ascii=False, indent=2) if as_json else _report(result))


def _report(result: "Evaluation") -> str:
    from forst.ntcir.evaluation import RULES
    from forst.scoring.rouge import ORDERS

    rules = RULES[result.task]
    valid, total = sum(item.valid for item in result.items), len(result.items)
    method = f"{rules.measure}, content words, over {rules.over} items"
    blocks = [
        f"{result.task.value}: {result.rep_score:.4f} ({method})\n"
        f"Valid: {valid} of {total} ({result.valid_share:.1%})"
    ]
    for over in ("valid", "all") if valid < total else ("all",):
        means = result.means(over)
        columns = [(view, kind) for view in means for kind in "RF"]
        rows = [[f"{over.capitalize()} items", *(f"{view} {kind}" for view, kind in columns)]]
        for name in (f"ROUGE-{order}" for order in ORDERS):
            rows.append([name, *(f"{means[view][f'{name}-{kind}']:.4f}" for view, kind in columns)])
        blocks.append(table(rows))
    return "\n\n".join([*blocks, result.signature])
