"""What is grammatical and true, but not worth printing."""

import re

from forst.summary.phrases import Phrase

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
_BLEMISHES = frozenset(("garbled", "orphan", "spoken", "verb"))
_NEEDS_NO_OBJECT = frozenset(
    ("has-argument", "has-subject", "intransitive", "light", "adverbial", "relative", "passive", "hedge")
)
_UNFINISHED = re.compile("(?:[^こ]と|[てでをにがも]|[^見直通な]し|[^おくわまぶ]り|けれど|けど|から|ので)。$")


def blemish(phrase: Phrase) -> float:
    """What keeping the phrase costs, in words, for reading badly."""
    traits = phrase.traits
    if traits.isdisjoint(_BLEMISHES):
        return 0.0
    if "garbled" in traits:  # two objects: a slip of the speaker's or the parser's
        return 1.0
    if "orphan" in traits and "has-modifier" not in traits:  # この is gone from before it
        return 1.5 if "vague" in traits else 0.1 if "compound" in traits else 0.5
    if "spoken" in traits:
        return 0.5
    lacks_object = "verb" in traits and traits.isdisjoint(
        _NEEDS_NO_OBJECT - {"relative"} if "root" in traits else _NEEDS_NO_OBJECT
    )
    return 0.4 if lacks_object and ("root" in traits or "comma" in traits) else 0.0


def is_telling(phrase: Phrase) -> bool:
    """Whether the phrase names something. A sentence needs one that does: 取組を進める says nothing."""
    traits = phrase.traits
    return (
        "noun" in traits
        and traits.isdisjoint(_NAMES_NOTHING)
        and ("compound" in traits or "action" not in traits)
    )


def is_aside(root: Phrase) -> bool:
    """Whether a sentence only talks about the talking, or trails off: 総理に伺う。, 求めたと。"""
    if "asking" in root.traits or root.text.endswith(("について、", "か。")):
        return False
    return "talk" in root.traits or bool(_UNFINISHED.search(root.text))
