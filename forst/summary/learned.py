"""The default method: trained weights, and a search for the best summary that the grammar allows."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby, zip_longest
from operator import attrgetter

from forst.summary.assembly import Candidate, parse
from forst.summary.compression import uncut
from forst.summary.features import PassageFeatures
from forst.summary.filling import can_follow, fill
from forst.summary.grammar import bind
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
        if self._keep_whole(candidates, features, limit, label_length):
            return
        for attempt, extra in enumerate(_WIDENING):
            points = _best_points(candidates, limit, extra=attempt)
            shortlists = [_shortlist(point, limit // len(points), extra) for point in points]
            self._weigh([each for shortlist in shortlists for each in shortlist], features)
            filling = fill(shortlists, self.style, limit, label_length)
            if not filling.is_strained or sum(map(len, shortlists)) == len(candidates):
                break
        # A passage that is one remark is best given by that remark, however little it says.
        is_remark = (
            sum(
                each.segment.role not in ("courtesy", "topic") and not each.segment.bare
                for each in candidates
            )
            <= 1
        )
        if (
            not filling.is_faulty
            or is_remark
            or not any(is_telling(phrase) for each in candidates for phrase in each.phrases)
        ):
            for candidate, compression in filling.chosen:
                candidate.compression = compression

    def _keep_whole(
        self, candidates: Sequence[Candidate], features: PassageFeatures, limit: int, label_length: int
    ) -> bool:
        """A passage that fits as it is needs no cut, and none can then mislead."""
        said = [each for each in candidates if each.segment.role != "courtesy"]
        if not said or sum(len(each.segment.body) for each in said) > limit + _POLITENESS * len(said):
            return False
        self._weigh(said, features)
        wholes = {}
        for candidate, after in zip_longest(said, said[1:]):
            leads_in = candidate.phrases[-1].text.endswith("について、")
            if not leads_in or (after and after.segment.role != "topic" and "につ" not in after.segment.body):
                wholes[candidate] = uncut(candidate.phrases)
        labels = len({each.point for each in wholes}) * label_length
        if not wholes or sum(length for length, _ in wholes.values()) + labels > limit:
            return False
        for candidate, (_, compression) in wholes.items():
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


def _best_points(candidates: Sequence[Candidate], limit: int, extra: int) -> list[list[Candidate]]:
    """As many points as could have a clause each."""
    points = [list(members) for _, members in groupby(candidates, attrgetter("point"))]
    points.sort(key=lambda point: -max(map(_score, point)))
    lengths = accumulate(
        min(len(max(point, key=_score).segment.body) // 2, _TYPICAL_CLAUSE) for point in points
    )
    return points[: bisect_right(list(lengths), limit) + extra or 1]


def _shortlist(point: Sequence[Candidate], room: int, extra: int) -> list[Candidate]:
    """The segments of a point that can win, with its announcement and its question."""
    said = [
        each for each in point if each.segment.role not in ("topic", "courtesy") and not each.segment.bare
    ]
    said.sort(key=_score, reverse=True)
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
    for announcement in [each for each in point if each.segment.role == "topic"][-1:]:
        if extra or any(can_follow(announcement, each) for each in best):
            best.add(announcement)
    return [each for each in point if each in best] or list(point[:1])
