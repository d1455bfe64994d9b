"""A summary with every decision behind it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from forst.summary.draft import Alternative, Draft, Treatment, joined
from forst.text.sentences import Span

if TYPE_CHECKING:
    from rich.console import RenderableType


@dataclass(frozen=True)
class BunsetsuReport:
    source: str
    span: Span
    status: Literal["kept", "rewritten", "cut"]
    text: str  # as the summary has it; empty if cut
    score: float
    rules: tuple[str, ...]  # the guards and edits that decided it


@dataclass(frozen=True)
class SentenceReport:
    source: str
    span: Span
    role: str
    point: int  # which of the passage's questions or answers it belongs to, from 1
    score: float
    chosen: bool
    bunsetsu: tuple[BunsetsuReport, ...]  # empty if it scored too low to be parsed


@dataclass(frozen=True)
class Explanation:
    """Spans are offsets into the passage; `spans` are the ranges that the summary was made from."""

    summary: str
    spans: list[Span]
    sentences: tuple[SentenceReport, ...]
    confidence: float | None = None  # the chance that the summary is printable; `paper` does not estimate it
    alternatives: tuple[Alternative, ...] = ()

    def __rich__(self) -> "RenderableType":
        from forst.summary.explanation.display import for_terminal

        return for_terminal(self)

    def _repr_html_(self) -> str:
        from forst.summary.explanation.display import as_html

        return as_html(self)


def report(summary: str, draft: Draft) -> Explanation:
    sentences = tuple(
        SentenceReport(
            source=each.segment.sentence.text,
            span=(each.segment.sentence.start, each.segment.sentence.end),
            role=each.segment.role,
            point=number,
            score=each.score,
            chosen=bool(each.kept),
            bunsetsu=tuple(_bunsetsu(each)),
        )
        for number, point in enumerate(draft.points, 1)
        for each in point
    )
    spans = joined(each.span for sentence in sentences for each in sentence.bunsetsu if each.text)
    return Explanation(summary, spans, sentences, draft.confidence, tuple(draft.alternatives))


def _bunsetsu(treatment: Treatment) -> Iterator[BunsetsuReport]:
    sentence = treatment.segment.sentence
    for index, phrase in enumerate(treatment.phrases):
        source, text = sentence.text[phrase.start : phrase.end], treatment.kept.get(index, "")
        rules = [*treatment.rules.get(index, ()), *(edit.rule for edit in phrase.edits if text)]
        yield BunsetsuReport(
            source=source,
            span=sentence.source_span(phrase.start, phrase.end),
            status="kept" if text == source else "rewritten" if text else "cut",
            text=text,
            score=round(treatment.scores[index], 4),
            rules=tuple(dict.fromkeys(filter(None, rules))),
        )
