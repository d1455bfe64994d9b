"""A Japanese or English text as the extractors see it: sentences of words, some of them candidates."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import groupby, zip_longest
from typing import Any, NamedTuple

from forst.errors import ForstError
from forst.resources import read_table
from forst.text.sentences import split_sentences
from forst.text.tokens import Token, tokenize

# Extractors compare candidates in pairs. The rarest of more than this many would not be chosen anyway.
_MOST_CANDIDATES = 1000
_LONGEST_CANDIDATE = 40
_LONGEST_SENTENCE = 5_000  # MeCab's time is quadratic in a run of katakana or Latin letters
LONGEST_PHRASE = 3  # English words

_JAPANESE_LETTER = re.compile("[ぁ-ヿ㐀-鿿ｦ-ﾟ]")
_LATIN_WORD = re.compile("[A-Za-z]+")
_SPEAKER_LABEL = re.compile(r"^[ \t\ufeff]*#?\w{1,20}(?:\.? [A-Z0-9]\w{0,20})?#?:(?!\S)", re.MULTILINE)
_ENGLISH_WORD = re.compile(r"\w+(?:-\w+)*|['’]\w+|\S")
_INFLECTION = re.compile(r"(?<=\w{3})(?:ies|ied|ing|ed|es|(?<!s)s|e|y)$")
_LIGHT_VERBS = frozenset({"為る", "出来る", "致す"})


class Word(NamedTuple):
    """An English word, a Japanese compound noun, or any other token."""

    text: str
    key: str  # the same for spellings that differ in case, width or inflection
    is_candidate: bool = False
    tokens: tuple[Token, ...] = ()  # a compound noun's parts


class Phrase(NamedTuple):
    """One occurrence of a compound noun, or of English candidates side by side."""

    text: str
    parts: tuple[str, ...]
    position: int  # in words


class Document:
    def __init__(self, text: str) -> None:
        self.is_japanese = len(_JAPANESE_LETTER.findall(text)) > len(_LATIN_WORD.findall(text))
        turns = [text] if self.is_japanese else _SPEAKER_LABEL.split(text)
        self.sentences = [sentence.text for turn in turns for sentence in split_sentences(turn)]
        words_of = _japanese_words if self.is_japanese else _english_words
        self.words = [list(words_of(sentence)) for sentence in self.sentences]

    @cached_property
    def counts(self) -> Counter[str]:
        """How often each candidate occurs, by key."""
        return Counter(word.key for words in self.words for word in words if word.is_candidate)

    @cached_property
    def candidates(self) -> list[Word]:
        """Each candidate once, as first spelt, in order of appearance."""
        frequent = dict(self.counts.most_common(_MOST_CANDIDATES))
        first: dict[str, Word] = {}
        for words in self.words:
            for word in words:
                if word.is_candidate and word.key in frequent:
                    first.setdefault(word.key, word)
        return list(first.values())

    @cached_property
    def phrases(self) -> list[Phrase]:
        phrases: list[Phrase] = []
        position = 0
        for words in self.words:
            for is_candidate, group in groupby(words, lambda word: word.is_candidate):
                run = list(group)
                if is_candidate:
                    phrases += self._phrases_in(run, position)
                position += len(run)
        frequent = dict(Counter(phrase.parts for phrase in phrases).most_common(_MOST_CANDIDATES))
        return [phrase for phrase in phrases if phrase.parts in frequent]

    def index(self, keyword: str) -> int:
        """Where a keyword first appears. An English one must be a whole word there."""
        if self.is_japanese:
            return self._text.index(keyword)
        pattern = r"\s*".join(map(re.escape, keyword.split()))
        found = re.search(rf"(?<!\w){pattern}(?!\w)", self._text, re.IGNORECASE)
        return found.start() if found else len(self._text)

    @cached_property
    def _text(self) -> str:
        return "\n".join(self.sentences)

    def _phrases_in(self, run: Sequence[Word], position: int) -> Iterator[Phrase]:
        size = 1 if self.is_japanese else LONGEST_PHRASE
        for start in range(0, len(run), size):
            words = run[start : start + size]
            parts = [_key(token.surface) for token in words[0].tokens] or [word.key for word in words]
            yield Phrase(" ".join(word.text for word in words), tuple(parts), position + start)


def _key(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


@cache
def _table() -> dict[str, Any]:
    return read_table("keyword-words.toml")


@cache
def _stop_words(language: str) -> frozenset[str]:
    return frozenset(_table()["stop_words"][language].split())


@cache
def _compound_rule(tag: str) -> dict[str, Any]:
    return next((row for row in _table()["compound"] if tag.startswith(row["tag"])), {})


def _english_words(sentence: str) -> Iterator[Word]:
    for text in _ENGLISH_WORD.findall(unicodedata.normalize("NFC", sentence)):
        key = _key(text)
        long_enough = len(text) > (1 if text.isupper() else 2)
        is_word = text[0].isalpha() and long_enough and len(text) <= _LONGEST_CANDIDATE
        if is_word and key not in _stop_words("english"):
            yield Word(text, _INFLECTION.sub("", key), is_candidate=True)
        else:
            yield Word(text, key)


def _japanese_words(sentence: str) -> Iterator[Word]:
    if len(sentence) > _LONGEST_SENTENCE:
        raise ForstError(
            f"a sentence has {len(sentence):,} characters, and the limit is {_LONGEST_SENTENCE:,}"
        )
    run: list[Token] = []
    tokens = tokenize(sentence)
    for token, following in zip_longest(tokens, tokens[1:]):
        in_compound = _joins_compound(token, following)
        # A space parts two nouns, except inside a name in Latin letters.
        spaced = token.text != token.surface and not (run and (run[-1].surface + token.surface).isascii())
        if run and (spaced or not in_compound):
            yield _compound(run, is_verb=token.lemma in _LIGHT_VERBS and len(run) == 1)
            run = []
        if in_compound:
            run.append(token)
        else:
            yield Word(token.surface, token.surface)
    if run:
        yield _compound(run, is_verb=False)


def _joins_compound(token: Token, following: Token | None) -> bool:
    rule = _compound_rule(token.tag)
    if rule.get("stem"):
        return following is not None and following.tag.startswith("接尾辞-名詞的")
    return bool(rule) and any(map(str.isalnum, token.surface))


def _compound(run: Sequence[Token], is_verb: bool) -> Word:
    text = "".join(token.text for token in run).lstrip()
    stop_words = _stop_words("japanese")
    is_candidate = (
        not is_verb
        and len(text) <= _LONGEST_CANDIDATE
        and text not in stop_words
        and run[0].pos != "接尾辞"  # the rest of the word is missing
        and _compound_rule(run[-1].tag)["ends"]
        and any(_compound_rule(token.tag)["carries"] and token.surface not in stop_words for token in run)
    )
    return Word(text, _key(text), is_candidate, tuple(run))
