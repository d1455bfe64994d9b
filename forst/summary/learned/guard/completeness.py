"""A light head keeps its modifier; a closed list stays whole, and so does a name."""

from forst.summary.learned.guard.clauses import Clauses, Pairs
from forst.syntax.tree import ROOT

_NEVER_FIRST = ("事", "様", "侭", "為", "係る", "関する", "対する", "等", "御座る")
# その他 is not 他, nor その人らしい 人らしい.
_RELATIONS = ("他", "分", "後", "間", "点", "上", "辺", "前", "程度", "人", "子", "方", "場")
_NUMERAL = "名詞-数詞"


def light_head(clauses: Clauses) -> Pairs:
    for index in clauses.having("formal", "light", "adverbial", "bounding"):
        before, is_noun = index - 1, clauses.has(index, "noun")
        if not index or (
            clauses.has(before, "linking", "connective", "own", "addressee")
            and not clauses.has(before, "with")
        ):
            continue
        is_clause, is_apart = clauses.has(before, "relative", "quoting"), clauses.has(before, "comma")
        if clauses.heads[before] != index:
            is_needed = is_noun and is_clause and not is_apart
        elif is_noun:
            is_needed = is_clause or not clauses.has(index, "view", "evaluative", "compound")
        else:
            is_needed = not is_apart or clauses.has(before, "with", "object")
        if is_needed:
            yield index, before
    for before, phrase in enumerate(clauses.phrases[1:]):
        opener = phrase.tokens[0].lemma
        if opener in _NEVER_FIRST or (opener in _RELATIONS and clauses.has(before, "determiner")):
            yield before + 1, before


def bare_noun(clauses: Clauses) -> Pairs:
    """作成 and 課題 say nothing without the の before them."""
    for head, index in clauses.arcs("genitive"):
        is_bare = clauses.has(head, "vague", "action") and not clauses.has(head, "compound", "view", "verb")
        if (
            is_bare
            and head == index + 1
            and not clauses.has(index, "addressee")
            and index in clauses.modifiers(head)
        ):
            yield head, index
    for head, index in clauses.arcs("vague"):  # 頼みたい部分もある, 通りづらい状況だが
        if clauses.has(index, "copula") or (
            clauses.has(head, "light") and clauses.has(index, "subject", "even")
        ):
            yield from ((index, each) for each in clauses.modifiers(index) if clauses.has(each, "predicate"))


def argument(clauses: Clauses) -> Pairs:
    for head, index in clauses.arcs("object", "subject"):
        if not clauses.has(index, "own", "anaphor"):
            yield head, index
    for head, index in clauses.arcs("goal", "with", "wa"):
        if head == index + 1 and clauses.has(head, "predicate") and clauses.is_telling(index):
            yield head, index
    for _, index in clauses.arcs("even"):  # 誰でも利用可能な
        if clauses.has(index + 1, "adjective") and not clauses.has(index, "comma"):
            yield index + 1, index
    for head, index in clauses.arcs("wa"):  # 対象は…世帯になる says nothing without 対象は
        becomes = clauses.phrases[head].stem.tokens[0].lemma == "成る" and clauses.has(head - 1, "goal")
        if (becomes or clauses.has(head, "copula")) and clauses.is_telling(index):
            yield head, index


def complement(clauses: Clauses) -> Pairs:
    for head, index in clauses.arcs("with", "purpose", "question"):
        if (
            clauses.has(head, "reporting")
            and clauses.has(index, "predicate", "formal")
            and not clauses.has(index, "talk")
        ):
            yield head, index


def closed_list(clauses: Clauses) -> Pairs:
    for head, index in clauses.arcs("with", "choice", "range"):
        if (
            clauses.has(head, "noun")
            and not clauses.has(head, "predicate")
            and not clauses.has(index, "formal", "anaphor")
        ):
            yield head, index
    for head, index in clauses.arcs("listing"):
        if clauses.phrases[index].tokens[-1].lemma in ("及び", "並びに"):
            yield head, index
    members = [
        (head, index)
        for head, index in clauses.arcs("bare")
        if clauses.has(index, "comma")
        and not clauses.has(index, "adverb", "time", "linking", "anaphor", "addressee")
    ]
    for head, index in members:
        last = head
        while clauses.has(last, "bare", "listing") and clauses.heads[last] != ROOT:
            last = clauses.heads[last]
        if clauses.has(head, "noun") and not clauses.has(last, "open"):
            yield head, index
        if head > index + 1 and clauses.has(index + 1, "target"):
            yield head, index + 1  # 町営住宅、図書館への断熱: the list's particle is on its last member
        # A parser often hangs a member on the first word of the next.
        word, stop = clauses.phrases[index].stem.tokens[-1], clauses.conclusion_after(index)
        yield from (
            (each, index)
            for each, other in enumerate(clauses.phrases)
            if index < each < stop and other.stem.tokens[-1] is word
        )
        # Wherever a parser hangs it, a member belongs to the count, or the "is", that follows.
        yield from (
            (each, index)
            for each in clauses.having("tally", "counted", "copula")
            if each > index
            and "concession" not in clauses.kinds[each]
            and (each < stop or clauses.has(each, "tally", "counted"))
        )
    for index in clauses.having("tally", "counted"):
        yield from clauses.whole(index, 3)


def name(clauses: Clauses) -> Pairs:
    for head, index in clauses.arcs("proper"):  # 武蔵野の森
        if (
            head == index + 1
            and clauses.has(index, "genitive")
            and not clauses.has(index, "actor", "compound")
        ):
            yield head, index
    for _, index in clauses.arcs("bare"):
        own, following = clauses.phrases[index : index + 2]
        is_compound = "noun" in following.kinds and not clauses.has(
            index, "comma", "adverb", "linking", "time"
        )
        if is_compound or own.stem.tokens[-1].tag == following.tokens[0].tag == _NUMERAL:  # 二、三年
            yield index + 1, index
    for index, phrase in enumerate(clauses.phrases[:-1]):
        if len(phrase.text) == 1 and "time" not in phrase.kinds:  # し|尿
            yield index + 1, index
