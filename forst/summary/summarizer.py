"""The public face of summarizing: settings, their checks, and the pipeline that both methods share."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Integral, Real
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from forst.discourse.segments import Segment, read_segments, split_points
from forst.errors import ForstError
from forst.summary.draft import LEAST_SHARE, Draft, label
from forst.summary.subject import name_subject
from forst.syntax.parsers import load_parser
from forst.text.sentences import Span
from forst.wording.rewriting import Style

if TYPE_CHECKING:
    from forst.summary.explanation.report import Explanation

Points = Sequence[Sequence[Segment]]
Method = Literal["learned", "paper"]
_UNNUMBERED_SHARE = 45  # characters that each point must have, to be summarized by itself with no number
_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True)
class Summarizer:
    """Settings, chosen once. Models load on first use and are shared; threads may share a Summarizer.

    `model` is for the learned method; `vectors`, `mmr_lambda` and the three ablations are for the paper's.
    """

    method: Method = "learned"
    style: Style | None = None
    parser: str | Path = "builtin"
    vectors: str | Path | None = None
    model: str | Path | None = None
    mmr_lambda: float = 0.15
    precompress: bool = True
    mmr: bool = True
    key_expressions: bool = True

    def __post_init__(self) -> None:
        if self.method not in ("learned", "paper"):
            raise ForstError("method must be 'learned' or 'paper', not {method!r}", method=self.method)
        if self.style not in ("newsletter", "verbatim", None):
            raise ForstError(
                "style must be 'newsletter', 'verbatim' or None, not {style!r}", style=self.style
            )
        if not isinstance(self.mmr_lambda, Real) or not 0 <= self.mmr_lambda <= 1:
            raise ForstError(
                "mmr_lambda must be a number from 0 to 1, not {mmr_lambda!r}", mmr_lambda=self.mmr_lambda
            )
        for name, value in (
            ("parser", self.parser),
            ("vectors", self.vectors or ""),
            ("model", self.model or ""),
        ):
            if not isinstance(value, str | os.PathLike):
                raise ForstError(
                    "{name} must be a name or a path, not {kind}", name=name, kind=type(value).__name__
                )

    def summarize(
        self,
        passage: str,
        limit: int = 50,
        *,
        topic: str | None = None,
        numbered: bool = False,
    ) -> str:
        """At most `limit` characters of what the passage says.

        `topic` is a hint. With `numbered`, a summary of several points marks them 〔1〕〔2〕.
        """
        return self._summarize(passage, limit, _hint(topic), numbered)[0]

    def explain(
        self,
        passage: str,
        limit: int = 50,
        *,
        topic: str | None = None,
        numbered: bool = False,
        focus: Span | None = None,
    ) -> "Explanation":
        """The same summary, with its source spans and every score and rule behind it.

        With `focus`, `learned` draws on the sentences in that span, and any that they cannot stand without.
        """
        from forst.summary.explanation.report import report

        return report(*self._summarize(passage, limit, _hint(topic), numbered, focus))

    def summarize_points(
        self,
        points: Sequence[str],
        limit: int,
        *,
        topic: str | None = None,
        numbers: Sequence[int] | None = None,
    ) -> str:
        """One summary of passages that are each one question or answer, marked with their `numbers`."""
        if numbers is not None and len(numbers) != len(points):
            raise ForstError(
                "{count} points need as many numbers, not {given}", count=len(points), given=len(numbers)
            )
        labels = dict(enumerate(map(label, numbers or ())))
        segments = [self._read(point) for point in points]
        draft = self._draft(
            segments, checked_limit(limit), _hint(topic), max(map(len, labels.values()), default=0)
        )
        return draft.text(labels)

    @property
    def _style(self) -> Style:
        return self.style or ("verbatim" if self.method == "paper" else "newsletter")

    def _summarize(
        self, passage: str, limit: int, hint: str, numbered: bool, focus: Span | None = None
    ) -> tuple[str, Draft]:
        segments, limit = self._read(passage), checked_limit(limit)
        points = [segments] if self.method == "paper" else split_points(segments)
        if focus or limit < (2 * LEAST_SHARE if numbered else len(points) * _UNNUMBERED_SHARE):
            points = [segments]
        numbered = numbered and len(points) > 1
        draft = self._draft(points, limit, hint, len(label(len(points))) * numbered, focus)
        covered = draft.covered() if numbered and len(draft.covered()) > 1 else []
        return draft.text({point: label(number) for number, point in enumerate(covered, 1)}), draft

    def _read(self, passage: str) -> list[Segment]:
        if not isinstance(passage, str):
            raise ForstError("the passage must be a string, not {kind}", kind=type(passage).__name__)
        if surrogate := _SURROGATE.search(passage):
            raise ForstError(
                "character {place:,} of the passage is a lone surrogate, not text",
                place=surrogate.start() + 1,
            )
        return read_segments(
            passage, whole_sentences=self.method == "paper", keep_joined=self._style == "verbatim"
        )

    def _draft(
        self, points: Points, limit: int, hint: str, label_length: int, focus: Span | None = None
    ) -> Draft:
        if not any(points):
            return Draft([], None if self.method == "paper" else 0.0)
        if self.method == "paper":
            return self._by_paper(points, limit, label_length)
        draft = self._by_learning(points, limit, hint, label_length, focus)
        return draft if draft.covered() else name_subject(draft, limit - label_length, self._style, hint)

    def _by_learning(
        self, points: Points, limit: int, hint: str, label_length: int, focus: Span | None
    ) -> Draft:
        from forst.summary.learned.method import LearnedMethod
        from forst.summary.learned.model import load_model
        from forst.summary.learned.sharing import share_out

        method = LearnedMethod(load_parser(self.parser), self._style, load_model(self.model), focus)
        return share_out(method, points, limit, hint, label_length)

    def _by_paper(self, points: Points, limit: int, label_length: int) -> Draft:
        from forst.summary.paper.method import PaperMethod
        from forst.summary.paper.vectors import load_vectors

        ablations = self.precompress, self.mmr, self.key_expressions
        method = PaperMethod(
            load_parser(self.parser), self._style, load_vectors(self.vectors), self.mmr_lambda, *ablations
        )
        share = max(limit // sum(map(bool, points)) - label_length, 0)
        return Draft([method.treat(point, share) for point in points])


def checked_limit(limit: int) -> int:
    if isinstance(limit, bool) or not isinstance(limit, Integral) or limit < 1:
        raise ForstError("limit must be a whole number of 1 or more, not {limit!r}", limit=limit)
    return int(limit)


def _hint(topic: str | None) -> str:
    if not isinstance(topic, str | None):
        raise ForstError("topic must be a string or None, not {kind}", kind=type(topic).__name__)
    return topic or ""


def summarize(
    passage: str,
    limit: int = 50,
    *,
    topic: str | None = None,
    method: Method = "learned",
    style: Style | None = None,
) -> str:
    """Summarize a passage of council minutes in at most `limit` characters."""
    return Summarizer(method, style).summarize(passage, limit, topic=topic)


def explain(
    passage: str,
    limit: int = 50,
    *,
    topic: str | None = None,
    method: Method = "learned",
    style: Style | None = None,
) -> "Explanation":
    """What `summarize` gives, with its source spans and every score and rule behind it."""
    return Summarizer(method, style).explain(passage, limit, topic=topic)
