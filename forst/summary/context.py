"""The traits that a phrase has from its place in the tree. `resources/grammar.toml` lists them."""

from collections.abc import Sequence
from itertools import pairwise

from forst.summary.phrases import Phrase
from forst.summary.traits import MODIFIERS

ARGUMENTS = frozenset(("object", "subject", "about", "goal", "topic", "with", "question", "purpose"))
_CASES = frozenset(("object", "subject", "goal", "with", "range"))
CLAUSES = frozenset(("clause", "concession", "reason", "instance", "aim", "sequel"))
_SET_APART = frozenset(("concession", "reason", "aim", "formal", "clause", "instance"))
_EXACT = frozenset(("negative", "limiting", "condition", "conditional", "counted"))
_ASIDES = frozenset(("connective", "linking", "time", "own", "manner"))
NAMES_NOTHING = _ASIDES | {"addressee", "anaphor"}
_SAYS_LITTLE = frozenset(("predicate", "formal", "vague", "view"))
_STANDS_BARE = frozenset(
    ("action", "addressee", "formal", "number", "hedge", "open", "sequel", "conditional", "adverb")
)
_NEEDS_NO_THEME = frozenset(("has-argument", "adverbial", "aim", "meanwhile", "jointly"))
_SCOPED = _CASES | {"topic", "about", "condition", "conditional"}


def mark_context(phrases: Sequence[Phrase]) -> None:
    _mark_dependents(phrases)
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


def _mark_dependents(phrases: Sequence[Phrase]) -> None:
    """Tell each head what hangs on it, and each head's last modifier and last clause that they are."""
    last: dict[tuple[int, str], set[str]] = {}
    for phrase in phrases[:-1]:
        own, head = phrase.traits, phrases[phrase.head].traits
        head.add("branch")
        if "universal" in own and ("light" in head or not own.isdisjoint(MODIFIERS)):
            head.add("universal")
        if "has-question" in own or ("interrogative" in own and "even" not in own):
            own.add("has-question")
            if own.isdisjoint(("question", "with", "quoting", "concession", "even")):
                head.add("has-question")
        if "singling" in own and "has-theme" in head:
            head.add("counted")
        if "target" in own and not own.isdisjoint(("people", "proper")):
            own.add("has-target")
        if "has-target" in own and not own.isdisjoint(("genitive", "listing")):
            head.add("has-target")
        if "limiting" in own and not own.isdisjoint(("people", "goal", "with")):
            head.add("has-limit")
        if "condition" in own and own.isdisjoint(("talk", "linking")):
            head.add("has-condition")
        if "number" in own and "time" not in own and "proper" not in own:
            own.add("quantity")
            head.add("has-quantity")
            if "genitive" in own or (
                "predicate" in head and not own.isdisjoint(("object", "subject", "bare"))
            ):
                head.add("counted")
        if not own.isdisjoint(MODIFIERS):
            if "genitive" in own:
                head.add("has-genitive")
            if "hedge" in own and "genitive" in own:
                head.add("has-hedge")
            if "branch" in own or "formal" in head or own.isdisjoint(("ornament", "anaphor", "addressee")):
                last[
                    phrase.head, "adjective" if "adjective" in own and "branch" not in own else "modifier"
                ] = own
        elif "negative" in own and "clause" in own:
            pass  # 〜だけでなく and 〜に限らず give their head nothing that it lacks
        elif not own.isdisjoint(CLAUSES) or ("formal" in own and "comma" in own):
            if _telling(own) >= _telling(last.get((phrase.head, "last-clause"), own)):
                last[phrase.head, "last-clause"] = own
            if "has-argument" in last[phrase.head, "last-clause"] and own.isdisjoint(("aim", "concession")):
                head.add("has-clause")
        elif own.isdisjoint(NAMES_NOTHING):
            last[phrase.head, "last-adjunct"] = own
        if own.isdisjoint(_ASIDES):
            _mark_argument(own, head)
        if "subject" in own and "has-myself" in head:  # 私が has lost its own verb
            head.add("garbled")
        elif {"subject", "myself"} <= own:
            head.add("has-myself")
    for (index, rank), own in last.items():
        if rank != "adjective":
            own.add(rank)
        elif (index, "modifier") not in last:
            own.add("modifier")
        if rank == "modifier":
            phrases[index].traits.add("has-modifier")


def _telling(clause: set[str]) -> int:
    """How well a clause tells what its head is about. 成果を生かし and 連携しながら only say how."""
    if "has-theme" in clause or "toward" in clause:
        return 2
    return clause.isdisjoint(("adverbial", "meanwhile", "jointly"))


def _mark_argument(own: set[str], head: set[str]) -> None:
    if "object" in own:
        head.add("garbled" if "has-object" in head else "has-object")
    elif "subject" in own or ("topic" in own and "oblique" not in own):
        head.add("has-subject")
        if "actor" in own or "proper" in own:
            head.add("has-agent")
        elif "subject" in own and "evaluative" not in own:
            head.add("happens")
    elif "hedge" in own and "goal" in own:
        head.add("has-hedge")
    elif "bare" in own and "comma" in own and "verb" in head and own.isdisjoint(_STANDS_BARE):
        own.add("loose")  # a noun left without its particle, as speech leaves them
    if (
        "wa" in own
        and own.isdisjoint(("addressee", "formal", "condition"))
        and ("about" in own or "oblique" not in own)
    ):
        head.add("has-topic")
    if not own.isdisjoint(("object", "about")) or (
        "intransitive" in head and not own.isdisjoint(("goal", "purpose"))
    ):
        head.add("has-complement")
    if "formal" in head and "has-theme" in own:  # 組織については見直しが必要なことから
        head.add("has-theme")
    if not own.isdisjoint(("goal", "purpose", "object")):
        head.add("has-goal")
    if "with" in own and "light" in head:
        own.add("result")
    if "about" in own:
        head.add("garbled" if "has-theme" in head and "wa" in own else "has-theme")
    if "has-argument" not in head and _completes(own, head):
        head.add("has-argument")


def _completes(own: set[str], head: set[str]) -> bool:
    """Whether a phrase tells what its head is about. 予定 does so only through what modifies it."""
    if (
        "addressee" in own
        or "anaphor" in own
        or {"about", "even"} <= own
        or ("topic" in own and "actor" in own)
    ):
        return False
    if "has-argument" not in own and (
        not own.isdisjoint(_SAYS_LITTLE) or ("action" in own and "compound" not in own)
    ):
        return False
    if not own.isdisjoint(MODIFIERS):  # 催しでの活用 and 百人の増員 do not say of what
        return "noun" in head and (
            "action" not in head or "compound" in head or own.isdisjoint(("number", "setting"))
        )
    if "purpose" in own:
        return not head.isdisjoint(("reporting", "light", "intransitive"))
    if "verb" in head and ("goal" in own or "with" in own) and "predicate" not in own:
        return ("intransitive" in head or "light" in head) and not ("formal" in own and "comma" in own)
    return not own.isdisjoint(ARGUMENTS)


def _mark_position(phrases: Sequence[Phrase], present: set[str]) -> None:
    phrases[-1].traits.add("root")
    for following, phrase in enumerate(phrases, 1):
        if phrase.head == following:
            phrase.traits.add("adjacent")
        if "about" in phrase.traits and phrases[following % len(phrases)].stem.name == "また":
            phrases[following].traits.add("joins")
        # これまでの成果と今後の取組: either time is needed beside the other.
        if "time" in phrase.traits and (
            "quantity" in present or ("earlier" in present and "genitive" in phrase.traits)
        ):
            phrase.traits.add("figures")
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
