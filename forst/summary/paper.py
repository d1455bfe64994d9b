"""The Forst system as its NTCIR-15 slides give it (Onogi et al. 2020)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from forst.summary.assembly import Candidate, parse
from forst.summary.compression import Compression
from forst.summary.endings import Ending
from forst.summary.phrases import Phrase
from forst.summary.rewriting import Style
from forst.summary.vectors import Vectors, cosine
from forst.syntax.tree import ROOT, Parser
from forst.text.tokens import tokenize
from forst.weights import Array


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
        passage = self.vectors.of(
            token for each in candidates for token in tokenize(each.segment.sentence.text)
        )
        orders: dict[Candidate, list[int]] = {}
        room = limit
        for pool in self._key_sentences_first(candidates):
            while compressions := self._precompress(pool, room, orders):
                best = self._most_similar(compressions, passage)
                best.compression = compressions[best]
                room -= sum(len(text) for _, text in best.kept())
                pool = [each for each in compressions if each is not best]

    def _key_sentences_first(self, candidates: Sequence[Candidate]) -> list[Sequence[Candidate]]:
        if not self.key_expressions:
            return [candidates]
        key = {each for each in candidates if each.segment.role in ("question", "answer")}
        return [
            [each for each in candidates if each in key],
            [each for each in candidates if each not in key],
        ]

    def _precompress(
        self, pool: Sequence[Candidate], room: int, orders: dict[Candidate, list[int]]
    ) -> dict[Candidate, Compression]:
        compressions = {}
        for candidate in pool if room else ():
            if candidate not in orders:
                parse([candidate], self.parser, self.style, join_frames=False)
                weigh_by_depth(candidate.phrases)
                orders[candidate] = self._order(candidate.phrases)
            fits = sum(len(phrase.text) for phrase in candidate.phrases) <= room
            if (fits or self.precompress) and (kept := compress(candidate.phrases, orders[candidate], room)):
                ending = Ending(kept[-1], candidate.phrases[kept[-1]].text)
                compressions[candidate] = Compression(sum(1 << index for index in kept[:-1]), ending)
        return compressions

    def _order(self, phrases: Sequence[Phrase]) -> list[int]:
        importance = np.array([phrase.score for phrase in phrases])
        if not self.mmr:
            return np.argsort(-importance, kind="stable").tolist()  # type: ignore[no-any-return]
        return mmr_order(
            importance, np.array([self.vectors.of(phrase.tokens) for phrase in phrases]), self.mmr_lambda
        )

    def _most_similar(self, compressions: dict[Candidate, Compression], passage: Array) -> Candidate:
        for candidate, (kept, ending) in compressions.items():
            phrases = [
                each
                for index, each in enumerate(candidate.phrases)
                if kept >> index & 1 or index == ending.phrase
            ]
            candidate.score = cosine(
                self.vectors.of(token for each in phrases for token in each.tokens), passage
            )
        return max(compressions, key=lambda candidate: candidate.score)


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
