"""Telling what a person has changed in a digest since forst wrote it."""

import re
import unicodedata
import zlib
from dataclasses import replace

from forst.minutes.exchanges.exchange import Side

_CONTENT = re.compile("[一-龥々ァ-ヶーA-Za-z]")
_ADDED_BY_FORST = frozenset("等見解問述言及取組考思来行無有何")
# Saving as CP932 puts ? for what it lacks, and swaps these for their look-alikes.
_UNSTABLE = re.compile("[?〜～‖∥−－—―¢￠£￡¬￢¥\\\\\\s]+")


def fingerprint(*texts: str) -> str:
    """The same after a trip through Excel and CP932."""
    stable = _UNSTABLE.sub(
        "", unicodedata.normalize("NFC", "|".join(texts)).encode("cp932", "replace").decode("cp932")
    )
    return f"{zlib.crc32(stable.encode()):08x}"


def as_edited(side: Side) -> Side:
    """Its highlights and its confidence were for other words."""
    return replace(side, edited=True, spans=(), confidence=None)


def has_new_words(side: Side) -> bool:
    """With no fingerprint to go by: whether the summary has words that what it was made from has not."""
    made_from = "".join(side.source[start:end] for start, end in side.spans) or side.source
    own, known = (
        set(_CONTENT.findall(unicodedata.normalize("NFKC", each))) for each in (side.summary, made_from)
    )
    return bool(own - known - _ADDED_BY_FORST)
