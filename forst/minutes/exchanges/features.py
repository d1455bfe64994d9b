"""What the pairing network sees of a round. Training and digesting both build it here."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from forst.discourse.roles import role_of
from forst.errors import ForstError
from forst.minutes.exchanges.cues import addressees, ordinal
from forst.minutes.exchanges.likeness import MEASURES, Terms
from forst.minutes.exchanges.passage import Line, wording
from forst.minutes.exchanges.vocabulary import Said, Vocabulary
from forst.minutes.speech import Speech
from forst.weights import Array

MAX_SENTENCES = 2500  # on each side of a round
OUTSIDE, OPENS, GOES_ON = range(3)  # a sentence's tags
LINE_NUMBERS = 10 + 7 * MEASURES
PIECE_NUMBERS = 4
LIKENESSES = 15 * MEASURES
CELL_NUMBERS = LIKENESSES + 10

_OPENING = 32  # characters, in which an official names the subject
_MAY_OPEN, _SURELY_OUTSIDE, _SURELY_OUTSIDE_IN_SHORT = 0.1, 0.9, 0.99
_SHORT_ROUND = 12  # sentences


class Words(NamedTuple):
    """The tokens of sentences, end to end."""

    words: Array
    tags: Array
    starts: Array  # of each sentence


class LineInputs(NamedTuple):
    symbols: Array
    numbers: Array


class Reading(NamedTuple):
    """A round: the members' sentences, and then the replies'."""

    lines: Sequence[Line]
    asked: int  # how many are the members'
    said: Sequence[Said]
    terms: Terms
    inputs: LineInputs
    firsts: Array  # whether each opens a speech
    ordinals: Array
    named: Array  # for each member's sentence and each reply's: who is asked, and who is answered


class Pieces(NamedTuple):
    """Runs of one side's sentences, cut wherever a question or an answer may start."""

    starts: Array
    ends: Array
    numbers: Array
    shares: Array  # of each sentence in its piece
    present: Array  # 0 in padding


def words_of(sentences: Sequence[Said]) -> Words:
    lengths = np.array([len(each.words) for each in sentences])
    words, tags = (np.concatenate([each[field] for each in sentences]) for field in (1, 2))
    return Words(words, tags, lengths.cumsum() - lengths)


def read_round(
    asked: Sequence[Line], replied: Sequence[Line], vocabulary: Vocabulary, symbol_row: Callable[[str], int]
) -> Reading:
    if max(len(asked), len(replied)) > MAX_SENTENCES:
        raise ForstError(
            "{speaker}: {asked:,} sentences in one turn and {replied:,} in reply; "
            "the limit is {limit:,} each",
            speaker=asked[0].speech.speaker,
            asked=len(asked),
            replied=len(replied),
            limit=MAX_SENTENCES,
        )
    lines = [*asked, *replied]
    said = [vocabulary.read(line.wording) for line in lines]
    terms = Terms(said, vocabulary)
    firsts = np.array([not n or line.speech is not lines[n - 1].speech for n, line in enumerate(lines)])
    ordinals = np.array([ordinal(line.wording) for line in lines])
    symbols = [
        list(map(symbol_row, symbols_of(line.wording, number < len(asked))))
        for number, line in enumerate(lines)
    ]
    numbers = np.column_stack(
        [_places(lines, len(asked), firsts), ordinals > 0, _cohesion(terms, len(asked), len(lines))]
    )
    inputs = LineInputs(np.array(symbols), numbers.astype(np.float32))
    return Reading(
        lines, len(asked), said, terms, inputs, firsts, ordinals, _named(asked, replied, vocabulary)
    )


def symbols_of(text: str, is_asked: bool) -> list[str]:
    edges = [f"opens {text[:n]}" for n in (2, 3, 5)] + [f"closes {text[-n:]}" for n in (2, 4, 7, 11)]
    return [f"{'AQ'[is_asked]} {name}" for name in (role_of(text), *edges)]


def _places(lines: Sequence[Line], asked: int, firsts: Array) -> Array:
    numbers, speeches = np.arange(len(lines)), firsts.cumsum() - 1
    bounds = np.append(firsts.nonzero()[0], len(lines))
    before, after = numbers - bounds[speeches], bounds[speeches + 1] - numbers - 1
    is_asked = numbers < asked
    sizes = [
        before,
        after,
        np.where(is_asked, len(lines) - asked, asked),
        [len(each.wording) / 10 for each in lines],
    ]
    is_answered = np.full(len(lines), asked < len(lines))
    return np.column_stack(
        [
            np.log1p(np.array(sizes)).T / 2,
            is_asked,
            firsts,
            after == 0,
            is_answered,
            speeches > speeches[min(asked, len(lines) - 1)],
        ]
    )


def _cohesion(terms: Terms, asked: int, count: int) -> Array:
    """How like each sentence is to its neighbours, and whether the other side takes them up together."""
    numbers = np.arange(count)
    profiles = terms.profiles(numbers, numbers + 1)
    one, two = (
        profiles.beside(profiles.rows(np.maximum(numbers - n, 0))) * (numbers >= n)[:, None] for n in (1, 2)
    )
    columns = [one, two, np.roll(one, -1, axis=0), np.roll(two, -1, axis=0)]
    if asked == count:
        return np.column_stack([*columns, np.zeros((count, 3 * MEASURES))]) * 2
    across = profiles.rows(slice(asked)).against(profiles.rows(slice(asked, None)))
    sides = []
    for table in (across, across.swapaxes(0, 1)):
        sharp = np.maximum(table, 0) ** 3 + 1e-6
        sharp /= np.linalg.norm(sharp, axis=1, keepdims=True)
        where = (sharp**2 * np.linspace(0, 1, table.shape[1])[:, None]).sum(axis=1)
        together = (sharp * np.roll(sharp, 1, axis=0)).sum(axis=1)
        sides.append(np.column_stack([table.max(axis=1), together / 2, np.diff(where, axis=0, prepend=0)]))
    return np.column_stack([*columns, np.concatenate(sides)]) * 2


