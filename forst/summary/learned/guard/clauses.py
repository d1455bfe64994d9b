"""A parsed sentence, seen from its heads."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from forst.syntax.tree import ROOT
from forst.wording.kinds import Kind, any_of
from forst.wording.phrases import Phrase

Pairs = Iterable[tuple[int, int]]  # of phrases: the first needs the second

_OWN_COUNCIL = ("市", "区", "町", "村", "都", "東京都")
MODIFIERS = any_of("genitive", "relative", "adjective", "quoting", "determiner")
_RUNS_ON = any_of("clause", "instance", "besides")
_SPECIFIERS = MODIFIERS | any_of("object", "subject", "goal", "with", "topic", "about", "range", "question")
_SAYS_NOTHING = any_of("own", "talk", "linking", "ornament")


class Clauses:
    def __init__(self, phrases: Sequence[Phrase]) -> None:
        self.phrases = phrases
        self.kinds = [phrase.kinds for phrase in phrases]
        self.heads = [phrase.head for phrase in phrases]
        self.dependents: list[list[int]] = [[] for _ in phrases]
        self._by_kind: dict[Kind, list[int]] = defaultdict(list)
        self._scopes: dict[int, list[int]] = {}
        for index, phrase in enumerate(phrases):
            if phrase.head != ROOT:
                self.dependents[phrase.head].append(index)
            for kind in phrase.kinds:
                self._by_kind[kind].append(index)

    def having(self, *kinds: Kind) -> list[int]:
        return [index for kind in kinds for index in self._by_kind[kind]]

    def arcs(self, *kinds: Kind) -> list[tuple[int, int]]:
        """Each phrase of these kinds, after its head."""
        heads = self.heads
        return [
            (heads[index], index) for kind in kinds for index in self._by_kind[kind] if heads[index] != ROOT
        ]

    def has(self, index: int, *kinds: Kind) -> bool:
        return not self.kinds[index].isdisjoint(kinds)

    def is_own(self, index: int) -> bool:
        """Whether a phrase names the speaker or the speaker's council."""
        return self.has(index, "own") or self.phrases[index].stem.name in _OWN_COUNCIL

    def is_telling(self, index: int) -> bool:
        """Whether a subject or a theme names something other than the speaker, the council or the time."""
        is_empty = self.has(index, "addressee", "anaphor", "linking", "ornament", "time")
        return not (is_empty or self.is_own(index) or self.phrases[index].stem.name.endswith("点目"))

    def conclusion_after(self, index: int) -> int:
        """Where the speaker next goes on from a reason to what follows from it; or the sentence's end."""
        reasons = (
            each + 1
            for each, phrase in enumerate(self.phrases)
            if each > index
            and "comma" in phrase.kinds
            and ("reason" in phrase.kinds or phrase.text.startswith("ことから"))
        )
        return next(reasons, len(self.phrases))

    def modifiers(self, noun: int) -> list[int]:
        return [each for each in self._telling(noun, MODIFIERS) if "anaphor" not in self.kinds[each]]

    def whole(self, phrase: int, depth: int, *, anaphors: bool = False) -> Iterator[tuple[int, int]]:
        """The arcs to all that says which, and of what, down to a depth."""
        links = _SPECIFIERS | _RUNS_ON if "relative" in self.kinds[phrase] else _SPECIFIERS
        for each in self._telling(phrase, links):
            if "anaphor" not in self.kinds[each] or (anaphors and not self.kinds[each].isdisjoint(MODIFIERS)):
                yield phrase, each
                if depth > 1:
                    yield from self.whole(each, depth - 1, anaphors=anaphors)

    def listed_before(self, index: int) -> Iterator[tuple[int, int]]:
        """The arcs to the other members of a list that the phrase ends."""
        for each in self._telling(index, any_of("listing")):
            yield index, each
            yield from self.listed_before(each)

    def run_up(self, index: int, *, commas: int = 0) -> list[tuple[int, int]]:
        """The phrase with each before it, back to a theme or a comma, wherever a parser hangs them."""
        pairs = []
        for each in reversed(range(index)):
            commas -= "comma" in self.kinds[each]
            if commas < 0 or self.has(each, "wa", "concession", "connective"):
                break
            pairs.append((index, each))
        return pairs

    def scope(self, index: int) -> list[int]:
        """The predicates that a phrase bears on. Parsers err here, so each that it might bear on counts."""
        if index not in self._scopes:
            self._scopes[index] = [] if self.heads[index] == ROOT else self._find_scope(index)
        return self._scopes[index]

    def addressed(self, index: int) -> list[int]:
        """The verb of asking that 国に may be for, past what is asked: 国に、引き上げ、見直すよう要望する."""
        above = index
        while (above := self.heads[above]) != ROOT and "predicate" in self.kinds[above]:
            if "reporting" in self.kinds[above]:
                return [above]
        return []

    def _find_scope(self, index: int) -> list[int]:
        kinds = self.kinds
        head = last = self.heads[index]
        if not kinds[index].isdisjoint(MODIFIERS):
            return [head]
        while self.heads[last] != ROOT and not kinds[last].isdisjoint(_RUNS_ON):
            last = self.heads[last]
        between = range(index + 1, last)
        return [
            each
            for each in between
            if each == head or ("predicate" in kinds[each] and "adjective" not in kinds[each])
        ] + [last]

    def _telling(self, head: int, links: frozenset[Kind]) -> list[int]:
        kinds = self.kinds
        return [
            each
            for each in self.dependents[head]
            if not kinds[each].isdisjoint(links) and kinds[each].isdisjoint(_SAYS_NOTHING)
        ]
