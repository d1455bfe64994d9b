"""The best compression of a sentence at every length, by exact search over its tree."""

from collections.abc import Iterable, Sequence
from operator import itemgetter
from typing import Any, NamedTuple

from forst.summary.endings import Ending
from forst.summary.phrases import Phrase

# A length, minus a score, and what was chosen. So written, plain sorting puts the best of each length first.
Option = tuple[int, float, Any]

_length_and_loss = itemgetter(0, 1)
_CONTRASTS = ("ただし", "但し", "もっとも")
_CUT_COST = 0.06
_MODIFIER_COST = 0.5
_FIRM_COST = 2.5
_REWORDING_COST = 0.03


class Compression(NamedTuple):
    kept: int  # a bit for each phrase before the ending
    ending: Ending


def best_by_length(options: list[Option], limit: int) -> list[Option]:
    """The options that fit and that no shorter one matches, shortest first."""
    options.sort(key=_length_and_loss)
    step = limit // 200  # at a large limit, options that differ by a few characters only slow the search
    front: list[Option] = []
    least = float("inf")
    for option in options:
        if option[0] > limit:
            break
        if option[1] < least:
            least = option[1]
            if step and len(front) > 1 and option[0] - front[-2][0] <= step:
                front.pop()
            front.append(option)
    return front


def compress(phrases: Sequence[Phrase], endings: Iterable[Ending], limit: int) -> list[Option]:
    """Options whose choice is a `Compression`, in which every phrase has its head and every bond holds."""
    first = list(range(len(phrases)))  # where each phrase's subtree starts
    # fronts[n] covers the first n phrases, given that whatever they hang on further right is kept.
    fronts: list[list[Option]] = [[(0, 0.0, 0)]]
    for index, phrase in enumerate(phrases[:-1]):
        first[phrase.head] = min(first[phrase.head], first[index])
        without = fronts[first[index]]
        if phrase.bond == "cut":
            fronts.append(without)
            continue
        size, score, bit = len(phrase.text), phrase.score, 1 << index
        options = [
            (length + size, loss - score, kept | bit)
            for length, loss, kept in fronts[-1]
            if length + size < limit
        ]
        if phrase.bond != "required":
            cost = _cost_of_cutting(phrase)
            options = best_by_length(
                options + [(length, loss + cost, kept) for length, loss, kept in without], limit
            )
        fronts.append(options)
    options = []
    for ending in endings:
        size = len(ending.text)
        score = (
            phrases[ending.phrase].score
            - _REWORDING_COST * bool(ending.rule)
            - _CUT_COST * 2 * (ending.phrase < len(phrases) - 1)
        )
        options += [
            (length + size, loss - score, (kept, ending)) for length, loss, kept in fronts[ending.phrase]
        ]
    return [(length, loss, Compression(*choice)) for length, loss, choice in best_by_length(options, limit)]


def _cost_of_cutting(phrase: Phrase) -> float:
    if phrase.bond == "firm":
        return _FIRM_COST
    # Whatever tells one thing from others of its kind is the last to go.
    return _MODIFIER_COST if "modifier" in phrase.traits and phrase.rule == "adjunct" else _CUT_COST


def uncut(phrases: Sequence[Phrase]) -> tuple[int, Compression]:
    """The sentence less an opening connective or number, or a 私は whose 考える is gone; and its length."""
    kept = [
        index
        for index, phrase in enumerate(phrases[:-1])
        if phrase.rule not in ("connective", "numbering a point", "who thinks so")
    ]
    if phrases[0].stem.name in _CONTRASTS and len(phrases) > 1:
        kept = sorted({0, *kept})
    length = sum(len(phrases[index].text) for index in kept) + len(phrases[-1].text)
    return length, Compression(sum(1 << index for index in kept), Ending(len(phrases) - 1, phrases[-1].text))
