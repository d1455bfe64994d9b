"""What to say when no sentence fits: the name of the subject, which claims nothing."""

from collections.abc import Sequence

from forst.summary.assembly import Candidate
from forst.summary.compression import Compression
from forst.summary.endings import Ending
from forst.summary.phrases import Phrase
from forst.summary.rewriting import Style
from forst.text.brackets import stray_brackets
from forst.text.edits import apply_edits

_NO_SUBJECT = frozenset(
    ("formal", "view", "time", "number", "anaphor", "linking", "own", "addressee", "predicate")
)
_ABOUT = "について。"


def name_subject(candidates: Sequence[Candidate], limit: int, style: Style) -> None:
    """Choose the best whole noun phrase that fits, if any does."""
    best = None
    for candidate in candidates:
        for index, phrase in enumerate(candidate.phrases):
            if "noun" not in phrase.traits or not phrase.traits.isdisjoint(_NO_SUBJECT):
                continue
            name = _content_word(candidate, phrase)
            if not 0 < len(name) <= limit or stray_brackets(name):
                continue
            kept, length = _genitives(candidate.phrases, index, limit - len(name))
            length += len(name)
            framed = style == "newsletter" and length + len(_ABOUT) <= limit
            is_subject = candidate.segment.role == "topic" or "about" in phrase.traits
            # 無償化 alone would read as a deed.
            rank = (framed or "action" not in phrase.traits, is_subject, length, candidate.score)
            if best is None or rank > best[0]:
                best = (
                    rank,
                    candidate,
                    Compression(kept, Ending(index, name + _ABOUT * framed, "name the subject")),
                )
    if best:
        best[1].compression = best[2]


def _content_word(candidate: Candidate, phrase: Phrase) -> str:
    end = phrase.start + sum(len(token.text) for token in phrase.stem)
    return apply_edits(candidate.segment.sentence.text, phrase.edits, phrase.start, end).strip()


def _genitives(phrases: Sequence[Phrase], index: int, room: int) -> tuple[int, int]:
    """The chain of XのYの before a noun, as far as it fits: a bit for each, and their length."""
    kept = length = 0
    for earlier in reversed(range(index)):
        phrase = phrases[earlier]
        modifies = phrase.head == earlier + 1 and {"genitive", "noun"} <= phrase.traits
        if not modifies or not phrase.traits.isdisjoint(_NO_SUBJECT) or length + len(phrase.text) > room:
            break
        kept |= 1 << earlier
        length += len(phrase.text)
    return kept, length
