"""Phrases: the bunsetsu of a segment, joined where a rewriting or a bracket runs across them."""

from collections.abc import Sequence
from dataclasses import dataclass

from forst.summary.rewriting import Style, rewrite
from forst.summary.segments import Segment
from forst.summary.traits import Traits, describe
from forst.syntax.tree import ROOT, Bunsetsu, Tree
from forst.text.brackets import bracket_pairs
from forst.text.edits import Edit, apply_edits
from forst.text.tokens import Token

_CONJUNCTIONS = frozenset(("及び", "並びに", "又は", "或いは", "若しくは", "且つ", "乃至"))
_DEMONSTRATIVES = frozenset(("こう", "そう", "どう", "この", "その", "どの"))
_ASKING_RULES = frozenset(("ask about", "ask for a view"))
_PARTICLES = tuple(f"{particle}、" for particle in "は も を が に で の や へ と から ついて".split())


@dataclass(slots=True)
class Phrase:
    """The smallest part that a summary keeps or cuts. `start` and `end` are offsets into its segment."""

    text: str  # as a summary writes it
    start: int
    end: int
    head: int
    tokens: Sequence[Token]
    stem: Sequence[Token]
    traits: Traits
    edits: Sequence[Edit]
    bond: str = "free"
    rule: str = ""  # the rule that gave the bond
    score: float = 0.0


def make_phrases(segment: Segment, tree: Tree, style: Style) -> list[Phrase]:
    bunsetsu = tree.bunsetsu
    edits = rewrite(segment, [token for each in bunsetsu for token in each.tokens], style)
    unbroken = [(edit.start, edit.end) for edit in edits]
    unbroken += [(start, end + 1) for start, end in bracket_pairs(segment.body)]
    inside = {position for start, end in unbroken for position in range(start + 1, end)}
    # A phrase that an edit deletes whole would leave its dependents hanging on nothing.
    inside.update(edit.start or edit.end for edit in edits if not edit.text and _is_whole(edit, tree))

    groups: list[list[int]] = []
    for index, each in enumerate(bunsetsu):
        if index and (
            each.start in inside or each.start >= len(segment.body) or _joins(bunsetsu[index - 1], each)
        ):
            groups[-1].append(index)
        else:
            groups.append([index])
    group_of = {index: number for number, group in enumerate(groups) for index in group}

    text = segment.body if style == "newsletter" else segment.sentence.text
    phrases = []
    for number, group in enumerate(groups):
        start, end = bunsetsu[group[0]].start, bunsetsu[group[-1]].end
        tokens = bunsetsu[group[0]].tokens
        if len(group) > 1:
            tokens = [token for index in group for token in bunsetsu[index].tokens]
        traits, stem = describe(tokens)
        own_edits = [edit for edit in edits if start <= edit.start < end]
        written = apply_edits(text, own_edits, start, end) if own_edits else text[start:end]
        head = max(group_of[bunsetsu[index].head] for index in group) if number + 1 < len(groups) else ROOT
        phrases.append(Phrase(written, start, end, head, tokens, stem, traits, own_edits))
    if segment.role == "question":
        phrases[-1].traits |= (
            {"asking"}
            if "view" in phrases[-1].traits or any(edit.rule in _ASKING_RULES for edit in edits)
            else set()
        )
    if style == "newsletter":
        _drop_commas(phrases)
        phrases[-1].text = phrases[-1].text.rstrip("、 　") + _stop(segment, phrases[-1].text)
    return phrases


def _joins(before: Bunsetsu, bunsetsu: Bunsetsu) -> bool:
    """道路|及び, こう|した and この|ような are each one word in all but the parser's eyes."""
    first = bunsetsu.tokens[0]
    if before.tokens[-1].surface in _DEMONSTRATIVES:
        return first.lemma in ("為る", "言う", "様", "遣る")
    return first.lemma in _CONJUNCTIONS or first.pos in ("助詞", "助動詞", "接尾辞")


def _is_whole(edit: Edit, tree: Tree) -> bool:
    return (
        any(each.start == edit.start and each.end <= edit.end + 2 for each in tree.bunsetsu) or not edit.start
    )


def _drop_commas(phrases: Sequence[Phrase]) -> None:
    """A particle needs no comma, unless the comma shows that it skips a predicate."""
    next_predicate = len(phrases)
    for index in reversed(range(len(phrases))):
        phrase = phrases[index]
        if phrase.text.endswith(_PARTICLES) and phrase.traits.isdisjoint(("predicate", "verb", "question")):
            if phrase.head <= next_predicate or phrase.text.endswith(("は、", "や、", "の、")):
                phrase.text = phrase.text[:-1]
        if "predicate" in phrase.traits and "adjective" not in phrase.traits:
            next_predicate = index


def _stop(segment: Segment, text: str) -> str:
    if segment.role == "topic":
        return "、" if text.endswith("について") else "。"
    asked_by_tone = segment.sentence.text.endswith(("？", "?")) and not text.endswith(("か", "は"))
    return "？" if asked_by_tone else "。"
