"""When a topic's announcement can lead in to a summary, as 「Xについて、」."""

from collections.abc import Iterator, Sequence

from forst.summary.assembly import Candidate, assemble
from forst.summary.segments import TERM


def headings(candidates: Sequence[Candidate], chosen: Sequence[Candidate], topic: str) -> Iterator[Candidate]:
    """The announcement before each point's summary, where neither that nor `topic` has the subject."""
    for point in dict.fromkeys(each.point for each in chosen):
        own = [each for each in chosen if each.point == point]
        first = own[0]
        before = [
            each
            for each in candidates
            if each.point == point and each.place < first.place and each.segment.role == "topic"
        ]
        # Background that stands far from the heading may be about something else.
        if before and (first.segment.role != "statement" or first.place == before[-1].place + 1):
            summary = assemble(own)
            subject = TERM.findall(before[-1].segment.body.partition("につ")[0])
            if (
                not all(term in summary or term in topic for term in subject[:2])
                and "につ" not in summary.partition("。")[0]
            ):
                yield before[-1]


def shortest_length(heading: Candidate) -> int:
    """About the least that an announcement can come to, told without parsing it."""
    name = heading.segment.body.rpartition("につ")[0].rpartition("、")[2]
    return len(name + "について、") - 3  # rewriting may shorten the name


def leads_in(heading: Candidate) -> bool:
    """Whether a parsed announcement reads well before a sentence."""
    phrases = heading.phrases
    is_plain = all(
        phrase.traits.isdisjoint(("anaphor", "talk", "spoken", "concession")) for phrase in phrases
    )
    return is_plain and "noun" in phrases[-1].traits and phrases[-1].text.endswith(("、", "ます。", "です。"))
