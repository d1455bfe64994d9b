"""Phrases: the bunsetsu of a segment, joined where a rewriting or a bracket runs across them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from forst.summary.rewriting import ACT_AS_VERB, ASKING_RULES, DELETING_RULES, Style, rewrite
from forst.summary.segments import Segment, urges
from forst.summary.traits import Stem, describe
from forst.syntax.tree import ROOT, Bunsetsu, Tree
from forst.text.brackets import bracket_pairs
from forst.text.edits import Edit, apply_edits
from forst.text.tokens import Token

# A bunsetsu that opens with one of these continues the one before it: 道路|及び, 市内は|もとより.
_CONTINUING = frozenset(("及び", "並びに", "又は", "或いは", "若しくは", "且つ", "乃至"))
_CONTINUING_POS = frozenset(("助詞", "助動詞", "接尾辞"))
_CONTINUING_PAIRS = frozenset(
    [
        (first, second)
        for first in ("こう", "そう", "どう", "この", "その", "どの")
        for second in ("為る", "言う", "様", "遣る")
    ]
    + [
        ("この", "間"),
        ("居", "場所"),
        ("も", "多い"),
        ("も", "多く"),
        ("も", "早い"),
        ("に", "当たる"),
        ("に", "際する"),
        ("て", "初めて"),
        ("なく", "為る"),
        ("は", "勿論"),
        ("は", "固より"),
        ("は", "元"),
    ]
)
_NOT_READ_PAST = frozenset(("time", "adverb", "linking", "verb", "anaphor"))
_UNFINISHED = ("いずれに", "昭和", "平成", "令和")
_JAPANESE = re.compile("[^\0-\u2fff\uff00-\uff65]")


@dataclass(slots=True)
class Phrase:
    """The smallest part that a summary keeps or cuts. `start` and `end` are offsets into its segment."""

    text: str  # as a summary writes it
    start: int
    end: int
    head: int
    tokens: Sequence[Token]
    stem: Stem
    traits: set[str]
    edits: Sequence[Edit]
    bond: str = "free"
    rule: str = ""  # the rule that gave the bond
    score: float = 0.0


def make_phrases(segment: Segment, tree: Tree, style: Style, *, join_frames: bool = True) -> list[Phrase]:
    """With `join_frames`, a set phrase such as 見解を伺います is one phrase even if not rewritten."""
    bunsetsu = tree.bunsetsu
    brackets = bracket_pairs(segment.body)
    edits = rewrite(segment, tree, brackets)
    applied = edits if style == "newsletter" else [edit for edit in edits if edit.rule in DELETING_RULES]
    firsts = _first_bunsetsu(segment.body, bunsetsu, edits if join_frames else applied, brackets)
    text = segment.body if style == "newsletter" else segment.sentence.text
    phrases: list[Phrase] = []
    phrase_of = []
    waiting = applied[::-1]
    for first, stop in zip(firsts, [*firsts[1:], len(bunsetsu)], strict=True):
        _, tokens, start, end, head = bunsetsu[first]
        phrase_of += [len(phrases)] * (stop - first)
        if stop > first + 1:
            tokens = _joined_tokens(bunsetsu[first:stop], edits)
            end, head = bunsetsu[stop - 1][3:]
        own = []
        while waiting and waiting[-1].start < end:
            own.append(waiting.pop())
        written = apply_edits(text, own, start, end) if own else text[start:end]
        traits, stem = describe(tuple(tokens), start > 0 and "ぁ" <= text[start - 1] <= "ん")
        phrases.append(Phrase(written, start, end, head, tokens, stem, set(traits), own))
    for phrase in phrases[:-1]:
        phrase.head = phrase_of[phrase.head]
    root = phrases[-1]
    root.head = ROOT
    if segment.bare:
        root.traits.add("follows")
    if segment.role == "question":
        root.traits.add("asked")
    if segment.role == "opinion" and urges(segment):
        root.traits.add("urged")
    if any(edit.rule in ASKING_RULES for edit in edits):
        root.traits.add("asking")
    if style == "newsletter":
        _lighten(phrases)
        root.text = root.text.rstrip("、 　") + _stop(segment, root.text)
    return phrases


def _first_bunsetsu(
    body: str, bunsetsu: Sequence[Bunsetsu], edits: Sequence[Edit], brackets: Sequence[tuple[int, int]]
) -> list[int]:
    """The index of each bunsetsu that starts a phrase."""
    if not _JAPANESE.search(body):  # no rule here can cut another language safely
        return [0]
    starts = {each.start for each in bunsetsu}
    inside: set[int] = set()
    for start, end in brackets:
        inside.update(range(start + 1, end + 1))
    for start, end, text, rule in edits:
        # A bunsetsu that is deleted whole joins a neighbour, so that no phrase is left empty.
        vanishes = not text and (end in starts or body[end : end + 1] in "、")
        inside.update(range(start + 1 - vanishes, end + (vanishes and (not start or rule == ACT_AS_VERB))))
    firsts = [0]
    for index in range(1, len(bunsetsu)):
        _, tokens, start, _, _ = bunsetsu[index]
        opener = tokens[0]
        if not (
            start in inside
            or start >= len(body)
            or opener.lemma in _CONTINUING
            or body.startswith("または", start)  # which MeCab may read as また and は
            or (body.startswith("ほか、", start) and bunsetsu[index - 1].tokens[-1].form)
            or opener.pos in _CONTINUING_POS
            or body.endswith(_UNFINISHED, 0, start)
            or body[:start] == "と"  # といいますのも
            or (bunsetsu[index - 1].tokens[-1].surface, opener.lemma) in _CONTINUING_PAIRS
        ):
            firsts.append(index)
    return firsts


def _joined_tokens(bunsetsu: Sequence[Bunsetsu], edits: Sequence[Edit]) -> list[Token]:
    """Less the を of 連携をする, which is one verb."""
    acts = {edit.end for edit in edits if edit.rule == ACT_AS_VERB}
    return [token for each in bunsetsu for token in each.tokens[: -1 if each.end in acts else None]]


def _lighten(phrases: Sequence[Phrase]) -> None:
    """Drop the comma after a particle, unless it marks a skipped predicate, and a needless について."""
    next_predicate = len(phrases)
    is_simple = True  # no object or further clause follows
    for index in reversed(range(len(phrases))):
        phrase = phrases[index]
        traits = phrase.traits
        if "comma" in traits and phrase.head != ROOT and _reads_on(phrases, index):
            phrase.text = phrase.text.removesuffix("、")
        if "predicate" in traits:
            next_predicate = next_predicate if "adjective" in traits else index
        elif "comma" in traits and "bare" not in traits and "noun" in traits:
            particle = phrase.text[-2:-1]
            if particle in "はやの" or (
                particle in "もをがにでへとらて"
                and phrase.head <= next_predicate
                and "clause" not in traits
                and "number" not in traits
            ):
                phrase.text = phrase.text.removesuffix("、")
        if "about" in traits and "noun" in traits:
            if is_simple and traits.isdisjoint(("people", "actor")):
                _reword(phrase, "については", "は", "theme as topic")
            if phrases[phrase.head].traits >= {"asking", "view"} and all(
                "addressee" in each.traits for each in phrases[index + 1 : -1]
            ):
                _reword(phrase, "について", "への", "view on")
        is_simple = is_simple and traits.isdisjoint(("object", "asking", "clause"))


def _reads_on(phrases: Sequence[Phrase], index: int) -> bool:
    phrase = phrases[index]
    if {"relative", "verb"} <= phrase.traits:
        # In 「担う、将来、…人材」 and 「働ける、人が輝く町」, the comma keeps the verb off the next noun.
        between = phrases[index + 1 : phrase.head]
        return bool(between) and all(each.traits.isdisjoint(_NOT_READ_PAST) for each in between)
    return "with" in phrase.traits and phrase.head == index + 1


def _reword(phrase: Phrase, ending: str, to: str, rule: str) -> None:
    if phrase.text.endswith(ending):
        phrase.text = phrase.text.removesuffix(ending) + to
        phrase.edits = [*phrase.edits, Edit(phrase.end, phrase.end, to, rule)]


def _stop(segment: Segment, text: str) -> str:
    if not _JAPANESE.search(text):
        return segment.sentence.text[len(segment.body) :] + " "
    if segment.role == "topic":
        return "、" if text.endswith("について") else "。"
    asked_by_tone = segment.sentence.text.endswith(("？", "?")) and not text.endswith(("か", "は"))
    return "？" if asked_by_tone else "。"
