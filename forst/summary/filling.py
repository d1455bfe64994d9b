"""Sharing the limit among a passage's points, and within a point among its segments."""

from collections.abc import Sequence
from itertools import zip_longest

from forst.summary.assembly import Candidate
from forst.summary.compression import Compression, Option, best_by_length, compress
from forst.summary.endings import find_endings
from forst.summary.readability import is_aside, is_telling
from forst.summary.rewriting import Style

# In expected words of a reference summary, as the phrases' scores are.
_SENTENCE_COST = 0.1
_EMPTINESS_COST = 2.5
_POINT_BONUS = 1.4
_ASKING_BONUS = 0.6
_WORST_LOSS = 1.0  # past this, naming the subject serves the reader better

Chosen = tuple[tuple[Candidate, Compression], ...]


def fill(
    shortlists: Sequence[Sequence[Candidate]], style: Style, limit: int, label_length: int
) -> tuple[Chosen, bool]:
    """The best compressions that fit together, and whether they do so without bending a rule."""
    summaries: list[Option] = []
    for shortlist in shortlists:
        # Where points compete for room, 〜すべき。 asks well enough without 見解は。
        ways = _ways_to_put(shortlist, style, limit - label_length, _ASKING_BONUS / len(shortlists) ** 2)
        ways = [(length + label_length, loss - _POINT_BONUS, chosen) for length, loss, chosen in ways]
        summaries = _one_or_both(summaries, ways, limit)
    if not summaries or summaries[-1][1] > _WORST_LOSS:
        return (), False
    return summaries[-1][2], summaries[-1][1] < -_POINT_BONUS


def _ways_to_put(shortlist: Sequence[Candidate], style: Style, limit: int, bare_bonus: float) -> list[Option]:
    """The best ways to put one point. An announcement or a bare question cannot put it alone."""
    ways: list[Option] = []
    announcement = None
    for candidate, after in zip_longest(shortlist, shortlist[1:]):
        segment = candidate.segment
        if segment.role == "topic":
            announcement = candidate
        elif segment.bare:
            # 見解は asks about the segment just before it, and no other.
            asked_about = [way for way in ways if way[2][-1][0].place == candidate.place - 1]
            asks = _options(candidate, style, limit, bare_bonus)
            ways = best_by_length(ways + _both(asked_about, asks, limit), limit)
        elif segment.role != "courtesy":
            is_asked = segment.role == "question" or bool(
                after and after.segment.bare and after.place == candidate.place + 1
            )
            ways = _one_or_both(ways, _options(candidate, style, limit, _ASKING_BONUS * is_asked), limit)
    if announcement:
        leading = {way[2][0][0] for way in ways}
        followers = {each for each in leading if _can_follow(announcement, each)}
        if announced := [way for way in ways if way[2][0][0] in followers]:
            ways = best_by_length(
                ways + _both(_options(announcement, style, limit, 0), announced, limit), limit
            )
    return ways


def _options(candidate: Candidate, style: Style, limit: int, bonus: float) -> list[Option]:
    phrases = candidate.phrases
    telling = (
        -1
        if candidate.segment.bare
        else sum([1 << index for index, phrase in enumerate(phrases) if is_telling(phrase)])
    )
    aside = len(phrases) - 1 if not candidate.segment.bare and is_aside(phrases[-1]) else None
    options = []
    for length, loss, compression in compress(phrases, find_endings(phrases, style), limit):
        kept, ending = compression
        says_nothing = ending.phrase == aside or not telling & (kept | 1 << ending.phrase)
        options.append(
            (
                length,
                loss + _SENTENCE_COST + _EMPTINESS_COST * says_nothing - bonus,
                ((candidate, compression),),
            )
        )
    return options


def _can_follow(announcement: Candidate, first: Candidate) -> bool:
    """Whether 「Xについて、」 can lead in to a segment: it must be about X, and not say so itself."""
    segment = first.segment
    follows = first.place == announcement.place + 1 or (
        first.place > announcement.place and segment.role == "answer"
    )
    return follows and "につ" not in segment.body and announcement.phrases[-1].stem.name not in segment.body


def _both(options: list[Option], additions: list[Option], limit: int) -> list[Option]:
    return [
        (length + more, loss + added_loss, chosen + added)
        for length, loss, chosen in options
        for more, added_loss, added in additions
        if length + more <= limit
    ]


def _one_or_both(options: list[Option], additions: list[Option], limit: int) -> list[Option]:
    return best_by_length(options + additions + _both(options, additions, limit), limit)
