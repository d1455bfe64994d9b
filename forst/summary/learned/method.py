"""The default method: read a passage, search for summaries within the guards, and let the critic choose."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from forst.discourse.asking import wanted_by
from forst.discourse.segments import Segment
from forst.layers import sigmoid
from forst.summary.draft import Alternative, Draft, Treatment, joined
from forst.summary.learned.critic import judge
from forst.summary.learned.cuts import cuts_of
from forst.summary.learned.features import character_pairs
from forst.summary.learned.guard.steps import guard
from forst.summary.learned.model import OWN_SAY, Model
from forst.summary.learned.network import relations
from forst.summary.learned.read import ELLIPSIS, START, Passage, Path, read
from forst.summary.learned.search import Beam, Hypothesis, Scene, search
from forst.summary.learned.spell import Form, Spellings
from forst.syntax.tree import ROOT, Parser
from forst.text.sentences import Span
from forst.weights import Array
from forst.wording.phrases import Phrase
from forst.wording.rewriting import Style

_PARSED = 200  # characters of the likeliest segments, roughly; more at a large limit
_UNLIKELY = 0.3  # of the best segment's chance: a less likely one gets only the first half of those
_BEAM, _FINALISTS = Beam(4, 14.0, merges=True), 8
_REWARD = 2.0  # in nats, for a unit that is sure to be kept
_WANTED_REWARD, _WANTED_MERIT = 4.0, 1.5  # for the figure or the date that the topic asks for
_STEERING = 10.0  # the same, by a ranker in format version 1
_UNSURE = 0.25  # below this chance of being printable, a quotation is tried too
_WORTH_SAYING = 0.15  # the least chance of being printable, for a summary from unlikely segments
_HOPELESS, _SCRAP = 0.02, 3  # a chance of being printable, and a number of bunsetsu
_ALTERNATIVES, _SOUND = 3, (0.4, 0.95)  # the most, and their least chances of being printable and true
_VERDICT_WEIGHTS = np.array([1, 12, 0.5, 1])  # of the log chances of VERDICTS: truth comes first
_OWN_TASTE = np.array([0, 12, 1.5, 0])  # a model fitted to a council's summaries decides what the point is


class Candidate(NamedTuple):
    path: Path
    opening: str  # the mark of a cut, before a quotation
    merit: float
    confidence: float
    truth: float  # the chance of it


@dataclass(frozen=True)
class LearnedMethod:
    parser: Parser
    style: Style
    model: Model
    focus: Span | None = None  # the summary is to come from these characters

    def treat(self, segments: Sequence[Segment], limit: int, topic: str) -> Draft:
        """Each segment's fate, as one point."""
        passage = Passage(segments, topic)
        chances = self.segment_chances(passage, limit)
        scene, ranked = self._ranked(passage, chances, limit)
        if not ranked and self.style == "newsletter":
            # What cannot be made plain can still be quoted as said.
            return replace(self, style="verbatim").treat(segments, limit, topic)
        if not ranked or _says_nothing(scene, ranked[0]):
            return Draft([_treatments(scene, chances, None)], 0.0)
        return Draft(
            [_treatments(scene, chances, ranked[0])], ranked[0].confidence, _alternatives(scene, ranked)
        )

    def _ranked(self, passage: Passage, chances: Array, limit: int) -> tuple[Scene, list[Candidate]]:
        """Where the likeliest segments give nothing true that fits, the next likeliest are tried."""
        scene = self.scene(passage, chances, limit)
        found = self.candidates(scene, limit)
        if not found and not self.focus:
            rest = chances.copy()
            rest[_shortlist(passage, chances, limit, None)] = 0
            other = self.scene(passage, rest, limit)
            found = [
                each
                for each in self.candidates(other, limit)
                if each.confidence > _WORTH_SAYING and each.truth > _SOUND[1]
            ]
            scene = other if found else scene
        return scene, sorted(found, key=lambda each: -each.merit)

    def segment_chances(self, passage: Passage, limit: int) -> Array:
        if self.model.steering:
            return self.model.steering.segment_chances(passage, limit)
        return _chances(self.model.network.sentence_scores(self.model.features.of_sentences(passage)))

    def scene(self, passage: Passage, chances: Array, limit: int) -> Scene:
        reading = read(passage, _shortlist(passage, chances, limit, self.focus), self.parser, self.style)
        inputs = self.model.features.of_units(reading)
        encoding = self.model.network.encode(inputs)
        rewards = _REWARD * _chances(encoding.keep)
        if self.model.steering:
            steering = self.model.steering.unit_chances(reading, limit, chances)
            rewards = rewards + _STEERING * (steering - steering.mean()).astype(np.float32)
        if wanted := wanted_by(passage.topic):
            texts = ["".join([each.text for each in forms.values()][:1]) for forms in reading.spellings]
            rewards = rewards + _WANTED_REWARD * np.array(
                [bool(wanted.search(text)) for text in texts], np.float32
            )
        rewards[START] = 0
        return Scene(
            reading, guard(reading), self.model.network, inputs, encoding, relations(inputs), rewards
        )

    def candidates(self, scene: Scene, limit: int) -> list[Candidate]:
        """Prepared speech that fits is kept whole. Where no summary is confident, the speaker is quoted."""
        say = self.model.say
        found = _judged(scene, _whole(scene, limit), limit, say)
        if found and not any(
            "spoken" in each.kinds for said in scene.reading.sentences for each in said.phrases
        ):
            return found
        found += _judged(scene, search(scene, limit, _BEAM)[:_FINALISTS], limit, say)
        if all(each.confidence < _UNSURE for each in found) and self.style == "newsletter":
            quoting = scene._replace(guards=scene.guards.for_quoting())
            found += _judged(quoting, search(quoting, limit - len(ELLIPSIS), _BEAM)[:_FINALISTS], limit, say)
        return found


