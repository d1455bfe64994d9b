"""A filled sheet against its references, by each task's own rules."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any, NamedTuple

from forst.errors import ForstError
from forst.ntcir.items import limit_of
from forst.ntcir.sheet import Record, Sheet, Task
from forst.scoring.rouge import MEASURES, Scores, score, signature
from forst.scoring.words import VIEWS

# ROUGE-L takes time by the product of two lengths. Real summaries stay under 500 characters.
MAX_CHARACTERS = 2000

_LAYOUT = re.compile(r"\s|\\n")
_NUMBER = re.compile(r"〔\d+〕")


class Rules(NamedTuple):
    fields: tuple[tuple[str, str | None], ...]  # each summary's field, and the field that limits it
    measure: str  # the leaderboard's, on content words
    over: str  # "valid" or "all": the items that it is the mean of
    max_words: int | None = None
    nfkc: bool = False


RULES = {
    Task.SUMMARIZATION: Rules((("Summary", "Length"),), "ROUGE-1-R", "valid", max_words=100),
    Task.DIALOG: Rules(
        (("QuestionSummary", "QuestionLength"), ("AnswerSummary", "AnswerLength")),
        "ROUGE-1-R",
        "valid",
        max_words=100,
    ),
    Task.ANSWERING: Rules((("AnswerSummary", None),), "ROUGE-1-F", "all", nfkc=True),
}


@dataclass(frozen=True)
class ItemScore:
    id: str
    summaries: list[str]  # in NTCIR-15, the question's and then each answer's
    references: list[str]
    scores: Scores  # all 0 where the item is not valid
    fault: str | None = None  # why it is not
    parts: Sequence[Scores] = ()  # of each summary, where it is

    @property
    def valid(self) -> bool:
        return self.fault is None


@dataclass(frozen=True)
class Evaluation:
    task: Task
    items: list[ItemScore]  # one for each of the gold sheet's
    missing: list[str]  # IDs that only the gold sheet has; they are not valid
    unknown: list[str]  # IDs that only the filled sheet has
    numbers: bool

    @property
    def valid_share(self) -> float:
        return fmean(item.valid for item in self.items)

    @property
    def rep_score(self) -> float:
        """The task's leaderboard figure."""
        rules = RULES[self.task]
        return self.means(rules.over)["content"][rules.measure]

    @property
    def signature(self) -> str:
        return f"task:{self.task.value}|numbers:{'kept' if self.numbers else 'dropped'}|{signature()}"

    def means(self, over: str) -> Scores:
        """Over the "valid" items, or over "all" with the others as 0."""
        return _mean([item.scores for item in self.items if item.valid or over == "all"])

    def side_scores(self) -> dict[str, float]:
        """In NTCIR-15, the leaderboard's measure for the questions alone and the answers alone."""
        if self.task is not Task.DIALOG:
            return {}
        sides = {"question_score": slice(1), "answer_score": slice(1, None)}
        return {
            name: _mean([_mean(item.parts[side]) for item in self.items if item.parts[side]])["content"][
                RULES[self.task].measure
            ]
            for name, side in sides.items()
        }

    def warnings(self) -> list[str]:
        found = [f"{item.id}: {item.fault}" for item in self.items if item.fault]
        found += [f"{item.id}: the reference is empty" for item in self.items if not all(item.references)]
        return found + [f"{id}: not in the gold sheet, so not scored" for id in self.unknown]

    def to_json(self) -> dict[str, Any]:
        return {
            "task": self.task.value,
            "rep_score": self.rep_score,
            **self.side_scores(),
            "rep_measure": RULES[self.task].measure,
            "valid_share": self.valid_share,
            "signature": self.signature,
            "missing": self.missing,
            "unknown": self.unknown,
            "valid": self.means("valid"),
            "all": self.means("all"),
            "items": [{"ID": i.id, "valid": i.valid, "fault": i.fault, **i.scores} for i in self.items],
        }


