"""The extractors that need only the text: RAKE, YAKE and RaKUn from their libraries, and random words."""

import logging
import random
import re
import warnings
from collections.abc import Iterable, Iterator
from functools import cache
from string import ascii_lowercase
from typing import Any

from forst.errors import import_extra
from forst.kads.document import LONGEST_PHRASE, Document

_SPARE = 3  # a library may return part of a hyphenated word, or a second spelling


def by_rake(document: Document, count: int) -> list[str]:
    phrases = document.phrases
    # Each phrase goes in as a sentence of its own, already cut at stop words, so NLTK's data is not needed.
    rake = import_extra("rake_nltk", "keywords").Rake(
        stopwords={""}, punctuations={""}, word_tokenizer=lambda phrase: phrase.parts
    )
    rake.extract_keywords_from_sentences(phrases)
    spellings = {" ".join(phrase.parts).lower(): phrase.text for phrase in reversed(phrases)}
    return _spell(rake.get_ranked_phrases(), spellings, count)


def by_yake(document: Document, count: int) -> list[str]:
    text, spellings, stop_words = _spaced(document)
    yake = import_extra("yake", "keywords").KeywordExtractor(
        n=1 if document.is_japanese else LONGEST_PHRASE, top=count + _SPARE, stopwords=stop_words
    )
    return _spell((keyword for keyword, _ in yake.extract_keywords(text)), spellings, count)


def by_rakun(document: Document, count: int) -> list[str]:
    text, spellings, stop_words = _spaced(document)
    # It skips punctuation, and would join the words on either side; a stop word keeps them apart.
    text = re.sub(r"[^\w\s]+", " the ", text)
    settings: dict[str, Any] = {"num_keywords": count + _SPARE, "stopwords": stop_words | {"the"}}
    if document.is_japanese:
        settings["merge_threshold"] = 0  # compounds are whole already
    scored = _rakun().RakunKeyphraseDetector(settings).find_keywords(text, input_type="string")
    return _spell((keyword for keyword, _ in scored), spellings, count)


def at_random(document: Document, count: int, seed: int) -> list[str]:
    """The control: any of the text's words, stop words included, as in the paper's section 4.5.3."""
    words = list(
        dict.fromkeys(word.text for words in document.words for word in words if word.text.isalpha())
    )
    generator = random.Random(f"{seed} {words}")
    return generator.sample(words, min(count, len(words)))


@cache
def _rakun() -> Any:
    """Its import warns about a PDF library and sets up the root logger; neither concerns the caller."""
    handlers = logging.root.handlers[:]
    with warnings.catch_warnings(action="ignore"):
        rakun = import_extra("rakun2", "keywords")
    logging.root.handlers[:] = handlers
    return rakun


def _spaced(document: Document) -> tuple[str, dict[str, str], set[str]]:
    """The text for a library that splits at spaces, how to spell what it returns, and its stop words."""
    write = _in_letters if document.is_japanese else str
    sentences = [" ".join(write(word.text) for word in words) for words in document.words]
    spellings: dict[str, str] = {}
    for phrase in _runs(document):
        spellings.setdefault(write(phrase).lower(), phrase)
    words = {write(word.text).lower() for words in document.words for word in words if not word.is_candidate}
    # The empty string keeps the set true, or YAKE would load its own list.
    return " .\n\n".join(sentences), spellings, words - spellings.keys() | {""}


def _runs(document: Document) -> Iterator[str]:
    """Every run of words that starts and ends on a candidate and is short enough for a keyword."""
    longest = 1 if document.is_japanese else LONGEST_PHRASE
    for words in document.words:
        for start, first in enumerate(words):
            run = words[start : start + longest] if first.is_candidate else []
            for size, last in enumerate(run, 1):
                if last.is_candidate:
                    yield " ".join(word.text for word in run[:size])


def _in_letters(word: str) -> str:
    """Four letters for each character: both libraries drop words under three characters, such as 防災."""
    return "".join(map(_letters, word))


@cache
def _letters(character: str) -> str:
    return "".join(ascii_lowercase[ord(character) // 26**place % 26] for place in range(4))


def _spell(ranked: Iterable[str], spellings: dict[str, str], count: int) -> list[str]:
    known = (spellings[keyword.lower()] for keyword in ranked if keyword.lower() in spellings)
    return list(dict.fromkeys(known))[:count]