def _chances(logits: Array) -> Array:
    # Rounded, so that the order in which a BLAS adds does not decide between two summaries.
    return sigmoid(logits).round(4)


def _shortlist(passage: Passage, chances: Array, limit: int, focus: Span | None) -> list[int]:
    """The likeliest segments, with any that they cannot be printed without. None only repeats the topic."""
    segments, topic = passage.segments, character_pairs(passage.topic)
    order = (-chances).argsort(kind="stable").tolist()
    order = [each for each in order if not _announces(segments[each], topic)] or order
    if wanted := wanted_by(passage.topic):
        order = [each for each in order if wanted.search(segments[each].body)][:1] + order
        order = list(dict.fromkeys(order))
    if focus:
        order = [each for each in order if focus[0] < segments[each].sentence.end <= focus[1]] or order
    chosen: set[int] = set()
    room = most = max(_PARSED, 4 * limit)
    for place in order:
        segment = segments[place]
        is_likely = chances[place] >= _UNLIKELY * chances[order[0]] or room > most / 2
        if not chosen or (is_likely and room >= len(segment.body) * 0.6):
            chosen.update(
                range(max(place - segment.framed, 0), min(place + 1 + segment.qualified, len(segments)))
            )
            room -= len(segment.body)
    return sorted(chosen)


def _announces(segment: Segment, topic: set[str]) -> bool:
    return segment.role == "topic" and not topic.isdisjoint(character_pairs(segment.body))


def _whole(scene: Scene, limit: int) -> list[Hypothesis]:
    """All that is said, less connectives and courtesies; with its announcements, if they fit."""
    reading = scene.reading
    parsed = {each.place for each in reading.sentences}
    if any(
        each.role != "topic" and place not in parsed for place, each in enumerate(reading.passage.segments)
    ):
        return []
    for spared in (("courtesy",), ("courtesy", "topic")):
        said = [each for each in reading.sentences if each.segment.role not in spared] or reading.sentences
        ways = {
            unit: _as_said(phrase, reading.spellings[unit])
            for _, _, phrases, first in said
            for unit, phrase in enumerate(phrases, first)
            if phrase.head == ROOT or scene.guards.leans_on[unit]
        }
        if sum(len(each.text) for way in ways.values() for each in way.values()) <= limit:
            narrowed = reading._replace(
                spellings=[ways.get(unit, {}) for unit in range(len(reading.spellings))]
            )
            whole = scene._replace(reading=narrowed, guards=scene.guards.keeping_only(list(ways)))
            if found := search(whole, limit, Beam(1)):
                return found
    return []


