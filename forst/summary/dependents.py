"""The traits that a phrase has from what hangs on it. `resources/grammar.toml` lists them."""

from collections.abc import Sequence

from forst.summary.phrases import Phrase
from forst.summary.traits import MODIFIERS

_ARGUMENTS = frozenset(("object", "subject", "about", "goal", "topic", "with", "question", "purpose"))
CLAUSES = frozenset(("clause", "concession", "reason", "instance", "aim", "sequel"))
_ASIDES = frozenset(("connective", "linking", "time", "own", "manner"))
SAYS_HOW = frozenset(("adverbial", "meanwhile", "jointly"))  # 成果を生かし, 連携しながら
NAMES_NOTHING = _ASIDES | {"addressee", "anaphor"}
_SAYS_LITTLE = frozenset(("predicate", "formal", "vague", "view"))
_STANDS_BARE = frozenset(
    ("action", "addressee", "formal", "number", "hedge", "open", "sequel", "conditional", "adverb")
)


def mark_dependents(phrases: Sequence[Phrase]) -> None:
    """Tell each head what hangs on it, and each head's last modifier and last clause that they are."""
    last: dict[tuple[int, str], set[str]] = {}
    for phrase in phrases[:-1]:
        own, head = phrase.traits, phrases[phrase.head].traits
        _pass_up(own, head)
        if not own.isdisjoint(MODIFIERS):
            if "genitive" in own:
                head.add("has-genitive")
                if "hedge" in own:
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
    for (index, rank), own in last.items():
        if rank != "adjective":
            own.add(rank)
        elif (index, "modifier") not in last:
            own.add("modifier")
        if rank == "modifier":
            phrases[index].traits.add("has-modifier")


def is_subject(traits: set[str]) -> bool:
    return "subject" in traits or ("topic" in traits and "oblique" not in traits)


def _pass_up(own: set[str], head: set[str]) -> None:
    """What a head takes over from any phrase that hangs on it."""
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
    if {"goal", "people"} <= own and {"intransitive", "relative"} <= head:  # 子供に係る
        head.add("has-target")
    if "has-target" in own and not own.isdisjoint(("genitive", "listing", "relative")):
        head.add("has-target")
    if "limiting" in own and not own.isdisjoint(("people", "goal", "with")):
        head.add("has-limit")
        if "vague" in own and "light" in head:  # Xを対象とする says who alone qualifies
            head.add("counted")
    if "condition" in own and own.isdisjoint(("talk", "linking")):
        head.add("has-condition")
    if "number" in own and "time" not in own and "proper" not in own:
        own.add("quantity")
        head.add("has-quantity")
        if "genitive" in own or ("predicate" in head and not own.isdisjoint(("object", "subject", "bare"))):
            head.add("counted")
    if "subject" in own and "has-myself" in head:  # 私が has lost its own verb
        head.add("garbled")
    elif {"subject", "myself"} <= own:
        head.add("has-myself")


def _telling(clause: set[str]) -> int:
    """How well a clause tells what its head is about."""
    if "has-theme" in clause or "toward" in clause:
        return 2
    return clause.isdisjoint(SAYS_HOW)


def _mark_argument(own: set[str], head: set[str]) -> None:
    if "object" in own:
        head.add("garbled" if "has-object" in head else "has-object")
    elif is_subject(own):
        head.add("has-subject")
        if not own.isdisjoint(("actor", "proper")) or {"people", "subject"} <= own:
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
        if "possible" in own:
            head.add("enabled")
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
    return not own.isdisjoint(_ARGUMENTS)
