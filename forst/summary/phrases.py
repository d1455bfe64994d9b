"""Phrases: the bunsetsu of a segment, joined where a rewriting or a bracket runs across them."""

from collections.abc import Sequence
from dataclasses import dataclass

from forst.summary.rewriting import ASKING_RULES, DELETING_RULES, Style, rewrite
from forst.summary.segments import Segment
from forst.summary.traits import Traits, describe
from forst.syntax.tree import ROOT, Bunsetsu, Tree
from forst.text.brackets import bracket_pairs
from forst.text.edits import Edit, apply_edits
from forst.text.tokens import Token

_CONJUNCTIONS = frozenset(("及び", "並びに", "又は", "或いは", "若しくは", "且つ", "乃至"))
_DEMONSTRATIVES = frozenset(("こう", "そう", "どう", "この", "その", "どの"))


@dataclass(slots=True)
class Phrase:
    """The smallest part that a summary keeps or cuts. `start` and `end` are offsets into its segment."""

    text: str  # as a summary writes it
    start: int
    end: int
    head: int
    tokens: Sequence[Token]
    stem: Sequence[Token]  # the tokens of its content word
    traits: Traits
    edits: Sequence[Edit]
    bond: str = "free"
    rule: str = ""  # the rule that gave the bond
    score: float = 0.0


def make_phrases(segment: Segment, tree: Tree, style: Style, *, join_frames: bool = True) -> list[Phrase]:
    """With `join_frames`, a set phrase such as 見解を伺います is one phrase even where it is not rewritten."""
    bunsetsu = tree.bunsetsu
    edits = rewrite(segment, [token for each in bunsetsu for token in each.tokens])
    asks = any(edit.rule in ASKING_RULES for edit in edits)
    applied = edits if style == "newsletter" else [edit for edit in edits if edit.rule in DELETING_RULES]
    groups = _group(segment, bunsetsu, edits if join_frames else applied)
    group_of = [number for number, group in enumerate(groups) for _ in group]
    text = segment.body if style == "newsletter" else segment.sentence.text
    phrases = []
    for group in groups:
        first, last = bunsetsu[group[0]], bunsetsu[group[-1]]
        tokens, head = first.tokens, last.head
        if len(group) > 1:
            tokens = [token for index in group for token in bunsetsu[index].tokens]
        traits, stem = describe(tokens)
        own = [edit for edit in applied if first.start <= edit.start < last.end]
        written = apply_edits(text, own, first.start, last.end) if own else text[first.start : last.end]
        head = ROOT if head == ROOT else group_of[head]
        phrases.append(Phrase(written, first.start, last.end, head, tokens, stem, traits, own))
    if asks:
        phrases[-1].traits |= {"asking"}
    if segment.role == "question":
        phrases[-1].traits |= {"asked"}
    if style == "newsletter":
        _lighten(phrases)
        phrases[-1].text = phrases[-1].text.rstrip("、 　") + _stop(segment, phrases[-1].text)
    return phrases


def _group(segment: Segment, bunsetsu: Sequence[Bunsetsu], edits: Sequence[Edit]) -> list[list[int]]:
    unbroken = [(start, end + 1) for start, end in bracket_pairs(segment.body)]
    starts = {each.start for each in bunsetsu}
    for edit in edits:
        # A bunsetsu that is deleted whole joins a neighbour, so that no phrase is left empty.
        vanishes = not edit.text and (edit.end in starts or segment.body[edit.end : edit.end + 1] in "、")
        unbroken.append((edit.start - vanishes, edit.end + (vanishes and not edit.start)))
    groups = [[0]]
    for index in range(1, len(bunsetsu)):
        each = bunsetsu[index]
        inside = each.start >= len(segment.body) or any(start < each.start < end for start, end in unbroken)
        if inside or _joins(bunsetsu[index - 1], each):
            groups[-1].append(index)
        else:
            groups.append([index])
    return groups


def _joins(before: Bunsetsu, bunsetsu: Bunsetsu) -> bool:
    """道路|及び, こう|した and この|ような are each one word in all but the parser's eyes."""
    first = bunsetsu.tokens[0]
    if before.tokens[-1].surface in _DEMONSTRATIVES:
        return first.lemma in ("為る", "言う", "様", "遣る")
    return first.lemma in _CONJUNCTIONS or first.pos in ("助詞", "助動詞", "接尾辞")


def _lighten(phrases: Sequence[Phrase]) -> None:
    """Drop the comma after a particle, unless it shows that a predicate is skipped, and a needless について."""
    next_predicate = len(phrases)
    has_object = False
    for index in reversed(range(len(phrases))):
        phrase, traits = phrases[index], phrases[index].traits
        if (
            "comma" in traits
            and "noun" in traits
            and traits.isdisjoint(("predicate", "question", "bare", "clause"))
            and not {"number", "means"} <= traits
        ):
            particle = phrase.text[-2:-1]
            if particle in "はやの" or (particle in "もをがにでへとらて" and phrase.head <= next_predicate):
                phrase.text = phrase.text.removesuffix("、")
        if phrase.text.endswith("については") and not has_object and traits.isdisjoint(("people", "actor")):
            phrase.text = phrase.text.removesuffix("については") + "は"
            phrase.edits = [*phrase.edits, Edit(phrase.end, phrase.end, "", "theme as topic")]
        elif (
            phrase.text.endswith("について")
            and phrases[phrase.head].traits >= {"asking", "view"}
            and "noun" in traits
            and all("addressee" in each.traits for each in phrases[index + 1 : -1])
        ):
            phrase.text = phrase.text.removesuffix("について") + "への"
            phrase.edits = [*phrase.edits, Edit(phrase.end, phrase.end, "", "view on")]
        if "predicate" in traits and "adjective" not in traits:
            next_predicate = index
        has_object |= not traits.isdisjoint(("object", "asking", "clause"))


def _stop(segment: Segment, text: str) -> str:
    if segment.role == "topic":
        return "、" if text.endswith("について") else "。"
    asked_by_tone = segment.sentence.text.endswith(("？", "?")) and not text.endswith(("か", "は"))
    return "？" if asked_by_tone else "。"
