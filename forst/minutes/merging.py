"""The digests of many files as one."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from forst.errors import caution
from forst.minutes.exchanges.exchange import Exchange, Side
from forst.minutes.exchanges.passage import wording

Sitting = tuple[str | None, str | None]  # date and title

_ENDS, _TELLING = 60, 25  # characters by which an exchange is known, and the fewest that will do alone


def merge(digests: Iterable[Sequence[Exchange[Side]]]) -> list[Exchange[Side]]:
    """In date order, with undated meetings last. A meeting that several files hold appears once."""
    merged: list[Exchange[Side]] = []
    seen: dict[tuple[str, ...], list[Sitting]] = {}
    # A file that dates its meetings goes first, and so does a whole one before an extract.
    for digest in sorted(digests, key=lambda own: (not all(each.date for each in own), -len(own))):
        twins = [
            next(
                (
                    earlier
                    for key in _keys(each)
                    for earlier in seen.get(key, ())
                    if each.date in (None, earlier[0])
                ),
                None,
            )
            for each in digest
        ]
        sittings = [(each.date, each.title) for each in digest]
        same = {
            sitting: twin
            for sitting, twin in zip(sittings, twins, strict=True)
            if twin
            and 2 * sum(own == sitting and other == twin for own, other in zip(sittings, twins, strict=True))
            >= sittings.count(sitting)
        }
        for exchange, sitting, twin in zip(digest, sittings, twins, strict=True):
            date, title = same.get(sitting, sitting)
            if not (twin and sitting in same):
                merged.append(replace(exchange, date=date, title=title))
                for key in _keys(exchange):
                    seen.setdefault(key, []).append((date, title))
            elif _keys(exchange)[0] not in seen:
                caution(
                    "two files differ in the exchange on {topic} ({date}), and only one is shown",
                    topic=exchange.topic,
                    date=date or title,
                )
    return sorted(merged, key=lambda each: (not each.date, each.date or ""))


def _keys(exchange: Exchange[Side]) -> list[tuple[str, ...]]:
    """Alike in any layout. Each side has its own too, since a draft may differ in the other."""
    asked = wording(exchange.question.source)[-_ENDS:]
    told = "".join(wording(each.source)[:_ENDS] for each in exchange.answers)
    return [(asked, told), *((each,) for each in (asked, told) if len(each) >= _TELLING)]
