"""What the ranker sees of a segment, before parsing, and of a phrase, after."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain, groupby
from typing import NamedTuple

import numpy as np

from forst.resources import read_table
from forst.summary.assembly import Candidate
from forst.summary.lexicon import Lexicon
from forst.summary.segments import TERM
from forst.weights import Array

_TABLE = read_table("features.toml")
_OPENINGS = re.compile("|".join(f"(?:{pattern})()" for pattern in _TABLE["openings"]))
_CLOSINGS = re.compile("|".join(f"(?:{pattern})$()" for pattern in _TABLE["closings"]))
_MENTIONS = {word: 1 << bit for bit, words in enumerate(_TABLE["mentions"]) for word in words.split()}
_MENTION = re.compile("|".join(_MENTIONS))
_SUMS_UP = tuple(_TABLE["sums_up"].split())
_ROLES = {role: 1 << bit for bit, role in enumerate(("topic", "question", "opinion", "answer", "statement"))}
_TRAITS = defaultdict(int, {trait: 1 << bit for bit, trait in enumerate(_TABLE["traits"].split())})
_TRAIT_COUNT = len(_TRAITS)
_CUE_BITS = len(_TABLE["mentions"]) + _OPENINGS.groups + _CLOSINGS.groups + len(_ROLES)
_NEARBY = 20  # segments on each side in which a word's other uses are counted


class _Point(NamedTuple):
    members: list[Candidate]
    announced: str


class PassageFeatures:
    """Features of one passage's segments and phrases. Counts are given to the networks as log(1 + n)."""

    def __init__(self, candidates: Sequence[Candidate], limit: int, topic: str, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._topic = {
            term[index : index + 2] for term in TERM.findall(topic) for index in range(len(term) - 1)
        }
        self._points = {}
        for number, group in groupby(candidates, lambda each: each.point):
            members = list(group)
            announced = " ".join([each.segment.body for each in members if each.segment.role == "topic"])
            self._points[number] = _Point(members, announced)
        asks = any(each.segment.role == "question" for each in candidates)
        self._shared = (
            asks,
            min(limit / len(self._points), 150) / 50,
            len(self._points) - 1,
            bool(self._topic),
        )

    def of_segments(self) -> Array:
        """A row for each candidate."""
        rows, cues, starts = [], [], []
        words: list[str] = []
        for number, (members, announced) in self._points.items():
            segments = [each.segment for each in members]
            terms = [TERM.findall(segment.body) for segment in segments]
            repeated = {term for term, count in Counter(chain.from_iterable(terms)).items() if count > 1}
            heading = set(TERM.findall(announced))
            content = [
                index for index, each in enumerate(segments) if not each.bare and each.role != "courtesy"
            ]
            last = content[-1] if content else len(segments) - 1
            keys = keys_left = sum(
                segments[index].role in ("question", "opinion", "answer") for index in content
            )
            last_terms = set(terms[last])
            for index, segment in enumerate(segments):
                body, own = segment.body, set(terms[index])
                keys_left -= segment.role in ("question", "opinion", "answer") and not segment.bare
                after = segments[index + 1] if index + 1 < len(segments) else None
                count = len(own) or 1
                rows.append(
                    (
                        *self._shared,
                        number == 0,
                        len(segments),
                        index == last,
                        index == last - 1,
                        index == last - 2,
                        max(last - index, 0),
                        index == 0,
                        index > 0 and segments[index - 1].role == "topic",
                        segment.bare,
                        after is not None and after.bare,
                        after is not None and after.role == "question",
                        after is not None and after.body.startswith(_SUMS_UP),
                        keys,
                        keys_left,
                        len(body) / 50,
                        len(own),
                        len(last_terms),
                        len(own & last_terms) / count if index != last else 0,
                        len(own & repeated) / count,
                        len(own & heading) / count,
                        sum(map(body.__contains__, self._topic)) / (len(self._topic) or 1),
                    )
                )
                cues.append(_cues(body, segment.role))
                starts.append(len(words))
                words += ["", *terms[index]]
        sums = np.add.reduceat(self._lexicon.features(words), starts)
        sizes = np.array(
            [stop - start for start, stop in zip(starts, [*starts[1:], len(words)], strict=True)], np.float32
        )
        return np.concatenate(
            [np.log1p(np.array(rows, np.float32)), _bits(cues, _CUE_BITS), sums / sizes[:, None]], axis=1
        )

    def of_phrases(self, candidates: Sequence[Candidate]) -> Array:
        """A row for each phrase of the candidates, whose segments have been scored."""
        rows: list[float] = []
        words: list[str] = []
        heads: list[int] = []
        shared, sizes, traits = [], [], []
        for candidate in candidates:
            phrases, segment = candidate.phrases, candidate.segment
            members, announced = self._points[candidate.point]
            near = members[max(candidate.place - _NEARBY, 0) : candidate.place + _NEARBY]
            before = " ".join([each.segment.body for each in near if each.place < candidate.place])
            after = [each.segment.body for each in near if each.place > candidate.place]
            body, following, later = segment.body, "".join(after[:1]), " ".join(after)
            best = max([each.score for each in near])
            role = segment.role
            shared.append(
                (
                    *self._shared,
                    candidate.score,
                    best - candidate.score,
                    role == "topic",
                    role == "question",
                    role == "opinion",
                    segment.bare,
                    len(body) / 50,
                )
            )
            sizes.append(len(phrases))
            first = len(heads)
            for phrase, place in zip(phrases, _places(candidate), strict=True):
                stem = phrase.stem
                name = stem.name
                rows += place
                rows += (
                    (len(body) - phrase.start) / 20,
                    len(stem.key),
                    len(stem.tokens),
                    before.count(name),
                    later.count(name),
                    name in following,
                    body.count(name) > 1,
                    name in announced,
                    sum(map(name.__contains__, self._topic)) / max(len(name) - 1, 1) if self._topic else 0,
                )
                traits.append(sum(map(_TRAITS.__getitem__, phrase.traits)))
                heads.append(first + phrase.head % len(phrases))
                words += stem.key, stem.tokens[-1].lemma
        count = len(heads)
        own = np.concatenate(
            [_bits(traits, _TRAIT_COUNT), self._lexicon.features(words).reshape(count, -1)], axis=1
        )
        numbers = [
            np.array(shared, np.float32).repeat(sizes, axis=0),
            np.array(rows, np.float32).reshape(count, -1),
        ]
        return np.concatenate([*map(np.log1p, numbers), own, own.take(heads, axis=0)], axis=1)


def _places(candidate: Candidate) -> list[tuple[int, int, bool]]:
    """Each phrase's depth, the clauses after it, and whether it must be kept with the root."""
    phrases = candidate.phrases
    places = [(0, 0, True)] * len(phrases)
    clauses = 0
    for index in reversed(range(len(phrases) - 1)):
        phrase = phrases[index]
        depth, _, tied = places[phrase.head]
        clauses += "comma" in phrase.traits and "predicate" in phrase.traits
        places[index] = depth + 1, clauses, tied and phrase.bond != "free"
    return places


def _cues(body: str, role: str) -> int:
    """A bit for the role, for how the segment opens and closes, and for each thing that it mentions."""
    bits = sum({_MENTIONS[word] for word in _MENTION.findall(body)})
    for pattern, found in (
        (_OPENINGS, _OPENINGS.match(body)),
        (_CLOSINGS, _CLOSINGS.search(body, len(body) - 16)),
    ):
        bits = bits << pattern.groups | (1 << found.lastindex - 1 if found and found.lastindex else 0)
    return bits << len(_ROLES) | _ROLES.get(role, 0)


def _bits(masks: Sequence[int], count: int) -> Array:
    """A row of `count` zeros and ones for each mask."""
    return np.unpackbits(
        np.array(masks, "<u8").view(np.uint8).reshape(-1, 8), axis=1, count=count, bitorder="little"
    )
