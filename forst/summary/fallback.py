"""What to say when no sentence fits: the name of the subject, which claims nothing."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from forst.resources import read_table
from forst.summary.assembly import Candidate
from forst.summary.compression import Compression
from forst.summary.endings import Ending
from forst.summary.phrases import Phrase
from forst.summary.readability import is_telling
from forst.summary.rewriting import Style
from forst.syntax.tree import ROOT
from forst.text.brackets import stray_brackets
from forst.text.edits import apply_edits

_NO_SUBJECT = frozenset(
    ("number", "interrogative", "anaphor", "formal", "time", "view", "adjective", "talk", "quoted", "adverb")
)
_MODIFIERS = frozenset(("genitive", "relative", "adjective", "listing", "bare", "with"))
_UNFIT = frozenset(
    ("anaphor", "talk", "spoken", "loose", "addressee", "interrogative", "quantity", "condition")
)
_FRAMES = read_table("endings.toml")["naming"]
_LONGEST_NAME = 28  # characters


class _Name(NamedTuple):
    """A noun with as many of its modifiers as fit."""

    candidate: Candidate
    compression: Compression
    phrases: list[Phrase]  # the noun first
    length: int
    is_whole: bool  # it has every modifier that the grammar binds to it


def name_subject(candidates: Sequence[Candidate], limit: int, style: Style, topic: str) -> None:
    """Choose the best whole noun phrase that fits, if any does."""
    passage = " ".join(each.segment.body for each in candidates)
    asks = any(each.segment.role == "question" for each in candidates)
    frames = [_FRAMES["asks" if asks else "tells"], _FRAMES["briefly"]] if style == "newsletter" else []

    def merit(name: _Name) -> tuple[float, ...]:
        noun = name.phrases[0]
        return (
            any(map(is_telling, name.phrases)),
            name.candidate.segment.role == "topic" and noun is name.candidate.phrases[-1],
            noun.stem.name in topic,
            bool(frame) or "action" not in noun.traits,  # alone, 無償化 would read as a deed
            _aboutness(name, passage),
        )

    for frame in (*frames, ""):
        names = [name for candidate in candidates for name in _names(candidate, limit, frame)]
        if names:
            best = max(names, key=merit)
            kept, ending = best.compression
            if frame in frames[:1] and not _is_vouched_for(best, passage, topic):
                ending = ending._replace(text=ending.text.removesuffix(frame) + _FRAMES["mentions"])
            best.candidate.compression = Compression(kept, ending)
            return


def name_question(candidate: Candidate, passage: str, limit: int) -> Iterator[tuple[int, Compression]]:
    """Xについて問う。, for a question that says its theme but is too long to print; and its length."""
    for name in _names(candidate, limit, _FRAMES["asks"], needed="about"):
        noun = name.phrases[0]
        recurs = any(is_telling(each) and passage.count(each.stem.name) > 1 for each in name.phrases)
        if (
            noun.head == len(candidate.phrases) - 1
            and name.is_whole
            and recurs
            and "actor" not in noun.traits
        ):
            yield name.length, name.compression


def _is_vouched_for(name: _Name, passage: str, topic: str) -> bool:
    """Whether the speaker or the caller has said that the passage is about it, or it keeps coming back."""
    phrases, phrase = name.candidate.phrases, name.phrases[0]
    if phrase.stem.name in topic or name.candidate.segment.role == "topic":
        return True
    if "compound" in phrase.traits and "actor" not in phrase.traits and passage.count(phrase.stem.name) > 1:
        return True
    while "genitive" in phrase.traits and phrase.head != ROOT:
        phrase = phrases[phrase.head]
    return "about" in phrase.traits or "asking" in phrase.traits


def _aboutness(name: _Name, passage: str) -> float:
    """A subject has a long name that recurs, and is a theme or an object in a sentence that matters."""
    weight = sum(
        (min(len(each.stem.name), 8) - 0.9) * (min(passage.count(each.stem.name), 4) - 0.5)
        for each in name.phrases
        if is_telling(each) and "actor" not in each.traits
    )
    noun = name.phrases[0].traits
    standing = 3 if "about" in noun else 1.5 if "object" in noun or "wa" in noun else 1
    return weight * standing * (1 + name.is_whole) * (1 + name.candidate.score) / (3 + len(name.phrases))


def _names(candidate: Candidate, limit: int, frame: str, needed: str = "noun") -> Iterator[_Name]:
    phrases = candidate.phrases
    for index, noun in enumerate(phrases):
        if needed not in noun.traits or "noun" not in noun.traits or not noun.traits.isdisjoint(_NO_SUBJECT):
            continue
        if noun.stem.tokens[-1].pos not in ("名詞", "接尾辞"):
            continue
        word = _content_word(candidate, noun)
        length = len(word + frame)
        if not word or length > limit or stray_brackets(word):
            continue
        kept = _bound_modifiers(phrases, index)
        is_whole = kept is not None and _size(phrases, kept) <= min(limit - length, _LONGEST_NAME - len(word))
        if kept is None or not is_whole:
            kept = _genitives(phrases, index, limit - length)
        compression = Compression(
            sum(1 << each for each in kept), Ending(index, word + frame, "name the subject")
        )
        named = [noun, *(phrases[each] for each in kept)]
        yield _Name(candidate, compression, named, length + _size(phrases, kept), is_whole)


def _size(phrases: Sequence[Phrase], indexes: Sequence[int]) -> int:
    return sum(len(phrases[index].text) for index in indexes)


def _bound_modifiers(phrases: Sequence[Phrase], noun: int) -> list[int] | None:
    """What the noun cannot do without. None if that is no noun phrase, or the sentence has not been bound."""
    kept = [noun]
    for index in reversed(range(noun)):
        phrase = phrases[index]
        if phrase.head not in kept:
            continue
        if not phrase.rule:
            return None
        if phrase.bond in ("required", "firm"):
            is_modifier = phrase.head != noun or not phrase.traits.isdisjoint(_MODIFIERS)
            if not is_modifier or not phrase.traits.isdisjoint(_UNFIT):
                return None
            kept.append(index)
    return kept[1:]


def _genitives(phrases: Sequence[Phrase], noun: int, room: int) -> list[int]:
    """As much of the XのYの before the noun as fits."""
    kept: list[int] = []
    for index in reversed(range(noun)):
        phrase = phrases[index]
        room -= len(phrase.text)
        is_link = phrase.head == index + 1 and {"genitive", "noun"} <= phrase.traits
        if room < 0 or not is_link or not phrase.traits.isdisjoint(_NO_SUBJECT):
            break
        kept.append(index)
    return kept


def _content_word(candidate: Candidate, phrase: Phrase) -> str:
    end = phrase.start + sum(len(token.text) for token in phrase.stem.tokens)
    inside = [edit for edit in phrase.edits if edit.start < end]
    return apply_edits(candidate.segment.sentence.text, inside, phrase.start, end).strip()
