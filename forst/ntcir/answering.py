"""NTCIR-16 and -17 Question Answering: from a question's summary to the answer's."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from forst.errors import ForstError
from forst.minutes.speech import Speech
from forst.ntcir.items import AnswerItem, Filled, misfits
from forst.ntcir.sitting import Inquiry, Link, Sitting
from forst.ntcir.terms import Index, terms, weighted

if TYPE_CHECKING:
    from forst.summary.summarizer import Summarizer


def fill(
    items: Sequence[AnswerItem],
    speeches: Sequence[Speech],
    summarizer: "Summarizer",
    roles: Mapping[str, str],
) -> Iterator[Filled]:
    """One date's items."""
    sitting = sitting_for(items, speeches, roles)
    for item in items:
        try:
            passage = find_answer(item, sitting).answer.text
            summary = summarizer.summarize(passage, item.limit, topic=item.question_summary or item.sub_topic)
        except ForstError as error:
            yield Filled({}, (str(error),))
        else:
            yield Filled({"AnswerSummary": summary}, misfits([summary], [item.limit]))


def sitting_for(items: Sequence[AnswerItem], speeches: Sequence[Speech], roles: Mapping[str, str]) -> Sitting:
    inquiries = [
        Inquiry(item.question_speaker, item.answer_speaker, f"{item.sub_topic}、{item.question_summary}")
        for item in items
    ]
    return Sitting(speeches, roles, inquiries)


def find_answer(item: AnswerItem, sitting: Sitting) -> Link:
    """Of the official's answers to the member, the one that with its question is most like the summary."""
    links = sitting.links(item.question_speaker)
    query = weighted((terms(item.question_summary), 1.0), (terms(item.sub_topic), 0.7))
    asked = Index([link.asked for link in links]).cosines(query)
    answered = Index([link.told for link in links]).cosines(query)
    candidates = sitting.answers_by(item.question_speaker, item.answer_speaker)
    return links[max(candidates, key=lambda number: asked[number] + answered[number])]
