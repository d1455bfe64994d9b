"""What the outlining network sees of one member's exchanges."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from forst.minutes.exchanges.exchange import Exchange
from forst.minutes.exchanges.likeness import MEASURES, Terms
from forst.minutes.exchanges.nouns import noun_phrases
from forst.minutes.exchanges.passage import Line, Passage, lines_of
from forst.minutes.exchanges.vocabulary import Said, Vocabulary
from forst.weights import Array

# Which sentences of an exchange are read. The first four are one sentence each, or else the ask.
LEAD, FIRST, ASK, OPENER, ASKED_BEFORE, EARLIER_LEAD, MIDDLE, REPLY = ZONES = range(8)
TOKEN_NUMBERS = len(ZONES) + 13
EARLIER_NUMBERS = 6 * MEASURES + 6
REMEMBERED = 60  # exchanges that one may return to


class Excerpt(NamedTuple):
    """The sentences of one exchange in which its heading may stand."""

    lines: Sequence[Line]
    said: Sequence[Said]
    keys: Array  # which of them are the first four zones
    numbers: Array  # for each token
    spans: Array  # each noun phrase's first token, the one after its last, and its sentence
    phrases: Sequence[str]
    earlier: Array  # numbers for each earlier exchange, from the nearest


def excerpts(exchanges: Sequence[Exchange[Passage]], vocabulary: Vocabulary) -> list[Excerpt]:
    """Of one member's exchanges, in order."""
    sides = [
        [vocabulary.read(line.wording) for line in lines]
        for each in exchanges
        for lines in (
            each.question.lines,
            [line for answer in each.answers for line in answer.lines] or each.question.lines[-1:],
        )
    ]
    counts = [Counter([token.surface for said in side for token in said.tokens]) for side in sides]
    holders = Counter(word for count in counts[::2] for word in count)
    speeches = {id(each.question.speech): each.question.speech for each in exchanges}
    lines = {key: lines_of(speech) for key, speech in speeches.items()}
    found = []
    for number, exchange in enumerate(exchanges):
        before = exchanges[number - 1].question if number else None
        zoned = _zoned(exchange, before, lines[id(exchange.question.speech)])
        said = [vocabulary.read(line.wording) for _, line in zoned]
        zones = [zone for zone, _ in zoned]
        keys = [
            zones.index(zone) if zone in zones else zones.index(ASK) for zone in (LEAD, FIRST, ASK, OPENER)
        ]
        tallies: list[Counter[str]] = [
            counts[at] if 0 <= at < len(counts) else Counter()
            for at in 2 * number + np.array([0, 1, -2, -1, 2])
        ] + [Counter([token.surface for token in said[key].tokens]) for key in keys[1:]]
        numbers = _token_numbers(said, zones, [*tallies, holders], len(exchanges), vocabulary)
        starts = np.cumsum([0] + [len(each.tokens) for each in said])
        spans = [
            (starts[at] + start, starts[at] + end, at, text)
            for at, each in enumerate(said)
            for start, end, text in noun_phrases(each.tokens)
        ]
        ranges = np.array([each[:3] for each in spans], int).reshape(-1, 3)
        found.append(
            ([line for _, line in zoned], said, np.array(keys), numbers, ranges, [each[3] for each in spans])
        )
    return [
        Excerpt(*own, earlier)
        for own, earlier in zip(found, _earlier(exchanges, sides, vocabulary), strict=True)
    ]


def _zoned(
    exchange: Exchange[Passage], before: Passage | None, speech: Sequence[Line]
) -> list[tuple[int, Line]]:
    question = exchange.question
    since = before.end if before and before.speech is question.speech else 0
    lead = [line for line in speech if since <= line.start < question.start][-3:]
    *leading, ask = question.lines
    middle = leading[1:] if len(leading) < 7 else [leading[1], *leading[-4:]]
    replies = exchange.answers[0].lines[:3] if exchange.answers else ()
    zones = {
        ASKED_BEFORE: before.lines[-1:] if before else (),
        EARLIER_LEAD: lead[:-1],
        LEAD: lead[-1:],
        FIRST: leading[:1],
        MIDDLE: middle,
        ASK: [ask],
        OPENER: replies[:1],
        REPLY: replies[1:],
    }
    return [(zone, line) for zone, lines in zones.items() for line in lines]


def _token_numbers(
    said: Sequence[Said],
    zones: Sequence[int],
    tallies: Sequence[Counter[str]],
    exchanges: int,
    vocabulary: Vocabulary,
) -> Array:
    surfaces = [token.surface for each in said for token in each.tokens]
    rows = {word: [tally.get(word, 0) for tally in tallies] for word in set(surfaces)}
    counts = np.log1p(np.array([rows[word] for word in surfaces], np.float32))
    lengths = [len(each.tokens) for each in said]
    before = np.concatenate(list(map(np.arange, lengths)))
    columns = [
        np.eye(len(ZONES))[np.repeat(zones, lengths)],
        counts,
        counts[:, -1] / np.log1p(exchanges),
        np.log1p(before) / 2,
        np.log(np.repeat(lengths, lengths) - before) / 2,
        vocabulary.rarities[np.concatenate([each.words for each in said])] * 2,
    ]
    return np.column_stack(columns).astype(np.float16)


def _earlier(
    exchanges: Sequence[Exchange[Passage]], sides: Sequence[Sequence[Said]], vocabulary: Vocabulary
) -> list[Array]:
    ends = np.cumsum([len(side) for side in sides])
    profiles = Terms([said for side in sides for said in side], vocabulary).profiles(
        np.append(0, ends[:-1]), ends
    )
    table = profiles.against(profiles) * 3
    found = []
    for number, exchange in enumerate(exchanges):
        others = np.arange(number - 1, max(number - 1 - REMEMBERED, -1), -1)
        alike = np.column_stack(
            [table[2 * number + own, 2 * others + theirs] for own, theirs in ((0, 0), (0, 1), (1, 1))]
        )
        speakers = {answer.speech.speaker for answer in exchange.answers}
        facts = [
            (
                number - other == 1,
                np.log(number - other),
                exchanges[other].question.speech is exchange.question.speech,
                any(answer.speech.speaker in speakers for answer in exchanges[other].answers),
                np.log(number),
                exchanges[number - 1].question.speech is exchange.question.speech,
            )
            for other in others.tolist()
        ]
        columns = [alike, alike - alike.max(axis=0, initial=0), np.reshape(facts, (-1, 6))]
        found.append(np.column_stack(columns).astype(np.float32))
    return found
