"""forst evaluate"""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from forst.cli.messages import warn
from forst.cli.options import AsJson, NoNumbers
from forst.cli.tables import table
from forst.errors import ForstError
from forst.files import name_of, read_text
from forst.text.characters import escaped_json

if TYPE_CHECKING:
    from forst.ntcir.evaluation import Evaluation


def evaluate(
    gold: Annotated[
        Path, Option(metavar="FILE", help="The sheet, or DialogSum .jsonl file, that holds the references.")
    ],
    filled: Annotated[
        Path,
        Argument(
            metavar="OUT",
            show_default=False,
            help="A filled sheet, or one summary a line for DialogSum; '-' or nothing is standard input.",
        ),
    ] = Path("-"),
    as_json: AsJson = False,
    no_numbers: NoNumbers = False,
    bertscore: Annotated[
        bool, Option("--bertscore", help="For DialogSum, add BERTScore; it downloads a model.")
    ] = False,
    bertscore_model: Annotated[
        str | None, Option(metavar="NAME", help="The same, with this model in place of roberta-large.")
    ] = None,
) -> None:
    """Score a filled NTCIR sheet by its task's official rules, or DialogSum summaries by the KADS paper's."""
    bertscore_model = bertscore_model or ("roberta-large" if bertscore else None)
    if gold.suffix.lower() == ".jsonl":
        print(_dialogsum(filled, gold, bertscore_model, as_json))
        return
    if bertscore_model:
        raise ForstError("--bertscore is for DialogSum, whose references are in a .jsonl file")

    from forst.ntcir import evaluation
    from forst.ntcir.sheet import read_sheet

    references, sheet = read_sheet(gold), read_sheet(filled)
    result = evaluation.evaluate(sheet, references, numbers=not no_numbers)
    for warning in result.warnings():
        warn(f"{sheet.name}: {warning}")
    print(
        escaped_json(json.dumps(result.to_json(), ensure_ascii=False, indent=2))
        if as_json
        else _report(result)
    )


def _dialogsum(filled: Path, gold: Path, bertscore_model: str | None, as_json: bool) -> str:
    from forst.kads.pairs import parse_dialogues, parse_summaries
    from forst.kads.scores import score_dialogues
    from forst.scoring.intervals import bootstrap

    dialogues = read_text(gold)
    references = parse_dialogues(dialogues, gold)
    summaries = parse_summaries(read_text(filled), name_of(filled), dialogues)
    scores = {
        name: bootstrap(each)
        for name, each in score_dialogues(summaries, references, bertscore_model).items()
    }
    if as_json:
        return json.dumps({name: each._asdict() for name, each in scores.items()}, indent=2)
    rows = [[name, f"{mean:.4f}", f"{low:.4f}–{high:.4f}"] for name, (mean, low, high) in scores.items()]
    return table([["DialogSum", "F", "95% interval"], *rows])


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
    if sides := result.side_scores():
        blocks[0] += "\nQuestions: {question_score:.4f}\nAnswers: {answer_score:.4f}".format(**sides)
    for over in ("valid", "all") if valid < total else ("all",):
        means = result.means(over)
        columns = [(view, kind) for view in means for kind in "RF"]
        rows = [[f"{over.capitalize()} items", *(f"{view} {kind}" for view, kind in columns)]]
        for name in (f"ROUGE-{order}" for order in ORDERS):
            rows.append([name, *(f"{means[view][f'{name}-{kind}']:.4f}" for view, kind in columns)])
        blocks.append(table(rows))
    return "\n\n".join([*blocks, result.signature])
