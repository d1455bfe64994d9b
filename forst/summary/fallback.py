"""What to say when no sentence fits: the name of the subject, which claims nothing."""

from collections.abc import Iterator, Sequence

from forst.summary.assembly import Candidate
from forst.summary.compression import Compression
from forst.summary.endings import Ending
from forst.summary.phrases import Phrase
from forst.summary.readability import is_telling
from forst.summary.rewriting import Style
from forst.text.brackets import stray_brackets
from forst.text.edits import apply_edits

_NO_SUBJECT = frozenset(("number", "interrogative", "anaphor", "formal", "time"))
_ABOUT = "について。"


def name_subject(candidates: Sequence[Candidate], limit: int, style: Style) -> None:
    """Choose the best whole noun phrase that fits, if any does."""
    passage = " ".join(each.segment.body for each in candidates)
    if names := [name for candidate in candidates for name in _names(candidate, passage, limit, style)]:
        _, candidate, compression = max(names, key=lambda name: name[0])
        candidate.compression = compression


def _names(
    candidate: Candidate, passage: str, limit: int, style: Style
) -> Iterator[tuple[tuple[float, ...], Candidate, Compression]]:
    for index, phrase in enumerate(candidate.phrases):
        if (
            "noun" not in phrase.traits
            or "adjective" in phrase.traits
            or not phrase.traits.isdisjoint(_NO_SUBJECT)
        ):
            continue
        name = _content_word(candidate, phrase)
        if not 0 < len(name) <= limit or stray_brackets(name):
            continue
        frame = _ABOUT if style == "newsletter" and len(name + _ABOUT) <= limit else ""
        chain = _genitives(candidate.phrases, index, limit - len(name + frame))
        words = [phrase, *(candidate.phrases[each] for each in chain)]
        is_announced = candidate.segment.role == "topic" and index == len(candidate.phrases) - 1
        rank = (
            any(map(is_telling, words)),
            is_announced and bool(frame),
            # 無償化 would read as a deed, and a quotation as the speaker's own words.
            phrase.traits.isdisjoint(("action", "quoted")),
            "about" in phrase.traits,
            sum(
                len(word.text) * (0.2 + max(word.score, 0)) * min(passage.count(word.stem.name), 3)
                for word in words
            ),
        )
        ending = Ending(index, name + frame, "name the subject")
        yield rank, candidate, Compression(sum(1 << each for each in chain), ending)


def _content_word(candidate: Candidate, phrase: Phrase) -> str:
    end = phrase.start + sum(len(token.text) for token in phrase.stem.tokens)
    inside = [edit for edit in phrase.edits if edit.start < end]
    return apply_edits(candidate.segment.sentence.text, inside, phrase.start, end).strip()


def _genitives(phrases: Sequence[Phrase], index: int, room: int) -> list[int]:
    """The chain of XのYの before a noun, as far as it fits."""
    chain = []
    for earlier in reversed(range(index)):
        phrase = phrases[earlier]
        room -= len(phrase.text)
        modifies = phrase.head == earlier + 1 and {"genitive", "noun"} <= phrase.traits
        if not modifies or not phrase.traits.isdisjoint(_NO_SUBJECT) or room < 0:
            break
        chain.append(earlier)
    return chain
