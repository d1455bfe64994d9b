"""A ranker in format version 1: word counts and two small networks, which steer the shipped model.

Its inputs are built as they were. One, whether the grammar tied a phrase to the root, is held at a half.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain
from pathlib import Path

import numpy as np

from forst.discourse.segments import TERM, Segment
from forst.errors import ForstError
from forst.resources import read_table
from forst.summary.learned.features import character_pairs
from forst.summary.learned.read import Passage, Reading
from forst.syntax.tree import ROOT
from forst.weights import Array, unpack_words

_PARTS = ("hidden", "hidden_bias", "output", "output_bias")
_WIDTHS = {"segments": 62, "phrases": 145}
_COUNTS = 5
_NEUTRAL = 0.5
_NEARBY = 20  # segments on each side in which a word's other uses are counted

_TABLE = read_table("ranker-version-1.toml")
_OPENINGS = re.compile("|".join(f"(?:{pattern})()" for pattern in _TABLE["openings"]))
_CLOSINGS = re.compile("|".join(f"(?:{pattern})$()" for pattern in _TABLE["closings"]))
_MENTIONS = {word: number for number, words in enumerate(_TABLE["mentions"]) for word in words.split()}
_MENTION = re.compile("|".join(_MENTIONS))
_SUMS_UP = tuple(_TABLE["sums_up"].split())
_ROLES = ("topic", "question", "opinion", "answer", "statement")
_KEY_ROLES = _ROLES[1:4]
_KINDS = _TABLE["kinds"].split()


class Ranker:
    def __init__(self, path: str | Path, arrays: Mapping[str, Array]) -> None:
        words, counts = unpack_words(arrays["words"]), arrays["counts"]
        self._networks = {name: [arrays.get(f"{name}.{part}", counts) for part in _PARTS] for name in _WIDTHS}
        is_sound = all(_is_sound(self._networks[name], width) for name, width in _WIDTHS.items())
        if not is_sound or counts.shape != (len(words), _COUNTS) or counts.dtype.kind != "u":
            raise ForstError(
                "{path}: the ranker model is damaged; make it again with `forst train ranker`", path=path
            )
        self._rows = {word: row for row, word in enumerate(words, 1)}
        self._lexicon = _lexicon(counts)

    def segment_chances(self, passage: Passage, limit: int) -> Array:
        segments = passage.segments
        terms = [TERM.findall(segment.body) for segment in segments]
        repeated = {term for term, count in Counter(chain.from_iterable(terms)).items() if count > 1}
        heading, topic = set(TERM.findall(_announced(segments))), character_pairs(passage.topic)
        content = [index for index, each in enumerate(segments) if not each.bare and each.role != "courtesy"]
        last = content[-1] if content else len(segments) - 1
        keys = keys_left = sum(segments[index].role in _KEY_ROLES for index in content)
        shared, last_terms, rows = _shared(passage, limit), set(terms[last]), []
        for index, (segment, after) in enumerate(zip(segments, [*segments[1:], None], strict=True)):
            own, count = set(terms[index]), len(set(terms[index])) or 1
            keys_left -= segment.role in _KEY_ROLES and not segment.bare
            numbers = [*shared, True, len(segments), index == last, index == last - 1, index == last - 2]
            numbers += (
                max(last - index, 0),
                index == 0,
                index > 0 and segments[index - 1].role == "topic",
                segment.bare,
            )
            numbers += (
                (after.bare, after.role == "question", after.body.startswith(_SUMS_UP))
                if after
                else (0, 0, 0)
            )
            numbers += keys, keys_left, len(segment.body) / 50, len(own), len(last_terms)
            numbers += (
                len(own & last_terms) / count * (index != last),
                len(own & repeated) / count,
                len(own & heading) / count,
            )
            numbers.append(sum(map(segment.body.__contains__, topic)) / (len(topic) or 1))
            rows.append([*np.log1p(numbers), *_cues(segment), *self._words(["", *terms[index]]).mean(axis=0)])
        return self._chances("segments", np.array(rows))

    def unit_chances(self, reading: Reading, limit: int, segment_chances: Array) -> Array:
        segments, topic = reading.passage.segments, character_pairs(reading.passage.topic)
        shared, announced, rows = _shared(reading.passage, limit), _announced(segments), []
        for place, segment, phrases, _ in reading.sentences:
            first, stop, body, chance = (
                max(place - _NEARBY, 0),
                place + _NEARBY,
                segment.body,
                segment_chances[place],
            )
            before = " ".join(each.body for each in segments[first:place])
            after = [each.body for each in segments[place + 1 : stop]]
            about = [*shared, chance, segment_chances[first:stop].max() - chance]
            about += *(segment.role == role for role in _ROLES[:3]), segment.bare, len(body) / 50
            heads = {phrase.head for phrase in phrases}
            own = []
            for index, each in enumerate(phrases):
                kinds = {*each.kinds, "root" * (each.head == ROOT), "branch" * (index in heads)}
                words = self._words([each.stem.key, each.stem.tokens[-1].lemma])
                own.append([*(kind in kinds for kind in _KINDS), *words.ravel()])
            depths, clauses, own_rows = [0] * len(phrases), 0, []
            for index, phrase in reversed(list(enumerate(phrases))):
                name = phrase.stem.name
                if phrase.head != ROOT:
                    depths[index] = depths[phrase.head] + 1
                    clauses += phrase.kinds >= {"comma", "predicate"}
                numbers = [*about, depths[index], clauses, _NEUTRAL, (len(body) - phrase.start) / 20]
                numbers += (
                    len(phrase.stem.key),
                    len(phrase.stem.tokens),
                    before.count(name),
                    " ".join(after).count(name),
                )
                numbers += name in "".join(after[:1]), body.count(name) > 1, name in announced
                numbers.append(sum(map(name.__contains__, topic)) / max(len(name) - 1, 1))
                own_rows.append([*np.log1p(numbers), *own[index], *own[phrase.head]])
            rows += own_rows[::-1]
        return np.append(0, self._chances("phrases", np.array(rows)))

    def _words(self, words: Sequence[str]) -> Array:
        return self._lexicon.take([self._rows.get(word, 0) for word in words], axis=0)

    def _chances(self, network: str, features: Array) -> Array:
        hidden, hidden_bias, output, output_bias = self._networks[network]
        return 0.5 + 0.5 * np.tanh(
            (np.maximum(features @ hidden + hidden_bias, 0) @ output + output_bias) / 2
        )


def _is_sound(network: Sequence[Array], inputs: int) -> bool:
    width = network[2].shape
    fits = [array.shape for array in network] == [(inputs, *width), width, width, ()] and len(width) == 1
    return fits and all(array.dtype.kind == "f" and np.isfinite(array).all() for array in network)


def _lexicon(counts: Array) -> Array:
    asked, answered, said, offered, taken = np.vstack([np.zeros(_COUNTS), counts]).T
    printed = asked + answered
    favour = (printed + 1) / (said * printed.sum() / max(said.sum(), 1) + 1)
    survival = (taken.sum() + 1) / (offered.sum() + 2)
    survives = (taken + 4 * survival) / (offered + 4) / survival
    return np.log(np.stack([asked + 1, answered + 1, said + 1, favour, survives, offered + 1], axis=1))  # type: ignore[no-any-return]


def _shared(passage: Passage, limit: int) -> list[float]:
    asks = any(segment.role == "question" for segment in passage.segments)
    return [asks, min(limit, 150) / 50, 0, bool(character_pairs(passage.topic))]


def _announced(segments: Sequence[Segment]) -> str:
    return " ".join(segment.body for segment in segments if segment.role == "topic")


def _cues(segment: Segment) -> list[bool]:
    body = segment.body
    cues = [segment.role == role for role in _ROLES]
    for pattern, found in (
        (_CLOSINGS, _CLOSINGS.search(body, len(body) - 16)),
        (_OPENINGS, _OPENINGS.match(body)),
    ):
        cues += [bool(found and found.lastindex == group + 1) for group in range(pattern.groups)]
    mentioned = {_MENTIONS[word] for word in _MENTION.findall(body)}
    return cues + [number in mentioned for number in range(len(_TABLE["mentions"]))]
