"""Several systems on one sheet, with the uncertainty of each figure."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from time import perf_counter
from typing import Any

from forst.errors import ForstError
from forst.files import StrPath
from forst.ntcir.evaluation import RULES, Evaluation, evaluate
from forst.ntcir.filling import Progress, fill_sheet, without_progress
from forst.ntcir.sheet import Sheet
from forst.ntcir.systems import System, load_system, name_of_system, warm_up
from forst.scoring.intervals import RESAMPLES, Estimate, bootstrap, paired_p
from forst.summary.summarizer import Summarizer

MEASURES = ("ROUGE-1-R", "ROUGE-1-F", "ROUGE-2-F", "ROUGE-L-F")


@dataclass(frozen=True)
class Result:
    """One system's figures: on content words, over all items, an invalid one as 0."""

    name: str
    evaluation: Evaluation
    scores: dict[str, Estimate]
    difference: Estimate | None  # from the first system, in the task's own measure
    p: float | None
    seconds_per_item: float | None  # unknown for a sheet that came filled
    warnings: list[str]


@dataclass(frozen=True)
class Comparison:
    gold: Sheet
    results: list[Result]

    @property
    def measure(self) -> str:
        return RULES[self.gold.task].measure

    @property
    def signature(self) -> str:
        return f"{self.results[0].evaluation.signature}|resamples:{RESAMPLES}"

    @property
    def official_note(self) -> str:
        return f"the official figure is over {RULES[self.gold.task].over} items"

    def rows(self) -> list[list[str]]:
        """The table of results, headings first."""
        others = [name for name in MEASURES if name != self.measure]
        rows = [
            [
                "System",
                self.measure,
                "Official",
                "95% interval",
                "Difference",
                "p",
                *others,
                "Valid",
                "ms/item",
            ]
        ]
        for result in self.results:
            mean, low, high = result.scores[self.measure]
            rows.append(
                [
                    result.name,
                    f"{mean:.3f}",
                    f"{result.evaluation.rep_score:.3f}",
                    f"{low:.3f}–{high:.3f}",
                    f"{result.difference.mean:+.3f}" if result.difference else "",
                    "" if result.p is None else "<0.001" if result.p < 0.001 else f"{result.p:.3f}",
                    *(f"{result.scores[name].mean:.3f}" for name in others),
                    f"{result.evaluation.valid_share:.1%}",
                    "" if result.seconds_per_item is None else f"{1000 * result.seconds_per_item:.1f}",
                ]
            )
        return rows

    def to_json(self) -> dict[str, Any]:
        return {
            "task": self.gold.task.value,
            "measure": self.measure,
            "signature": self.signature,
            "systems": [
                {
                    "name": result.name,
                    "rep_score": result.evaluation.rep_score,
                    **result.evaluation.side_scores(),
                    "scores": {name: estimate._asdict() for name, estimate in result.scores.items()},
                    "difference": result.difference and result.difference._asdict(),
                    "p": result.p,
                    "warnings": result.warnings,
                    "valid_share": result.evaluation.valid_share,
                    "seconds_per_item": result.seconds_per_item,
                    "items": [
                        {"ID": item.id, "summaries": item.summaries, "valid": item.valid}
                        | {name: item.scores["content"][name] for name in MEASURES}
                        for item in result.evaluation.items
                    ],
                }
                for result in self.results
            ],
        }


def compare(
    gold: Sheet,
    systems: Sequence[str | System] | Mapping[str, str | System],
    settings: Summarizer | None = None,
    *,
    minutes: StrPath | None = None,
    roles: StrPath | None = None,
    limit: int | None = None,
    numbers: bool = True,
    progress: Progress = without_progress,
) -> Comparison:
    """Have each system fill the sheet, score it, and test it against the first.

    A system is a name or a function of passage and limit. A mapping gives each the name to show.
    """
    if isinstance(systems, str) or callable(systems):
        systems = [systems]
    if not systems:
        raise ForstError("name at least one system to compare")
    # Whatever is wrong with the sheet or the last system is found before the first one runs.
    evaluate(gold, gold)
    named = (
        list(systems.items())
        if isinstance(systems, Mapping)
        else [(name_of_system(each), each) for each in systems]
    )
    loaded = [load_system(system, settings or Summarizer()) for _, system in named]
    for system in loaded:
        if not isinstance(system, Sheet):
            warm_up(system)

    results: list[Result] = []
    for (name, _), system in zip(named, loaded, strict=True):
        warnings: list[str]
        if isinstance(system, Sheet):
            sheet, warnings, seconds = system, [], None
        else:
            start = perf_counter()
            sheet, warnings = fill_sheet(
                gold, system, minutes=minutes, roles=roles, limit=limit, jobs=1, progress=progress
            )
            seconds = (perf_counter() - start) / len(gold.records)
        evaluation = evaluate(sheet, gold, numbers=numbers)
        scores = {measure: bootstrap(_by_item(evaluation, measure)) for measure in MEASURES}
        difference, p = _against(results[0].evaluation, evaluation) if results else (None, None)
        results.append(
            Result(name, evaluation, scores, difference, p, seconds, warnings + evaluation.warnings())
        )
    return Comparison(gold, results)


def _against(first: Evaluation, other: Evaluation) -> tuple[Estimate, float]:
    measure = RULES[first.task].measure
    differences = [b - a for a, b in zip(_by_item(first, measure), _by_item(other, measure), strict=True)]
    return bootstrap(differences), paired_p(differences)


def _by_item(evaluation: Evaluation, measure: str) -> list[float]:
    return [item.scores["content"][measure] for item in evaluation.items]
