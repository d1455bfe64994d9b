"""Training the learned method's model: afresh, or on from the shipped one."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from forst.errors import ForstError
from forst.summary.learned.features import Features
from forst.summary.learned.model import OWN_SAY, USUAL_SAY, Model, load_model, shapes
from forst.summary.learned.read import Reading
from forst.training.alignment import nearest_path
from forst.training.descent import Progress, Schedule
from forst.training.examples import Example
from forst.training.fitting import fit_critic, fit_writer
from forst.training.lessons import Lesson, case_of, lesson_of, whole_reading
from forst.training.torch_network import new_parameters
from forst.training.verdicts import Verdicts
from forst.training.words import counted, new_words

_FEWEST_EXAMPLES = 10
_RAREST_SYMBOL = 50
_FEWEST_STEPS = 100
_EPOCHS = 8
_FIRST_RATE, _LATER_RATE = 5e-3, 2e-3  # afresh, and on from the shipped model
# The critic reads the encoder's states, so only these change in a model that has been trained.
_AFTER_ENCODER = (
    "sentence",
    "keep",
    "taken",
    "decoder",
    "forms",
    "rooms",
    "query",
    "key",
    "between",
    "relations",
    "choice",
)


class Material(NamedTuple):
    examples: Sequence[Example]
    verdicts: Sequence[Verdicts] = ()
    said: Sequence[str] = ()  # sentences of minutes
    printed: Sequence[str] = ()  # summaries without their sources


def train_ranker(
    material: Material,
    *,
    afresh: bool,
    epochs: int | None,
    seed: int,
    warn: Callable[[str], None],
    progress: Progress,
) -> Model:
    if afresh and not (material.verdicts and material.said):
        raise ForstError("training afresh needs --corpus, for word vectors, and --verdicts, for the critic")
    written = [
        Example("a verdict", each.passage, each.limit, each.written, ())
        for each in material.verdicts
        if each.written
    ]
    examples = [*material.examples, *written]
    readings = list(_readings(progress(examples, len(examples)), warn))
    if len(readings) < _FEWEST_EXAMPLES:
        raise ForstError(
            f"training needs {_FEWEST_EXAMPLES} passages with summaries or more, not {len(readings)}"
        )
    start = _new_model(material, [reading for _, reading in readings], seed) if afresh else load_model()
    start = replace(start, words=counted(start.words, material.said, material.printed))
    lessons = list(_lessons(readings, start.features))
    if len(lessons) < _FEWEST_EXAMPLES:
        raise ForstError("there is nothing to learn: the summaries keep none of their passages' words")
    judged = (
        case_of(whole_reading(each.passage), each, start.features)
        for each in material.verdicts
        if each.passes
    )
    cases = [case for case in judged if case]
    if not cases and (afresh or any(each.passes for each in material.verdicts)):
        raise ForstError("no judged summary can be made from its passage; check each line's start and end")
    rate = _FIRST_RATE if afresh else _LATER_RATE
    schedule = Schedule(epochs or _EPOCHS, 0 if epochs else _FEWEST_STEPS, rate, seed, progress)
    names = [
        name
        for name in start.weights
        if not name.startswith("critic.") and (afresh or name.startswith(_AFTER_ENCODER))
    ]
    weights = {**start.weights, "vectors": start.words.table()}
    weights |= fit_writer(weights, names, lessons, schedule)
    if cases:
        weights |= fit_critic(weights, cases, schedule)
    say = USUAL_SAY if afresh else OWN_SAY
    return replace(start, weights={name: weights[name] for name in start.weights}, say=say)


def _readings(examples: Iterable[Example], warn: Callable[[str], None]) -> Iterator[tuple[Example, Reading]]:
    for example in examples:
        try:
            if (reading := whole_reading(example.passage)).sentences:
                yield example, reading
        except ForstError as error:
            warn(f"{example.name}: left out: {error}")


def _new_model(material: Material, readings: Sequence[Reading], seed: int) -> Model:
    words = new_words([*material.said, *material.printed], seed)
    counts: Counter[str] = Counter()
    counting = Features(
        lambda word: 0, lambda symbol: counts.update([symbol]) or 0, words.vectors, remembered=0
    )
    for reading in readings:
        counting.of_sentences(reading.passage)
        counting.of_units(reading)
    symbols = ["", *sorted(symbol for symbol, count in counts.items() if count >= _RAREST_SYMBOL)]
    return Model(words, symbols, new_parameters(shapes(words, symbols), seed), USUAL_SAY)


def _lessons(readings: Iterable[tuple[Example, Reading]], features: Features) -> Iterator[Lesson]:
    for example, reading in readings:
        if path := nearest_path(reading, example.summary):
            yield lesson_of(
                reading, path, max(example.limit - len(example.summary), 0), example.topics, features
            )