def _as_said(phrase: Phrase, spellings: Spellings) -> Spellings:
    form = Form.AS_IS_COMMA if phrase.text.endswith("、") else Form.END if phrase.head == ROOT else Form.AS_IS
    form = form if form in spellings else Form.AS_IS
    return {form: spellings[form]} if form in spellings else {}


def _judged(scene: Scene, hypotheses: Sequence[Hypothesis], limit: int, say: float) -> list[Candidate]:
    if not hypotheses:
        return []
    paths = [each.path for each in hypotheses]
    openings = [ELLIPSIS * (scene.guards.is_unbroken and _starts_midway(scene, path)) for path in paths]
    summaries = [(path, mark + scene.reading.text(path)) for path, mark in zip(paths, openings, strict=True)]
    cuts = cuts_of(summaries, limit, scene.reading, scene.inputs, scene.guards, scene.relations)
    passing = judge(scene.network, scene.inputs, scene.encoding, cuts).astype(float)
    weights = _VERDICT_WEIGHTS if say < OWN_SAY else _OWN_TASTE
    merits = passing @ weights + say * np.array([each.score for each in hypotheses])
    if wanted := wanted_by(scene.reading.passage.topic):
        merits += (
            _WANTED_MERIT
            * np.array([bool(wanted.search(text)) for _, text in summaries])
            * (passing[:, 1] > np.log(_SOUND[1]))
        )
    chances = np.exp(passing[:, :2]).round(3).T.tolist()
    return list(map(Candidate, paths, openings, merits.round(3).tolist(), *chances))


def _says_nothing(scene: Scene, best: Candidate) -> bool:
    """Whether it is a scrap such as 繰り返しとなる。, cut from a passage that has a subject to name."""
    is_scrap = best.confidence < _HOPELESS and len(best.path) <= _SCRAP
    return is_scrap and len(scene.reading.spellings) > 4 * _SCRAP


def _alternatives(scene: Scene, ranked: Sequence[Candidate]) -> list[Alternative]:
    reading, found = scene.reading, []
    shown = [{step.unit for step in ranked[0].path}]
    for path, opening, _, confidence, truth in ranked[1:]:
        units = {step.unit for step in path}
        if (
            confidence >= _SOUND[0]
            and truth >= _SOUND[1]
            and units not in shown
            and len(shown) <= _ALTERNATIVES
        ):
            shown.append(units)
            spans = [
                each.segment.sentence.source_span(phrase.start, phrase.end)
                for each in reading.sentences
                for unit, phrase in enumerate(each.phrases, each.first)
                if unit in units
            ]
            found.append(Alternative(opening + reading.text(path), tuple(joined(spans)), confidence))
    return found


def _starts_midway(scene: Scene, path: Path) -> bool:
    """Whether a quotation leaves out something that hangs on its words."""
    first, heads = path[-1].unit, scene.inputs.heads
    return any(heads[unit] >= first and scene.guards.leans_on[unit] for unit in range(1, first))


def _treatments(scene: Scene, chances: Array, best: Candidate | None) -> list[Treatment]:
    reading = scene.reading
    treatments = list(map(Treatment, reading.passage.segments, chances.astype(float).round(4).tolist()))
    forms, scores = dict(best.path if best else ()), _chances(scene.encoding.keep).tolist()
    for place, _, phrases, first in reading.sentences:
        kept, rules = {}, {}
        for index, unit in enumerate(range(first, first + len(phrases))):
            rules[index] = [scene.guards.names[unit]]
            if best and unit in forms:
                text, rule = reading.spellings[unit][forms[unit]]
                opening = best.opening * (unit == best.path[-1].unit)
                kept[index] = opening + text
                rules[index] += [rule, "quotation" * bool(opening)]
        own = scores[first : first + len(phrases)]
        treatments[place] = treatments[place]._replace(phrases=phrases, scores=own, kept=kept, rules=rules)
    return treatments
