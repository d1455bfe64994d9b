"""How many of a newsletter's items the digest finds as a question paired with the right answer.

    python benchmarks/pairing.py [DATA] [--misses]

An item counts when, of that member's exchanges, the one whose question's ending has the best content-word F
against `QuestionSummary` has an answer by `AnswerSpeaker` of at most 1,500 characters that recalls at least
0.4 of `AnswerSummary`. Only the minutes are given to the pairing.
"""

import argparse
import time
from functools import cache
from pathlib import Path

from forst.minutes.exchanges.exchange import Exchange
from forst.minutes.exchanges.finding import find_exchanges
from forst.minutes.exchanges.model import load_model
from forst.minutes.exchanges.passage import Passage
from forst.minutes.reader import read_minutes
from forst.ntcir.sheet import Record, read_sheet
from forst.ntcir.speakers import holds_role, is_by, shortens_role
from forst.scoring.rouge import rouge
from forst.scoring.words import content_words

Pair = Exchange[Passage]
words = cache(content_words)


def rouge_1(text: str, reference: str, kind: str) -> float:
    return rouge(words(text), words(reference), ("1",))[f"ROUGE-1-{kind}"]


def ending(question: Passage) -> str:
    """Its last sentences, of about 150 characters: or F would favour the shortest question."""
    start = min((line.start for line in question.lines), key=lambda start: abs(question.end - start - 150))
    return question.speech.text[start : question.end]


def closest(item: Record, pairs: list[Pair]) -> Pair | None:
    own = [
        p
        for p in pairs
        if p.question.speech.date == item["Date"] and is_by(p.question.speech, item["QuestionSpeaker"])
    ]
    return max(
        own, key=lambda pair: rouge_1(ending(pair.question), item["QuestionSummary"], "F"), default=None
    )


def is_right(item: Record, pair: Pair) -> bool:
    role = item["AnswerSpeaker"]
    return any(
        (holds_role(answer.speech, role) or shortens_role(answer.speech, role))
        and len(answer.text) <= 1500
        and rouge_1(answer.text, item["AnswerSummary"], "R") >= 0.4
        for answer in pair.answers
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", nargs="?", type=Path, default=Path("../shared/data"))
    parser.add_argument("--misses", action="store_true", help="show each item that does not count")
    options = parser.parse_args()

    speeches = read_minutes(options.data / "minutes" / "tokyo-2020-02.json").speeches
    started = time.process_time()
    pairs = list(find_exchanges(speeches, load_model()))
    seconds = time.process_time() - started
    items = read_sheet(options.data / "ntcir16" / "dev-sheet.json").records
    found = 0
    for item in items:
        pair = closest(item, pairs)
        if pair and is_right(item, pair):
            found += 1
        elif options.misses:
            print(item["ID"], item["QuestionSummary"], item["AnswerSpeaker"], item["AnswerSummary"])
            if pair:
                print(f"    {pair.topic}: …{pair.question.text[-80:]!r}")
                for answer in pair.answers:
                    print(f"    {answer.speech.speaker}: {answer.text[:80]!r}…")
    unanswered = sum(not pair.answers for pair in pairs)
    characters = sum(len(speech.text) for speech in speeches)
    print(f"{found} of {len(items)} items found ({found / len(items):.1%})")
    print(
        f"{len(pairs)} exchanges, {unanswered} unanswered, from {characters:,} characters in {seconds:.2f} s"
    )


if __name__ == "__main__":
    main()
