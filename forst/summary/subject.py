"""What to say when no sentence fits: the name of the subject, which claims nothing."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from forst.summary.draft import Draft, Treatment
from forst.syntax.tree import ROOT
from forst.text.brackets import stray_brackets
from forst.text.edits import apply_edits
from forst.wording.kinds import any_of
from forst.wording.phrases import Phrase
from forst.wording.rewriting import Style

NAMING = "name the subject"
_NO_SUBJECT = any_of(
    "number", "interrogative", "anaphor", "formal", "time", "view", "adjective", "talk", "quoted", "adverb"
)
_NAMES_NOTHING = any_of("formal", "vague", "view", "time", "own", "addressee", "linking", "anaphor") | any_of(
    "ornament", "manner", "adjective", "hedge", "interrogative"
)
_ASKS, _TELLS, _MENTIONS, _BRIEFLY = "について問う。", "について述べる。", "に言及。", "について。"
_LONGEST_NAME = 28  # characters


class _Name(NamedTuple):
    """A noun with as much of the XのYの before it as fits."""

    treatment: Treatment
    first: int
    noun: int
    word: str  # the noun, less its particles
    is_whole: bool  # nothing modifies it

    def phrases(self) -> Sequence[Phrase]:
        return self.treatment.phrases[self.first : self.noun + 1]


def name_subject(draft: Draft, limit: int, style: Style, topic: str) -> Draft:
    """Keep the best whole noun phrase that fits, if any does."""
    treatments = [each for point in draft.points for each in point]
    passage = " ".join(each.segment.body for each in treatments)
    asks = any(each.segment.role == "question" for each in treatments)
    frames = [_ASKS if asks else _TELLS, _BRIEFLY] if style == "newsletter" else []

    def merit(name: _Name) -> tuple[float, ...]:
        noun = name.phrases()[-1]
        return (
            any(map(_is_telling, name.phrases())),
            name.treatment.segment.role == "topic" and noun.head == ROOT,
            noun.stem.name in topic,
            bool(frame) or "action" not in noun.kinds,  # alone, 無償化 would read as a deed
            _aboutness(name, passage),
        )

    for frame in (*frames, ""):
        names = [name for treatment in treatments for name in _names(treatment, limit - len(frame))]
        if names:
            best = max(names, key=merit)
            is_aside = frame in frames[:1] and not _is_vouched_for(best, passage, topic)
            kept = {index: phrase.text for index, phrase in enumerate(best.phrases(), best.first)}
            kept[best.noun] = best.word + (_MENTIONS if is_aside else frame)
            named = best.treatment._replace(kept=kept, rules={best.noun: [NAMING]})
            points = [[named if each is best.treatment else each for each in point] for point in draft.points]
            return draft._replace(points=points)
    return draft


def _is_telling(phrase: Phrase) -> bool:
    kinds = phrase.kinds
    is_bare_act = "action" in kinds and kinds.isdisjoint(("compound", "genitive"))
    return "noun" in kinds and kinds.isdisjoint(_NAMES_NOTHING) and not is_bare_act


def _is_vouched_for(name: _Name, passage: str, topic: str) -> bool:
    """Whether the speaker or the caller has said that the passage is about it, or it keeps coming back."""
    phrase = name.phrases()[-1]
    if phrase.stem.name in topic or name.treatment.segment.role == "topic":
        return True
    if "compound" in phrase.kinds and "actor" not in phrase.kinds and passage.count(phrase.stem.name) > 1:
        return True
    while "genitive" in phrase.kinds and phrase.head != ROOT:
        phrase = name.treatment.phrases[phrase.head]
    return "about" in phrase.kinds or "asking" in phrase.kinds


def _aboutness(name: _Name, passage: str) -> float:
    """A subject has a long name that recurs, and is a theme or an object in a sentence that matters."""
    phrases = name.phrases()[::-1]
    weight = sum(
        (min(len(each.stem.name), 8) - 0.9) * (min(passage.count(each.stem.name), 4) - 0.5)
        for each in phrases
        if _is_telling(each) and "actor" not in each.kinds
    )
    noun = phrases[0].kinds
    standing = 3 if "about" in noun else 1.5 if "object" in noun or "wa" in noun else 1
    return weight * standing * (1 + name.is_whole) * (1 + name.treatment.score) / (3 + len(phrases))


def _names(treatment: Treatment, room: int) -> Iterator[_Name]:
    phrases = treatment.phrases
    modified = {phrase.head for phrase in phrases}
    for index, noun in enumerate(phrases):
        if not _may_name(noun) or noun.stem.tokens[-1].pos not in ("名詞", "接尾辞"):
            continue
        end = noun.start + sum(len(token.text) for token in noun.stem.tokens)
        word = apply_edits(treatment.segment.sentence.text, noun.edits, noun.start, end).strip()
        if not word or len(word) > room or stray_brackets(word):
            continue
        first, length = index, len(word)
        while first and (before := phrases[first - 1]).head == first and "genitive" in before.kinds:
            if (length := length + len(before.text)) > room or not _may_name(before):
                break
            first -= 1
        yield _Name(treatment, first, index, word, index not in modified and len(word) <= _LONGEST_NAME)


def _may_name(phrase: Phrase) -> bool:
    return "noun" in phrase.kinds and phrase.kinds.isdisjoint(_NO_SUBJECT)
