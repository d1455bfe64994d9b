"""The public face of summarizing: settings, their checks, and the pipeline that both methods share."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Integral, Real
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from forst.errors import ForstError
from forst.summary.assembly import Candidate, as_candidates, assemble, label
from forst.summary.fallback import name_subject
from forst.summary.rewriting import Style
from forst.summary.segments import Segment, read_segments, split_points
from forst.syntax.parsers import load_parser

if TYPE_CHECKING:
    from forst.summary.explanation import Explanation

Method = Literal["learned", "paper"]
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
            raise ForstError(f"method must be 'learned' or 'paper', not {self.method!r}")
        if self.style not in ("newsletter", "verbatim", None):
            raise ForstError(f"style must be 'newsletter', 'verbatim' or None, not {self.style!r}")
        if not isinstance(self.mmr_lambda, Real) or not 0 <= self.mmr_lambda <= 1:
            raise ForstError(f"mmr_lambda must be a number from 0 to 1, not {self.mmr_lambda!r}")
        for name, value in (
            ("parser", self.parser),
            ("vectors", self.vectors or ""),
            ("model", self.model or ""),
        ):
            if not isinstance(value, str | os.PathLike):
                raise ForstError(f"{name} must be a name or a path, not {type(value).__name__}")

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
    ) -> "Explanation":
        """The same summary, with its source spans and every score and rule behind it."""
        from forst.summary.explanation import report

        return report(*self._summarize(passage, limit, _hint(topic), numbered))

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
            raise ForstError(f"{len(points)} points need as many numbers, not {len(numbers)}")
        labels = [label(number) for number in numbers or ()]
        segments = [self._read(point) for point in points]
        candidates = self._choose(segments, limit, _hint(topic), max(map(len, labels), default=0))
        return assemble(candidates, labels)

    @property
    def _style(self) -> Style:
        return self.style or ("verbatim" if self.method == "paper" else "newsletter")

    def _summarize(self, passage: str, limit: int, hint: str, numbered: bool) -> tuple[str, list[Candidate]]:
        segments = self._read(passage)
        points = [segments] if self.method == "paper" else split_points(segments)
        numbered = numbered and len(points) > 1
        candidates = self._choose(points, limit, hint, len(label(len(points))) * numbered)
        covered = sorted({each.point for each in candidates if each.compression})
        labels = [""] * len(points)
        if numbered and len(covered) > 1:
            for number, point in enumerate(covered, 1):
                labels[point] = label(number)
        return assemble(candidates, labels), candidates

    def _read(self, passage: str) -> list[Segment]:
        if not isinstance(passage, str):
            raise ForstError(f"the passage must be a string, not {type(passage).__name__}")
        if surrogate := _SURROGATE.search(passage):
            raise ForstError(
                f"character {surrogate.start() + 1:,} of the passage is a lone surrogate, not text"
            )
        return read_segments(
            passage, whole_sentences=self.method == "paper", keep_joined=self._style == "verbatim"
        )

    def _choose(
        self, points: Sequence[Sequence[Segment]], limit: int, hint: str, label_length: int
    ) -> list[Candidate]:
        if isinstance(limit, bool) or not isinstance(limit, Integral) or limit < 1:
            raise ForstError(f"limit must be a whole number of 1 or more, not {limit!r}")
        limit = int(limit)
        candidates = as_candidates(points)
        if not candidates:
            return []
        if self.method == "paper":
            self._choose_by_paper(candidates, limit, label_length)
        else:
            self._choose_by_learning(candidates, limit, hint, label_length)
        if not any(each.compression for each in candidates):
            name_subject(candidates, limit - label_length, self._style, hint)
        return candidates

    def _choose_by_learning(
        self, candidates: list[Candidate], limit: int, hint: str, label_length: int
    ) -> None:
        from forst.summary.learned import LearnedMethod
        from forst.summary.ranker import load_ranker

        parser, ranker = load_parser(self.parser), load_ranker(self.model)
        LearnedMethod(parser, self._style, ranker, candidates, limit, hint, label_length).choose()

    def _choose_by_paper(self, candidates: list[Candidate], limit: int, label_length: int) -> None:
        from forst.summary.paper import PaperMethod
        from forst.summary.vectors import load_vectors

        method = PaperMethod(
            load_parser(self.parser),
            self._style,
            load_vectors(self.vectors),
            self.mmr_lambda,
            self.precompress,
            self.mmr,
            self.key_expressions,
        )
        points = sorted({each.point for each in candidates})
        for point in points:
            method.choose(
                [each for each in candidates if each.point == point],
                max(limit // len(points) - label_length, 0),
            )


def _hint(topic: str | None) -> str:
    if not isinstance(topic, str | None):
        raise ForstError(f"topic must be a string or None, not {type(topic).__name__}")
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
