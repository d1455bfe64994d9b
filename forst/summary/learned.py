"""The default method: trained weights, and a search for the best summary that the grammar allows."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby
from operator import attrgetter

from forst.summary.assembly import Candidate, assemble, parse
from forst.summary.compression import uncut
from forst.summary.features import PassageFeatures
from forst.summary.filling import fill
from forst.summary.grammar import bind
from forst.summary.headings import headings, leads_in
from forst.summary.ranker import Ranker
from forst.summary.readability import blemish, is_telling
from forst.summary.rewriting import Style
from forst.syntax.tree import Parser

# Scores are in expected words of a reference summary.
_WORD_COST = 0.06
_REPEAT_SHARE = 0.3

_TYPICAL_CLAUSE = 16  # characters
_RIVAL_SHARE = (
    0.8  # of the best score, which a segment needs to be parsed although the best ones fill the room
)
_POLITENESS = 20  # characters that rewriting may save in a segment
_MOST_HEADINGS = 20
_WIDENING = (0, 1, 4, 12)  # further segments to try for each point, while no summary is sound
_score = attrgetter("score")


@dataclass(frozen=True)
class LearnedMethod:
    parser: Parser
    style: Style
    ranker: Ranker

    def choose(self, candidates: Sequence[Candidate], limit: int, topic: str, label_length: int) -> None:
        """Give a compression to each segment of the summary, or to none if no sound summary fits."""
        features = PassageFeatures(candidates, limit, topic, self.ranker.lexicon)
        for candidate, score in zip(
            candidates, self.ranker.score_segments(features.of_segments()), strict=True
        ):
            candidate.score = score
        if self._keep_whole(candidates, features, limit, label_length) or self._compress(
            candidates, features, limit, label_length
        ):
            self._announce(candidates, limit, topic, label_length)
        else:  # the subject is to be named, and an announcement names it best
            announcements = [each for each in candidates if each.segment.role == "topic"]
            parse(announcements[:_MOST_HEADINGS], self.parser, self.style)

    def _compress(
        self, candidates: Sequence[Candidate], features: PassageFeatures, limit: int, label_length: int
    ) -> bool:
        for attempt, extra in enumerate(_WIDENING):
            points = _best_points(candidates, limit, extra=attempt)
            shortlists = [_shortlist(point, limit // len(points), extra) for point in points]
            self._weigh([each for shortlist in shortlists for each in shortlist], features)
            filling = fill(shortlists, self.style, limit, label_length)
            if not filling.is_strained or all(each.phrases for each in _said(candidates)):
                break
        # A passage of one remark, or with no subject to name, is best given in its own words.
        said = _said(candidates)
        is_remark = len(said) <= 1 and all(
            any(each is chosen for chosen, _ in filling.chosen) for each in said
        )
        if (
            filling.is_faulty
            and not is_remark
            and any(is_telling(phrase) for each in candidates for phrase in each.phrases)
        ):
            return False
        for candidate, compression in filling.chosen:
            candidate.compression = compression
        return bool(filling.chosen)

    def _announce(self, candidates: Sequence[Candidate], limit: int, topic: str, label_length: int) -> None:
        """Put 「Xについて、」 before each point that does not name its subject, while there is room."""
        chosen = [each for each in candidates if each.compression]
        points = {each.point for each in chosen}
        room = limit - len(assemble(chosen)) - label_length * len(points)
        for heading in headings(candidates, chosen, topic):
            if len(heading.segment.body) > room + _POLITENESS:
                continue
            parse([heading], self.parser, self.style)
            bind(heading.phrases)
            length, compression = uncut(heading.phrases)
            if length <= room and leads_in(heading):
                heading.compression = compression
                room -= length

    def _keep_whole(
        self, candidates: Sequence[Candidate], features: PassageFeatures, limit: int, label_length: int
    ) -> bool:
        """A passage that fits as it is needs no cut, and none can then mislead."""
        said = [each for each in candidates if each.segment.role not in ("courtesy", "topic")]
        said = said or list(candidates)  # even a greeting is kept, if there is nothing else
        if sum([len(each.segment.body) - _POLITENESS for each in said]) > limit:
            return False
        self._weigh(said, features)
        wholes = [uncut(each.phrases) for each in said]
        if sum(length for length, _ in wholes) + len({each.point for each in said}) * label_length > limit:
            return False
        for candidate, (_, compression) in zip(said, wholes, strict=True):
            candidate.compression = compression
        return True

    def _weigh(self, shortlist: Sequence[Candidate], features: PassageFeatures) -> None:
        unparsed = [each for each in shortlist if not each.phrases]
        parse(unparsed, self.parser, self.style)
        for candidate in unparsed:
            bind(candidate.phrases)
        chances = self.ranker.score_phrases(features.of_phrases(shortlist))
        phrases = [phrase for candidate in shortlist for phrase in candidate.phrases]
        seen: set[str] = set()
        for index in sorted(range(len(phrases)), key=chances.__getitem__, reverse=True):
            phrase = phrases[index]
            score = -blemish(phrase)
            for word in phrase.stem.words[:3]:
                score += chances[index] * (_REPEAT_SHARE if word in seen else 1) - _WORD_COST
                seen.add(word)
            phrase.score = score


def _said(candidates: Sequence[Candidate]) -> list[Candidate]:
    return [
        each
        for each in candidates
        if each.segment.role not in ("topic", "courtesy") and not each.segment.bare
    ]


def _best_points(candidates: Sequence[Candidate], limit: int, extra: int) -> list[list[Candidate]]:
    """As many points as could have a clause each."""
    points = [list(members) for _, members in groupby(candidates, attrgetter("point"))]
    points.sort(key=lambda point: -max(map(_score, point)))
    lengths = accumulate(
        min(len(max(point, key=_score).segment.body) // 2, _TYPICAL_CLAUSE) for point in points
    )
    return points[: bisect_right(list(lengths), limit) + extra or 1]


def _shortlist(point: Sequence[Candidate], room: int, extra: int) -> list[Candidate]:
    """The segments of a point that can win, with its question."""
    said = sorted(_said(point), key=_score, reverse=True)
    count = length = 0
    for each in said[: 1 + room // 50]:
        if length < room or each.score >= said[0].score * _RIVAL_SHARE:
            count, length = count + 1, length + len(each.segment.body)
    while length < room and count < len(said):
        count, length = count + 1, length + len(said[count].segment.body)
    best = set(said[: count + extra])
    questions = [each for each in point if each.segment.role == "question"]
    full = [each for each in questions if not each.segment.bare]
    best.update(
        full[-1:]
        or [each for each in questions if not each.place or not point[each.place - 1].segment.bare][-1:]
    )
    best.update(
        [
            point[each.place - 1]
            for each in best
            if each.place
            and each.segment.role == "question"
            and (each.segment.bare or len(each.segment.body) < 25)
        ]
    )
    return [each for each in point if each in best] or list(point[:1])