def _named(asked: Sequence[Line], replied: Sequence[Line], vocabulary: Vocabulary) -> Array:
    """Whether the member names the official or only a colleague; how near the official's post is to the
    subject; and whether the official names the member or only another."""
    named = np.zeros((len(asked), len(replied), 5), np.float16)
    roles, of_line = np.unique([line.speech.role for line in replied], return_inverse=True)
    if len(roles) > 1:
        calls = [addressees(line.wording) for line in asked]
        is_called = np.array([[_is_called(role, titles) for role in roles] for titles in calls])
        named[..., 0], named[..., 1] = (
            is_called[:, of_line],
            (is_called.any(axis=1, keepdims=True) & ~is_called)[:, of_line],
        )
        texts = [*(line.wording for line in asked), *map(wording, roles)]
        numbers = np.arange(len(texts))
        profiles = Terms(list(map(vocabulary.read, texts)), vocabulary).profiles(numbers, numbers + 1)
        near = profiles.rows(slice(len(asked))).against(profiles.rows(slice(len(asked), None))).sum(axis=-1)
        named[..., 2] = (near - near.mean(axis=1, keepdims=True))[:, of_line]
    members, of_line = np.unique([_surname(line.speech) for line in asked], return_inverse=True)
    if len(members) > 1 and replied:
        is_met = np.array(
            [[bool(name) and name in line.wording[:_OPENING] for line in replied] for name in members]
        )
        named[..., 3], named[..., 4] = is_met[of_line], (is_met.any(axis=0) & ~is_met)[of_line]
    return named


def _surname(speech: Speech) -> str:
    return speech.name[:2]


def _is_called(role: str, titles: Sequence[str]) -> bool:
    """総理 names 内閣総理大臣, and 甲野市長 names 市長; 知事 does not name 副知事."""
    return bool(role) and any(
        (title in role or title.endswith(role)) and ("副" in title) == ("副" in role) for title in titles
    )


def cut(reading: Reading, chances: Array) -> tuple[Pieces, Pieces]:
    """Each side's pieces, given each sentence's chance of each tag. What is surely outside is in none."""
    outside = chances[:, OUTSIDE]
    is_left = outside > _SURELY_OUTSIDE
    opens = reading.firsts | (chances[:, OPENS] > _MAY_OPEN) | (abs(np.diff(outside, prepend=0)) > 0.25)
    opens[1:] |= is_left[1:] != is_left[:-1]
    if len(opens) <= _SHORT_ROUND:  # terse minutes give a sentence too few cues to be judged by itself
        opens[:], is_left = True, outside > _SURELY_OUTSIDE_IN_SHORT
    starts = opens.nonzero()[0]
    ends = np.append(starts[1:], len(opens))
    sides = []
    for is_own in (starts < reading.asked, starts >= reading.asked):
        kept = is_own & ~is_left[starts]
        if not kept.any():
            kept = is_own
        first, stop = starts[kept], ends[kept]
        follows = first == np.roll(stop, 1)
        numbers = np.column_stack(
            [
                np.log(stop - first),
                follows,
                np.roll(follows, -1),
                np.full(len(first), np.log1p(len(first)) / 2),
            ]
        )
        sides.append(
            Pieces(
                first,
                stop,
                numbers.astype(np.float32),
                np.reciprocal(stop - first, dtype=np.float32),
                np.ones(len(first), np.float32),
            )
        )
    return sides[0], sides[1]


def cells(reading: Reading, chances: Array, questions: Pieces, answers: Pieces) -> Array:
    """The numbers for each piece of a question against each piece of an answer."""
    profiles = reading.terms.profiles
    whole, ask = profiles(questions.starts, questions.ends), profiles(questions.ends - 1, questions.ends)
    reply, opening = (
        profiles(answers.starts, answers.ends),
        profiles(answers.starts, answers.starts + 1, _OPENING),
    )
    heading = profiles(questions.starts, questions.starts + 1, 2 * _OPENING)
    pairs = ((whole, reply), (whole, opening), (ask, reply), (ask, opening), (heading, opening))
    alike = np.concatenate([first.against(second) for first, second in pairs], axis=-1) * 3
    asked, told = (chances[side.starts, OPENS].cumsum() for side in (questions, answers))
    numbered = reading.ordinals[answers.starts]
    own = np.array([reading.ordinals[first:stop].max() for first, stop in zip(*questions[:2], strict=True)])[
        :, None
    ]
    order = [
        np.exp(-abs(asked[:, None] - told)),
        np.exp(-abs((asked[-1] - asked)[:, None] - (told[-1] - told))),
        np.exp(-abs(asked[:, None] - numbered)) * (numbered > 0),
        (own == numbered) & (own > 0),
        (own != numbered) & (own * numbered > 0),
    ]
    named = np.maximum.reduceat(reading.named[: questions.ends[-1]], questions.starts)[
        :, answers.starts - reading.asked
    ]
    margins = [alike - alike.max(axis=axis, keepdims=True) for axis in (0, 1)]
    return np.concatenate([alike, *margins, np.stack(order, -1), named], axis=-1, dtype=np.float32)
