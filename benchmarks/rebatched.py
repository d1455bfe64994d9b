"""How often the pairing is wrong, on committee minutes rearranged as a batched sitting.

    python benchmarks/rebatched.py [DATA]

A committee's one-by-one turns say which answer is whose. Here a member's turns are joined into one speech
and each official's answers into one reply, marked only by 次に, and every sixth answer is withheld. With no
openers and one subject throughout, this is harder than a real batch.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, groupby
from pathlib import Path

from forst.discourse.roles import role_of
from forst.minutes.exchanges.model import load_model
from forst.minutes.exchanges.pairing import pair
from forst.minutes.exchanges.passage import Line, lines_of
from forst.minutes.exchanges.rounds import Round, find_rounds
from forst.minutes.reader import read_minutes


def asks(round_: Round) -> list[Line]:
    return [line for line in lines_of(round_.turns[0]) if role_of(line.wording) == "question"]


def is_simple(round_: Round) -> bool:
    return len(asks(round_)) == len(round_.replies) == 1 and len(round_.replies[0].text) > 100


def batches(path: Path) -> Iterator[list[Round]]:
    rounds = filter(is_simple, find_rounds(read_minutes(path).speeches))
    for _, own in groupby(rounds, lambda round_: (round_.turns[0].meeting, round_.turns[0].speaker)):
        if len(batch := list(own)) >= 6:
            yield batch


def outcomes(batch: list[Round]) -> Iterator[str]:
    given = [round_ for number, round_ in enumerate(batch) if number % 6 != 3]
    by_official = defaultdict(list)
    for round_ in given:
        by_official[round_.replies[0].speaker].append(round_.replies[0])
    turn = replace(batch[0].turns[0], text="\n".join(round_.turns[0].text for round_ in batch))
    replies = [
        replace(own[0], text="\n次に、".join(reply.text for reply in own)) for own in by_official.values()
    ]
    exchanges = pair(Round([turn], replies), load_model()).exchanges
    offsets = accumulate((len(round_.turns[0].text) + 1 for round_ in batch), initial=0)
    for round_, offset in zip(batch, offsets, strict=False):
        ask = offset + asks(round_)[0].start
        own = [each for each in exchanges if each.question.start <= ask < each.question.end]
        shown = [answer for each in own for answer in each.answers]
        doubt = ", marked unsure" * all(answer.unsure for answer in shown)
        if round_ not in given:
            yield f"withheld, yet shown with an answer{doubt}" if shown else "withheld, and shown with none"
        elif any(round_.replies[0].text[:40] in answer.text for answer in shown):
            yield "answered, and shown with its answer"
        else:
            yield f"answered, but shown with another's{doubt}" if shown else "answered, but shown with none"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", nargs="?", type=Path, default=Path("../shared/data"))
    paths = sorted((parser.parse_args().data / "corpus").glob("*.json"))
    counts = Counter(outcome for path in paths for batch in batches(path) for outcome in outcomes(batch))
    for outcome, count in sorted(counts.items()):
        alike = sum(number for other, number in counts.items() if other[:8] == outcome[:8])
        print(f"{count:5,} {count / alike:6.1%}  {outcome}")


if __name__ == "__main__":
    main()
