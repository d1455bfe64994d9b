"""Which steps a summary may take. A set of units is an integer with a bit for each."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from forst.summary.learned.guard.clauses import MODIFIERS, Clauses
from forst.summary.learned.guard.neighbours import CONTRASTS, same_subject, ties
from forst.summary.learned.guard.rules import CAUTIONS, GUARDS, WAIVED_IN_QUOTATIONS
from forst.summary.learned.read import Reading, Sentence
from forst.syntax.tree import ROOT
from forst.wording.kinds import any_of
from forst.wording.phrases import Phrase

SPARE = "connective or apology"
_NUMBERING = re.compile(
    r"(?:[\d一二三四五六七八九]+(?:つ目|点目|番目)|次|最後|初め|まず)(?:に|として|だが)?、"
)
_LISTED = any_of("listing", "bare")
_BOUND_TO_ITS_VERB = MODIFIERS | any_of(
    "object", "goal", "with", "means", "topic", "listing", "choice", "earlier", "unknown"
)
_THEMES = any_of("wa", "about", "subject")
_CONDITIONS = any_of("condition", "conditional", "source")
_OF_A_NOUN = any_of("listing", "genitive")
_NEAR_ITS_VERB, _ROAMS = any_of("bare", "subject", "object"), any_of("time", "adverb", "formal")


class Guards(NamedTuple):
    """Each sequence has an entry for every unit."""

    needs: Sequence[int]  # earlier units that must be kept in the same sentence of the summary
    quotation_needs: Sequence[int]
    themes: Sequence[int]  # earlier units that must be kept if anything before them is
    leans_on: Sequence[int]  # later units, one of which must be kept in the sentence, unless it ends here
    reach: Sequence[int]  # the furthest unit that may come next in the sentence
    introduced_by: Sequence[int]  # units of earlier segments that must be kept
    followed_by: Sequence[int]  # units of later segments, one of which must be kept
    cannot_open: int  # contrasts such as しかし, which cannot be in a summary's first sentence
    names: Sequence[str]  # the guard by which a unit is needed or barred, if any
    cautions: Sequence[tuple[int, int, int]]  # a caution's number, a unit, and one that it had better keep
    is_unbroken: bool = False

    def for_quoting(self) -> "Guards":
        """For one unbroken run of the speaker's words."""
        return self._replace(needs=self.quotation_needs, is_unbroken=True)

    def keeping_only(self, units: Sequence[int]) -> "Guards":
        """For the one summary that has all these units, and so cuts nothing that matters."""
        count = len(self.needs)
        nothing, introduced_by = [0] * count, [0] * count
        for before, unit in pairwise(units):
            introduced_by[unit] = 1 << before
        followed_by = [0 if unit == units[-1] else 1 << units[-1] for unit in range(count)]
        unbound = self._replace(needs=nothing, themes=nothing, leans_on=[-1] * count, reach=[count] * count)
        return unbound._replace(introduced_by=introduced_by, followed_by=followed_by, cannot_open=0)


def guard(reading: Reading) -> Guards:
    count = len(reading.spellings)
    needs, quotation_needs, themes = ([0] * count for _ in range(3))
    leans_on, reach, names, cautions = [0], [0], [""] * count, []
    for number, sentence in enumerate(reading.sentences):
        clauses, first = Clauses(sentence.phrases), sentence.first
        heads = [_possible_heads(clauses, index) for index in range(len(sentence.phrases))]
        furthest = _reach(clauses, count)
        for name, rule in GUARDS.items():
            for holder, held in rule(clauses):
                needed = _with_supports(held, holder, clauses, heads, furthest) << first
                needs[first + holder] |= needed
                quotation_needs[first + holder] |= needed * (name not in WAIVED_IN_QUOTATIONS)
                names[first + held] = names[first + held] or name
        for kind, (name, rule) in enumerate(CAUTIONS.items()):
            for holder, held in rule(clauses):
                cautions.append((kind, first + holder, first + held))
                themes[first + holder] |= (name == "theme") << first + held
        for index, phrase in enumerate(sentence.phrases):
            own = heads[index] << first
            if _is_spare(phrase) and not names[first + index]:
                own, names[first + index] = 0, SPARE
            if _sets_the_subject(sentence, index):
                own |= same_subject(reading, number)
            leans_on.append(own)
        reach += [first + each for each in furthest]
    within = _closed(needs), _closed(quotation_needs), themes, leans_on, reach
    return Guards(*within, *ties(reading), names, cautions)


