"""What to say when no sentence fits: the name of the subject, which claims nothing."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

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
_ABOUT, _ASKS_ABOUT = "について。", "について問う。"


class _Name(NamedTuple):
    """A noun with as much of the XのYの before it as fits."""

    candidate: Candidate
    compression: Compression
    phrases: list[Phrase]  # the noun first
    length: int


def name_subject(candidates: Sequence[Candidate], limit: int, style: Style, topic: str) -> None:
    """Choose the best whole noun phrase that fits, if any does."""
    passage = " ".join(each.segment.body for each in candidates)
    frames = [_ABOUT] if style == "newsletter" else []

    def merit(name: _Name) -> tuple[float, ...]:
        noun = name.phrases[0]
        return (
            any(map(is_telling, name.phrases)),
            name.candidate.segment.role == "topic" and noun is name.candidate.phrases[-1],
            noun.stem.name in topic,
            _is_in_theme(name),
            _recurs(name, passage),
            "action" not in noun.traits,  # 無償化 would read as a deed
            sum(
                len(each.stem.name) * min(passage.count(each.stem.name), 4)
                for each in name.phrases
                if is_telling(each)
            ),
        )

    for frame in (*frames, ""):
        names = [name for candidate in candidates for name in _names(candidate, limit, frame)]
        if names:
            best = max(names, key=merit)
            best.candidate.compression = best.compression
            return


def name_question(candidate: Candidate, passage: str, limit: int) -> Iterator[tuple[int, Compression]]:
    """Xについて問う。, for a question that says its theme but is too long to print; and its length."""
    for name in _names(candidate, limit, _ASKS_ABOUT, needed="about"):
        noun = name.phrases[0]
        is_whole = "has-modifier" not in name.phrases[-1].traits or "compound" in name.phrases[-1].traits
        if (
            noun.head == len(candidate.phrases) - 1
            and is_whole
            and _recurs(name, passage)
            and "actor" not in noun.traits
        ):
            yield name.length, name.compression


def _is_in_theme(name: _Name) -> bool:
    """Whether the noun is, or leads by の to, the Xは or Xについて that its sentence is about."""
    phrases, phrase = name.candidate.phrases, name.phrases[0]
    while "genitive" in phrase.traits and phrase.head != ROOT:
        phrase = phrases[phrase.head]
    return "about" in phrase.traits or (
        "wa" in phrase.traits and phrase.traits.isdisjoint(("oblique", "actor"))
    )


def _recurs(name: _Name, passage: str) -> bool:
    """A subject is spoken of more than once; a figure of speech is not."""
    return any(is_telling(each) and passage.count(each.stem.name) > 1 for each in name.phrases)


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
        first = index
        while (
            first and _extends(phrases[first - 1], first) and length + len(phrases[first - 1].text) <= limit
        ):
            first -= 1
            length += len(phrases[first].text)
        compression = Compression(
            (1 << index) - (1 << first), Ending(index, word + frame, "name the subject")
        )
        yield _Name(candidate, compression, list(reversed(phrases[first : index + 1])), length)


def _extends(phrase: Phrase, following: int) -> bool:
    return (
        phrase.head == following
        and {"genitive", "noun"} <= phrase.traits
        and phrase.traits.isdisjoint(_NO_SUBJECT)
    )


def _content_word(candidate: Candidate, phrase: Phrase) -> str:
    end = phrase.start + sum(len(token.text) for token in phrase.stem.tokens)
    inside = [edit for edit in phrase.edits if edit.start < end]
    return apply_edits(candidate.segment.sentence.text, inside, phrase.start, end).strip()
