"""How far a sheet's topics and a sitting's passages are about the same thing."""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache

from forst.resources import read_table

Weights = dict[str, float]

_RUN = re.compile(
    "[一-龥々](?:[一-龥々]{1,30}|(?=[のをはがやと、，・]|$))|[ァ-ヶー]{2,30}|[0-9A-Za-z０-９Ａ-Ｚａ-ｚ]{2,30}"
)
_PIVOT = 0.5


@cache
def words(name: str) -> frozenset[str]:
    """A list from `resources/sheet-words.toml`."""
    return frozenset(read_table("sheet-words.toml")[name].split())


@cache
def _kana_word() -> re.Pattern[str]:
    return re.compile("|".join(sorted(words("kana"), key=lambda word: (-len(word), word))))


@lru_cache(maxsize=1 << 15)
def _terms_of(run: str) -> frozenset[str]:
    run = unicodedata.normalize("NFKC", run).upper()
    if run.isascii() or len(run) < 3:
        found = {run}
    elif "ァ" <= run[0] <= "ー":
        found = {run[:3], run[-3:]}
    else:
        found = {run[start : start + 2] for start in range(len(run) - 1)}
    return frozenset(found - words("general"))


def terms(text: str) -> set[str]:
    """Pairs of kanji, both ends of katakana words, and short words, less those said of every subject."""
    return set(_kana_word().findall(text)).union(*map(_terms_of, _RUN.findall(text)))


def weighted(*parts: tuple[set[str], float]) -> Weights:
    """Each term at the highest weight of the parts that hold it, in a fixed order so that sums repeat."""
    weights: Weights = {}
    for part, weight in sorted(parts, key=lambda part: part[1]):
        weights.update(dict.fromkeys(sorted(part), weight))
    return weights


class Index:
    """Passages to choose among. A term counts for less the more of them hold it."""

    def __init__(self, passages: Sequence[Weights]) -> None:
        self._size = len(passages)
        self._holders: dict[str, list[tuple[int, float]]] = defaultdict(list)
        for number, passage in enumerate(passages):
            for term, weight in passage.items():
                self._holders[term].append((number, weight))
        self._rarest = math.log(len(passages) + 1)
        self._rarity = {term: self._rarest - math.log(len(held)) for term, held in self._holders.items()}
        lengths = [self._length(passage) for passage in passages]
        # Pivoted toward the mean, or a very short passage would win on one shared word.
        pivot = _PIVOT * sum(lengths) / max(self._size, 1)
        self._lengths = [(1 - _PIVOT) * length + pivot for length in lengths]

    def cosines(self, query: Weights) -> list[float]:
        """How alike the query and each passage are, from 0 to 1."""
        length = self._length(query)
        return [dot / (length * other) for dot, other in zip(self._dots(query), self._lengths, strict=True)]

    def coverage(self, query: Weights) -> list[float]:
        """How much of a short query each passage holds, from 0 to 1."""
        whole = self._length(query) ** 2
        return [dot / whole for dot in self._dots(query)]

    def _dots(self, query: Weights) -> list[float]:
        dots = [0.0] * self._size
        for term, weight in query.items():
            if term in self._holders:
                scale = weight * self._rarity[term]
                for number, other in self._holders[term]:
                    dots[number] += scale * other
        return dots

    def _length(self, passage: Weights) -> float:
        rarity, rarest = self._rarity.get, self._rarest
        return (
            math.sqrt(sum([weight * weight * rarity(term, rarest) for term, weight in passage.items()])) or 1
        )
