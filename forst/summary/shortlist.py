"""Which segments can win, and so are worth parsing."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, groupby
from operator import attrgetter

from forst.summary.assembly import Candidate

_RIVAL_SHARE = 0.8  # of the best score: enough to be parsed, although better segments fill the room
# In characters.
_TYPICAL_CLAUSE = 18
_THIN_QUESTION = 25
_ROOM_TO_ASK = 20

_score = attrgetter("score")


def shortlists(
    candidates: Sequence[Candidate], limit: int, more_points: int, more_segments: int
) -> list[list[Candidate]]:
    """For as many points as could have a clause each, their best segments in the passage's order."""
    points = [list(members) for _, members in groupby(candidates, attrgetter("point"))]
    points.sort(key=lambda point: -max(map(_score, point)))
    lengths = (min(len(max(point, key=_score).segment.body) // 2, _TYPICAL_CLAUSE) for point in points)
    points = points[: bisect_right(list(accumulate(lengths)), limit) + more_points or 1]
    room = limit // len(points)
    return [_with_context(point, _best(point, room, more_segments), room) for point in points]


def with_content(candidates: Sequence[Candidate]) -> list[Candidate]:
    return [
        each
        for each in candidates
        if each.segment.role not in ("topic", "courtesy") and not each.segment.bare
    ]


def _best(point: Sequence[Candidate], room: int, more: int) -> set[Candidate]:
    ranked = sorted(with_content(point), key=_score, reverse=True)
    count = length = 0
    for each in ranked:
        is_rival = count <= room // 50 and each.score >= ranked[0].score * _RIVAL_SHARE
        if length >= room and not is_rival:
            break
        count, length = count + 1, length + len(each.segment.body)
    return set(ranked[: count + more])


def _with_context(point: Sequence[Candidate], best: set[Candidate], room: int) -> list[Candidate]:
    """Add the point's question, and the neighbours that a segment cannot be printed without."""
    questions = [each for each in point if each.segment.role == "question"]
    first_bare = [each for each in questions if not each.place or not point[each.place - 1].segment.bare]
    best.update((with_content(questions) or first_bare)[-1:])
    for each in reversed(point[1:]):
        segment, before = each.segment, point[each.place - 1]
        is_thin = segment.role == "question" and (segment.bare or len(segment.body) < _THIN_QUESTION)
        if each in best and (is_thin or segment.framed):
            best.add(before)
        if segment.bare and room < _ROOM_TO_ASK and "べき" in before.segment.body[-16:]:
            best.discard(each)  # 〜すべき。 asks well enough without 見解は。
    for each in point[:-1]:
        if each in best and each.segment.qualified:
            best.add(point[each.place + 1])
    return [each for each in point if each in best] or list(point[:1])
