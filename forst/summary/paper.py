"""The Forst system as its NTCIR-15 slides give it (Onogi et al. 2020)."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from forst.summary.assembly import Candidate, parse
from forst.summary.compression import Compression
from forst.summary.endings import Ending
from forst.summary.phrases import Phrase
from forst.summary.rewriting import Style
from forst.summary.vectors import Vectors, cosine
from forst.syntax.tree import ROOT, Parser
from forst.weights import Array


class _Draft(NamedTuple):
    length: int
    compression: Compression


@dataclass(frozen=True)
class PaperMethod:
    parser: Parser
    style: Style
    vectors: Vectors
    mmr_lambda: float
    precompress: bool
    mmr: bool
    key_expressions: bool

    def choose(self, candidates: Sequence[Candidate], limit: int) -> None:
        """Give a compression to each sentence of the summary."""
        passage = self.vectors.of(token for each in candidates for token in each.tokenized())
        room = limit
        for pool in self._key_sentences_first(candidates):
            orders = self._order_phrases(pool if room else [])
            drafts = self._precompress(orders, room, passage)
            while drafts:
                best = max(drafts, key=attrgetter("score"))
                length, best.compression = drafts.pop(best)
                room -= length
                too_long = {each: orders[each] for each, draft in drafts.items() if draft.length > room}
                for each in too_long:
                    del drafts[each]
                drafts |= self._precompress(too_long, room, passage)

    def _key_sentences_first(self, candidates: Sequence[Candidate]) -> list[Sequence[Candidate]]:
        if not self.key_expressions:
            return [candidates]
        key = {each for each in candidates if each.segment.role in ("question", "answer")}
        return [
            [each for each in candidates if each in key],
            [each for each in candidates if each not in key],
        ]

    def _order_phrases(self, pool: Sequence[Candidate]) -> dict[Candidate, list[int]]:
        """Parse each sentence, and put its phrases in the order in which they are to be taken."""
        parse(pool, self.parser, self.style, join_frames=False)
        orders = {}
        for candidate in pool:
            weigh_by_depth(candidate.phrases)
            importance = np.array([phrase.score for phrase in candidate.phrases])
            vectors = np.array([self.vectors.of(phrase.tokens) for phrase in candidate.phrases])
            orders[candidate] = mmr_order(importance, vectors, self.mmr_lambda if self.mmr else 1)
        return orders

    def _precompress(
        self, orders: dict[Candidate, list[int]], room: int, passage: Array
    ) -> dict[Candidate, _Draft]:
        """Compress each sentence to the room, and score it by its cosine with the passage."""
        drafts = {}
        for candidate, order in orders.items():
            phrases = candidate.phrases
            fits = self.precompress or sum(len(phrase.text) for phrase in phrases) <= room
            if fits and (kept := compress(phrases, order, room)):
                candidate.score = cosine(
                    self.vectors.of(token for index in kept for token in phrases[index].tokens), passage
                )
                compression = Compression(
                    sum(1 << index for index in kept[:-1]), Ending(kept[-1], phrases[-1].text)
                )
                drafts[candidate] = _Draft(sum(len(phrases[index].text) for index in kept), compression)
        return drafts


def weigh_by_depth(phrases: Sequence[Phrase]) -> None:
    """Imp(C) = −depth(C)."""
    for phrase in reversed(phrases):
        phrase.score = 0 if phrase.head == ROOT else phrases[phrase.head].score - 1


def mmr_order(importance: Array, vectors: Array, mmr_lambda: float) -> list[int]:
    """Each next phrase has the greatest λ Imp(C) − (1 − λ) max cos(C, S) against those already taken."""
    units = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)
    similarity = units @ units.T
    weighed = mmr_lambda * importance.astype(float)
    order = [len(importance) - 1]  # the root: with nothing taken yet, importance alone decides
    redundancy = similarity[-1]
    for _ in range(len(importance) - 1):
        weighed[order[-1]] = -np.inf
        order.append(int(np.argmax(weighed - (1 - mmr_lambda) * redundancy)))
        redundancy = np.maximum(redundancy, similarity[order[-1]])
    return order


def compress(phrases: Sequence[Phrase], order: Sequence[int], room: int) -> list[int]:
    """Take phrases in the given order while they fit, under the slides' two repair rules."""
    kept: set[int] = set()
    for index in order:
        wanted = _with_heads(phrases, index) - kept
        if (size := sum(len(phrases[each].text) for each in wanted)) <= room:
            kept |= wanted
            room -= size
    whole = _without_fragments(phrases, sorted(kept))
    is_clause = len(phrases) - 1 in whole and (len(whole) > 1 or len(phrases) == 1)
    return whole if is_clause else []


def _with_heads(phrases: Sequence[Phrase], index: int) -> set[int]:
    """A phrase with a case particle brings the one that it links to."""
    chain = {index}
    while phrases[index].head != ROOT and any(token.tag == "助詞-格助詞" for token in phrases[index].tokens):
        index = phrases[index].head
        chain.add(index)
    return chain


def _without_fragments(phrases: Sequence[Phrase], kept: Sequence[int]) -> list[int]:
    """Delete each formal noun that has lost its modifier: 「、上で、」, 「ことを望みます」."""
    whole: list[int] = []
    for index in kept:
        modified = index > 0 and phrases[index - 1].head == index
        if not ("formal" in phrases[index].traits and modified and index - 1 not in whole):
            whole.append(index)
    return whole
