"""One member's exchanges, fitted into the space that a 議会だより gives them."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial

from forst.discourse.asking import has_figure
from forst.minutes.exchanges.exchange import Exchange, Side
from forst.minutes.exchanges.likeness import character_pairs, dice

Version = Callable[[int, int], Exchange[Side]]  # an exchange by its number, summarized at a limit

_WORTH = {"will": 1.0, "no": 1.0, "consider": 0.55, "refer": 0.45, "explain": 0.45, "doing": 0.35, None: 0.2}
_FIGURE = 0.4  # what one adds to an answer's worth
_REAL = 0.75  # the worth of a decision, a figure or a refusal
_SAME_SECTION = 0.4  # an exchange keeps this much of its worth for each that its section already has
_OUTCOME, _BRUSH_OFF = 1.3, 0.3  # for a follow-up that gets a real answer, and for what it follows up
_FAIR, _FULL = 0.12, 0.8  # an exchange under this share of the best one's worth only fills a page this empty
_SHORTER = (1, 0.7, 0.5)  # of the usual limit
_LONGER = (1.4, 2, 3, 4.5)
_LEAST_EXCHANGE = 25  # characters
_STILL_SOUND = 0.6  # of the usual summary's confidence, which a longer or shorter one must keep


def fitted(count: int, version: Version, limit: int, space: int) -> list[Exchange[Side]]:
    """Every exchange, grouped by section; the headings and summaries of those `on_page` fit the space."""
    version = cache(version)
    usual = [version(number, limit) for number in range(count)]
    page: dict[int, Exchange[Side]] = {}
    worths = _worths(usual)
    fair = [worth * (worth >= _FAIR * max(worths)) for worth in worths]
    for share in _SHORTER:
        _fill(page, fair, space, partial(_at, version, max(int(limit * share), 1)), usual)
    for share in _LONGER:
        for number in sorted(page, key=lambda number: -worths[number]):
            room = space - length(list(page.values())) + max(len(side.summary) for side in page[number].sides)
            if room > limit:
                _lengthen(page, number, version(number, min(int(limit * share), room)), usual[number], space)
    if length(list(page.values())) < _FULL * space:
        _fill(page, worths, space, partial(_at, version, limit), usual)
    sections = list(dict.fromkeys(each.section for each in usual))
    shown = [page.get(number) or replace(each, on_page=False) for number, each in enumerate(usual)]
    return sorted(shown, key=lambda each: sections.index(each.section))


def length(page: Sequence[Exchange[Side]]) -> int:
    """The characters of the sections' names, the headings and the summaries."""
    own = sum(len(each.topic) + sum(len(side.summary) for side in each.sides) for each in page)
    return own + sum(map(len, {each.section for each in page}))


def _at(version: Version, limit: int, number: int) -> Exchange[Side]:
    return version(number, limit)


def _soundness(side: Side) -> float:
    return 0.0 if not side.summary else 1.0 if side.confidence is None else side.confidence


def _worths(exchanges: Sequence[Exchange[Side]]) -> list[float]:
    answered = [
        max(
            (
                (_WORTH[side.stance] + _FIGURE * has_figure(side.summary)) * (0.3 if side.unsure else 1)
                for side in each.answers
            ),
            default=_WORTH[None],
        )
        for each in exchanges
    ]
    worths = [
        min(worth, 1.2) * (0.01 + min(map(_soundness, each.sides))) ** 1.3
        for worth, each in zip(answered, exchanges, strict=True)
    ]
    for number, exchange in enumerate(exchanges):
        earlier = [each for each in range(number) if exchanges[each].section == exchange.section]
        if exchange.follow_up and earlier:
            topic = character_pairs(exchange.topic + exchange.question.summary)
            first = max(
                earlier,
                key=lambda each: (
                    dice(topic, character_pairs(exchanges[each].topic + exchanges[each].question.summary)),
                    each,
                ),
            )
            if answered[number] > answered[first] < _REAL:
                worths[number] *= _OUTCOME
                worths[first] *= _BRUSH_OFF
    return worths


def _fill(
    page: dict[int, Exchange[Side]],
    worths: Sequence[float],
    space: int,
    version: Callable[[int], Exchange[Side]],
    usual: Sequence[Exchange[Side]],
) -> None:
    """Add the worthiest exchange that fits, again and again."""
    waiting = [number for number in range(len(worths)) if number not in page and worths[number]]
    while waiting and space - length(list(page.values())) > _LEAST_EXCHANGE:
        held = Counter(each.section for each in page.values())
        best = max(waiting, key=lambda number: worths[number] * _SAME_SECTION ** held[usual[number].section])
        waiting.remove(best)
        sides = zip((exchange := version(best)).sides, usual[best].sides, strict=True)
        is_sound = all(
            new.summary and (not page or _soundness(new) >= _STILL_SOUND * _soundness(old))
            for new, old in sides
        )
        if is_sound and length([*page.values(), exchange]) <= space:
            page[best] = exchange


def _lengthen(
    page: dict[int, Exchange[Side]], number: int, longer: Exchange[Side], usual: Exchange[Side], space: int
) -> None:
    """Take each longer summary that is still sound and fits, the answers' first."""
    for place in reversed(range(len(longer.sides))):
        sides, new = list(page[number].sides), longer.sides[place]
        if len(new.summary) > len(sides[place].summary) and _soundness(new) >= _STILL_SOUND * _soundness(
            usual.sides[place]
        ):
            sides[place] = new
            grown = replace(page[number], question=sides[0], answers=tuple(sides[1:]))
            if length(list((page | {number: grown}).values())) <= space:
                page[number] = grown
