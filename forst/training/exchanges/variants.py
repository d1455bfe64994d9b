"""Rounds rearranged into what the labels seldom show: batches, missing answers, short and plain speech."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from forst.minutes.exchanges.features import GOES_ON, OPENS
from forst.minutes.exchanges.passage import wording
from forst.training.exchanges.rounds import Example, Marked
from forst.training.turns import Turn

_WITHHELD = 0.18  # of the answers, and a quarter as many of the questions
_SWAPPED = 0.25  # of those withheld: an answer to something else stands in its place


def abridged(rounds: Sequence[Example], turn: Turn, chance: random.Random) -> list[Example]:
    """With each question and answer cut to a sentence or two, or given as its summary in plain style."""
    is_plain = chance.random() < 0.4 and all(each.question.summary for each in turn.exchanges)

    def short(lines: Sequence[Marked], is_asked: bool) -> Iterator[Marked]:
        for exchanges, run in groupby(lines, lambda each: each.exchanges):
            first, *rest = run
            if not exchanges:
                continue
            label = turn.exchanges[min(exchanges)]
            summary = (
                label.question.summary if is_asked else "".join(each.summary for each in label.answers[:1])
            )
            if is_plain and summary:
                own = [
                    first._replace(line=first.line._replace(wording=wording(each)))
                    for each in summary.split("。")
                    if each
                ]
            else:
                own = [first, *rest[-1:]][chance.random() < 0.5 and bool(rest) :]
            yield from (each._replace(tag=GOES_ON if number else OPENS) for number, each in enumerate(own))

    return [Example(list(short(each.asked, True)), list(short(each.replied, False))) for each in rounds]


def rearranged(
    rounds: Sequence[Example], strays: Sequence[Sequence[Marked]], chance: random.Random
) -> Iterator[Example]:
    """One turn's rounds, a few at a time as a batch, with some answers and questions taken out."""
    answered = [each for each in rounds if any(line.exchanges for line in each.replied)]
    while answered:
        size = chance.choice((1, 2, 3, 6, 12, 12))
        batch, answered = answered[:size], answered[size:]
        asked = [line for each in batch for line in each.asked]
        leads_on = chance.random() < 0.5
        replied = [
            line
            for each in batch
            for line in (_led_on(each.replied) if leads_on and each is not batch[0] else each.replied)
        ]
        present = sorted({index for line in asked for index in line.exchanges})
        if len(present) > 1:
            asked = _without(asked, {index for index in present if chance.random() < _WITHHELD / 4})
            withheld = {index for index in present if chance.random() < _WITHHELD}
            replied = _without(list(_swapped(replied, withheld, strays, chance)), withheld)
        if asked:
            is_left = len(batch) == 1 and (
                (len(present) < 2 and chance.random() < 0.5) or chance.random() < 0.1
            )
            yield Example(_as_speeches(asked), [] if is_left else _as_speeches(replied))


def _swapped(
    lines: Sequence[Marked], withheld: set[int], strays: Sequence[Sequence[Marked]], chance: random.Random
) -> Iterator[Marked]:
    for line in lines:
        if line.tag == OPENS and line.exchanges <= withheld and chance.random() < _SWAPPED:
            for each in chance.choice(strays):
                yield each._replace(line=each.line._replace(speech=line.line.speech), exchanges=frozenset())
        yield line


def _led_on(lines: Sequence[Marked]) -> list[Marked]:
    """As an official goes on from one answer to the next."""
    first, *rest = lines
    text = first.line.wording
    is_plain = first.tag == OPENS and not text.startswith(("まず", "初め", "最初", "次に", "最後"))
    return [first._replace(line=first.line._replace(wording="次に、" * is_plain + text)), *rest]


def _without(lines: Sequence[Marked], exchanges: set[int]) -> list[Marked]:
    return [line for line in lines if not line.exchanges or line.exchanges - exchanges]


def _as_speeches(lines: Sequence[Marked]) -> list[Marked]:
    """With all that each speaker says as one speech."""
    speakers = list(dict.fromkeys(each.line.speech.speaker for each in lines))
    together = sorted(lines, key=lambda each: speakers.index(each.line.speech.speaker))
    joined = []
    for _, run in groupby(together, lambda each: each.line.speech.speaker):
        own = list(run)
        speech = replace(own[0].line.speech)
        joined += [each._replace(line=each.line._replace(speech=speech)) for each in own]
    return joined


def two_members(first: Example, second: Example) -> Example:
    """Two members' rounds as one, in which both ask before either is answered."""
    shift = 1 + max((index for line in (*first.asked, *first.replied) for index in line.exchanges), default=0)
    asked, replied = (
        [each._replace(exchanges=frozenset(index + shift for index in each.exchanges)) for each in side]
        for side in second
    )
    speech = first.replied[0].line.speech
    told = [each._replace(line=each.line._replace(speech=speech)) for each in (*first.replied, *replied)]
    return Example([*first.asked, *asked], told)
