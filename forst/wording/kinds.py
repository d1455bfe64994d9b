"""What kind of bunsetsu this is, by `resources/kinds.toml`."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from forst.resources import read_table
from forst.text.brackets import CLOSERS
from forst.text.tokens import Token

Kind = Literal[
    "about", "action", "actor", "addressee", "adjective", "adverb", "adverbial", "aim", "among", "anaphor",
    "apology", "as", "asking", "bare", "besides", "bounding", "choice", "clause", "closing", "comma",
    "compound", "concession", "condition", "conditional", "connective", "copula", "counted", "day",
    "determiner", "earlier", "evaluative", "even", "formal", "genitive", "goal", "hedge", "humble",
    "idiomatic", "instance", "interrogative", "light", "limiting", "linking", "listing", "manner", "means",
    "negative", "noun", "number", "object", "oblique", "open", "ornament", "own", "past", "people",
    "possible", "predicate", "prerequisite", "proper", "purpose", "quality", "question", "quoted", "quoting",
    "range", "reason", "relative", "reporting", "sequel", "source", "spoken", "subject", "talk", "tally",
    "target", "te", "time", "topic", "trial", "universal", "unknown", "until", "vague", "verb", "view", "wa",
    "with",
]  # fmt: skip

_TABLE = read_table("kinds.toml")
_LINKS = [(re.compile(row["pattern"]).search, row["name"]) for row in _TABLE["link"]]
_MARKS = [(re.compile(row["pattern"]).search, row["name"]) for row in _TABLE["mark"]]
_CONNECTIVES = frozenset(_TABLE["connectives"].split())
_PERIOD = re.compile("|".join(_TABLE["periods"]))
_CLASSES = {
    "動詞": "V",
    "形容詞": "A",
    "形状詞": "J",
    "副詞": "D",
    "連体詞": "R",
    "接続詞": "C",
    "感動詞": "C",
    "接尾辞-形状詞的": "J",
    "接尾辞-形容詞的": "A",
    "接尾辞-動詞的": "V",
}
_NOUN_PARTS = frozenset(("名詞", "接頭辞", "接尾辞", "形状詞"))
_OTHER_CONTENT = frozenset(("動詞", "形容詞", "副詞", "連体詞", "代名詞"))
_FUNCTION_WORDS = frozenset(("助詞", "助動詞", "接続詞"))
_LIGHT_VERBS = frozenset(("為る", "居る", "成る", "有る", "致す", "御座る", "参る"))
_SUFFIXES: dict[str, tuple[Kind, ...]] = {
    "為る": (),
    "出来る": (),
    "頂く": (),
    "下さる": (),
    "共": (),
    "下": (),
    "中": (),
    "致す": ("humble",),
    "等": ("open",),
}
_COMMA = "補助記号-読点"
_PUNCTUATION = frozenset((_COMMA, "補助記号-句点", "空白"))
_HIRAGANA = re.compile("[ぁ-ん]").search


def _words_by(place: str) -> dict[str, set[Kind]]:
    kinds = defaultdict(set)
    for kind, lists in _TABLE["word"].items():
        for word in lists.get(place, "").split():
            kinds[word].add(kind)
    return dict(kinds)


_WHOLE, _FIRST, _LAST = map(_words_by, ("whole", "first", "last"))


@dataclass(frozen=True, slots=True, eq=False)
class Stem:
    """A bunsetsu less its function words."""

    tokens: tuple[Token, ...]
    kinds: frozenset[Kind]
    key: str  # its longest content word
    name: str  # as it stands in the text, less any verb


def any_of(*kinds: Kind) -> frozenset[Kind]:
    return frozenset(kinds)


def _content_words(tokens: Iterable[Token]) -> list[str]:
    """Compound nouns and other content words, each in one spelling."""
    words = []
    compound = ""
    for token in tokens:
        if token.pos in _NOUN_PARTS:
            compound += token.lemma if _HIRAGANA(token.surface) else token.surface
            continue
        if compound:
            words.append(compound)
            compound = ""
        if token.pos in _OTHER_CONTENT and token.lemma not in _LIGHT_VERBS:
            words.append(token.lemma)
    return [*words, compound] if compound else words


@lru_cache(maxsize=1 << 12)
def describe(tokens: tuple[Token, ...], governs: bool) -> tuple[frozenset[Kind], Stem]:
    """A bunsetsu's kinds, and its stem. One that `governs` a word is no connective: 工夫を|加えて."""
    end = len(tokens)
    while end > 1 and tokens[end - 1].tag in _PUNCTUATION:
        end -= 1
    if not governs and "".join([each.surface for each in tokens[:end]]) in _CONNECTIVES:
        return frozenset(["connective"]), _stem(tokens[:end])
    stem = _stem(tokens[: _stem_end(tokens, end)])
    last, tail = stem.tokens[-1], tokens[len(stem.tokens) : end]
    word_class = _CLASSES.get(last.pos) or _CLASSES.get(last.tag, "N")
    comma = end < len(tokens) and tokens[end].tag == _COMMA
    kinds = stem.kinds | _shape_kinds(word_class, tail, tokens[end - 1].form, comma)
    if last.lemma == "済む" and not governs and [each.lemma for each in tail[:2]] == ["ます", "ず"]:
        kinds |= any_of("apology")
    if "anaphor" in kinds and (period := _PERIOD.match("".join([each.surface for each in tokens]))):
        kinds = kinds - {"anaphor", "apology", "counted"} | set(_TABLE["periods"][period[0]].split())
    return kinds, stem