def _is_spare(phrase: Phrase) -> bool:
    is_connective = "connective" in phrase.kinds and not phrase.text.startswith(CONTRASTS)
    is_numbering = phrase.head != ROOT and _NUMBERING.fullmatch(phrase.text)
    return bool(is_connective or is_numbering or "apology" in phrase.kinds)


def _reach(clauses: Clauses, anywhere: int) -> list[int]:
    """A cut that starts inside a clause stops at its next verb or comma.

    Parsers are often wrong about which verb a phrase is for, and past one it would seem to be for another.
    No cut joins what stood on either side of a "but", nor takes a condition past its own clause.
    """
    furthest = []
    verb = pause = clause = turn = anywhere
    for index, kinds in reversed(list(enumerate(clauses.kinds))):
        if clauses.heads[index] == ROOT:
            furthest.append(anywhere)
        elif "comma" not in kinds:
            is_astray = not kinds.isdisjoint(_OF_A_NOUN) and "noun" not in clauses.kinds[clauses.heads[index]]
            furthest.append(index + 1 if is_astray or "subject" in kinds else min(verb, pause))
        else:
            is_near = not kinds.isdisjoint(_NEAR_ITS_VERB) and kinds.isdisjoint(_ROAMS)
            is_held = not kinds.isdisjoint(_CONDITIONS) or _has_a_rival(clauses, index)
            furthest.append(min(turn, verb if is_near else clause if is_held else anywhere))
        verb, pause = index if "verb" in kinds else verb, index if "comma" in kinds else pause
        clause = index if kinds >= {"predicate", "comma"} else clause
        turn = index if "concession" in kinds and kinds.isdisjoint(("linking", "talk")) else turn
    return furthest[::-1]


def _has_a_rival(clauses: Clauses, index: int) -> bool:
    """Whether 国は is followed by another body's 都は, or 今年度は by another time."""
    shared = clauses.kinds[index] & {"actor", "time"}
    later = clauses.kinds[index + 1 :] if shared and "wa" in clauses.kinds[index] else []
    return any(each & shared and ("wa" in each or each >= {"time", "range"}) for each in later)


def _with_supports(
    held: int, holder: int, clauses: Clauses, heads: Sequence[int], reach: Sequence[int]
) -> int:
    """A needed phrase, with those between it and its holder that it cannot stand without."""
    units = 0
    while held < holder:
        units |= 1 << held
        held = reach[held] if heads[held] >> holder & 1 else min(reach[held], clauses.heads[held])
    return units


def members(units: int) -> Iterator[int]:
    while units:
        yield (unit := units.bit_length() - 1)
        units ^= 1 << unit


def _closed(needs: list[int]) -> list[int]:
    """With all that the needed units need in turn."""
    for unit, needed in enumerate(needs):
        if needed:
            for each in members(needed):
                needs[unit] |= needs[each]
    return needs


def _possible_heads(clauses: Clauses, index: int) -> int:
    """A phrase's head; and, in case that is cut, those that the phrase bears on just as well."""
    kinds, head = clauses.kinds[index], clauses.heads[index]
    if head == ROOT:
        return 0
    heads = {head}
    if "predicate" not in clauses.kinds[head]:
        while clauses.has(index, *_LISTED) and clauses.has(head, *_LISTED) and clauses.heads[head] != ROOT:
            heads.add(head := clauses.heads[head])
    elif "actor" in kinds and "goal" in kinds:
        heads.update(clauses.addressed(index))
    elif "condition" in kinds or "conditional" in kinds:
        heads.update(clauses.scope(index))
    elif not kinds.isdisjoint(_THEMES):  # as far as the next subject
        later = [each for each in clauses.having(*_THEMES) if each > index and clauses.is_telling(each)]
        heads.update(each for each in clauses.scope(index) if each < min(later, default=each + 1))
    elif kinds.isdisjoint(_BOUND_TO_ITS_VERB) and (
        "time" not in kinds or max(clauses.having("time")) <= head
    ):
        heads.update(clauses.scope(index))
    return sum([1 << each for each in heads])


def _sets_the_subject(sentence: Sentence, index: int) -> bool:
    phrase = sentence.phrases[index]
    if sentence.segment.role == "topic":
        return phrase.head == ROOT
    is_theme = "wa" in phrase.kinds or phrase.text.endswith("だが、")
    return is_theme and "about" in phrase.kinds and phrase.head != ROOT
