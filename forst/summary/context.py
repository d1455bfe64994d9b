"""The traits that a phrase has from its place in the tree. `resources/grammar.toml` lists them."""

from collections.abc import Sequence

from forst.summary.phrases import Phrase
from forst.summary.traits import MODIFIERS
from forst.syntax.tree import ROOT

ARGUMENTS = frozenset(("object", "subject", "about", "goal", "topic", "with", "question", "purpose"))
_CLAUSES = frozenset(("clause", "concession", "reason", "instance", "aim", "sequel"))
_EXACT = frozenset(("negative", "limiting", "condition", "conditional", "counted", "copula"))
_NAMES_NOTHING = frozenset(("connective", "linking", "time", "own", "addressee", "manner", "anaphor"))


def mark_context(phrases: Sequence[Phrase]) -> None:
    traits = [set(phrase.traits) for phrase in phrases]
    _mark_position(phrases, traits)
    _mark_dependents(phrases, traits)
    _mark_topic_predicates(phrases, traits)
    _mark_repeated_themes(phrases, traits)
    _mark_scopes(phrases, traits)
    _mark_anaphors(phrases, traits)
    for phrase, own in zip(phrases, traits, strict=True):
        phrase.traits = frozenset(own)


def _mark_position(phrases: Sequence[Phrase], traits: list[set[str]]) -> None:
    heads = {phrase.head for phrase in phrases}
    has_figures = any("number" in own and "time" not in own for own in traits)
    traits[-1].add("root")
    opening = True
    for index, own in enumerate(traits):
        if index not in heads:
            own.add("leaf")
        if phrases[index].head == index + 1:
            own.add("adjacent")
        if has_figures and "time" in own:
            own.add("figures")
        if opening:
            own.add("opening")
            opening = not own.isdisjoint(("connective", "linking"))


def _mark_dependents(phrases: Sequence[Phrase], traits: list[set[str]]) -> None:
    """Tell each head what hangs on it, and each head's last modifier and last clause that they are."""
    last: dict[tuple[int, str], int] = {}
    for index, phrase in enumerate(phrases[:-1]):
        own, head = traits[index], traits[phrase.head]
        if "interrogative" in own and "even" not in own:
            own.add("has-question")
        if "has-question" in own and own.isdisjoint(("question", "with", "quoting", "concession", "even")):
            head.add("has-question")
        if not own.isdisjoint(MODIFIERS):
            if "number" in own and "time" not in own and "genitive" in own:
                head.add("counted")
            if "leaf" not in own or "formal" in head or own.isdisjoint(("ornament", "anaphor", "addressee")):
                last[phrase.head, "adjective" if {"adjective", "leaf"} <= own else "modifier"] = index
        elif not own.isdisjoint(_CLAUSES) or {"comma", "formal"} <= own:
            last[phrase.head, "last-clause"] = index
        elif own.isdisjoint(_NAMES_NOTHING):
            last[phrase.head, "last-adjunct"] = index
        marks = _argument_marks(own, head)
        if "has-object" in marks and "has-object" in head:
            head.add("garbled")
        head.update(marks)
    for (head_index, rank), index in last.items():
        if rank != "adjective":
            traits[index].add(rank)
        elif (head_index, "modifier") not in last:
            traits[index].add("modifier")
        if rank == "modifier":
            traits[head_index].add("has-modifier")


def _argument_marks(own: set[str], head: set[str]) -> list[str]:
    if not own.isdisjoint(("time", "own", "linking", "manner")):
        return []
    marks = ["has-argument"] if _completes(own, head) else []
    if "object" in own:
        marks.append("has-object")
    if "goal" in own and "hedge" in own:
        marks.append("has-hedge")
    if not own.isdisjoint(("subject", "topic")) and not own.isdisjoint(("actor", "proper")):
        marks.append("has-agent")
    if "subject" in own or ("topic" in own and "oblique" not in own):
        marks.append("has-subject")
    return marks


