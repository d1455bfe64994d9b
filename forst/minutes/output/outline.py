"""A digest arranged for reading: by meeting, then by member; and the words that every page uses."""

import datetime
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from forst.minutes.exchanges.exchange import Exchange, Side, Stance

HEADING = "質問と答弁の要約"
UNANSWERED = "答弁なし"
NO_SUMMARY = "（字数内に要約できませんでした。原文をご覧ください。）"
NO_QUESTIONS = "この会議録には質問が見つかりませんでした。"
DOUBTFUL = "要確認"
UNSURE = "この質問への答弁か要確認"
EDITED = "修正済み"
FOLLOW_UP = "再質問"
LEFT_OUT = "掲載しなかった質問"
OTHER_REPLIES = "どの質問にも対応しない答弁"
STANCES: dict[Stance, str] = {
    "will": "実施へ",
    "doing": "実施中",
    "consider": "検討",
    "no": "困難",
    "refer": "要望・注視",
    "explain": "説明",
}
SURE_ENOUGH = 0.6


class Member(NamedTuple):
    name: str
    exchanges: list[Exchange[Side]]

    def page(self) -> Iterator[tuple[str, Exchange[Side]]]:
        """Each exchange on the page, after its section's name if it is the first of a run of that section."""
        section = ""
        for exchange in self.exchanges:
            if exchange.on_page:
                yield "" if exchange.section == section else exchange.section, exchange
                section = exchange.section

    def left_out(self) -> list[Exchange[Side]]:
        return [each for each in self.exchanges if not each.on_page]

    def other_replies(self) -> list[Side]:
        return [side for each in self.exchanges for side in each.other_replies]


class Sitting(NamedTuple):
    title: str
    date: str  # 令和6年6月10日（月）
    members: list[Member]

    @property
    def heading(self) -> str:
        return f"{self.title} {self.date}".strip()


def is_doubtful(side: Side) -> bool:
    return not side.edited and side.confidence is not None and side.confidence < SURE_ENOUGH


def heading_of(exchange: Exchange[Side]) -> str:
    return exchange.topic + f"（{FOLLOW_UP}）" * exchange.follow_up


def name_of(side: Side) -> str:
    return side.name or side.speaker


def outline(exchanges: Iterable[Exchange[Side]]) -> list[Sitting]:
    """Sittings and members in the order in which they first appear."""
    sittings: dict[tuple[str, str], dict[str, list[Exchange[Side]]]] = {}
    for exchange in exchanges:
        members = sittings.setdefault((exchange.title or "", exchange.date or ""), {})
        members.setdefault(exchange.question.speaker, []).append(exchange)
    return [
        Sitting(
            title, _japanese_date(date), [Member(name_of(own[0].question), own) for own in members.values()]
        )
        for (title, date), members in sittings.items()
    ]


def _japanese_date(iso: str) -> str:
    if not iso:
        return ""
    day = datetime.date.fromisoformat(iso)
    eras = (("令和", datetime.date(2019, 5, 1)), ("平成", datetime.date(1989, 1, 8)))
    year = next((f"{era}{day.year - first.year + 1}" for era, first in eras if day >= first), str(day.year))
    year = year[:2] + "元" if year[2:] == "1" else year
    return f"{year}年{day.month}月{day.day}日（{'月火水木金土日'[day.weekday()]}）"
