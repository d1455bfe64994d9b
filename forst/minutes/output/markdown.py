"""A digest as Markdown, without its sources."""

import re
from collections.abc import Iterator, Sequence

from forst.minutes.exchanges.exchange import Exchange, Side
from forst.minutes.marks import NOTICE
from forst.minutes.output import outline
from forst.minutes.output.outline import Member, name_of

_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$@]|:(?=//)|(?<=www)\.")


def markdown(exchanges: Sequence[Exchange[Side]]) -> str:
    blocks = [f"# {outline.HEADING}", NOTICE if exchanges else outline.NO_QUESTIONS]
    for sitting in outline.outline(exchanges):
        if sitting.heading:
            blocks.append(f"## {_plain(sitting.heading)}")
        for member in sitting.members:
            blocks += _member(member, "###" if sitting.heading else "##")
    return "\n\n".join(blocks) + "\n"


def _member(member: Member, level: str) -> Iterator[str]:
    yield f"{level} {_plain(member.name)}"
    for section, exchange in member.page():
        if section:
            yield f"{level}# {_plain(section)}"
        yield from _exchange(exchange, level + "#" * (1 + bool(exchange.section)))
    if member.left_out():
        yield f"{level}# （{outline.LEFT_OUT}）"
        yield from (block for each in member.left_out() for block in _exchange(each, f"{level}##"))
    if member.other_replies():
        yield f"{level}# （{outline.OTHER_REPLIES}）"
        yield "\n".join(map(_answer, member.other_replies()))


def _exchange(exchange: Exchange[Side], level: str) -> Iterator[str]:
    yield f"{level} {_plain(outline.heading_of(exchange))}"
    answers = list(map(_answer, exchange.answers)) or [f"- （{outline.UNANSWERED}）"]
    yield "\n".join([f"- **問** {_summary(exchange.question)}", *answers])


def _answer(side: Side) -> str:
    stance = f"〔{outline.STANCES[side.stance]}〕" if side.stance else ""
    return (
        f"- **答** {_plain(name_of(side))}：{_summary(side)}{stance}{f'（{outline.UNSURE}）' * side.unsure}"
    )


def _summary(side: Side) -> str:
    return _plain(side.summary or outline.NO_SUMMARY) + f"（{outline.EDITED}）" * side.edited


def _plain(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.splitlines()))
