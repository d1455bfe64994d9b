from itertools import product

import pytest

from forst.summary.learned.guard.steps import members
from forst.summary.learned.read import Step
from forst.summary.learned.search import Beam, search
from forst.summary.learned.spell import Form

PASSAGES = [
    "同意が得られれば、古い橋を直し、道路を広げます。",
    "橋は直します。プールは、夏に閉鎖します。",
    "橋が古いです。直すべきと考えますが、見解を伺います。",
    "費用を助成します。ただし、市内の方に限ります。",
    "防災についてでございます。県は訓練を行いました。",
]


def sentences_of(steps):
    sentences = [[]]
    for unit, form in steps:
        sentences[-1].append(unit)
        if form >= Form.END:
            sentences.append([])
    return sentences


def is_sound(steps, guards):
    """What each field of the guards means, said of a whole summary from left to right."""
    *sentences, unfinished = sentences_of(steps)
    kept = {unit for unit, _ in steps}
    if unfinished or not sentences or set(members(guards.cannot_open)) & set(sentences[0]):
        return False
    for sentence in sentences:
        for unit, following in zip(sentence, [*sentence[1:], None], strict=True):
            if following and (
                following > guards.reach[unit] or not set(members(guards.leans_on[unit])) & set(sentence)
            ):
                return False
            if (
                not set(members(guards.needs[unit])) <= set(sentence)
                or not set(members(guards.introduced_by[unit])) <= kept
                or (guards.followed_by[unit] and not set(members(guards.followed_by[unit])) & kept)
                or any(theme not in kept and min(kept) < theme for theme in members(guards.themes[unit]))
            ):
                return False
    return True


def by_brute_force(scene, limit):
    ways = [
        [None, *(Step(unit, form) for form in forms)] for unit, forms in enumerate(scene.reading.spellings)
    ]
    choices = ([step for step in choice if step] for choice in product(*ways))
    paths = {tuple(reversed(steps)) for steps in choices if is_sound(steps, scene.guards)}
    return {path for path in paths if len(scene.reading.text(path)) <= limit}


@pytest.mark.parametrize("limit", [12, 20, 40])
@pytest.mark.parametrize("passage", PASSAGES)
def test_a_wide_beam_finds_just_what_brute_force_does(passage, limit, scene_of):
    scene = scene_of(passage, limit)
    found = search(scene, limit, Beam(10_000))
    assert sorted(each.path for each in found) == sorted(by_brute_force(scene, limit))
    assert found or limit < 40


@pytest.mark.parametrize("passage", PASSAGES)
def test_a_narrow_beam_finds_the_best(passage, scene_of):
    scene = scene_of(passage, 40)
    best, narrow = (search(scene, 40, beam)[0] for beam in (Beam(10_000), Beam(8, 9.0, merges=True)))
    assert narrow.path == best.path
