import pytest

from forst.discourse.segments import read_segments
from forst.summary.learned import endings, spell
from forst.summary.learned.guard.rules import GUARDS
from forst.summary.learned.method import LearnedMethod
from forst.summary.learned.model import load_model
from forst.summary.learned.read import Passage
from forst.summary.learned.search import Beam, search
from forst.summary.learned.verbs import Inflection, predicate_of
from forst.syntax.parsers import load_parser


@pytest.fixture(scope="session")
def scene_of():
    def scene_of(text, limit=100):
        method, passage = (
            LearnedMethod(load_parser(), "newsletter", load_model()),
            Passage(read_segments(text), ""),
        )
        return method.scene(passage, method.segment_chances(passage, limit), limit)

    return scene_of


@pytest.fixture(scope="session")
def allowed(scene_of):
    """The summaries that the guards allow, however unlikely. With `merges`, one wording of each."""

    def allowed(text, limit=100, width=2000, merges=True, change=lambda guards: guards):
        scene = scene_of(text, limit)
        found = search(scene._replace(guards=change(scene.guards)), limit, Beam(width, merges=merges))
        return {scene.reading.text(each.path) for each in found}

    return allowed


@pytest.fixture
def switch_off_guards(monkeypatch):
    """After this is called, any phrase may be cut, and any verb may end a sentence in its plain form."""

    def any_endings(segment, phrases):
        own = endings.find_endings(segment, phrases)
        plain = [
            each and endings.Ending(each.inflected(Inflection("plain", "")))
            for each in map(predicate_of, phrases)
        ]
        return [*(second or first for first, second in zip(own[:-1], plain, strict=False)), own[-1]]

    def unguarded(guards):
        nothing = [0] * len(guards.needs)
        return guards._replace(
            themes=nothing, introduced_by=nothing, followed_by=nothing, reach=[len(nothing)] * len(nothing)
        )

    def switch_off():
        for name in list(GUARDS):
            monkeypatch.delitem(GUARDS, name)
        monkeypatch.setattr(spell, "find_endings", any_endings)
        return unguarded

    return switch_off
