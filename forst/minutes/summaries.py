"""An exchange's passages to its summaries, with a stance that each answer's summary bears out."""

from dataclasses import dataclass, replace

from forst.errors import TooLongError
from forst.minutes.exchanges.cues import cue
from forst.minutes.exchanges.exchange import Exchange, Side, Stance
from forst.minutes.exchanges.model import Model
from forst.minutes.exchanges.passage import Passage, wording
from forst.minutes.exchanges.stance import contradicts, likeliest
from forst.summary.summarizer import Summarizer
from forst.text.sentences import Span, split_sentences


@dataclass(frozen=True)
class Writer:
    summarizer: Summarizer
    model: Model

    def summarized(self, exchange: Exchange[Passage], limit: int) -> Exchange[Side]:
        asked = exchange.question
        question = self._side(asked, limit, exchange.topic)
        hint = f"{exchange.topic}、{question.summary}"
        return Exchange(
            topic=exchange.topic,
            question=question,
            answers=tuple(
                self._answer(each, asked.lines[-1].wording, limit, hint) for each in exchange.answers
            ),
            date=asked.speech.date or None,
            title=asked.speech.title or None,
            follow_up=exchange.follow_up,
            section=exchange.section,
            other_replies=tuple(self._side(each, limit, "") for each in exchange.other_replies),
        )

    def _answer(self, answer: Passage, ask: str, limit: int, hint: str) -> Side:
        """Where the summary tells another story, it is made again from the sentence that takes the stance."""
        chances = self.model.stances(ask, [line.wording for line in answer.lines])
        stance = likeliest(chances)
        side = self._side(answer, limit, hint)
        told = self._told(side.summary, ask)
        if told != "no" and (stance == "no" or contradicts(stance, told)):
            line = max(answer.lines, key=lambda each: self.model.stances(ask, [each.wording])[stance])
            again = self._side(answer, limit, hint, (line.start - answer.start, line.end - answer.start))
            if self._told(again.summary, ask) == stance:
                side, told = again, stance
        stance = "no" if cue("plain_refusal", wording(side.summary)) else likeliest(chances, told)
        if stance == "no" and cue("consent", wording(side.summary)):
            stance = "explain"
        others = [
            each for each in side.alternatives if not contradicts(stance, self._told(each.summary, ask))
        ]
        return replace(side, stance=stance, unsure=answer.unsure, alternatives=tuple(others))

    def _told(self, summary: str, ask: str) -> Stance:
        """The stance that a reader of the summary alone would see."""
        sentences = [wording(each.text) for each in split_sentences(summary)]
        if not sentences:
            return "explain"
        chances = self.model.stances(ask, sentences)
        told = max(chances, key=chances.__getitem__)
        return "no" if cue("refusal", sentences[-1]) else told

    def _side(self, passage: Passage, limit: int, hint: str, focus: Span | None = None) -> Side:
        side = Side(
            passage.speech.speaker,
            "",
            passage.text,
            confidence=0.0,
            limit=limit,
            name=passage.speech.display_name,
        )
        try:
            explanation = self.summarizer.explain(passage.text, limit, topic=hint, focus=focus)
        except TooLongError:  # a table read into the record must not cost the whole day's digest
            return side
        return replace(
            side,
            summary=explanation.summary,
            spans=tuple(explanation.spans),
            confidence=explanation.confidence,
            alternatives=explanation.alternatives,
        )
