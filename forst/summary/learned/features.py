"""What the network sees of a passage. Training and summarizing both build it here."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from forst.discourse.asking import wanted_by
from forst.discourse.segments import TERM, Segment
from forst.summary.learned.read import Passage, Reading
from forst.summary.learned.spell import Form
from forst.summary.learned.words import word_of
from forst.syntax.tree import ROOT
from forst.text.tokens import Token
from forst.weights import Array
from forst.wording.kinds import Kind

# A model file lists these, so that a later release can tell what it was given.
SENTENCE_NUMBERS = ("length", "place", "passage length", "terms", "repeated terms", "topic", "like the last")
UNIT_NUMBERS = (
    "length", "subtree length", "depth", "head distance", "phrases after", "said before", "said after",
    "said in the next sentence", "topic", "may end", "is rewritten", "place", "passage length", "has a topic",
)  # fmt: skip
_SYMBOLS, _STEM_WORDS = 18, 4  # for each unit
_KANA = "".join(map(chr, range(ord("ぁ"), ord("ん") + 1))) + "、。"
_LIKELY_WORD = re.compile("[一-龥]{2}|[ァ-ヶー]{2,}")  # so that only the segments that can win are tokenized
_FARTHEST = 5  # sentences from either end


class SentenceInputs(NamedTuple):
    vectors: Array  # the mean of each segment's words
    symbols: Array
    numbers: Array


class UnitInputs(NamedTuple):
    words: Array  # the last of each unit's stem, and then its first few
    symbols: Array
    numbers: Array
    heads: Array  # a root's is itself
    sentences: Array  # which one each unit is in


class Features:
    def __init__(
        self,
        word_row: Callable[[str], int],
        symbol_row: Callable[[str], int],
        vectors: Array,
        remembered: int = 1 << 14,
    ) -> None:
        """Row 0 stands for none, or for an unknown one. With nothing `remembered`, every use is looked up."""
        self._word_row, self._symbol_row, self._vectors = word_row, symbol_row, vectors
        remember = lru_cache(maxsize=remembered)
        self._of_word, self._of_tail = remember(self._word_rows), remember(self._tail_rows)
        self._of_wording = remember(self._wording_rows)

    def of_sentences(self, passage: Passage) -> SentenceInputs:
        terms = [set(TERM.findall(segment.body)) for segment in passage.segments]
        seen: set[str] = set()
        repeated: set[str] = set()
        for own in terms:
            repeated |= seen & own
            seen |= own
        topic, count = character_pairs(passage.topic), len(terms)
        wanted = wanted_by(passage.topic)
        size = sum([len(segment.body) for segment in passage.segments]) / 300
        vectors, symbols, numbers = [], [], []
        for place, (segment, own) in enumerate(zip(passage.segments, terms, strict=True)):
            body = segment.body
            rows = list(map(self._word_row, _LIKELY_WORD.findall(body)))
            vectors.append(self._vectors.take(rows, axis=0).sum(axis=0) / (len(rows) + 1))
            edges = [f"opens {body[:2]}", f"opens {body[:4]}", *(f"closes {body[-n:]}" for n in (2, 5, 8))]
            symbols.append([*map(self._symbol_row, edges), *self._place_rows(segment, place, count)])
            shares = [len(own & others) / (len(own) or 1) for others in (repeated, terms[-1])]
            on_topic = sum(map(body.__contains__, topic)) / (len(topic) or 1)
            on_topic += bool(wanted and wanted.search(body))
            numbers.append((len(body) / 50, place / count, size, len(own), shares[0], on_topic, shares[1]))
        return SentenceInputs(np.array(vectors), np.array(symbols), np.log1p(np.array(numbers, np.float32)))

    def of_units(self, reading: Reading) -> UnitInputs:
        bodies = [segment.body for segment in reading.passage.segments]
        text, count, topic = " ".join(bodies), len(bodies), reading.passage.topic
        pairs, wanted = character_pairs(topic), wanted_by(topic)
        rows = [0] * (_STEM_WORDS + _SYMBOLS + 6) + [self._symbol_row("start")]
        numbers: list[float] = [0] * len(UNIT_NUMBERS)
        heads, sentences = [0], [0]
        for number, (place, segment, phrases, first) in enumerate(reading.sentences, 1):
            before, after = " ".join(bodies[:place]), " ".join(bodies[place + 1 :])
            following = bodies[place + 1] if place + 1 < count else ""
            place_rows = self._place_rows(segment, place, count)
            shared = place / count, len(text) / 300, bool(topic)
            depths = [0] * len(phrases)
            for index in reversed(range(len(phrases) - 1)):
                depths[index] = depths[phrases[index].head] + 1
            sizes = [len(phrase.text) for phrase in phrases]
            for index, (written, _, _, head, tokens, stem, kinds, edits) in enumerate(phrases):
                if head == ROOT:
                    head = index
                else:
                    sizes[head] += sizes[index]
                name = stem.name or written or " "
                rows += self._phrase_rows(stem.tokens, tuple(tokens[len(stem.tokens) :]), kinds)
                rows += place_rows
                ending = reading.spellings[first + index].get(Form.END)
                rows += self._of_wording(_kana_end(written[-6:]), ending.text[-7:] if ending else "")
                on_topic = sum([name[at : at + 2] in pairs for at in range(len(name))]) if pairs else 0
                on_topic += 2 * len(name) if wanted and wanted.search(written) else 0
                numbers += len(written) / 4, sizes[index] / 10, depths[index], head - index
                numbers += (len(phrases) - index - 1) / 4, before.count(name), after.count(name)
                numbers += name in following, on_topic / len(name), bool(ending), bool(edits), *shared
                heads.append(first + head)
            sentences += [number] * len(phrases)
        table = np.array(rows).reshape(len(heads), -1)
        return UnitInputs(
            table[:, :_STEM_WORDS],
            table[:, _STEM_WORDS:],
            np.log1p(np.array(numbers, np.float32)).reshape(len(heads), -1),
            np.array(heads),
            np.array(sentences),
        )

    def _place_rows(self, segment: Segment, place: int, count: int) -> list[int]:
        names = (
            f"role {segment.role}{' bare' * segment.bare}{' opens' * segment.opens}",
            f"after {min(place, _FARTHEST)}",
            f"before {min(count - place - 1, _FARTHEST)}",
            f"of {min(count, 2 * _FARTHEST)}",
        )
        return list(map(self._symbol_row, names))

    def _wording_rows(self, kana: str, ending: str) -> tuple[int, ...]:
        names = f"written {kana}", f"ends {_kana_end(ending)}", f"ends in {ending[-3:]}"
        return tuple(map(self._symbol_row, names))

    def _phrase_rows(
        self, stem: Sequence[Token], tail: tuple[Token, ...], kinds: frozenset[Kind]
    ) -> list[int]:
        *others, last = [self._of_word(token) for token in stem]
        words = [last[0], *[each[0] for each in others[: _STEM_WORDS - 1]]]
        symbols = [*(others[0] if others else last)[1:3], *last[3:], *self._of_tail(tail, kinds)][:_SYMBOLS]
        return words + [0] * (_STEM_WORDS - len(words)) + symbols + [0] * (_SYMBOLS - len(symbols))

    def _word_rows(self, token: Token) -> tuple[int, ...]:
        """Its vector; its two symbols as the first word of a stem, and its two as the last."""
        word = word_of(token)
        names = f"first {word}", f"first tag {token.tag}", f"last {word}", f"tag {token.tag} {token.form}"
        return self._word_row(word), *map(self._symbol_row, names)

    def _tail_rows(self, tail: Sequence[Token], kinds: frozenset[Kind]) -> tuple[int, ...]:
        words = [word_of(token) for token in tail if token.tag != "補助記号-句点"]
        names = [f"tail {' '.join(words)}", f"tail end {' '.join(words[-2:])}"]
        names += [f"kind {kind}" for kind in sorted(kinds)] + [f"in tail {word}" for word in words]
        return tuple(filter(None, map(self._symbol_row, names)))


def _kana_end(text: str) -> str:
    return text[len(text.rstrip(_KANA)) :]


def character_pairs(topic: str) -> set[str]:
    return {term[index : index + 2] for term in TERM.findall(topic) for index in range(len(term) - 1)}
