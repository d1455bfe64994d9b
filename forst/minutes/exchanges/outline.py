"""One member's exchanges, each given its heading and its section, and marked if it follows one up."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from forst.layers import softmax
from forst.minutes.exchanges.cues import cue
from forst.minutes.exchanges.exchange import Exchange
from forst.minutes.exchanges.likeness import dice, heading_pairs
from forst.minutes.exchanges.model import Model
from forst.minutes.exchanges.outline_features import Excerpt, excerpts
from forst.minutes.exchanges.outline_network import (
    HEADING,
    SECTION,
    Scores,
    batch_of,
    pairs_of,
)
from forst.minutes.exchanges.passage import Passage
from forst.weights import Array

_FINALISTS = 24
_JOINING_COST = 2.0  # in nats: a phrase that was said is safer than two that were not said together
_WORD_PART = re.compile("(?=([一-龥ァ-ヶー]{2}))")
_NAMELESS = ("質疑", "質疑の続き")  # where nobody says a noun


def outlined(exchanges: Sequence[Exchange[Passage]], model: Model) -> list[Exchange[Passage]]:
    done: list[Exchange[Passage]] = []
    for exchange, excerpt in zip(exchanges, excerpts(exchanges, model.vocabulary), strict=True):
        scores = model.outlining.score(batch_of([excerpt]))
        spelling, earlier = _spelling(excerpt), done[: -len(scores.links) - 1 : -1]
        headings = (each.translate(spelling) for each in _headings(excerpt, scores, model))
        topic = next(each for each in headings if not done or each != done[-1].topic)
        name = (
            excerpt.phrases[int(scores.phrases[:, SECTION].round(3).argmax())] if excerpt.phrases else topic
        )
        is_answered = [
            bool(each.answers) and each.question.speech is not exchange.question.speech for each in earlier
        ]
        follow_up = any(is_answered) and bool(np.logaddexp.reduce(scores.links[is_answered, 1]) > 0)
        section = _section(earlier, scores.links[:, 0], follow_up)
        if not section or (
            not follow_up and _turns_away(exchange, [each for each in done if each.section == section])
        ):
            section = name.translate(spelling)
        done.append(replace(exchange, topic=topic, section=section, follow_up=follow_up))
    return done


def _headings(excerpt: Excerpt, scores: Scores, model: Model) -> Iterator[str]:
    """The best first: that which is most like the likely ones."""
    pairs, joined = pairs_of(excerpt, scores.phrases, 0)
    of_pairs = model.outlining.score_pairs(scores, pairs).ravel() - _JOINING_COST
    texts, logits = [*excerpt.phrases, *joined], np.append(scores.phrases[:, HEADING], of_pairs).round(3)
    if texts:
        best = (-logits).argsort(kind="stable")[:_FINALISTS]
        letters = [heading_pairs(texts[index]) for index in best]
        merits = np.array([[dice(own, other) for other in letters] for own in letters]) @ softmax(
            logits[best]
        )
        yield from (texts[index] for index in best[(-merits.round(3)).argsort(kind="stable")])
    yield from _NAMELESS


def _section(earlier: Sequence[Exchange[Passage]], logits: Array, follow_up: bool) -> str:
    """That of some earlier exchanges, or nothing if a new one opens."""
    chances: dict[str, float] = defaultdict(float)
    for exchange, chance in zip(earlier, softmax(np.append(logits, 0)).tolist(), strict=False):
        chances[exchange.section] += chance
    chances[""] = 0 if follow_up else 1 - sum(chances.values())
    return max(chances, key=chances.__getitem__)


def _turns_away(exchange: Exchange[Passage], section: Sequence[Exchange[Passage]]) -> bool:
    """Whether the member announces a subject of which the section has not a word."""
    announced = next(
        filter(None, (cue("next_subject", line.wording) for line in exchange.question.lines[:3])), None
    )
    words = _WORD_PART.findall(announced[1]) if announced else []
    said = "".join(side.text for each in section for side in each.sides)
    return bool(words) and not any(word in said for word in words)


def _spelling(excerpt: Excerpt) -> dict[int, str]:
    """Back from NFKC to the width of letters in the minutes."""
    written = sorted({each for line in excerpt.lines for each in line.speech.text[line.start : line.end]})
    return {ord(unicodedata.normalize("NFKC", each)): each for each in written if "Ａ" <= each <= "ｚ"}
