"""How a limit is shared among a passage's points, and among the stretches of a long one."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import ceil, prod

from forst.discourse.segments import Segment
from forst.summary.draft import LEAST_SHARE, Draft, Treatment
from forst.summary.learned.method import LearnedMethod
from forst.summary.learned.read import Passage

Points = Sequence[Sequence[Segment]]

_MOST_AT_ONCE = 150  # characters: the model has seen few longer summaries
_MOST_TIED = 20  # segments that are kept in one stretch because they need each other


def share_out(method: LearnedMethod, points: Points, limit: int, topic: str, label_length: int) -> Draft:
    """Each point gets a summary, as far as the limit allows. What one leaves unused goes to the rest."""
    if len(points) == 1 and limit <= _MOST_AT_ONCE and not label_length:
        return method.treat(points[0], limit, topic)
    waiting = _affordable(method, points, limit, topic, label_length)
    waiting.sort(key=lambda number: _length(points[number]), reverse=True)
    treated = [[Treatment(segment) for segment in point] for point in points]
    confidences = []
    while waiting:
        share = limit // len(waiting) - label_length
        number = waiting.pop()
        treated[number], confidence = _treat(method, points[number], max(share, 0), topic)
        if used := _used(treated[number]):
            limit -= used + label_length
            confidences.append(confidence)
    return Draft(treated, round(prod(confidences), 3) if confidences else 0.0)


def _affordable(
    method: LearnedMethod, points: Points, limit: int, topic: str, label_length: int
) -> list[int]:
    """The points that there is room for, the likeliest first."""
    shares = {
        number: min(_length(point) + label_length, LEAST_SHARE)
        for number, point in enumerate(points)
        if point
    }
    numbers = list(shares)
    if len(numbers) > 1 and sum(shares.values()) > limit:
        numbers.sort(key=lambda number: -method.segment_chances(Passage(points[number], topic), limit).max())
    return [
        each
        for each, total in zip(numbers, accumulate(map(shares.__getitem__, numbers)), strict=True)
        if total <= limit
    ] or numbers[:1]


def _treat(
    method: LearnedMethod, segments: Sequence[Segment], limit: int, topic: str
) -> tuple[list[Treatment], float]:
    treatments: list[Treatment] = []
    confidence, left = 1.0, _length(segments)
    for stretch in _stretches(segments, max(ceil(min(limit, left) / _MOST_AT_ONCE), 1)):
        [own], chance, _ = method.treat(stretch, limit * _length(stretch) // left, topic)
        limit, left = limit - _used(own), left - _length(stretch)
        confidence *= (chance or 0) if _used(own) else 1
        treatments += own
    return treatments, confidence


def _stretches(segments: Sequence[Segment], count: int) -> list[list[Segment]]:
    """Runs of about equal length, which do not part a segment from one that it needs."""
    stretches = [[segments[0]]]
    size, length = _length(segments) / count, len(segments[0].body)
    for before, segment in pairwise(segments):
        is_tied = before.qualified or before.role == "topic" or segment.framed or segment.bare
        is_due = count > 1 and length + len(segment.body) / 2 > size * len(stretches)
        if is_due and not (is_tied and len(stretches[-1]) < _MOST_TIED):
            stretches.append([])
        stretches[-1].append(segment)
        length += len(segment.body)
    return stretches


def _length(segments: Sequence[Segment]) -> int:
    return sum([len(segment.body) for segment in segments])


def _used(treatments: Sequence[Treatment]) -> int:
    return sum([len(text) for each in treatments for text in each.kept.values()])