def _completes(own: set[str], head: set[str]) -> bool:
    """Whether a phrase tells what its head is about. 予定 and 検討を do so only through what modifies them."""
    if "addressee" in own or "anaphor" in own or {"topic", "actor"} <= own:
        return False
    if (
        "predicate" in own
        or not own.isdisjoint(("formal", "vague", "view"))
        or ("action" in own and "compound" not in own)
    ):
        if "has-argument" not in own:
            return False
    if not own.isdisjoint(MODIFIERS):
        return "noun" in head
    if "purpose" in own:
        return not head.isdisjoint(("reporting", "light"))
    if not own.isdisjoint(("goal", "with")) and "predicate" not in own and "verb" in head:
        return not head.isdisjoint(("intransitive", "light")) and not {"formal", "comma"} <= own
    return not own.isdisjoint(ARGUMENTS)


def _mark_topic_predicates(phrases: Sequence[Phrase], traits: list[set[str]]) -> None:
    """In 「課題は多く、対応すべき」 the topic belongs to the first clause, wherever the parser hung it."""
    for index, own in enumerate(traits[:-1]):
        if own.isdisjoint(("topic", "about")) or not own.isdisjoint(
            ("time", "own", "addressee", "formal", "linking")
        ):
            continue
        head = phrases[index].head
        # Xについては heads all that follows, unless a second theme takes over.
        if {"about", "wa"} <= own and not any(
            "about" in later and "comma" in later for later in traits[index + 1 : head]
        ):
            continue
        for later in range(index + 1, head):
            if phrases[later].head == head and not traits[later].isdisjoint(
                ("clause", "concession", "reason")
            ):
                if traits[later].isdisjoint(("adverbial", "meanwhile")) or "light" in traits[later]:
                    traits[later].add("topic-predicate")
                    break


def _mark_repeated_themes(phrases: Sequence[Phrase], traits: list[set[str]]) -> None:
    """民泊については、民泊の指導を…: the theme is there again in what the last predicate must keep."""
    root = len(phrases) - 1
    for index, own in enumerate(traits[:-1]):
        if not {"about", "wa"} <= own or phrases[index].head != root:
            continue
        theme = [each for each in phrases[:index] if each.head <= index and "connective" not in each.traits]
        names = ["".join(token.surface for token in each.stem) for each in (*theme, phrases[index])]
        core = root
        while core > index + 1 and not traits[core - 1].isdisjoint(("object", "goal", "genitive", "manner")):
            core -= 1
        rest = "".join(each.text for each in phrases[core:root])
        if all(name in rest for name in names):
            own.add("repeated")


def _mark_scopes(phrases: Sequence[Phrase], traits: list[set[str]]) -> None:
    """Under a negation, a condition or a bound, a cut would widen the claim."""
    for index in reversed(range(len(phrases) - 1)):
        own, head = traits[index], traits[phrases[index].head]
        stands_apart = "comma" in own and not own.isdisjoint(
            ("concession", "reason", "aim", "formal", "clause")
        )
        if not stands_apart and ("exact" in head or not head.isdisjoint(_EXACT)):
            own.add("exact")


def _mark_anaphors(phrases: Sequence[Phrase], traits: list[set[str]]) -> None:
    """A demonstrative keeps the phrase before it, and cannot be kept where there is none."""
    for index, own in enumerate(traits):
        if "anaphor" not in own:
            continue
        before = [
            traits[earlier]
            for earlier in range(index)
            if phrases[earlier].head >= index
            and traits[earlier].isdisjoint(_NAMES_NOTHING)
            and not traits[earlier].isdisjoint(
                (*_CLAUSES, "about", "instance", "listing", "question", "bare")
            )
        ]
        if before and "points-out" not in before[-1]:
            before[-1].add("antecedent")
        else:
            own.add("dangling")
            while index != ROOT:
                traits[index].add("points-out")
                index = phrases[index].head
