"""A written summary as a path through its passage's units."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from forst.summary.learned.read import Path, Reading, Step
from forst.summary.learned.spell import Form, Spellings
from forst.syntax.tree import ROOT
from forst.wording.phrases import Phrase

_LABEL = re.compile("〔\\d+〕|\\s")
_KANA = re.compile("[ぁ-ん]*")


class _Match(NamedTuple):
    unit: int
    start: int  # in the summary
    end: int
    worth: float
    head: int
    sentence: int


def exact_path(reading: Reading, summary: str) -> Path | None:
    """The path that spells just this summary, with the fewest cuts; None if there is none."""
    best: dict[tuple[int, int], tuple[int, Path]] = {(0, 0): (0, ())}  # by characters spelt and last unit
    for unit, spellings in enumerate(reading.spellings):
        for (position, last), (cuts, path) in list(best.items()):
            for form, (text, _) in spellings.items():
                if text and summary.startswith(text, position):
                    key, cost = (position + len(text), unit), cuts + (unit - last - 1) ** 0.25 * bool(path)
                    if key not in best or cost < best[key][0]:
                        best[key] = cost, (Step(unit, form), *path)
    whole = [value for (position, _), value in best.items() if position == len(summary)]
    return min(whole)[1] if whole else None


def nearest_path(reading: Reading, summary: str) -> Path:
    """The units that have the most of the summary's words, in order, each in the form nearest to it."""
    summary = _folded(_LABEL.sub("", summary))
    chain = _best_chain(list(_matches(reading, summary)))
    phrases = [phrase for sentence in reading.sentences for phrase in sentence.phrases]
    steps = []
    for match, stop in zip(chain, [*(each.start for each in chain[1:]), len(summary)], strict=False):
        written = summary[match.start : stop] + "。" * (stop == len(summary))
        steps.append(Step(match.unit, _form(reading.spellings[match.unit], phrases[match.unit - 1], written)))
    return tuple(reversed(steps))


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).replace("?", "。").replace("など", "等")


def _shared_opening(first: str, second: str) -> int:
    return sum(takewhile(bool, map(str.__eq__, first, second)))


def _source(phrase: Phrase) -> str:
    return _folded("".join([token.surface for token in phrase.tokens]))


def _matches(reading: Reading, summary: str) -> Iterator[_Match]:
    for sentence in reading.sentences:
        for unit, phrase in enumerate(sentence.phrases, sentence.first):
            head = ROOT if phrase.head == ROOT else sentence.first + phrase.head
            texts = [_source(phrase), *(_folded(each.text) for each in reading.spellings[unit].values())]
            found: dict[int, tuple[float, int]] = {}
            for key, share in _keys(phrase):
                for place in re.finditer(re.escape(key), summary):
                    rest = summary[place.start() :]
                    shared = max(_shared_opening(text[max(text.find(key), 0) :], rest) for text in texts)
                    weight = 0.25 if _KANA.fullmatch(key) and len(key) < 4 else 1
                    worth = len(key) * share * weight + 0.3 * max(shared - len(key), 0)
                    found[place.start()] = max(found.get(place.start(), (0, 0)), (worth, place.end()))
            for start, (worth, end) in found.items():
                yield _Match(unit, start, end, worth, head, sentence.place)


def _keys(phrase: Phrase) -> Iterator[tuple[str, float]]:
    """Strings that show a phrase to be kept, each with how surely: its stem, or the greater part of it."""
    tokens = phrase.stem.tokens
    words = [_folded(token.surface) for token in tokens]
    if tokens[-1].lemma in ("為る", "致す") and len(words) > 1:
        words.pop()
    elif tokens[-1].lemma in ("為る", "致す"):
        yield from (("し", 1), ("す", 1), ("さ", 1))
        return
    elif tokens[-1].form and len(tokens[-1].base) > 1:
        yield "".join(words), 1
        words[-1] = {"御座る": "あ", "居る": "い"}.get(tokens[-1].lemma, tokens[-1].base[:-1])
    whole = "".join(words)
    if whole:
        yield whole, 1
    if phrase.edits and (written := _folded(phrase.text).rstrip("、。をはがにのでと")):
        yield written, min(len(whole) / len(written), 1)
    for first in range(len(words)):
        for stop in range(first + 1, len(words) + 1):
            part = "".join(words[first:stop])
            if len(part) >= max(2, len(whole) / 3) and part != whole and not _KANA.fullmatch(part):
                yield part, 0.7


def _best_chain(matches: list[_Match]) -> list[_Match]:
    scores: list[float] = []
    links: list[int] = []
    for match in matches:
        best, link = 0.0, -1
        for number, before in enumerate(matches[: len(scores)]):
            if before.unit < match.unit and before.end <= match.start:
                score = (
                    scores[number] + 0.4 * (before.unit + 1 == match.unit) + 0.5 * (before.head == match.unit)
                )
                score -= 0.9 * (before.sentence != match.sentence) + 0.005 * (match.unit - before.unit)
                if score > best:
                    best, link = score, number
        scores.append(best + match.worth - 0.8)
        links.append(link)
    chain = []
    number = max(range(len(scores)), key=scores.__getitem__, default=-1)
    while number >= 0:
        chain.append(matches[number])
        number = links[number]
    return chain[::-1]


def _form(spellings: Spellings, phrase: Phrase, written: str) -> int:
    texts = {form: _folded(each.text) for form, each in spellings.items()}
    ends = {form: text for form, text in texts.items() if form >= Form.END}
    # A label may run two sentences into one, where a path has to stop between them.
    if "。" in written or (phrase.head == ROOT and len(ends) == len(texts)):
        if not ends:
            return Form.END_OTHER
        written = written.partition("。")[0] + "。"
        if (
            written.endswith(("は。", "を。")) != texts[Form.END].endswith("は。")
            and "noun" in phrase.kinds
            and phrase.head != ROOT
        ):
            return Form.END_OTHER
        return max(ends, key=lambda form: (written.endswith(ends[form][-5:]), form))
    comma, text = written.endswith("、"), written.removesuffix("、")
    source = _source(phrase).removesuffix("、")

    def likeness(form: int) -> tuple[float, bool]:
        own = texts[form].removesuffix("、")
        shared = _shared_opening(own[::-1], text[::-1])
        is_source = form <= Form.AS_IS_COMMA and (text.endswith(source[-3:]) or own[-1:] == text[-1:])
        return (shared / len(own or " ") + is_source * 0.01, texts[form].endswith("、") == comma)

    best = max(texts.keys() - ends.keys(), key=likeness, default=None)
    return best if best is not None and likeness(best)[0] else Form.OTHER
