"""What the ranker sees of a segment, before parsing, and of a phrase, after."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import log1p

import numpy as np

from forst.resources import read_table
from forst.summary.assembly import Candidate
from forst.summary.lexicon import Lexicon
from forst.summary.segments import TERM
from forst.summary.traits import Traits, words_of
from forst.weights import Array

_TABLE = read_table("features.toml")
_OPENINGS = re.compile("|".join(f"({pattern})" for pattern in _TABLE["openings"]))
_CLOSINGS = re.compile("(?:" + "|".join(f"({pattern})" for pattern in _TABLE["closings"]) + ")$")
_MENTIONS = re.compile("|".join(f"(?:{pattern})()" for pattern in _TABLE["mentions"]))
_ROLES = ("topic", "question", "opinion", "answer", "statement", "courtesy")
_TRAITS = {trait: column for column, trait in enumerate(_TABLE["traits"].split())}
_CUE_COUNT = len(_ROLES) + _OPENINGS.groups + _CLOSINGS.groups + _MENTIONS.groups


def _bigrams(text: str) -> set[str]:
    return {term[index : index + 2] for term in TERM.findall(text) for index in range(len(term) - 1)}


class PassageFeatures:
    """Features of one passage's segments and phrases."""

    def __init__(self, candidates: Sequence[Candidate], limit: int, topic: str, lexicon: Lexicon) -> None:
        self._candidates = candidates
        self._lexicon = lexicon
        self._topic = _bigrams(topic)
        self._terms = {each: TERM.findall(each.segment.body) for each in candidates}
        self._counts = Counter(term for terms in self._terms.values() for term in terms)
        self._points: dict[int, list[Candidate]] = {}
        for each in candidates:
            self._points.setdefault(each.point, []).append(each)
        self._room = min(limit / len(self._points), 150) / 50
        self._asks = any(each.segment.role == "question" for each in candidates)
        self._text = {
            point: "\n".join(each.segment.body for each in members) for point, members in self._points.items()
        }
        self._passage = "\n".join(self._text.values())
        self._announced = {
            point: " ".join(each.segment.body for each in members if each.segment.role == "topic")
            for point, members in self._points.items()
        }

    def of_segments(self) -> Array:
        rows = []
        cues = np.zeros((len(self._candidates), _CUE_COUNT), np.float32)
        for point, members in self._points.items():
            roles = [each.segment.role for each in members]
            size = len(members)
            content = [
                index
                for index, each in enumerate(members)
                if not each.segment.bare and roles[index] != "courtesy"
            ]
            last = content[-1] if content else size - 1
            keys = [index for index in content if roles[index] in ("question", "opinion", "answer")]
            last_terms = set(self._terms[members[last]])
            announced = self._announced[point]
            for index, candidate in enumerate(members):
                segment, terms = candidate.segment, self._terms[candidate]
                cues[len(rows), _cue_columns(segment.body, segment.role)] = 1
                count = len(terms) or 1
                after = members[index + 1].segment if index + 1 < size else None
                rows.append(
                    (
                        self._asks,
                        self._room,
                        log1p(len(self._points)),
                        point == 0,
                        log1p(size),
                        index == last,
                        index == last - 1,
                        index == last - 2,
                        log1p(max(last - index, 0)),
                        index == 0,
                        index > 0 and roles[index - 1] == "topic",
                        segment.bare,
                        bool(after and after.bare),
                        bool(after and after.role == "question"),
                        bool(after and _TABLE_SUMS_UP.match(after.body)),
                        log1p(sum(key > index for key in keys)) if size < 100 else 0,
                        log1p(len(keys)),
                        log1p(len(segment.body)) - 4,
                        log1p(len(terms)),
                        log1p(len(last_terms)),
                        sum(term in last_terms for term in terms) / count if index != last else 0,
                        sum(self._counts[term] > 1 for term in terms) / count,
                        sum(term in announced for term in terms) / count,
                        bool(self._topic),
                        sum(bigram in segment.body for bigram in self._topic) / (len(self._topic) or 1),
                    )
                )
        return np.hstack([np.array(rows, np.float32), cues, self._term_means()])

    def _term_means(self) -> Array:
        sizes = [len(terms) + 1 for terms in self._terms.values()]
        features = self._lexicon.features(term for terms in self._terms.values() for term in ("", *terms))
        starts = np.cumsum([0, *sizes[:-1]])
        return np.add.reduceat(features, starts) / np.array(sizes, np.float32)[:, None]  # type: ignore[no-any-return]

    def of_phrases(self, candidates: Sequence[Candidate]) -> tuple[Array, list[list[str]]]:
        """A row for each phrase of the candidates, whose segments are scored, and its content words."""
        rows, own, heads, all_words = [], [], [], []
        keys, lasts, head_keys = [], [], []
        for candidate in candidates:
            phrases, segment = candidate.phrases, candidate.segment
            members, text = self._points[candidate.point], self._text[candidate.point]
            best = max(each.score for each in members)
            announced = self._announced[candidate.point]
            words = [words_of(phrase.stem) for phrase in phrases]
            sentence_keys = [max(each, key=len, default="") for each in words]
            depths, clauses = [0] * len(phrases), [0] * len(phrases)
            tied = [True] * len(phrases)
            for index in reversed(range(len(phrases) - 1)):
                phrase = phrases[index]
                depths[index] = depths[phrase.head] + 1
                clauses[index] = clauses[index + 1] + (
                    "comma" in phrase.traits and "predicate" in phrase.traits
                )
                tied[index] = tied[phrase.head] and phrase.bond != "free"
            left = len(segment.body)
            before = text[: text.find(segment.body)]
            following = (
                members[candidate.place + 1].segment.body if candidate.place + 1 < len(members) else ""
            )
            for index, phrase in enumerate(phrases):
                key = sentence_keys[index]
                surface = "".join([token.surface for token in phrase.stem if token.pos != "動詞"]) or key
                rows.append(
                    (
                        candidate.score,
                        candidate.score - best,
                        self._asks,
                        self._room,
                        log1p(len(self._points)),
                        segment.role == "topic",
                        segment.role == "question",
                        segment.role == "opinion",
                        segment.bare,
                        log1p(len(segment.body)) - 4,
                        log1p(depths[index]),
                        log1p(clauses[index]),
                        log1p(left - phrase.start) - 3,
                        tied[index],
                        log1p(len(key)),
                        log1p(len(phrase.stem)),
                        log1p(text.count(surface)),
                        surface in before,
                        surface in following,
                        segment.body.count(surface) > 1,
                        log1p(self._passage.count(surface)),
                        log1p(self._counts[key]),
                        surface in announced,
                        bool(self._topic),
                        sum(bigram in surface for bigram in self._topic) / max(len(surface) - 1, 1),
                    )
                )
                own.append(_trait_vector(phrase.traits))
                heads.append(_trait_vector(phrases[phrase.head].traits))
                lasts.append(phrase.stem[-1].lemma)
                head_keys.append(sentence_keys[phrase.head])
            keys += sentence_keys
            all_words += words
        lexical = [self._lexicon.features(each) for each in (keys, lasts, head_keys)]
        return np.hstack([np.array(rows, np.float32), np.array(own), np.array(heads), *lexical]), all_words


_TABLE_SUMS_UP = re.compile(_TABLE["sums_up"])


def _cue_columns(body: str, role: str) -> list[int]:
    columns = [_ROLES.index(role)]
    offset = len(_ROLES) - 1
    if opening := _OPENINGS.match(body):
        columns.append(offset + (opening.lastindex or 0))
    offset += _OPENINGS.groups
    if closing := _CLOSINGS.search(body, max(len(body) - 16, 0)):
        columns.append(offset + (closing.lastindex or 0))
    offset += _CLOSINGS.groups
    return columns + [offset + (mention.lastindex or 0) for mention in _MENTIONS.finditer(body)]


@lru_cache(maxsize=1 << 13)
def _trait_vector(traits: Traits) -> Array:
    vector = np.zeros(len(_TRAITS), np.float32)
    vector[[_TRAITS[trait] for trait in traits if trait in _TRAITS]] = 1
    return vector
