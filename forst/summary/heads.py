"""Heads mended so that a parser's slip is less likely to become a false summary."""

from collections.abc import Sequence

from forst.summary.phrases import Phrase
from forst.summary.traits import MODIFIERS
from forst.syntax.tree import ROOT

_GOVERNS_ALL = frozenset(("condition", "conditional", "concession", "trial"))
_STANDS_APART = frozenset(("time", "formal", "linking", "open", "adverb"))
_REACHES_FAR = frozenset(
    ("about", "people", "actor", "proper", "time", "number", "condition", "conditional", "formal")
)
_AFTER_AN_ITEM = (*"、にをがはでとも等", "など")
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
        elif phrase.text.endswith("で") and "quality" in phrase.traits & phrases[index + 1].traits:
            phrase.head = index + 1  # 安全で安心な
        elif {"time", "bare"} <= phrase.traits and {"time", "number"} <= phrases[index + 1].traits:
            phrase.head = index + 1  # ことし四月
        elif "time" in phrase.traits and not phrase.traits.isdisjoint(("number", "earlier")):
            phrase.head = _first_clause(phrases, index)
        elif (clause := _clause_before_a_new_topic(phrases, index)) is not None:
            phrase.head = clause
        elif _is_defined(phrases, index):
            phrase.head = len(phrases) - 1
        elif _governs_all(phrase, phrases[-1]) or _acts_throughout(phrases, index):
            # Left on the first clause of a chain, it would go with that clause and leave the rest unbounded.
            while (head := phrases[phrase.head]).head != ROOT and _chains(head, phrase):
                phrase.head = head.head
        elif "noun" in phrase.traits and ("listing" in phrase.traits or {"bare", "comma"} <= phrase.traits):
            phrase.head = _end_of_list(phrases, index)
        elif {"noun", "bare"} <= phrase.traits and phrase.traits.isdisjoint(_STANDS_APART):
            phrase.head = index + 1 if "noun" in phrases[index + 1].traits else phrase.head  # 先進都市|東京
        # No arc may cross one that has been moved.
        ancestor = index + 1
        while ancestor < phrase.head:
            ancestor = phrases[ancestor].head
        phrase.head = ancestor


def _modified_noun(phrases: Sequence[Phrase], index: int) -> int:
    phrase, ancestor = phrases[index], index + 1
    # 上限を超えた部分の負担: 部分 cannot be left without the clause just before it.
    following = phrases[ancestor].traits
    needs_it = {"vague", "noun"} <= following or {"time", "bare", "comma"} <= following
    if {"relative", "verb"} <= phrase.traits and needs_it:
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
    while ancestor < phrases[index].head and not _takes_a_date(phrases[ancestor].traits):
        ancestor = phrases[ancestor].head
    return ancestor


def _takes_a_date(traits: set[str]) -> bool:
    return "adverbial" not in traits and ({"clause", "comma"} <= traits or {"verb", "past"} <= traits)


def _end_of_list(phrases: Sequence[Phrase], index: int) -> int:
    """In 「AやBなどC」, A belongs with B: kept without it, A would lose its など."""
    if (twin := _next_of_its_name(phrases, index)) is not None:
        return twin
    if not phrases[index].traits.isdisjoint(_STANDS_APART):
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


def _next_of_its_name(phrases: Sequence[Phrase], index: int) -> int | None:
    """The items of a long list end on the same noun: …する世帯、…した世帯に and …こと、…ことなどから."""
    traits, noun = phrases[index].traits, phrases[index].stem.name
    if noun and "comma" in traits and traits.isdisjoint(("time", "linking", "action")):
        for later in range(index + 1, len(phrases)):
            _, found, after = phrases[later].text.rpartition(noun)
            if found and after.startswith(_AFTER_AN_ITEM):
                return later
    return None


def _clause_before_a_new_topic(phrases: Sequence[Phrase], index: int) -> int | None:
    """In 「通知では…とされており、基準日は…となる」, the first topic ends with its clause."""
    traits = phrases[index].traits
    if "wa" not in traits or not traits.isdisjoint(_REACHES_FAR):
        return None
    clause = None
    for later, phrase in enumerate(phrases[index + 1 : -1], index + 1):
        if "wa" in phrase.traits and clause is not None:
            is_new = phrase.traits.isdisjoint(("oblique", "time", "formal"))
            return clause if is_new else None
        if {"clause", "comma"} <= phrase.traits and not phrase.traits.isdisjoint(("passive", "state")):
            clause = later
    return None


def _is_defined(phrases: Sequence[Phrase], index: int) -> bool:
    """In 「Xは、…基盤です」, X is the subject of the last noun, however many clauses modify that."""
    traits, root = phrases[index].traits, phrases[-1].traits
    if "wa" not in traits or not traits.isdisjoint(("oblique", "own", "time")) or "copula" not in root:
        return False
    return root.isdisjoint(("formal", "evaluative")) and all(
        each.traits.isdisjoint(("wa", "concession", "copula")) for each in phrases[index + 1 : -1]
    )


def _acts_throughout(phrases: Sequence[Phrase], index: int) -> bool:
    """国は is the subject of every clause after it, until another topic takes over."""
    traits = phrases[index].traits
    if "wa" not in traits or "oblique" in traits:
        return False
    if traits.isdisjoint(("actor", "proper")) and ("negative" not in phrases[-1].traits or "time" in traits):
        return False  # a denial without its subject would read as the speaker's own
    return all("wa" not in each.traits or "oblique" in each.traits for each in phrases[index + 1 : -1])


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
    if "formal" in phrase.traits and "adjective" not in phrase.traits:
        return "comma" in phrase.traits and phrase.traits.isdisjoint(("subject", "object"))
    return not phrase.traits.isdisjoint(_CHAINS)
