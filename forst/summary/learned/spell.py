"""The ways in which a kept phrase may be written. None changes a content word or a mood."""

import re
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from forst.discourse.segments import Segment
from forst.summary.learned.endings import TABLE, Ending, find_endings
from forst.summary.learned.verbs import Inflection, predicate_of
from forst.syntax.tree import ROOT
from forst.wording.phrases import JAPANESE, Phrase
from forst.wording.rewriting import Style


class Form(IntEnum):
    """The model scores each. Labels also write in other ways, which it learns to expect and never takes."""

    AS_IS = 0
    AS_IS_COMMA = 1
    SHORTER = 2
    SHORTER_COMMA = 3
    TOPIC = 4
    TOPIC_COMMA = 5
    OTHER = 6
    END = 7
    END_SHORTER = 8
    END_OTHER = 9


class Spelling(NamedTuple):
    text: str
    rule: str = ""


Spellings = dict[int, Spelling]  # by Form

_REWORDING = re.compile("|".join(f"(?:{row['pattern']})()" for row in TABLE["rewording"]))
_TOPIC = re.compile(TABLE["topic"]["pattern"])
_LOOSE_SPACE = re.compile(r"(?<![!-~Ａ-Ｚａ-ｚ])[ 　]+|[ 　]+(?![!-~Ａ-Ｚａ-ｚ])")
_ASKED_TWICE = re.compile("(か)?に(?:ついて|関して)の?は$")
_COMMA_IS_FREE = tuple("はもでにてがを")
_GOING_ON = {"いく": "plain", "いき": "stem"}
_MOVING = frozenset(("持つ", "連れる", "遣る", "付く", "出る", "入る"))  # 持っていく is not 持つ
_SHORTER_JOINTS = (("te", ""), ("stem", "ながら"), ("stem", "つつ"), ("plain", "とともに"), ("plain", "ほか"))
_SHORTER_END = re.compile("|".join(f"(?:{row['pattern']})$()" for row in TABLE["shorter"]))


def spell(segment: Segment, phrases: Sequence[Phrase], style: Style) -> list[Spellings]:
    """For each phrase of a segment, its text in each form that it can take."""
    if style == "verbatim" or not JAPANESE.search(segment.body):
        ends = segment.role != "topic" or not phrases[-1].text.endswith("、")
        return [
            {Form.END if each.head == ROOT and ends else Form.AS_IS: Spelling(each.text)} for each in phrases
        ]
    spellings = []
    for phrase, ending in zip(phrases, find_endings(segment, phrases), strict=True):
        forms: Spellings = {}
        if phrase.head != ROOT or phrase.text.endswith("、"):
            shorter = _shorter_verb(phrase, phrase.text.rstrip("、"))
            forms |= _going_on(phrase.text, "noun" in phrase.kinds, "clause" in phrase.kinds, shorter)
        # 使えるようにする is not 使えるようする, nor 十万円とかいう 十万円やいう.
        is_bound = "purpose" in phrase.kinds or phrase.text.endswith("とか")
        if is_bound and phrase.head != ROOT and "light" in phrases[phrase.head].kinds:
            forms.pop(Form.SHORTER, None)
            forms.pop(Form.SHORTER_COMMA, None)
        if ending:
            forms |= _ending(phrase, ending)
        if " " in phrase.text or "　" in phrase.text:
            forms = {
                form: Spelling(_LOOSE_SPACE.sub("", text), rule or "space")
                for form, (text, rule) in forms.items()
            }
        spellings.append(forms)
    return spellings


@lru_cache(maxsize=1 << 11)
def _going_on(written: str, is_noun: bool, is_clause: bool, shorter_verb: str) -> Spellings:
    text = written.removesuffix("、")
    has_comma = text != written
    ways = [(Form.AS_IS, text, "")]
    if found := _REWORDING.search(text, len(text) - 6):
        row = TABLE["rewording"][(found.lastindex or 0) - 1]
        ways.append((Form.SHORTER, text[: found.start()] + row["to"], row["name"]))
    elif shorter_verb:
        ways.append((Form.SHORTER, shorter_verb, "shorter verb"))
    if is_noun and (found := _TOPIC.search(text, len(text) - 6)):
        ways.append((Form.TOPIC, text[: found.start()] + TABLE["topic"]["to"], TABLE["topic"]["name"]))
    forms: Spellings = {}
    for form, each, rule in ways:
        # Elsewhere a comma decides how words join: 整備、点検 is not 整備点検.
        is_free = each.endswith(_COMMA_IS_FREE) and (is_noun or each[-1] != "が")
        needs_comma = has_comma or (rule == "shorter verb" and is_clause)
        if is_free or not needs_comma or each.endswith(("や", "の")):
            forms[form] = Spelling(each, rule)
        if is_free or needs_comma:
            forms[form + 1] = Spelling(each + "、", rule)
    return forms


def _shorter_verb(phrase: Phrase, text: str, *, ends: bool = False) -> str:
    """進めていく → 進める; and where the sentence goes on, 進めて → 進め."""
    predicate = predicate_of(phrase)
    inflection = predicate and predicate.inflection_in(text)
    if not predicate or not inflection or phrase.stem.tokens[-1].lemma in _MOVING:
        return ""
    if inflection.form == "te" and (form := _GOING_ON.get(inflection.rest[:2])):
        return predicate.inflected(Inflection(form, inflection.rest[2:]))
    stem = predicate.inflected(Inflection("stem", ""))
    is_joint = "clause" in phrase.kinds and "light" not in phrase.kinds and inflection in _SHORTER_JOINTS
    return stem if is_joint and not ends and len(stem) > 1 else ""


def _ending(phrase: Phrase, ending: Ending) -> Spellings:
    stop = "？" if phrase.text.endswith("？") and not ending.rule else "。"
    ending = ending._replace(text=_ASKED_TWICE.sub(lambda found: "か" if found[1] else "は", ending.text))
    forms: Spellings = {Form.END: Spelling(ending.text + stop, ending.rule)}
    shorter = _shorter_verb(phrase, ending.text, ends=True)
    if not shorter and (found := _SHORTER_END.search(ending.text)):
        shorter = ending.text[: found.start()] + TABLE["shorter"][(found.lastindex or 0) - 1]["to"]
    if shorter:
        forms[Form.END_SHORTER] = Spelling(shorter + stop, ending.rule or "shorter ending")
    return forms
