"""Minutes to a question-and-answer digest."""

from forst.errors import ForstError, TooLongError
from forst.files import StrPath
from forst.minutes.exchange import Exchange, Side
from forst.minutes.pairing import Pair, find_pairs
from forst.minutes.passage import Passage
from forst.minutes.reader import read_minutes
from forst.minutes.speech import Minutes
from forst.summary.summarizer import Summarizer


def digest(
    minutes: Minutes | StrPath, limit: int = 50, *, summarizer: Summarizer | None = None
) -> list[Exchange]:
    """Each question of the minutes with its answers, in order, every summary within `limit` characters.

    `minutes` is what `read_minutes` returns, or the path of a file that it reads.
    """
    if summarizer is None:
        summarizer = Summarizer()
    elif not isinstance(summarizer, Summarizer):
        raise ForstError(f"summarizer must be a forst.Summarizer, not {type(summarizer).__name__}")
    summarizer.summarize("", limit)  # refuses a bad limit even where there is nothing to summarize
    if not isinstance(minutes, Minutes):
        minutes = read_minutes(minutes)
    return [_exchange(pair, limit, summarizer) for pair in find_pairs(minutes.speeches)]


def _exchange(pair: Pair, limit: int, summarizer: Summarizer) -> Exchange:
    def side(passage: Passage) -> Side:
        try:
            explanation = summarizer.explain(passage.text, limit, topic=pair.topic)
        except TooLongError:  # a table read into the record must not cost the whole day's digest
            return Side(passage.speech.speaker, "", passage.text, confidence=0.0)
        return Side(
            passage.speech.speaker,
            explanation.summary,
            passage.text,
            tuple(explanation.spans),
            explanation.confidence,
        )

    return Exchange(
        topic=pair.topic,
        question=side(pair.question),
        answers=tuple(map(side, pair.answers)),
        date=pair.question.speech.date or None,
        title=pair.question.speech.title or None,
        follow_up=pair.follow_up,
    )
