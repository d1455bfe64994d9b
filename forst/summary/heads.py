"""Heads mended so that a parser's slip is less likely to become a false summary."""

from collections.abc import Sequence

from forst.summary.phrases import Phrase
from forst.summary.traits import MODIFIERS
from forst.syntax.tree import ROOT

_GOVERNS_ALL = frozenset(("condition", "conditional", "concession", "trial"))
_CHAINS = frozenset(("clause", "instance", "purpose", "reason", "aim", "sequel", "means", *MODIFIERS))


def mend_heads(phrases: Sequence[Phrase]) -> None:
    for index in reversed(range(len(phrases) - 1)):
        phrase = phrases[index]
        if "connective" in phrases[phrase.head].traits and phrases[phrase.head].head != ROOT:
            phrase.head = phrases[phrase.head].head
        # 橋を早く直す: an adjective takes no object.
        if (
            "object" in phrase.traits
            and "manner" in phrases[phrase.head].traits
            and phrases[phrase.head].head != ROOT
        ):
            phrase.head = phrases[phrase.head].head
        if not phrase.traits.isdisjoint(MODIFIERS):
            phrase.head = _modified_noun(phrases, index)
        elif {"time", "bare"} <= phrase.traits and {"time", "number"} <= phrases[index + 1].traits:
            phrase.head = index + 1  # ことし四月
        elif "time" in phrase.traits and not phrase.traits.isdisjoint(("number", "earlier")):
            phrase.head = _first_clause(phrases, index)
        elif _governs_all(phrase, phrases[-1]):
            # Left on the first clause of a chain, it would go with that clause and leave the rest unbounded.
            while (head := phrases[phrase.head]).head != ROOT and _chains(head, phrase):
                phrase.head = head.head
        elif "noun" in phrase.traits and ("listing" in phrase.traits or {"bare", "comma"} <= phrase.traits):
            phrase.head = _end_of_list(phrases, index)
        # No arc may cross one that has been moved.
        ancestor = index + 1
        while ancestor < phrase.head:
            ancestor = phrases[ancestor].head
        phrase.head = ancestor


def _modified_noun(phrases: Sequence[Phrase], index: int) -> int:
    phrase, ancestor = phrases[index], index + 1
    # 上限を超えた部分の負担: 部分 cannot be left without the clause just before it.
    if {"relative", "verb"} <= phrase.traits and {"vague", "noun"} <= phrases[ancestor].traits:
        return phrase.head if "comma" in phrase.traits else ancestor
    if "noun" in phrases[phrase.head].traits:
        return phrase.head
    while ancestor < phrases[index].head and "noun" not in phrases[ancestor].traits:
        ancestor = phrases[ancestor].head
    return ancestor


def _first_clause(phrases: Sequence[Phrase], index: int) -> int:
    """A date goes with the first clause after it, so that it is never left to date another."""
    if not phrases[index].traits.isdisjoint(("topic", "about", "subject", "object")):
        return phrases[index].head
    ancestor = index + 1
    while ancestor < phrases[index].head and not (
        {"clause", "comma"} <= phrases[ancestor].traits and "adverbial" not in phrases[ancestor].traits
    ):
        ancestor = phrases[ancestor].head
    return ancestor


def _end_of_list(phrases: Sequence[Phrase], index: int) -> int:
    """In 「AやBなどC」, A belongs with B: kept without it, A would lose its など."""
    if not phrases[index].traits.isdisjoint(("time", "formal", "linking", "open", "adverb")):
        return phrases[index].head
    ancestor = index + 1
    own, head = phrases[index].traits, phrases[phrases[index].head].traits
    if "noun" in phrases[ancestor].traits and own.isdisjoint(("action", "addressee", "number")):
        is_unlike = own.isdisjoint(("vague", "comma")) and not head.isdisjoint(("action", "vague"))
        if "verb" in head or is_unlike:
            return ancestor  # 都民、国民に and 梨やイチゴの輸出
    while ancestor < phrases[index].head and "open" not in phrases[ancestor].traits:
        ancestor = phrases[ancestor].head
    return ancestor


def _governs_all(phrase: Phrase, root: Phrase) -> bool:
    traits = phrase.traits
    if "goal" in traits and "comma" in traits and "actor" in traits:  # 国に対し、…よう要望する
        return "reporting" in root.traits
    if "wa" in traits and not traits.isdisjoint(("addressee", "own", "about")):
        return True
    return "comma" in traits and not traits.isdisjoint(_GOVERNS_ALL)


def _chains(phrase: Phrase, governor: Phrase) -> bool:
    if "concession" in phrase.traits:
        return "about" in governor.traits
    if "formal" in phrase.traits:
        return "comma" in phrase.traits and phrase.traits.isdisjoint(("subject", "object"))
    return not phrase.traits.isdisjoint(_CHAINS)
