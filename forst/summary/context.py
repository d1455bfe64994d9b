"""The traits that a phrase has from its place in the tree. `resources/grammar.toml` lists them."""

from collections.abc import Sequence
from itertools import pairwise

from forst.summary.dependents import CLAUSES, SAYS_HOW, mark_dependents
from forst.summary.phrases import Phrase
from forst.summary.traits import MODIFIERS

_CASES = frozenset(("object", "subject", "goal", "with", "range"))
_SET_APART = frozenset(("concession", "reason", "aim", "formal", "clause", "instance"))
_EXACT = frozenset(("negative", "limiting", "condition", "conditional", "counted"))
_NEEDS_NO_THEME = SAYS_HOW | {"has-argument", "aim"}
_SCOPED = _CASES | {"topic", "about", "condition", "conditional"}


def mark_context(phrases: Sequence[Phrase]) -> None:
    mark_dependents(phrases)
    present = set().union(*[phrase.traits for phrase in phrases])
    _mark_position(phrases, present)
    _mark_first_predicates(phrases)
    _mark_scopes(phrases)
    if "tally" in present:
        _mark_tallied_list(phrases)
    if "about" in present:
        _mark_repeated_themes(phrases)
    if "addressee" in present and "concession" not in present:
        _mark_sole_actor(phrases)


def _mark_position(phrases: Sequence[Phrase], present: set[str]) -> None:
    phrases[-1].traits.add("root")
    for following, phrase in enumerate(phrases, 1):
        if phrase.head == following:
            phrase.traits.add("adjacent")
        # これまでの成果と今後の取組: either time is needed beside the other.
        if "time" in phrase.traits and (
            "quantity" in present or ("earlier" in present and "genitive" in phrase.traits)
        ):
            phrase.traits.add("figures")
            if "earlier" in phrase.traits and "quantity" in present:
                phrases[phrase.head].traits.add("dated")
    for before, phrase in pairwise(phrases):
        if "about" in before.traits and phrase.stem.name == "また":
            phrase.traits.add("joins")
    for phrase in phrases:
        phrase.traits.add("opening")
        if phrase.traits.isdisjoint(("connective", "linking")):
            break


def _mark_first_predicates(phrases: Sequence[Phrase]) -> None:
    """An argument, topic or condition that skips a predicate may belong to it, whatever the parser says.

    That predicate is kept with it: 「課題は多く、対応すべき」 must not become 「課題は対応すべき」.
    """
    for index, phrase in enumerate(phrases[:-2]):
        own = phrase.traits
        if phrase.head == index + 1 or own.isdisjoint(_SCOPED) or not _may_belong_nearer(phrases, index):
            continue
        for later in range(index + 1, phrase.head):
            if _could_take(phrases[later].traits, own):
                while later < phrase.head:
                    phrases[later].traits.add("first-predicate")
                    later = phrases[later].head
                break


def _may_belong_nearer(phrases: Sequence[Phrase], index: int) -> bool:
    own = phrases[index].traits
    if not own.isdisjoint(("time", "own", "linking", "aim")) or ("addressee" in own and "topic" in own):
        return False
    if "about" in own and "wa" in own:  # Xについては heads all that follows, unless a second theme takes over
        between = phrases[index + 1 : phrases[index].head]
        clauses = [each.traits for each in between if "comma" in each.traits and "predicate" in each.traits]
        takes_over = any({"about", "comma"} <= each.traits for each in between)
        return takes_over or bool(clauses and clauses[0].isdisjoint(_NEEDS_NO_THEME))
    return (
        "formal" not in own or "comma" not in own or not own.isdisjoint(("conditional", "subject", "topic"))
    )


def _could_take(predicate: set[str], argument: set[str]) -> bool:
    if "predicate" not in predicate or (
        "object" in argument and not predicate.isdisjoint(("has-object", "adjective"))
    ):
        return False
    if "adjective" in predicate and "compound" not in predicate:
        return False
    if argument.isdisjoint(_CASES) or "comma" in argument:
        return not predicate.isdisjoint(CLAUSES) and (
            "light" in predicate or predicate.isdisjoint(("adverbial", "meanwhile"))
        )
    return "adverbial" not in predicate or "has-argument" not in predicate


def _mark_scopes(phrases: Sequence[Phrase]) -> None:
    """Under a negation, a condition, a bound or a quantity, a cut would widen the claim."""
    for phrase in phrases[-2::-1]:
        own, head = phrase.traits, phrases[phrase.head].traits
        if "relative" in own and "people" in head:
            own.add("has-limit")
        if "genitive" in own and "people" in head:
            own.add("people")  # in 困窮する市内の世帯, the parser may hang 困窮する on either noun
        if "comma" in own and not own.isdisjoint(_SET_APART):
            continue
        if "passes-exact" in head or _is_exact(head):
            own.add("exact")
            # The scope runs through nouns and into the clause of a こと, but not into every relative clause.
            if own.isdisjoint(MODIFIERS) or "predicate" not in own or "formal" in head:
                own.add("passes-exact")


def _mark_tallied_list(phrases: Sequence[Phrase]) -> None:
    """Of 「A、B、Cという三つの柱」, nothing may go: a parser cannot tell where each of the three starts."""
    for index, (phrase, following) in enumerate(pairwise(phrases)):
        if {"tally", "number"} <= following.traits and not phrase.traits.isdisjoint(("quoting", "genitive")):
            for earlier in phrases[: index + 1]:
                earlier.traits.add("exact")


def _is_exact(head: set[str]) -> bool:
    if "evaluative" in head:
        return False
    # 対象は全世帯です equates two things; 行ったものです only closes its sentence.
    return not head.isdisjoint(_EXACT) or ("copula" in head and "closing" not in head)


def _mark_repeated_themes(phrases: Sequence[Phrase]) -> None:
    """民泊については、民泊の指導を…: the theme is there again in what the last predicate must keep."""
    root = len(phrases) - 1
    for index, phrase in enumerate(phrases):
        if phrase.head == root and {"about", "wa"} <= phrase.traits:
            theme = [
                each for each in phrases[:index] if each.head <= index and "connective" not in each.traits
            ]
            core = root
            while core > index + 1 and not phrases[core - 1].traits.isdisjoint(
                ("object", "goal", "genitive", "manner")
            ):
                core -= 1
            rest = "".join(each.text for each in phrases[core:root])
            if all(each.stem.name in rest for each in (*theme, phrase)):
                phrase.traits.add("repeated")


def _mark_sole_actor(phrases: Sequence[Phrase]) -> None:
    actors = [
        each
        for each in phrases
        if "actor" in each.traits and not each.traits.isdisjoint(("subject", "topic"))
    ]
    if len(actors) == 1:
        actors[0].traits.add("sole-actor")
