"""The default method: trained weights, and a search for the best summary that the grammar allows."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

from forst.summary.assembly import Candidate
from forst.summary.features import PassageFeatures
from forst.summary.filling import fill
from forst.summary.grammar import bind
from forst.summary.ranker import Ranker
from forst.summary.readability import blemish
from forst.summary.rewriting import Style
from forst.syntax.tree import Parser

# Scores are in expected words of a reference summary.
_WORD_COST = 0.06
_REPEAT_SHARE = 0.3

_SHORTEST_POINT = 12  # characters
_RIVAL_SHARE = (
    0.8  # of the best score, which a segment needs to be parsed although the best ones fill the room
)
_ATTEMPTS = 3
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
        points = _best_points(candidates, limit)
        for attempt in range(_ATTEMPTS):
            shortlists = [_shortlist(point, limit // len(points), extra=3 * attempt**2) for point in points]
            self._weigh([each for shortlist in shortlists for each in shortlist], features)
            chosen, is_sound = fill(shortlists, self.style, limit, label_length)
            if is_sound or sum(map(len, shortlists)) == len(candidates):
                break
        for candidate, compression in chosen:
            candidate.compression = compression

    def _weigh(self, shortlist: Sequence[Candidate], features: PassageFeatures) -> None:
        for candidate in shortlist:
            if not candidate.phrases:
                candidate.parse(self.parser, self.style)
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


def _best_points(candidates: Sequence[Candidate], limit: int) -> list[list[Candidate]]:
    points = [list(members) for _, members in groupby(candidates, attrgetter("point"))]
    points.sort(key=lambda point: -max(map(_score, point)))
    return points[: limit // _SHORTEST_POINT + 1]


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
    best.update([each for each in point if each.segment.role == "topic"][-1:])
    questions = [each for each in point if each.segment.role == "question"]
    best.update(([each for each in questions if not each.segment.bare] or questions)[-1:])
    best.update([point[each.place - 1] for each in best if each.segment.bare and each.place])
    return [each for each in point if each in best] or list(point[:1])
