"""A digest arranged for reading: by meeting, then by member."""

import datetime
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from forst.minutes.exchange import Exchange, Side
from forst.minutes.speech import Speech

NOTICE = (
    "この要約は会議録から自動で作成したもので、誤りを含むことがあります。"
    "引用や配布の前に原文をご確認ください。"
)
UNANSWERED = "対応する答弁は見つかりませんでした。"
NO_SUMMARY = "（字数内に要約できませんでした。原文をご覧ください。）"
DOUBTFUL = "要確認"
_SURE_ENOUGH = 0.6
NO_QUESTIONS = "この会議録には質問が見つかりませんでした。"


class Member(NamedTuple):
    name: str
    exchanges: list[Exchange]


class Sitting(NamedTuple):
    title: str
    date: str  # 令和6年6月10日（月）
    members: list[Member]


def is_doubtful(side: Side) -> bool:
    return side.confidence is not None and side.confidence < _SURE_ENOUGH


def outline(exchanges: Iterable[Exchange], names: dict[str, str]) -> list[Sitting]:
    """Sittings and members in the order in which they first appear."""
    sittings: dict[tuple[str, str], dict[str, list[Exchange]]] = {}
    for exchange in exchanges:
        members = sittings.setdefault((exchange.title or "", exchange.date or ""), {})
        members.setdefault(exchange.question.speaker, []).append(exchange)
    return [
        Sitting(
            title, _japanese_date(date), [Member(names.get(who, who), own) for who, own in members.items()]
        )
        for (title, date), members in sittings.items()
    ]


def display_names(speeches: Sequence[Speech]) -> dict[str, str]:
    """How a newsletter would write each label: ３番（甲野太郎君） as 甲野太郎 議員."""
    names = {}
    for speech in speeches:
        role = "" if speech.role == "その他" else speech.role
        if speech.kind == "member" and "番" in role:
            role = "議員"
        if speech.name:
            names[speech.speaker] = f"{speech.name} {role}".strip()
    return names


def _japanese_date(iso: str) -> str:
    if not iso:
        return ""
    day = datetime.date.fromisoformat(iso)
    eras = (("令和", datetime.date(2019, 5, 1)), ("平成", datetime.date(1989, 1, 8)))
    year = next((f"{era}{day.year - first.year + 1}" for era, first in eras if day >= first), str(day.year))
    year = year[:2] + "元" if year[2:] == "1" else year
    return f"{year}年{day.month}月{day.day}日（{'月火水木金土日'[day.weekday()]}）"
