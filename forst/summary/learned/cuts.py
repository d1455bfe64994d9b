"""What the critic sees of a summary: what became of each unit, and the shape of each cut."""

from collections.abc import Sequence
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from forst.summary.learned.endings import EARLY_ENDINGS
from forst.summary.learned.features import UnitInputs
from forst.summary.learned.guard.rules import CAUTIONS
from forst.summary.learned.guard.steps import Guards
from forst.summary.learned.network import FORMS, related_now
from forst.summary.learned.read import ELLIPSIS, START, Path, Reading, Sentence, Step
from forst.summary.learned.spell import Form
from forst.syntax.tree import ROOT
from forst.weights import Array
from forst.wording.phrases import Phrase

STEP_NUMBERS = (
    "cuts inside", "cuts one phrase", "cuts a verb", "cuts from a comma", "cuts up to a comma",
    "loses its head", "cuts before a sentence", "starts after a comma", "skips a segment", "ends early",
    *EARLY_ENDINGS, "repeats a word", "cuts in all", "sentences", "summary length",
    "share of the limit", "is a quotation",
)  # fmt: skip
FATES = FORMS + 3
_CUT_FROM_HEAD, _CUT_WITH_HEAD, _CUT_WITH_SENTENCE = range(FORMS, FATES)
_LOSES_ITS_HEAD, _REPEATS = map(STEP_NUMBERS.index, ("loses its head", "repeats a word"))
_STOP = Step(START, Form.END)
_LARGEST_NUMBER = 3


class Cuts(NamedTuple):
    """For each summary, a row for every unit or for every step. A summary's steps are padded with stops."""

    fates: Array  # the form in which a unit is kept, or how it is cut
    breaches: Array  # for each caution, whether the unit lacks what it should keep, or is what is lacking
    units: Array
    dependents: Array  # for each step, 1 for each unit that hangs on its own and is kept; then, that is cut
    last: Array  # the unit taken before; at first, the passage's last
    related: Array
    numbers: Array

    def step_counts(self) -> Array:
        return (self.units != START).sum(-1) + 1  # type: ignore[no-any-return]


def cuts_of(
    summaries: Sequence[tuple[Path, str]],
    limit: int,
    reading: Reading,
    inputs: UnitInputs,
    guards: Guards,
    relations: Array,
) -> Cuts:
    """Each summary is a path with its text."""
    heads, count, longest = inputs.heads, len(inputs.heads), max(len(path) for path, _ in summaries) + 1
    steps = [step for path, _ in summaries for step in (*path, *[_STOP] * (longest - len(path)))]
    units, forms = np.array(list(zip(*steps, strict=True))).reshape(2, -1, longest)
    rows = np.arange(len(summaries))[:, None]
    is_kept, is_touched = np.zeros((2, len(summaries), count), bool)
    is_kept[rows, units] = is_touched[rows, inputs.sentences[units]] = True
    is_head_kept = is_kept[rows, heads[units]]
    fates = np.where(is_kept[:, heads], _CUT_FROM_HEAD, _CUT_WITH_SENTENCE - is_touched[:, inputs.sentences])
    fates[rows, units] = forms * (units != START)
    hangs = (heads == units[..., None]) & (heads != np.arange(count))
    dependents = np.stack([hangs & is_kept[:, None], hangs & ~is_kept[:, None]], axis=1).astype(np.float32)
    last = np.roll(units, 1, axis=1)
    related = related_now(relations[last, units], is_head_kept)
    last[:, 0] = count - 1
    numbers = _numbers(summaries, limit, reading, longest)
    numbers[..., _LOSES_ITS_HEAD] = (forms < Form.END) & ~is_head_kept
    return Cuts(fates, _breaches(guards, is_kept), units, dependents, last, related, numbers)


def _breaches(guards: Guards, is_kept: Array) -> Array:
    kinds, holders, held = np.array(guards.cautions, int).reshape(-1, 3).T
    summaries, broken = (is_kept[:, holders] & ~is_kept[:, held]).nonzero()
    breaches = np.zeros((*is_kept.shape, 2 * len(CAUTIONS)), np.float32)
    breaches[summaries, holders[broken], kinds[broken]] = 1
    breaches[summaries, held[broken], -1 - kinds[broken]] = 1
    return breaches


def _numbers(summaries: Sequence[tuple[Path, str]], limit: int, reading: Reading, longest: int) -> Array:
    numbers = np.zeros((len(summaries), longest, len(STEP_NUMBERS)), np.float32)
    phrases = {
        unit: (each, phrase)
        for each in reading.sentences
        for unit, phrase in enumerate(each.phrases, each.first)
    }
    junction = cache(partial(_junction, reading, phrases))
    for row, (path, text) in zip(numbers, summaries, strict=True):
        units = [step.unit for step in path]
        names = [phrases[unit][1].stem.name for unit in units]
        row[: len(path) + 1, :_REPEATS] = list(map(junction, (*path, _STOP), (START, *units)))
        row[: len(path), _REPEATS] = [len(name) > 1 and text.count(name) > 1 for name in names]
        whole = row[:, 0].sum(), text.count("。") - 1, len(text) / 50, len(text) / limit, text[0] == ELLIPSIS
        row[:, _REPEATS + 1 :] = whole
    return np.minimum(numbers, _LARGEST_NUMBER)  # type: ignore[no-any-return]


def _junction(
    reading: Reading, phrases: dict[int, tuple[Sentence, Phrase]], step: Step, after: int
) -> list[bool]:
    """The shape of the cut between a step's unit and the one that follows it in the summary."""
    ends = step.form >= Form.END
    first = max(step.unit + 1, phrases[after][0].first if ends and after else 0)
    cut = [phrases[unit][1].kinds for unit in range(first, after)]
    at_comma = bool(cut) and "comma" in cut[-1]
    shape = [False] * 6 + [ends and bool(cut), ends and at_comma]
    if step.unit == START:
        return shape + [False] * (2 + len(EARLY_ENDINGS))
    sentence, phrase = phrases[step.unit]
    if cut and not ends:
        shape[:5] = (
            True,
            len(cut) == 1,
            any("verb" in each for each in cut),
            "comma" in phrase.kinds,
            at_comma,
        )
    skips = after != START and phrases[after][0].place > sentence.place + 1
    rule = reading.spellings[step.unit][step.form].rule
    return [*shape, skips, ends and phrase.head != ROOT, *[rule == each for each in EARLY_ENDINGS]]