def evaluate(filled: Sheet, gold: Sheet, *, numbers: bool = True) -> Evaluation:
    """Score by the gold sheet's task. With `numbers=False`, 〔1〕〔2〕 are first taken out of both sides."""
    rules = RULES[gold.task]
    answers, references = _by_id(filled), _by_id(gold)
    if gold.task is Task.SUMMARIZATION:
        answers = _respelt(answers, references)
    if not answers.keys() & references.keys():
        raise ForstError(f"{filled.name}: none of its IDs is in {gold.name}")
    for field, _ in rules.fields:
        if not any(field in record for record in filled.records):
            raise ForstError(f"{filled.name}: no item has {field}, which {gold.task.value} scores")
    items = []
    for id, reference in references.items():
        try:
            items.append(_score_item(id, answers.get(id), reference, rules, numbers))
        except (ValueError, ForstError) as error:
            raise ForstError(f"{gold.name}: {id}: {error}") from None
    if not any(text for item in items for text in item.references):
        raise ForstError(f"{gold.name}: a blank sheet, with no reference summaries to score against")
    missing = [id for id in references if id not in answers]
    return Evaluation(gold.task, items, missing, [id for id in answers if id not in references], numbers)


def _by_id(sheet: Sheet) -> dict[str, Record]:
    records: dict[str, Record] = {}
    for place, (id, record) in enumerate(zip(sheet.ids(), sheet.records, strict=True), 1):
        if record.get("ID") in (None, ""):
            raise ForstError(f"{sheet.name}: item {place} has no ID")
        if records.setdefault(id, record) is not record:
            raise ForstError(f"{sheet.name}: {id} occurs twice")
    return records


def _respelt(answers: dict[str, Record], references: dict[str, Record]) -> dict[str, Record]:
    """NTCIR-14's blank and gold sheets agree only in what follows an ID's last dash."""
    ours, theirs = ({id.rpartition("-")[2]: id for id in each} for each in (answers, references))
    if len(ours) < len(answers) or len(theirs) < len(references):
        return answers
    respelt = {theirs.get(number, id): answers[id] for number, id in ours.items()}
    sources = [
        (str(respelt[id].get("Source") or ""), str(references[id].get("Source") or ""))
        for id in respelt.keys() & references.keys()
    ]
    alike = [_LAYOUT.sub("", one) == _LAYOUT.sub("", other) for one, other in sources if one and other]
    # Every sheet counts from 1, so the numbers alone would match a run on other passages.
    return respelt if any(alike) or not alike else answers


def _score_item(id: str, answer: Record | None, reference: Record, rules: Rules, numbers: bool) -> ItemScore:
    references = _summaries(reference, rules)
    limits = [limit_of(limit) for _, field in rules.fields if field for limit in _each(reference.get(field))]
    if limits and len(limits) != len(references):
        raise ValueError(f"{len(references)} summaries, but {len(limits)} lengths")
    if max(map(len, references), default=0) > MAX_CHARACTERS:
        raise ValueError(f"a reference is longer than the limit of {MAX_CHARACTERS:,} characters")
    summaries: list[str] = []
    try:
        if answer is None:
            raise ValueError("missing from the filled sheet")
        summaries = _summaries(answer, rules)
        _check(summaries, limits or [MAX_CHARACTERS] * len(references))
    except ValueError as fault:
        return ItemScore(id, summaries, references, _mean([]), str(fault))
    scores = [
        score(_as_scored(ours, rules, numbers), _as_scored(theirs, rules, numbers), max_words=rules.max_words)
        for ours, theirs in zip(summaries, references, strict=True)
    ]
    return ItemScore(id, summaries, references, _mean(scores), parts=scores)


def _check(summaries: Sequence[str], limits: Sequence[int]) -> None:
    if len(summaries) != len(limits):
        raise ValueError(f"{len(summaries)} summaries where the gold sheet has {len(limits)}")
    for summary, limit in zip(summaries, limits, strict=True):
        if len(summary) > (limit := min(limit, MAX_CHARACTERS)):
            raise ValueError(f"a summary of {len(summary):,} characters is over its limit of {limit:,}")
        summary.encode()  # a lone surrogate is a ValueError too


def _summaries(record: Record, rules: Rules) -> list[str]:
    texts = []
    for field, _ in rules.fields:
        for text in _each(record.get(field)):
            if not isinstance(text, str | None):
                raise ValueError(f"{field} is not text")
            texts.append(text or "")
    return texts


def _each(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _as_scored(text: str, rules: Rules, numbers: bool) -> str:
    text = text if numbers else _NUMBER.sub("", text)
    return unicodedata.normalize("NFKC", text) if rules.nfkc else text


def _mean(scores: Sequence[Scores]) -> Scores:
    return {
        view: {name: fmean([each[view][name] for each in scores] or [0]) for name in MEASURES}
        for view in VIEWS
    }
