"""What kind of bunsetsu this is, by `resources/traits.toml`."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

from forst.resources import read_table
from forst.text.brackets import CLOSERS
from forst.text.tokens import Token

Traits = frozenset[str]

MODIFIERS = frozenset(("genitive", "relative", "adjective", "quoting", "determiner"))

_TABLE = read_table("traits.toml")
_LINKS = [(re.compile(row["pattern"]), row["name"]) for row in _TABLE["link"]]
_MARKS = [(re.compile(row["pattern"]), row["name"]) for row in _TABLE["mark"]]
_CONNECTIVES = frozenset(_TABLE["connectives"].split())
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
_LIGHT_VERBS = frozenset(("為る", "居る", "成る", "有る", "致す", "御座る", "参る"))
_PUNCTUATION = frozenset(("補助記号-読点", "補助記号-句点", "空白"))
_HIRAGANA = re.compile("[ぁ-ん]")


def _words_by(place: str) -> dict[str, set[str]]:
    traits = defaultdict(set)
    for trait, lists in _TABLE["word"].items():
        for word in lists.get(place, "").split():
            traits[word].add(trait)
    return dict(traits)


_WHOLE, _FIRST, _LAST = map(_words_by, ("whole", "first", "last"))


def words_of(tokens: Iterable[Token]) -> list[str]:
    """Compound nouns and other content words, each in one spelling."""
    words = []
    compound = ""
    for token in tokens:
        if token.pos in _NOUN_PARTS:
            compound += _spelling(token)
            continue
        if compound:
            words.append(compound)
            compound = ""
        if token.pos in _OTHER_CONTENT and token.lemma not in _LIGHT_VERBS:
            words.append(token.lemma)
    return [*words, compound] if compound else words


@lru_cache(maxsize=1 << 15)
def _spelling(token: Token) -> str:
    return token.lemma if _HIRAGANA.search(token.surface) else token.surface


def describe(tokens: Sequence[Token]) -> tuple[Traits, Sequence[Token]]:
    """A bunsetsu's traits, and the tokens of its content word."""
    end = len(tokens)
    while end > 1 and tokens[end - 1].tag in _PUNCTUATION:
        end -= 1
    if end <= 5 and "".join([token.surface for token in tokens[:end]]) in _CONNECTIVES:
        return frozenset(["connective"]), tokens[:end]
    stem_end = 0
    for index in range(end):
        token = tokens[index]
        if token.surface in CLOSERS:
            stem_end = index + 1
        elif stem_end == index and (
            index == 0 or (token.pos not in ("助詞", "助動詞", "接続詞") and token.tag not in _PUNCTUATION)
        ):
            stem_end += index == 0 or tokens[index - 1].pos != "動詞" or token.pos in ("動詞", "接尾辞")
    stem, tail = tokens[:stem_end], tuple(tokens[stem_end:end])
    traits = _shape_traits(
        _class_of(stem[-1]),
        tail,
        tokens[end - 1].form,
        end < len(tokens) and tokens[end].tag == "補助記号-読点",
    )
    return traits | _word_traits(stem, tail), stem


@lru_cache(maxsize=1 << 15)
def _class_of(token: Token) -> str:
    return _CLASSES.get(token.pos) or _CLASSES.get(token.tag, "N")


@lru_cache(maxsize=1 << 14)
def _shape_traits(word_class: str, tail: tuple[Token, ...], form: str, comma: bool) -> Traits:
    last = form.partition("-")[0] or (tail[-1].tag.rpartition("-")[2] if tail else "")
    shape = f"{word_class}|{''.join(token.surface for token in tail if token.tag not in _PUNCTUATION)}|{last}"
    link = next(name for pattern, name in _LINKS if pattern.search(shape))
    return frozenset([link, *["comma"] * comma, *(name for pattern, name in _MARKS if pattern.search(shape))])


def _word_traits(stem: Sequence[Token], tail: Sequence[Token]) -> set[str]:
    is_humble = stem[-1].lemma == "致す"
    is_open = stem[-1].lemma == "等"
    if len(stem) > 1 and stem[-1].lemma in ("為る", "致す", "出来る", "頂く", "下さる", "等", "共"):
        stem = stem[:-1]
    if len(stem) > 1 and stem[0].lemma == "御":
        stem = stem[1:]
    last = stem[-1]
    whole = "".join([token.surface for token in stem[:-1]]) + last.base
    traits = {*_WHOLE.get(whole, ()), *_LAST.get(last.base, ()), *_FIRST.get(stem[0].base, ())}
    if is_humble:
        traits.add("humble")
    if is_open:
        traits.add("open")
    if last.tag == "名詞-普通名詞-サ変可能" or last.surface in ("化", "づくり"):
        traits.add("action")
    if len(stem) > 1:
        traits.add("compound")
    for token in stem:
        if token.tag == "名詞-数詞":
            traits.add("interrogative" if token.surface[0] in "何幾" else "number")
        elif token.tag.startswith("名詞-固有名詞"):
            traits.add("proper")
        elif token.surface in CLOSERS:
            traits.add("quoted")
    if whole in ("これ", "それ", "ここ") and tail and tail[0].surface in ("まで", "から"):
        traits = traits - {"anaphor"} | {"time"} | ({"earlier"} if tail[0].surface == "まで" else set())
    return traits
