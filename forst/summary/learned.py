"""The default method: trained weights, and a search for the best summary that the grammar allows."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from forst.summary.assembly import Candidate, assemble, parse
from forst.summary.compression import uncut
from forst.summary.features import PassageFeatures
from forst.summary.filling import fill
from forst.summary.grammar import bind
from forst.summary.headings import headings, leads_in, shortest_length
from forst.summary.ranker import Ranker
from forst.summary.readability import blemish, is_telling
from forst.summary.rewriting import Style
from forst.summary.segments import emphasis
from forst.summary.shortlist import shortlists, with_content
from forst.syntax.tree import Parser

# Scores are in expected words of a reference summary.
_WORD_COST = 0.06
_REPEAT_SHARE = 0.3

_POLITENESS = 20  # characters that rewriting may save in a segment
_MOST_HEADINGS = 20
_WIDENING = (0, 1, 4, 12)  # further segments to try for each point, while no summary is sound


@dataclass
class LearnedMethod:
    """The work on one passage. Each point's label takes `label_length` characters of the limit."""

    parser: Parser
    style: Style
    ranker: Ranker
    candidates: Sequence[Candidate]
    limit: int
    topic: str
    label_length: int

    def choose(self) -> None:
        """Give a compression to each segment of the summary, or to none if no sound summary fits."""
        scores = self.ranker.score_segments(self._features.of_segments())
        for candidate, score in zip(self.candidates, scores, strict=True):
            candidate.score = min(score * emphasis(candidate.segment), 1)
        if self._keep_whole() or self._compress():
            self._announce()
        else:  # the subject is to be named, and an announcement names it best
            self._parse([each for each in self.candidates if each.segment.role == "topic"][:_MOST_HEADINGS])

    @cached_property
    def _features(self) -> PassageFeatures:
        return PassageFeatures(self.candidates, self.limit, self.topic, self.ranker.lexicon)

    def _keep_whole(self) -> bool:
        """A passage that fits as it is needs no cut, and none can then mislead."""
        said = [each for each in self.candidates if each.segment.role not in ("courtesy", "topic")]
        said = said or list(self.candidates)  # even a greeting is kept, if there is nothing else
        if sum([len(each.segment.body) - _POLITENESS for each in said]) > self.limit:
            return False
        self._weigh(said)
        wholes = [uncut(each.phrases) for each in said]
        if sum(length for length, _ in wholes) > self._room_beside_labels(said):
            return False
        for candidate, (_, compression) in zip(said, wholes, strict=True):
            candidate.compression = compression
        return True

    def _compress(self) -> bool:
        said = with_content(self.candidates)
        for more_points, more_segments in enumerate(_WIDENING):
            points = shortlists(self.candidates, self.limit, more_points, more_segments)
            self._weigh([each for point in points for each in point])
            filling = fill(points, self.style, self.limit, self.label_length)
            if not filling.is_strained or all(each.phrases for each in said):
                break
        chosen = dict(filling.chosen)
        # A passage of one remark, or with no subject to name, is best given in its own words.
        if filling.is_faulty and not (len(said) <= 1 and chosen.keys() >= set(said)) and self._has_subject():
            return False
        for candidate, compression in chosen.items():
            candidate.compression = compression
        return bool(chosen)

    def _announce(self) -> None:
        """Put 「Xについて、」 before each point that does not name its subject, while there is room."""
        chosen = [each for each in self.candidates if each.compression]
        room = self._room_beside_labels(chosen) - len(assemble(chosen))
        for heading in headings(self.candidates, chosen, self.topic):
            if shortest_length(heading) <= room:
                self._parse([heading])
                length, compression = uncut(heading.phrases)
                if length <= room and leads_in(heading):
                    heading.compression = compression
                    room -= length

    def _weigh(self, shortlist: Sequence[Candidate]) -> None:
        """Score each phrase. A word counts in full only where it is likeliest to be kept."""
        self._parse(shortlist)
        chances = self.ranker.score_phrases(self._features.of_phrases(shortlist))
        phrases = [phrase for candidate in shortlist for phrase in candidate.phrases]
        seen: set[str] = set()
        for index in sorted(range(len(phrases)), key=chances.__getitem__, reverse=True):
            phrase = phrases[index]
            score = -blemish(phrase)
            for word in phrase.stem.words[:3]:
                score += chances[index] * (_REPEAT_SHARE if word in seen else 1) - _WORD_COST
                seen.add(word)
            phrase.score = score

    def _parse(self, candidates: Sequence[Candidate]) -> None:
        unparsed = [each for each in candidates if not each.phrases]
        parse(unparsed, self.parser, self.style)
        for candidate in unparsed:
            bind(candidate.phrases)

    def _room_beside_labels(self, chosen: Sequence[Candidate]) -> int:
        return self.limit - self.label_length * len({each.point for each in chosen})

    def _has_subject(self) -> bool:
        return any(is_telling(phrase) for each in self.candidates for phrase in each.phrases)