def _stem_end(tokens: Sequence[Token], end: int) -> int:
    """The stem runs past any closing bracket, up to the first function word or the end of its verb."""
    index = end
    while index > 1 and tokens[index - 1].surface not in CLOSERS:
        index -= 1
    while index < end:
        token = tokens[index]
        after_verb = (
            tokens[index - 1].pos == "動詞"
            and token.pos != "動詞"
            and not (token.pos == "接尾辞" and tokens[index - 1].form.startswith("連用"))
        )
        if after_verb or token.pos in _FUNCTION_WORDS or token.tag in _PUNCTUATION:
            break
        index += 1
    return index


@lru_cache(maxsize=1 << 12)
def _shape_kinds(word_class: str, tail: tuple[Token, ...], form: str, comma: bool) -> frozenset[Kind]:
    last = form.partition("-")[0] or (tail[-1].tag.rpartition("-")[2] if tail else "")
    shape = f"{word_class}|{''.join(token.surface for token in tail if token.tag not in _PUNCTUATION)}|{last}"
    link = next(name for search, name in _LINKS if search(shape))
    marks = [name for search, name in _MARKS if search(shape)]
    return frozenset([link, *marks, "comma"] if comma else [link, *marks])


@lru_cache(maxsize=1 << 12)
def _stem(tokens: tuple[Token, ...]) -> Stem:
    word = tokens
    kinds: set[Kind] = set()
    if len(word) > 1 and word[-1].lemma in _SUFFIXES:
        kinds.update(_SUFFIXES[word[-1].lemma])
        word = word[:-1]
    if len(word) > 1 and word[0].lemma == "御":
        word = word[1:]
    last, name = word[-1], ""
    for token in word:
        if token.pos != "動詞":
            name += token.surface
        if token.tag == "名詞-数詞":
            kinds.add("interrogative" if token.surface[0] in "何幾" else "number")
        elif token.lemma == "無い":
            kinds.add("negative")
        elif "固有名詞" in token.tag:
            kinds.add("proper")
        elif token.surface in CLOSERS:
            kinds.add("quoted")
    whole = (
        name
        if last.base == last.surface and last.pos != "動詞"
        else "".join([each.surface for each in word[:-1]]) + last.base
    )
    kinds.update(_WHOLE.get(whole, ()), _LAST.get(last.base, ()), _FIRST.get(word[0].base, ()))
    if len(word) > 1:  # MeCab reads 自治体 as two words
        kinds.update(_LAST.get(word[-2].surface + last.base, ()))
    if {"day", "number"} <= kinds:
        kinds.add("time")
    if last.tag == "名詞-普通名詞-サ変可能" or last.surface in ("化", "づくり"):
        kinds.add("action")
    if last.surface == "なく" and last is not tokens[-1]:  # 理解なくして
        kinds.add("conditional")
    if "形状詞" in last.tag:
        kinds.add("quality")
    if last.tag.endswith("副詞可能"):
        kinds.add("adverb")
    if len(word) > 1:
        kinds.add("compound")
        if (
            word[0].surface == "本"
            and word[0].pos == "接頭辞"
            and kinds.isdisjoint(("own", "time", "addressee"))
            # 本事業 and 本地区 point; 本給付金 and 本市経済 name their thing.
            and not kinds.union(_WHOLE.get(name[1:], ())).isdisjoint(("vague", "formal", "people"))
        ):
            kinds.add("anaphor")
    words = _content_words(tokens)
    key = max(words, key=len) if words else ""
    return Stem(tokens, frozenset(kinds), key, name or key)
