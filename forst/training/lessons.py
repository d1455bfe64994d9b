"""An example as the arrays that the network learns from."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from forst.discourse.segments import read_segments
from forst.summary.learned.cuts import Cuts, cuts_of
from forst.summary.learned.features import Features, SentenceInputs, UnitInputs
from forst.summary.learned.guard.steps import guard
from forst.summary.learned.network import BEGIN, related_now, relations, room_bands
from forst.summary.learned.read import ELLIPSIS, START, Passage, Path, Reading, read
from forst.summary.learned.spell import Form
from forst.syntax.parsers import load_parser
from forst.training.alignment import exact_path
from forst.training.verdicts import Verdicts
from forst.weights import Array


class Steps(NamedTuple):
    """A row for each step of a path, and one for its stopping."""

    last: Array  # the unit taken before
    last_forms: Array
    rooms: Array
    related: Array
    units: Array
    forms: Array


class Lesson(NamedTuple):
    views: Sequence[tuple[SentenceInputs, UnitInputs]]  # without a topic, and then with each
    steps: Steps
    kept_sentences: Array


def whole_reading(passage: str) -> Reading:
    """With every segment parsed, since a label may keep any."""
    segments = read_segments(passage)
    return read(Passage(segments, ""), range(len(segments)), load_parser("builtin"), "newsletter")


def steps_of(reading: Reading, inputs: UnitInputs, path: Path, limit: int) -> Steps:
    table = relations(inputs)
    kept = np.zeros(len(table), bool)
    rows = []
    last, last_form = START, BEGIN
    for unit, form in (*path, (START, Form.END)):
        rows.append((last, last_form, limit, related_now(table[last], kept[inputs.heads]), unit, form))
        if form >= Form.END:
            kept[:] = False
        kept[unit], last, last_form = True, unit, form
        limit -= length_of(reading, unit, form)
    lasts, last_forms, rooms, related, units, forms = map(np.array, zip(*rows, strict=True))
    return Steps(lasts, last_forms, room_bands(rooms), related.astype(np.uint8), units, forms)


def length_of(reading: Reading, unit: int, form: int) -> int:
    """A form that cannot be spelt is taken to be as long as the shortest that can."""
    spellings = reading.spellings[unit]
    if form in spellings:
        return len(spellings[form].text)
    return min((len(each.text) for each in spellings.values()), default=0)


def lesson_of(reading: Reading, path: Path, spare: int, topics: Sequence[str], features: Features) -> Lesson:
    """`spare` is how many characters of its limit the summary leaves unused."""
    views = []
    for topic in ("", *topics):
        passage = reading.passage._replace(topic=topic)
        views.append((features.of_sentences(passage), features.of_units(reading._replace(passage=passage))))
    sentences, units = views[0]
    views = [
        (sentences._replace(numbers=by_sentence.numbers), units._replace(numbers=by_unit.numbers))
        for by_sentence, by_unit in views
    ]
    kept = np.zeros(len(reading.sentences), np.float32)
    kept[units.sentences[[unit for unit, _ in path]] - 1] = 1
    limit = sum(length_of(reading, *step) for step in path) + spare
    return Lesson(views, steps_of(reading, units, path, limit), kept)


class Case(NamedTuple):
    """A passage with its judged summaries."""

    inputs: UnitInputs
    cuts: Sequence[Cuts]  # one for each summary
    passes: Array  # for each summary and verdict


def case_of(reading: Reading, verdicts: Verdicts, features: Features) -> Case | None:
    """Less any summary that forst could not spell."""
    paths = {
        text: path for text in verdicts.passes if (path := exact_path(reading, text.removeprefix(ELLIPSIS)))
    }
    if not paths:
        return None
    inputs = features.of_units(reading)
    summaries = [(path, text) for text, path in paths.items()]
    cuts = cuts_of(summaries, verdicts.limit, reading, inputs, guard(reading), relations(inputs))
    return Case(inputs, list(map(Cuts, *cuts)), np.array([verdicts.passes[text] for text in paths]))
