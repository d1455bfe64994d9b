"""Minutes to a question-and-answer digest."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from pathlib import Path

from forst.errors import ForstError
from forst.files import StrPath
from forst.minutes.exchanges.exchange import Exchange, Side
from forst.minutes.exchanges.finding import find_exchanges
from forst.minutes.exchanges.model import load_model
from forst.minutes.exchanges.passage import Passage
from forst.minutes.page import fitted
from forst.minutes.reader import read_minutes
from forst.minutes.selection import Selection
from forst.minutes.speech import Minutes
from forst.minutes.summaries import Writer
from forst.summary.summarizer import Summarizer


def digest(
    minutes: Minutes | StrPath,
    limit: int = 50,
    *,
    summarizer: Summarizer | None = None,
    per_member: int | None = None,
    about: str | Collection[str] = (),
    members: str | Collection[str] = (),
    exchanges_model: str | Path | None = None,
) -> list[Exchange[Side]]:
    """Each question of the minutes with its answers, in order, every summary within `limit` characters.

    `minutes` is what `read_minutes` returns, or the path of a file that it reads. With `about` or `members`,
    only the exchanges that mention any of the words, or are any of the members', are kept. With `per_member`,
    those `on_page` fit that many characters for each member and meeting, and `limit` is the usual length.
    """
    if summarizer is None:
        summarizer = Summarizer()
    elif not isinstance(summarizer, Summarizer):
        raise ForstError("summarizer must be a forst.Summarizer, not {kind}", kind=type(summarizer).__name__)
    summarizer.summarize("", limit)  # refuses a bad limit even where there is nothing to summarize
    if per_member is not None and (type(per_member) is not int or per_member < 1):
        raise ForstError(
            "per_member must be a whole number of 1 or more, not {per_member!r}", per_member=per_member
        )
    selection = Selection(
        *([each] if isinstance(each, str) else list(each or ()) for each in (about, members))
    )
    if not isinstance(minutes, Minutes):
        minutes = read_minutes(minutes)
    writer = Writer(summarizer, load_model(exchanges_model))
    found = list(
        filter(selection.keeps, find_exchanges(minutes.speeches, writer.model, selection.may_be_among))
    )
    if per_member is None:
        return [writer.summarized(each, limit) for each in found]
    return [each for own in _by_member(found) for each in _page(own, writer, limit, per_member)]


def _by_member(exchanges: Sequence[Exchange[Passage]]) -> list[list[Exchange[Passage]]]:
    """In each meeting. Two that a file does not tell apart by date or title are one on the page."""
    members = defaultdict(list)
    for exchange in exchanges:
        speech = exchange.question.speech
        members[speech.date, speech.title, speech.speaker].append(exchange)
    return list(members.values())


def _page(own: Sequence[Exchange[Passage]], writer: Writer, limit: int, space: int) -> list[Exchange[Side]]:
    return fitted(len(own), lambda number, room: writer.summarized(own[number], room), limit, space)
