"""What is grammatical and true, but not worth printing."""

import re

from forst.summary.phrases import Phrase

# Costs are in expected words of a reference summary. Nothing that a sentence says makes up for a fault.
FAULT = 1000.0

_NAMES_NOTHING = frozenset(
    (
        "formal",
        "vague",
        "view",
        "time",
        "own",
        "addressee",
        "linking",
        "anaphor",
        "ornament",
        "manner",
        "adjective",
        "hedge",
        "interrogative",
    )
)
_SUSPECTS = frozenset(("garbled", "spoken", "loose", "orphan", "root", "clause"))
_IS_COMPLETE = frozenset(("has-argument", "has-clause", "follows", "asked", "reporting", "light"))
_NEEDS_NO_OBJECT = frozenset(
    (
        "has-argument",
        "has-subject",
        "has-object",
        "has-clause",
        "intransitive",
        "light",
        "adverbial",
        "passive",
        "linking",
        "time",
    )
)
_UNFINISHED = re.compile(
    "(?:[^こ]と|[てでをにがも]|[^見直通な]し|[^おくわまぶ]り|けれど|けど|から|からである|ので|[^も]の|ね)。$"
)


def blemish(phrase: Phrase) -> float:
    """What keeping the phrase costs, in words, for reading badly."""
    traits = phrase.traits
    if traits.isdisjoint(_SUSPECTS):
        return 0.0
    if "garbled" in traits or "loose" in traits:
        return FAULT
    if "spoken" in traits:
        return 1.5
    if "orphan" in traits:  # この is gone from before it
        if "people" in traits:  # which widens a group
            return 1.5 if "compound" in traits or "has-modifier" in traits else FAULT
        if "has-modifier" in traits or ("compound" in traits and traits.isdisjoint(("vague", "action"))):
            return 0.1
        is_unclear = len(phrase.stem.name) <= 3 and not traits.isdisjoint(("wa", "means"))  # 地位は, 広さで
        return FAULT if is_unclear or not traits.isdisjoint(("vague", "goal", "exact")) else 1.5
    if "root" in traits:
        if "predicate" not in traits or not traits.isdisjoint(_IS_COMPLETE):
            return 0.0
        if "noun" not in traits:
            return 1.0
        return 0.0 if {"evaluative", "has-subject"} <= traits else FAULT
    return 0.6 if "clause" in traits and "verb" in traits and traits.isdisjoint(_NEEDS_NO_OBJECT) else 0.0


def is_telling(phrase: Phrase) -> bool:
    """Whether the phrase names something. A sentence needs one that does: 取組を進める says nothing."""
    traits = phrase.traits
    is_bare_act = "action" in traits and traits.isdisjoint(("compound", "has-modifier", "genitive"))
    return "noun" in traits and traits.isdisjoint(_NAMES_NOTHING) and not is_bare_act


def is_aside(root: Phrase) -> bool:
    """Whether a sentence is about the talking, trails off or checks back: 伺う。, 求めたと。, 含むね。"""
    if "asking" in root.traits or root.text.endswith(("について、", "か。")):
        return False
    return "talk" in root.traits or bool(_UNFINISHED.search(root.text))
