"""What a cut may not do to a sentence. Each rule gives pairs of phrases: the first needs the second.

A guard always holds. A caution may be broken, at a cost that the critic has learned.
"""

from collections.abc import Callable

from forst.summary.learned.guard import completeness, scope
from forst.summary.learned.guard.clauses import Clauses, Pairs
from forst.wording.kinds import Kind


def _theme(clauses: Clauses) -> Pairs:
    return [
        (each, index)
        for _, index in clauses.arcs("wa", "about")
        if clauses.is_telling(index)
        for each in clauses.scope(index)
    ]


def _time(clauses: Clauses) -> Pairs:
    dated = [
        index
        for _, index in clauses.arcs("time")
        if clauses.has(index, "earlier", "number") or "年" in clauses.phrases[index].text
    ]
    return [(each, index) for index in dated for each in clauses.scope(index)]


def _modifier_of(clauses: Clauses, *kinds: Kind) -> Pairs:
    return [(index, each) for index in clauses.having(*kinds) for each in clauses.modifiers(index)]


def _which_theme(clauses: Clauses) -> Pairs:
    return [arc for index in clauses.having("wa", "about", "subject") for arc in clauses.whole(index, 3)]


GUARDS: dict[str, Callable[[Clauses], Pairs]] = {
    "condition": scope.condition,
    "narrowing word": scope.narrowing,
    "what is denied or bounded": scope.denied,
    "all that is denied or bounded": scope.all_that_is_denied,
    "what a figure counts": scope.figure,
    "who acts": scope.actor,
    "which ones": scope.which_ones,
    "question word": scope.question_word,
    "light head": completeness.light_head,
    "what a bare noun is of": completeness.bare_noun,
    "argument": completeness.argument,
    "what is asked for or thought": completeness.complement,
    "closed list": completeness.closed_list,
    "part of a name": completeness.name,
}
# A quotation shows where it is cut, so it need not keep the far end of a long scope.
WAIVED_IN_QUOTATIONS = frozenset(("all that is denied or bounded",))
CAUTIONS: dict[str, Callable[[Clauses], Pairs]] = {
    "subject or object": lambda clauses: clauses.arcs("object", "subject"),
    "other argument": lambda clauses: clauses.arcs("goal", "with", "range", "means"),
    "theme": _theme,
    "time": _time,
    "which group": lambda clauses: _modifier_of(clauses, "people"),
    "which thing": lambda clauses: _modifier_of(clauses, "vague", "action", "view", "formal"),
    "list member": lambda clauses: clauses.arcs("listing", "bare"),
    "which theme": _which_theme,
    "demonstrative": lambda clauses: clauses.arcs("anaphor"),
}
