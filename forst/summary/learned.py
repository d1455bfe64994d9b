"""The default method: trained weights, and a search for the best summary that the grammar allows."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, zip_longest

from forst.summary.assembly import Candidate
from forst.summary.compression import Option, best_by_length, compress
from forst.summary.endings import find_endings
from forst.summary.features import PassageFeatures
from forst.summary.grammar import bind, blemish, is_aside, is_telling
from forst.summary.ranker import Ranker
from forst.summary.rewriting import Style
from forst.syntax.tree import Parser

# In expected words of a reference summary, as the phrases' scores are.
_WORD_COST = 0.06  # a word less likely than this is left out even where there is room
_SENTENCE_COST = 0.1
_EMPTINESS_COST = 2.5
_POINT_BONUS = 1.4
_ASKING_BONUS = 0.6
_REPEAT_SHARE = 0.3

_SHORTEST_POINT = 12  # characters
_CANDIDATES = 1
_ATTEMPTS = 4
_NOTHING: list[Option] = [(0, 0.0, ())]


@dataclass(frozen=True)
class LearnedMethod:
    parser: Parser
    style: Style
    ranker: Ranker

    def choose(self, candidates: Sequence[Candidate], limit: int, topic: str, label_length: int) -> None:
        """Give a compression to each segment of the summary."""
        features = PassageFeatures(candidates, limit, topic, self.ranker.lexicon)
        for candidate, score in zip(
            candidates, self.ranker.score_segments(features.of_segments()), strict=True
        ):
            candidate.score = score
        points = _best_points(candidates, limit)
        count = _CANDIDATES + limit // len(points) // 50
        for _ in range(_ATTEMPTS):
            shortlists = [_shortlist(point, count) for point in points]
            self._weigh([each for shortlist in shortlists for each in shortlist], features)
            if chosen := self._fill(shortlists, limit, label_length):
                for candidate, compression in chosen:
                    candidate.compression = compression
                return
            count *= 2

    def _weigh(self, shortlist: Sequence[Candidate], features: PassageFeatures) -> None:
        for candidate in shortlist:
            if not candidate.phrases:
                candidate.parse(self.parser, self.style)
                bind(candidate.phrases)
        rows, words = features.of_phrases(shortlist)
        chances = self.ranker.score_phrases(rows)
        phrases = [phrase for candidate in shortlist for phrase in candidate.phrases]
        seen: set[str] = set()
        for index in sorted(range(len(phrases)), key=chances.__getitem__, reverse=True):
            worth = sum(_REPEAT_SHARE if word in seen else 1 for word in words[index][:3])
            phrases[index].score = (
                chances[index] * worth - _WORD_COST * max(len(words[index]), 1) - blemish(phrases[index])
            )
            seen.update(words[index])

    def _fill(self, shortlists: Sequence[Sequence[Candidate]], limit: int, label_length: int) -> tuple:
        summaries = _NOTHING
        for shortlist in shortlists:
            clauses = [
                (length + label_length, loss - _POINT_BONUS, chosen)
                for length, loss, chosen in self._clauses(
                    shortlist, limit - label_length, _ASKING_BONUS / len(shortlists) ** 2
                )
            ]
            summaries = _extend(summaries, clauses, limit)
        return summaries[-1][2]

    def _clauses(self, shortlist: Sequence[Candidate], limit: int, bare_bonus: float) -> list[Option]:
        """The best ways to put one point. An announcement or a bare question cannot put it alone."""
        ways: list[Option] = []
        announcements: list[Option] = []
        for candidate, after in zip_longest(shortlist, shortlist[1:]):
            segment = candidate.segment
            if segment.role == "topic":
                announcements = self._options(candidate, limit, 0)
            elif segment.bare:
                ways = _extend(ways, self._options(candidate, limit, bare_bonus), limit)
            else:
                # A bare 見解は asks about the segment just before it.
                is_asked_about = bool(after and after.segment.bare and after.place == candidate.place + 1)
                options = self._options(
                    candidate, limit, _ASKING_BONUS * (segment.role == "question" or is_asked_about)
                )
                ways = best_by_length(_extend(ways, options, limit) + options, limit)
        announced = [
            way for way in ways if announcements and _can_follow(announcements[0][2][0][0], way[2][0][0])
        ]
        return best_by_length(ways + _extend(announced, announcements, limit), limit)

    def _options(self, candidate: Candidate, limit: int, bonus: float) -> list[Option]:
        phrases = candidate.phrases
        is_frame = candidate.segment.bare
        telling = sum(1 << index for index, phrase in enumerate(phrases) if is_telling(phrase))
        options = []
        for length, loss, compression in compress(phrases, find_endings(phrases, self.style), limit):
            last = compression.ending.phrase
            says_nothing = not is_frame and (
                not telling & (compression.kept | 1 << last) or is_aside(phrases[last])
            )
            cost = _SENTENCE_COST + _EMPTINESS_COST * says_nothing - bonus
            options.append((length, loss + cost, ((candidate, compression),)))
        return options


def _best_points(candidates: Sequence[Candidate], limit: int) -> list[list[Candidate]]:
    points = [list(members) for _, members in groupby(candidates, lambda each: each.point)]
    points.sort(key=lambda point: -max(each.score for each in point))
    return points[: limit // _SHORTEST_POINT + 1]


def _shortlist(point: Sequence[Candidate], count: int) -> list[Candidate]:
    """The best segments of a point, with its announcement and its question."""
    said = [
        each for each in point if each.segment.role not in ("topic", "courtesy") and not each.segment.bare
    ]
    best = sorted(said, key=lambda each: -each.score)[:count]
    best += [each for each in point if each.segment.role == "topic"][-1:]
    questions = [each for each in point if each.segment.role == "question"]
    best += ([each for each in questions if not each.segment.bare] or questions)[-1:]
    return [each for each in point if each in best]


def _can_follow(announcement: Candidate, first: Candidate) -> bool:
    """Whether 「Xについて、」 can lead in to a segment: it must be about X, and not say so itself."""
    if first.place < announcement.place or "につ" in first.segment.body:
        return False
    subject = "".join(token.surface for token in announcement.phrases[-1].stem)
    follows = first.place == announcement.place + 1 or first.segment.role in ("answer", "opinion", "question")
    return follows and subject not in first.segment.body


def _extend(options: list[Option], additions: list[Option], limit: int) -> list[Option]:
    """Each option as it is, or with any one of the additions."""
    joined = [
        (length + more, loss + added_loss, chosen + added)
        for length, loss, chosen in options
        for more, added_loss, added in additions
        if length + more <= limit
    ]
    return best_by_length(joined + options, limit)
