"""NTCIR-15 Dialog Summarization: from speakers and a topic to the summaries of question and answers."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from forst.errors import ForstError
from forst.minutes.exchanges.passage import Passage
from forst.minutes.speech import Speech
from forst.ntcir.items import DialogItem, Filled, misfits
from forst.ntcir.points import Part, find_parts, sitting_for

if TYPE_CHECKING:
    from forst.summary.summarizer import Summarizer


def fill(
    items: Sequence[DialogItem],
    speeches: Sequence[Speech],
    summarizer: "Summarizer",
    roles: Mapping[str, str],
) -> Iterator[Filled]:
    """One date's items."""
    sitting = sitting_for(items, speeches, roles)
    for item in items:
        try:
            yield _filled(item, find_parts(item, items, sitting), summarizer)
        except ForstError as error:
            yield Filled({}, (str(error),))


def _filled(item: DialogItem, parts: Sequence[Part], summarizer: "Summarizer") -> Filled:
    question, *answers = parts
    several = len(question.points) > 1

    def summary(part: Part, limit: int) -> str:
        texts = ["\n".join(passage.text for passage in passages) for passages in part.points.values()]
        if not texts:
            return ""
        if several and 0 not in part.points:
            numbers = list(part.points)
            return summarizer.summarize_points(texts, limit, topic=item.sub_topic, numbers=numbers)
        return summarizer.summarize(texts[0], limit, topic=item.sub_topic)

    fields: dict[str, Any] = {
        "QuestionSummary": summary(question, item.question_length),
        "AnswerSummary": [
            summary(answer, limit) for answer, limit in zip(answers, item.answer_length, strict=True)
        ],
    }
    first, last = zip(*map(_lines, parts), strict=True)
    fields |= {"QuestionStartingLine": first[0], "QuestionEndingLine": last[0]}
    fields |= {"AnswerStartingLine": list(first[1:]), "AnswerEndingLine": list(last[1:])}
    written = [fields["QuestionSummary"], *fields["AnswerSummary"]]
    return Filled(
        fields,
        tuple(part.warning for part in parts if part.warning)
        or misfits(written, [item.question_length, *item.answer_length]),
    )


def _lines(part: Part) -> tuple[int, int]:
    if part.given_lines:
        return part.given_lines
    lines = [line for passages in part.points.values() for passage in passages for line in _ends(passage)]
    return min(lines, default=0), max(lines, default=0)


def _ends(passage: Passage) -> list[int]:
    speech = passage.speech
    return [
        speech.lines[speech.text.count("\n", 0, place)]
        for place in (passage.start, passage.end)
        if speech.lines
    ]
