"""One day's minutes, as a sheet's items look into them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from forst.errors import ForstError
from forst.minutes.exchanges.model import load_model
from forst.minutes.exchanges.outline import outlined
from forst.minutes.exchanges.pairing import pair
from forst.minutes.exchanges.passage import Passage
from forst.minutes.exchanges.rounds import Round, find_rounds
from forst.minutes.speech import Speech, plain_name
from forst.ntcir.speakers import holds_role, is_by, respelt, shortens_role
from forst.ntcir.terms import Index, Weights, terms, weighted


class Link(NamedTuple):
    """An answer with its likeliest question. A sheet vouches that the answer exists, so none is refused."""

    question: Passage
    answer: Passage
    place: int  # of the question, in its round
    asked: Weights
    told: Weights


class Inquiry(NamedTuple):
    """What one item says of one answer."""

    member: str
    role: str
    subject: str


def links_of(round_: Round) -> list[Link]:
    """In the order answered."""
    model = load_model()
    exchanges = pair(round_, model, vouched=True).exchanges
    links = []
    for place, exchange in enumerate(outlined(exchanges, model) if exchanges else ()):
        question = exchange.question
        ask = f"{exchange.topic}、{question.lines[-1].wording}"
        asked = weighted((terms(ask), 1.0), (terms(exchange.section), 0.5), (terms(question.text), 0.35))
        for answer in exchange.answers:
            told = weighted((terms(answer.lines[0].wording), 1.0), (terms(answer.text), 0.6))
            links.append(Link(question, answer, place, asked, told))
    replies = list(map(id, round_.replies))
    return sorted(links, key=lambda link: (replies.index(id(link.answer.speech)), link.answer.start))


def relevance(subject: str, links: Sequence[Link]) -> list[float]:
    """How much of a topic's wording each link's question and answer hold."""
    query = weighted((terms(subject), 1.0))
    asked = Index([link.asked for link in links])
    answered = Index([link.told for link in links])
    measures = (
        asked.coverage(query),
        asked.cosines(query),
        answered.coverage(query),
        answered.cosines(query),
    )
    return [
        (held + alike + told / 2 + told_alike) / 2
        for held, alike, told, told_alike in zip(*measures, strict=True)
    ]


class Sitting:
    """Finds the answers that an official gave to a member."""

    def __init__(
        self, speeches: Sequence[Speech], roles: Mapping[str, str], inquiries: Sequence[Inquiry]
    ) -> None:
        self.speeches = speeches
        self.date = speeches[0].date
        self._names = {
            plain_name(key.partition(":")[2]): name
            for key, name in roles.items()
            if key.startswith(f"{self.date}:")
        }
        listed = {inquiry.member for inquiry in inquiries}
        present = {plain_name(name) for s in speeches for name in (s.name, s.sheet_speaker or "")}
        others = present - set(map(plain_name, listed))
        self._members = {
            member: member if plain_name(member) in present else respelt(member, others) for member in listed
        }
        self._rounds = list(find_rounds(self._with_known_kind(speech) for speech in speeches))
        self._links = {member: self._find_links(member) for member in listed}
        self._guessed = self._guess_names(inquiries)

    def links(self, member: str) -> list[Link]:
        """Every answer to the member, in the order given."""
        if self._links[member]:
            return self._links[member]
        if any(is_by(round_.turns[0], self._members[member]) for round_ in self._rounds):
            raise ForstError(f"the minutes of {self.date} have no answer to {member}")
        raise ForstError(f"the minutes of {self.date} have no speech by {member}")

    def answers_by(self, member: str, role: str) -> list[int]:
        """Which of the member's links that official answers."""
        links = self.links(member)
        guessed = self._guessed.get(role, "")
        found = self._told(links, role) or _where(links, lambda speech: is_by(speech, guessed))
        if not found:
            raise ForstError(f"the minutes of {self.date} have no answer by {role} to {member}")
        return found

    def _with_known_kind(self, speech: Speech) -> Speech:
        if any(is_by(speech, member) for member in self._members.values()) and not speech.role:
            return replace(speech, kind="member")
        role = next((role for role, name in self._names.items() if is_by(speech, name)), None)
        return replace(speech, kind="official", role=role) if role and not speech.role else speech

    def _find_links(self, member: str) -> list[Link]:
        return [
            link
            for round_ in self._rounds
            if is_by(round_.turns[0], self._members[member])
            for link in links_of(round_)
        ]

    def _told(self, links: Sequence[Link], role: str) -> list[int]:
        """The answers that the minutes or the role table put down to the role."""
        name = self._names.get(plain_name(role), "")
        return _where(
            links, lambda speech: is_by(speech, role) or is_by(speech, name) or holds_role(speech, role)
        ) or _where(links, lambda speech: shortens_role(speech, role))

    def _guess_names(self, inquiries: Sequence[Inquiry]) -> dict[str, str]:
        """Where the minutes give only names, a role is held by whoever answers the topics listed under it."""
        votes: dict[tuple[str, str], float] = defaultdict(float)
        for member, role, subject in inquiries:
            links = self._links[member]
            if not links or self._told(links, role):
                continue
            best: dict[str, float] = {}
            for link, score, hint in zip(
                links, relevance(subject, links), relevance(role, links), strict=True
            ):
                speech = link.answer.speech
                if not speech.role:
                    leads = link is links[0] and role == "知事"  # the governor answers first
                    best[speech.name] = max(best.get(speech.name, 0), 1 + score + hint / 5 + leads / 2)
            for name, score in best.items():
                votes[role, name] += score
        guessed: dict[str, str] = {}
        for (role, name), _ in Counter(votes).most_common():
            if role not in guessed and name not in guessed.values():
                guessed[role] = name
        return guessed


def _where(links: Sequence[Link], is_wanted: Callable[[Speech], bool]) -> list[int]:
    return [number for number, link in enumerate(links) if is_wanted(link.answer.speech)]
