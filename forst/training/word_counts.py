"""The counts behind the ranker's lexicon, kept by day so that a sitting can be left out."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from forst.errors import ForstError
from forst.minutes.reader import read_minutes
from forst.ntcir.sheet import Task, read_sheet
from forst.summary.lexicon import COUNTS, Lexicon
from forst.summary.traits import words_of
from forst.text.tokens import Token, tokenize
from forst.training.corpus import minutes_files
from forst.training.examples import Example, day_of

ASKED, ANSWERED, SAID, OFFERED, TAKEN = range(len(COUNTS))
_RAREST_IN_MINUTES = 10  # a word met less often, and nowhere else, is not worth its place in the file


def _entries(tokens: Sequence[Token]) -> set[str]:
    """Whole words, and the parts of compounds, by which unseen compounds are judged."""
    return {*words_of(tokens), *(token.lemma for token in tokens if token.pos in ("名詞", "接尾辞"))}


@dataclass
class WordCounts:
    days: dict[str, list[Counter[str]]] = field(
        default_factory=lambda: defaultdict(lambda: [Counter() for _ in COUNTS])
    )

    def add(self, day: str, column: int, text: str) -> None:
        self.days[day][column].update(_entries(tokenize(text)))

    def add_examples(self, examples: Iterable[Example]) -> None:
        lacks_summaries = not any(counts[ASKED] or counts[ANSWERED] for counts in self.days.values())
        for example in examples:
            offered = _entries(
                [token for each in example.candidates for phrase in each.phrases for token in phrase.tokens]
            )
            self.days[example.day][OFFERED].update(offered)
            self.days[example.day][TAKEN].update(offered & _entries(tokenize(example.reference)))
            if lacks_summaries:
                asks = any(each.segment.role == "question" for each in example.candidates)
                self.add(example.day, ASKED if asks else ANSWERED, example.reference)

    def lexicon(self, without: Collection[str] = ()) -> Lexicon:
        totals: list[Counter[str]] = [Counter() for _ in COUNTS]
        for day, counts in self.days.items():
            if day not in without:
                for total, count in zip(totals, counts, strict=True):
                    total.update(count)
        seen = totals[ASKED] + totals[ANSWERED] + totals[OFFERED]
        common = (word for word, count in totals[SAID].items() if count >= _RAREST_IN_MINUTES)
        words = sorted(
            {*(word for word, count in seen.items() if count > 1 or word in totals[SAID]), *common}
        )
        table = np.array([[total.get(word, 0) for word in words] for total in totals]).T
        return Lexicon(words, np.minimum(table, np.iinfo(np.uint16).max).astype(np.uint16))


def count_background(newsletters: Iterable[Path], corpora: Iterable[Path]) -> WordCounts:
    """Count the words of summaries that have no sources, and of minutes that have no summaries."""
    counts = WordCounts()
    for path in newsletters:
        sheet = read_sheet(path)
        if sheet.task is not Task.ANSWERING:
            raise ForstError(f"{sheet.name}: a newsletter's items need QuestionSummary and AnswerSummary")
        for record in sheet.records:
            for column, name in ((ASKED, "QuestionSummary"), (ANSWERED, "AnswerSummary")):
                counts.add(day_of(record.get("Date")), column, str(record.get(name) or ""))
    for path in minutes_files(corpora):
        for speech in read_minutes(path).speeches:
            for paragraph in speech.text.splitlines() if speech.kind != "chair" else ():
                counts.add("minutes", SAID, paragraph)
    return counts
