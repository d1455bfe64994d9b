"""The digests of many files as one."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from forst.minutes.exchanges.exchange import Exchange, Side
from forst.minutes.exchanges.passage import wording

Sitting = tuple[str | None, str | None]  # date and title

_ENDS = 60  # characters by which an exchange is known


def merge(digests: Iterable[Sequence[Exchange[Side]]]) -> list[Exchange[Side]]:
    """In date order, with undated meetings last. A meeting that several files hold appears once."""
    merged: list[Exchange[Side]] = []
    seen: dict[tuple[str, ...], list[Sitting]] = {}
    # A file that dates its meetings goes first, and so does a whole one before an extract.
    for digest in sorted(digests, key=lambda own: (not all(each.date for each in own), -len(own))):
        twins = [
            next((earlier for earlier in seen.get(_key(each), ()) if each.date in (None, earlier[0])), None)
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
                seen.setdefault(_key(exchange), []).append((date, title))
    return sorted(merged, key=lambda each: (not each.date, each.date or ""))


def _key(exchange: Exchange[Side]) -> tuple[str, ...]:
    """The same however the file was laid out."""
    return wording(exchange.question.source)[-_ENDS:], *(
        wording(each.source)[:_ENDS] for each in exchange.answers
    )
