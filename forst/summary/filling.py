"""Sharing the limit among a passage's points, and within a point among its segments."""

from collections.abc import Sequence
from typing import NamedTuple

from forst.summary.anaphors import DANGLING, points_inside
from forst.summary.assembly import Candidate
from forst.summary.compression import Compression, Option, best_by_length, compress, uncut
from forst.summary.endings import find_endings
from forst.summary.fallback import name_question
from forst.summary.readability import FAULT, is_aside, is_telling
from forst.summary.rewriting import Style
from forst.summary.segments import urges

# In expected words of a reference summary, as the phrases' scores are.
_SENTENCE_COST = 0.1
_POINT_BONUS = 1.4
_ASKING_BONUS = 0.8
_BARE_BONUS = 0.6
_NAMING_COST = 0.6


class Filling(NamedTuple):
    chosen: tuple[tuple[Candidate, Compression], ...]
    is_faulty: bool  # nothing fits, or nothing that reads as a sentence of its own
    is_strained: bool  # it bends a rule, so other segments are worth a try


def fill(shortlists: Sequence[Sequence[Candidate]], style: Style, limit: int, label_length: int) -> Filling:
    """The best compressions that fit together."""
    summaries: list[Option] = []
    for shortlist in shortlists:
        # Where points compete for room, 〜すべき。 asks well enough without 見解は。
        ways = _ways_to_put(shortlist, style, limit - label_length, _BARE_BONUS / len(shortlists) ** 2)
        ways = [(length + label_length, loss - _POINT_BONUS, chosen) for length, loss, chosen in ways]
        summaries = _one_or_both(summaries, ways, limit)
    if not summaries:
        return Filling((), is_faulty=True, is_strained=True)
    _, loss, chosen = summaries[-1]
    return Filling(chosen, is_faulty=loss > FAULT / 2, is_strained=loss > -_POINT_BONUS)


def _ways_to_put(shortlist: Sequence[Candidate], style: Style, limit: int, bare_bonus: float) -> list[Option]:
    """The best ways to put one point. A bare question cannot put it alone."""
    ways: list[Option] = []
    unfinished: list[Option] = []  # those that end on a segment which the next one qualifies
    said = [each for each in shortlist if each.segment.role not in ("topic", "courtesy")]
    for before, candidate, after in zip([None, *said], said, [*said[1:], None], strict=False):
        segment = candidate.segment
        waiting = _ending_before(candidate, unfinished)
        adjacent = _ending_before(candidate, ways) + waiting
        if before and _is_bare(candidate):  # 見解は asks about the segment just before it
            bonus = bare_bonus + _ASKING_BONUS * (not urges(before.segment))
            new = _both(adjacent, _options(candidate, style, limit, bonus, is_frame=True), limit)
        else:
            is_asked = segment.role == "question" or bool(
                after and after.place == candidate.place + 1 and _is_bare(after) and urges(segment)
            )
            bonus = _ASKING_BONUS * is_asked
            options = _options(candidate, style, limit, bonus) + _named(
                candidate, shortlist, style, limit, bonus
            )
            new = []
            if waiting or any(phrase.rule == DANGLING for phrase in candidate.phrases):
                # Uncut, and after what it points at, a demonstrative is sound. A proviso is never cut.
                whole = _uncut_option(candidate, bonus)
                new = _both([way for way in adjacent if way in waiting or _ends_uncut(way)], whole, limit)
                if points_inside(candidate.phrases):
                    options += whole
                elif candidate.place == 0:
                    options += [(length, loss + FAULT, chosen) for length, loss, chosen in whole]
            new += (
                _both(adjacent, options, limit) if segment.framed else options + _both(ways, options, limit)
            )
        unfinished = best_by_length(new, limit) if segment.qualified else []
        ways = ways if segment.qualified else best_by_length(ways + new, limit)
    return ways


def _ending_before(candidate: Candidate, ways: list[Option]) -> list[Option]:
    return [way for way in ways if way[2][-1][0].place == candidate.place - 1]


def _named(
    candidate: Candidate, shortlist: Sequence[Candidate], style: Style, limit: int, bonus: float
) -> list[Option]:
    if candidate.segment.role != "question" or style != "newsletter":
        return []
    names = name_question(candidate, " ".join([each.segment.body for each in shortlist]), limit)
    return [(length, _NAMING_COST - bonus, ((candidate, name),)) for length, name in names]


def _is_bare(candidate: Candidate) -> bool:
    segment = candidate.segment
    return segment.bare or (segment.role == "question" and not any(map(is_telling, candidate.phrases)))


def _options(
    candidate: Candidate, style: Style, limit: int, bonus: float, *, is_frame: bool = False
) -> list[Option]:
    phrases = candidate.phrases
    telling = (
        -1 if is_frame else sum([1 << index for index, phrase in enumerate(phrases) if is_telling(phrase)])
    )
    aside = len(phrases) - 1 if is_aside(phrases[-1]) else None
    options = []
    for length, loss, compression in compress(phrases, find_endings(phrases, style), limit):
        kept, ending = compression
        says_nothing = ending.phrase == aside or not telling & (kept | 1 << ending.phrase)
        options.append(
            (length, loss + _SENTENCE_COST + FAULT * says_nothing - bonus, ((candidate, compression),))
        )
    return options


def _uncut_option(candidate: Candidate, bonus: float) -> list[Option]:
    phrases = candidate.phrases
    if is_aside(phrases[-1]) or any(
        not phrase.traits.isdisjoint(("garbled", "loose", "spoken")) for phrase in phrases
    ):
        return []
    length, compression = uncut(phrases)
    worth = sum(max(phrase.score, 0) for phrase in phrases)
    return [(length, _SENTENCE_COST - worth - bonus, ((candidate, compression),))]


def _ends_uncut(way: Option) -> bool:
    candidate, compression = way[2][-1]
    whole = uncut(candidate.phrases)[1]
    return bool(compression.ending.phrase == whole.ending.phrase and not whole.kept & ~compression.kept)


def _both(options: list[Option], additions: list[Option], limit: int) -> list[Option]:
    return [
        (length + more, loss + added_loss, chosen + added)
        for length, loss, chosen in options
        for more, added_loss, added in additions
        if length + more <= limit
    ]


def _one_or_both(options: list[Option], additions: list[Option], limit: int) -> list[Option]:
    return best_by_length(options + additions + _both(options, additions, limit), limit)
