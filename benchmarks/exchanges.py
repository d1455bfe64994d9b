"""The digest against model-labelled turns: exchanges, headings, sections, stances and follow-ups.

    python benchmarks/exchanges.py [FILE] [--model FILE]

Each turn is laid out as plain minutes. A found exchange matches a labelled one when their questions share
half of the shorter one's text, and their answers' text agrees at Dice 0.5.
"""

import argparse
from collections import Counter, defaultdict
from pathlib import Path
from statistics import mean

import forst
from forst.minutes.exchanges.exchange import Exchange, Side
from forst.minutes.exchanges.likeness import character_pairs, dice
from forst.minutes.reader import parse_minutes
from forst.text.sentences import split_sentences
from forst.training.turns import Turn, read_turns

MARKERS = {"chair": "○", "member": "◆", "official": "◎"}


def laid_out(turn: Turn) -> str:
    speeches = [f"{MARKERS[each.kind]}{each.speaker}　{''.join(each.sentences)}" for each in turn.speeches]
    return "\n".join(["○議長　質問を許します。", *speeches])


def characters(*texts: str) -> Counter[str]:
    """Each sentence with its length."""
    sentences = ("".join(each.text.split()) for text in texts for each in split_sentences(text))
    return Counter({sentence: len(sentence) for sentence in sentences})


def matches(found: list[Exchange[Side]], turn: Turn) -> dict[int, int]:
    sentences, candidates = turn.sentences(), []
    for number, label in enumerate(turn.exchanges):
        asked = characters(*(sentences[n] for n in label.question.sentences))
        told = characters(*(sentences[n] for answer in label.answers for n in answer.sentences))
        for index, exchange in enumerate(found):
            question, answers = (
                characters(exchange.question.source),
                characters(*(each.source for each in exchange.answers)),
            )
            agreement = (
                2 * (told & answers).total() / (told.total() + answers.total()) if told or answers else 1
            )
            if 2 * (asked & question).total() >= min(asked.total(), question.total()) and agreement >= 0.5:
                candidates.append((-agreement, index, number))
    matched: dict[int, int] = {}
    for _, index, number in sorted(candidates):
        if index not in matched and number not in matched.values():
            matched[index] = number
    return matched


def tally(
    turn: Turn, found: list[Exchange[Side]], counts: Counter[str], shares: dict[str, list[float]]
) -> None:
    matched, sentences = matches(found, turn), turn.sentences()
    counts.update(labelled=len(turn.exchanges), found=len(found), matched=len(matched))
    counts["unsure"] += sum(any(answer.unsure for answer in each.answers) for each in found)
    for index, exchange in enumerate(found):
        counts["shown as unanswered, though not labelled so"] += not exchange.answers and index not in matched
    for index, number in matched.items():
        exchange, label = found[index], turn.exchanges[number]
        shares["heading, Dice"].append(dice(character_pairs(exchange.topic), character_pairs(label.heading)))
        shares["section, Dice"].append(
            dice(character_pairs(exchange.section), character_pairs(label.section))
        )
        shares["follow_up right"].append(exchange.follow_up == label.follow_up)
        for answer in label.answers if exchange.answers else ():
            told = characters(*(sentences[n] for n in answer.sentences))
            shown = max(exchange.answers, key=lambda each: (characters(each.source) & told).total()).stance
            shares["stance right"].append(shown == answer.stance)
            counts["refusals"] += answer.stance == "no"
            counts["refusals shown as such"] += answer.stance == shown == "no"
            counts["refusals shown as promises"] += answer.stance == "no" and shown in ("will", "doing")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file", nargs="?", type=Path, default=Path("../shared/data/labelled/dev.jsonl"))
    parser.add_argument("--model", type=Path, help="a file from `forst train exchanges`")
    options = parser.parse_args()
    counts: Counter[str] = Counter()
    shares: dict[str, list[float]] = defaultdict(list)
    for _, turn in read_turns([options.file]):
        tally(
            turn, forst.digest(parse_minutes(laid_out(turn)), exchanges_model=options.model), counts, shares
        )
    print(f"{2 * counts['matched'] / (counts['labelled'] + counts['found']):6.3f}  exchange F")
    for name, own in shares.items():
        print(f"{mean(own):6.3f}  {name}")
    for name, count in counts.items():
        print(f"{count:6,}  {name}")


if __name__ == "__main__":
    main()
