"""Speeches to exchanges, one time on the floor after another."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from forst.minutes.exchanges.exchange import Exchange
from forst.minutes.exchanges.model import Model
from forst.minutes.exchanges.outline import outlined
from forst.minutes.exchanges.pairing import Pairing, pair
from forst.minutes.exchanges.passage import Passage, lines_of
from forst.minutes.exchanges.rounds import Round, find_rounds
from forst.minutes.speech import Speech

Filter = Callable[[Iterable[Speech], Iterable[Speech]], bool]  # given a floor's turns and its replies

_MOST_WAITING = 8  # members who ask before anyone answers
_LONGEST_FLOOR = 100  # rounds


def find_exchanges(
    speeches: Iterable[Speech], model: Model, is_wanted: Filter = lambda turns, replies: True
) -> Iterator[Exchange[Passage]]:
    """In the order asked."""
    for floor in _floors(find_rounds(speeches)):
        turns, replies = (
            [each.turns[0] for each in floor],
            [reply for each in floor for reply in each.replies],
        )
        if is_wanted(turns, replies):
            yield from _headed(paired(floor, model), model)


def _floors(rounds: Iterable[Round]) -> Iterator[list[Round]]:
    """A floor lasts until a member who has not yet spoken in it is answered."""
    floor: list[Round] = []
    unanswered: list[Round] = []
    for round_ in rounds:
        speech = round_.turns[0]
        is_own = any(
            (each.turns[0].meeting, each.turns[0].speaker) == (speech.meeting, speech.speaker)
            for each in floor
        )
        if floor and ((round_.replies and not is_own) or len(floor) + len(unanswered) > _LONGEST_FLOOR):
            yield floor
            floor = []
        unanswered.append(round_)
        if round_.replies or len(unanswered) > _LONGEST_FLOOR:
            floor, unanswered = floor + unanswered, []
    yield floor + unanswered


def paired(rounds: Sequence[Round], model: Model) -> list[Exchange[Passage]]:
    """With no headings yet. A reply to no question stays with its member, if need be as an unsure answer."""
    found: list[Exchange[Passage]] = []
    for turn, (exchanges, unplaced) in _pairings(rounds, model):
        found += exchanges
        if unplaced and found and found[-1].question.speech.speaker == turn.speaker:
            found[-1] = replace(found[-1], other_replies=(*found[-1].other_replies, *unplaced))
        elif unplaced and (remark := lines_of(turn)):
            found.append(
                Exchange("", Passage(remark), tuple(replace(each, unsure=True) for each in unplaced))
            )
    return found


def _pairings(rounds: Sequence[Round], model: Model) -> Iterator[tuple[Speech, Pairing]]:
    """A member who has asked and had no reply waits for the next one, unless the chair moves on."""
    waiting: list[tuple[Speech, Pairing]] = []
    for round_ in rounds:
        if not round_.follows_on or len(waiting) > _MOST_WAITING:
            yield from waiting
            waiting = []
        if round_.replies:
            yield (
                round_.turns[0],
                pair(Round([*(turn for turn, _ in waiting), *round_.turns], round_.replies), model),
            )
            waiting = []
        elif (pairing := pair(round_, model)).exchanges:
            waiting.append((round_.turns[0], pairing))
    yield from waiting


def _headed(exchanges: list[Exchange[Passage]], model: Model) -> list[Exchange[Passage]]:
    done = dict(enumerate(exchanges))
    members = [(each.question.speech.meeting, each.question.speech.speaker) for each in exchanges]
    for _, own in groupby(sorted(done, key=members.__getitem__), members.__getitem__):
        numbers = list(own)
        done.update(zip(numbers, outlined([exchanges[number] for number in numbers], model), strict=True))
    return list(done.values())
