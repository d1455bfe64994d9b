"""The Forst system as its NTCIR-15 slides give it (Onogi et al. 2020)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from forst.discourse.segments import Segment
from forst.summary.draft import Treatment
from forst.summary.paper.vectors import Vectors, cosine
from forst.syntax.tree import ROOT, Parser
from forst.text.tokens import Token, tokenize
from forst.weights import Array
from forst.wording.phrases import Phrase, parse_phrases
from forst.wording.rewriting import Style


class _Sentence(NamedTuple):
    treatment: Treatment
    order: Sequence[int]  # in which its phrases are taken


@dataclass(frozen=True)
class PaperMethod:
    parser: Parser
    style: Style
    vectors: Vectors
    mmr_lambda: float
    precompress: bool
    mmr: bool
    key_expressions: bool

    def treat(self, segments: Sequence[Segment], limit: int) -> list[Treatment]:
        """Take the compression most like the passage, and compress the rest again for the room left."""
        tokens = [tokenize(segment.sentence.text) for segment in segments]
        passage = self.vectors.of(token for each in tokens for token in each)
        treatments = [Treatment(segment) for segment in segments]
        room = limit
        for pool in self._key_sentences_first(segments):
            sentences = self._order_phrases(segments, tokens, pool if room else [])
            waiting, stale = list(sentences), set(sentences)
            while waiting:
                for index in stale:
                    treatments[index] = self._precompress(sentences[index], room, passage)
                # A sentence that was compressed again loses a tie.
                waiting = [each for each in sorted(waiting, key=stale.__contains__) if treatments[each].kept]
                if waiting:
                    waiting.remove(best := max(waiting, key=lambda each: treatments[each].score))
                    room -= _length(treatments[best])
                    stale = {each for each in waiting if _length(treatments[each]) > room}
        return treatments

    def _key_sentences_first(self, segments: Sequence[Segment]) -> list[Sequence[int]]:
        indexes = range(len(segments))
        if not self.key_expressions:
            return [indexes]
        is_key = [segment.role in ("question", "answer") for segment in segments]
        return [[each for each in indexes if is_key[each]], [each for each in indexes if not is_key[each]]]

    def _order_phrases(
        self, segments: Sequence[Segment], tokens: Sequence[Sequence[Token]], pool: Sequence[int]
    ) -> dict[int, _Sentence]:
        parsed = parse_phrases(
            [segments[each] for each in pool],
            [tokens[each] for each in pool],
            self.parser,
            self.style,
            thorough=False,
        )
        sentences = {}
        for index, phrases in zip(pool, parsed, strict=True):
            importance = weigh_by_depth(phrases)
            vectors = np.array([self.vectors.of(phrase.tokens) for phrase in phrases])
            order = mmr_order(np.array(importance), vectors, self.mmr_lambda if self.mmr else 1)
            sentences[index] = _Sentence(Treatment(segments[index], 0.0, phrases, importance), order)
        return sentences

    def _precompress(self, sentence: _Sentence, room: int, passage: Array) -> Treatment:
        """Compress a sentence to the room, and score it by its cosine with the passage."""
        phrases = sentence.treatment.phrases
        fits = self.precompress or sum(len(phrase.text) for phrase in phrases) <= room
        kept = compress(phrases, sentence.order, room) if fits else []
        if not kept:
            return sentence.treatment
        score = cosine(self.vectors.of(token for index in kept for token in phrases[index].tokens), passage)
        return sentence.treatment._replace(score=score, kept={index: phrases[index].text for index in kept})


def _length(treatment: Treatment) -> int:
    return sum(map(len, treatment.kept.values()))


def weigh_by_depth(phrases: Sequence[Phrase]) -> list[int]:
    """Imp(C) = −depth(C)."""
    importance = [0] * len(phrases)
    for index in reversed(range(len(phrases) - 1)):
        importance[index] = importance[phrases[index].head] - 1
    return importance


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
        if not ("formal" in phrases[index].kinds and modified and index - 1 not in whole):
            whole.append(index)
    return whole
