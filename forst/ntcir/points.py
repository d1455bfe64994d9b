"""The sub-questions that an NTCIR-15 item stands for, and each official's answers to them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from forst.errors import ForstError
from forst.minutes.exchanges.passage import Passage, lines_of
from forst.minutes.exchanges.rounds import Round
from forst.minutes.speech import Speech
from forst.ntcir.items import DialogItem
from forst.ntcir.sitting import Inquiry, Link, Sitting, links_of, relevance
from forst.ntcir.terms import Index, terms, weighted

# Characters that the training sheet's summaries give to a sub-question and to its answer.
_PER_QUESTION = 37
_PER_ANSWER = 50

_HEADLINE = 0.6  # for the question that one of the member's headlines comes from
_OTHER_ITEM = 0.5  # against what fits another of the member's items better
_ASIDE = 0.25  # against a follow-up, which newsletters seldom print
_NEARBY = 0.3  # for standing next to the question that fits best
_WORTH_ADDING = 0.3  # of the best link's score


@dataclass(slots=True)
class Part:
    """The question, or one official's answer: the passages under each point's number, 0 for unnumbered."""

    points: dict[int, list[Passage]] = field(default_factory=dict)
    given_lines: tuple[int, int] | None = None
    warning: str = ""


def sitting_for(items: Sequence[DialogItem], speeches: Sequence[Speech], roles: Mapping[str, str]) -> Sitting:
    inquiries = [Inquiry(i.question_speaker, role, i.sub_topic) for i in items for role in i.answer_speaker]
    return Sitting(speeches, roles, inquiries)


def find_parts(item: DialogItem, items: Sequence[DialogItem], sitting: Sitting) -> list[Part]:
    """The question's part, then each answer's: within the sheet's lines where it has them."""
    ranges = [
        (item.question_starting_line, item.question_ending_line),
        *zip(item.answer_starting_line, item.answer_ending_line, strict=True),
    ]
    excerpts = [_excerpt(sitting.speeches, *lines) for lines in ranges]
    given = [excerpt for excerpt in excerpts if excerpt]
    parts = _within(item, given) if len(given) == len(ranges) else _searched(item, items, sitting)
    for part, excerpt, (first, last) in zip(parts, excerpts, ranges, strict=True):
        if excerpt:
            part.given_lines, part.warning = (first, last), ""
            if len(given) < len(ranges) or len(parts[0].points) < 2 or not part.points:
                part.points = {0: [Passage(lines_of(excerpt))]}
        elif (first or last) and not part.warning:
            part.warning = (
                f"lines {first}-{last} are not in the minutes of {item.date}, so they were searched"
            )
    return parts


def _excerpt(speeches: Sequence[Speech], first: int, last: int) -> Speech | None:
    """Those lines, less other speakers' interruptions."""
    within = [s for s in speeches if first and s.lines and s.lines[0] <= last and first <= s.lines[-1]]
    kept = [
        (speech, number, line)
        for speech in within
        for number, line in zip(speech.lines, speech.text.split("\n"), strict=True)
        if first <= number <= last
    ]
    if not kept:
        return None
    speaker = max(within, key=lambda speech: sum(len(line) for own, _, line in kept if own is speech))
    _, numbers, lines = zip(*(row for row in kept if row[0].speaker == speaker.speaker), strict=True)
    return replace(speaker, text="\n".join(lines), lines=numbers)


def _within(item: DialogItem, excerpts: Sequence[Speech]) -> list[Part]:
    links = links_of(Round([excerpts[0]], list(excerpts[1:])))
    offered = [[n for n, link in enumerate(links) if link.answer.speech is reply] for reply in excerpts[1:]]
    # A range starts and ends with what was summarized, and may pass over other things between.
    ends = {n for own in offered for n in own[:1] + own[-1:]}
    scores = [1 + (n in ends) + 0.1 * (not link.answer.unsure) for n, link in enumerate(links)]
    return _numbered(links, _chosen(item, links, offered, scores))


def _searched(item: DialogItem, items: Sequence[DialogItem], sitting: Sitting) -> list[Part]:
    links = sitting.links(item.question_speaker)
    offered: list[list[int]] = []
    warnings = []
    for role in item.answer_speaker:
        try:
            offered.append(sitting.answers_by(item.question_speaker, role))
            warnings.append("")
        except ForstError as error:
            offered.append([])
            warnings.append(str(error))
    others = {other.sub_topic for other in items if other.question_speaker == item.question_speaker}
    scores = _scores(item, sorted(others - {item.sub_topic}), links, offered)
    parts = _numbered(links, _chosen(item, links, offered, scores))
    if not parts[0].points:
        parts[0].points = {1: [links[scores.index(max(scores))].question]}
    for part, warning in zip(parts[1:], warnings, strict=True):
        part.warning = warning
    return parts


def _scores(
    item: DialogItem, other_topics: Sequence[str], links: Sequence[Link], offered: Sequence[Sequence[int]]
) -> list[float]:
    own = relevance(item.sub_topic, links)
    rivals = [relevance(topic, links) for topic in other_topics]
    asked = Index([link.asked for link in links])
    headlines = [asked.cosines(weighted((terms(line), 1.0))) for line in item.main_topic.split("<br>")]
    scores = [
        score * (1 + _HEADLINE * max(headline[n] for headline in headlines))
        - _ASIDE * (links[n].question.speech is not links[0].question.speech)
        - _OTHER_ITEM * max([0, *(rival[n] - score for rival in rivals)])
        for n, score in enumerate(own)
    ]
    candidates = [n for own_links in offered for n in own_links]
    if not candidates:
        return scores
    anchor = links[max(candidates, key=scores.__getitem__)]
    return [
        score + _NEARBY / (1 + abs(link.place - anchor.place) / 2)
        if link.question.speech is anchor.question.speech
        else score
        for score, link in zip(scores, links, strict=True)
    ]


def _chosen(
    item: DialogItem, links: Sequence[Link], offered: Sequence[Sequence[int]], scores: Sequence[float]
) -> list[list[int]]:
    """Each official's best answer, then the next best for as long as the limits have room."""
    chosen = [[max(own, key=scores.__getitem__)] if own else [] for own in offered]
    best = max((scores[n] for own in chosen for n in own), default=0)
    rest = [(n, official) for official, own in enumerate(offered) for n in own if n not in chosen[official]]
    for n, official in sorted(rest, key=lambda entry: -scores[entry[0]]):
        questions = {links[other].question for own in chosen for other in own} | {links[n].question}
        if (
            scores[n] >= _WORTH_ADDING * best
            and len(questions) <= max(item.question_length // _PER_QUESTION, 1)
            and len(chosen[official]) < item.answer_length[official] // _PER_ANSWER
        ):
            chosen[official].append(n)
    return chosen


def _numbered(links: Sequence[Link], chosen: Sequence[Sequence[int]]) -> list[Part]:
    questions = sorted(
        {links[n].question for own in chosen for n in own},
        key=lambda question: (
            question.speech.lines[:1],
            question.speech.span,
            question.start,
        ),
    )
    parts = [Part({number: [question] for number, question in enumerate(questions, 1)})]
    for own in chosen:
        points = {
            number: [links[n].answer for n in sorted(own) if links[n].question is question]
            for number, question in enumerate(questions, 1)
        }
        parts.append(Part({number: passages for number, passages in points.items() if passages}))
    return parts
