"""Minutes to a question-and-answer digest."""

from pathlib import Path

from forst.minutes.exchange import Exchange, Side
from forst.minutes.pairing import find_pairs
from forst.minutes.passage import Passage
from forst.minutes.reader import read_minutes
from forst.minutes.speech import Minutes
from forst.summary.summarizer import Summarizer


def digest(
    minutes: Minutes | str | Path, limit: int = 50, *, summarizer: Summarizer | None = None
) -> list[Exchange]:
    """Each question of the minutes with its answers, in order, every summary within `limit` characters."""
    if not isinstance(minutes, Minutes):
        minutes = read_minutes(minutes)
    summarizer = summarizer or Summarizer()

    def side(passage: Passage, topic: str) -> Side:
        explanation = summarizer.explain(passage.text, limit, topic=topic)
        return Side(passage.speech.speaker, explanation.summary, passage.text, tuple(explanation.spans))

    return [
        Exchange(
            topic=pair.topic,
            question=side(pair.question, pair.topic),
            answers=tuple(side(answer, pair.topic) for answer in pair.answers),
            date=pair.question.speech.date or None,
            title=pair.question.speech.title or None,
            follow_up=pair.follow_up,
        )
        for pair in find_pairs(minutes.speeches)
    ]
