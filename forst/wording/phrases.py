"""Phrases: the bunsetsu of a segment, joined where a rewriting or a bracket runs across them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from forst.discourse.segments import Segment
from forst.syntax.tree import ROOT, Bunsetsu, Parser, Tree
from forst.text.brackets import bracket_pairs
from forst.text.edits import Edit, apply_edits
from forst.text.tokens import Token
from forst.wording.kinds import Kind, Stem, any_of, describe
from forst.wording.rewriting import ACT_AS_VERB, ASKING_RULES, DELETING_RULES, Style, rewrite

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
_NOT_READ_PAST = any_of("time", "adverb", "linking", "verb", "anaphor")
_UNFINISHED = ("いずれに", "昭和", "平成", "令和")
_BATCH = 16  # sentences parsed together
JAPANESE = re.compile("[^\0-\u2fff\uff00-\uff65]")


class Phrase(NamedTuple):
    """The smallest part that a summary keeps or cuts. `start` and `end` are offsets into its segment."""

    text: str  # as a summary writes it
    start: int
    end: int
    head: int
    tokens: Sequence[Token]
    stem: Stem
    kinds: frozenset[Kind]
    edits: Sequence[Edit]


def parse_phrases(
    segments: Sequence[Segment],
    tokens: Sequence[Sequence[Token]],
    parser: Parser,
    style: Style,
    *,
    thorough: bool,
) -> list[list[Phrase]]:
    """Each segment's phrases.

    With `thorough`, the fillers of speech go too, and a set phrase such as 見解を伺います is one phrase
    even where it is not rewritten.
    """
    batches = (tokens[first : first + _BATCH] for first in range(0, len(tokens), _BATCH))
    trees = [tree for batch in batches for tree in parser.parse_all(batch)]
    return [_phrases(segment, tree, style, thorough) for segment, tree in zip(segments, trees, strict=True)]


def _phrases(segment: Segment, tree: Tree, style: Style, thorough: bool) -> list[Phrase]:
    bunsetsu = tree.bunsetsu
    brackets = bracket_pairs(segment.body)
    edits = rewrite(segment, tree, brackets, fillers=thorough)
    applied = edits if style == "newsletter" else [edit for edit in edits if edit.rule in DELETING_RULES]
    firsts = _first_bunsetsu(segment.body, bunsetsu, edits if thorough else applied, brackets)
    ranges = list(zip(firsts, [*firsts[1:], len(bunsetsu)], strict=True))
    phrase_of = [index for index, (first, stop) in enumerate(ranges) for _ in range(first, stop)]
    text = segment.body if style == "newsletter" else segment.sentence.text
    phrases: list[Phrase] = []
    waiting = applied[::-1]
    for first, stop in ranges:
        _, tokens, start, end, head = bunsetsu[first]
        if stop > first + 1:
            tokens = _joined_tokens(bunsetsu[first:stop], edits)
            end, head = bunsetsu[stop - 1][3:]
        own = []
        while waiting and waiting[-1].start < end:
            own.append(waiting.pop())
        written = apply_edits(text, own, start, end) if own else text[start:end]
        kinds, stem = describe(tuple(tokens), start > 0 and "ぁ" <= text[start - 1] <= "ん")
        if head == ROOT:
            if any(edit.rule in ASKING_RULES for edit in edits):
                kinds |= any_of("asking")
            if style == "newsletter":
                written = written.rstrip("、 　") + _stop(segment, written)
        phrases.append(
            Phrase(written, start, end, ROOT if head == ROOT else phrase_of[head], tokens, stem, kinds, own)
        )
    return _lightened(phrases) if style == "newsletter" else phrases


def _first_bunsetsu(
    body: str, bunsetsu: Sequence[Bunsetsu], edits: Sequence[Edit], brackets: Sequence[tuple[int, int]]
) -> list[int]:
    """The index of each bunsetsu that starts a phrase."""
    if not JAPANESE.search(body):  # no rule here can cut another language safely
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


def _lightened(phrases: Sequence[Phrase]) -> list[Phrase]:
    """Less the comma after a particle, unless it marks a skipped predicate, and a needless について."""
    lightened = []
    next_predicate = len(phrases)
    is_simple = True  # no object or further clause follows
    for index in reversed(range(len(phrases))):
        phrase = phrases[index]
        kinds = phrase.kinds
        if (
            "comma" in kinds
            and phrase.head != ROOT
            and (_reads_on(phrases, index) or _is_plain_argument(phrase, next_predicate))
        ):
            phrase = phrase._replace(text=phrase.text.removesuffix("、"))
        if "predicate" in kinds and "adjective" not in kinds:
            next_predicate = index
        if "about" in kinds and "noun" in kinds and phrase.head != ROOT:
            if is_simple and kinds.isdisjoint(("people", "actor")):
                phrase = _reworded(phrase, "については", "は", "theme as topic")
            if phrases[phrase.head].kinds >= {"asking", "view"} and all(
                "addressee" in each.kinds for each in phrases[index + 1 : -1]
            ):
                phrase = _reworded(phrase, "について", "への", "view on")
        is_simple = is_simple and kinds.isdisjoint(("object", "asking", "clause"))
        lightened.append(phrase)
    return lightened[::-1]


def _is_plain_argument(phrase: Phrase, next_predicate: int) -> bool:
    kinds, particle = phrase.kinds, phrase.text[-2:-1]
    if "noun" not in kinds or "predicate" in kinds or "bare" in kinds:
        return False
    return particle in "はやの" or (
        particle in "もをがにでへとらて"
        and phrase.head <= next_predicate
        and kinds.isdisjoint(("clause", "number"))
    )


def _reads_on(phrases: Sequence[Phrase], index: int) -> bool:
    phrase = phrases[index]
    if {"relative", "verb"} <= phrase.kinds:
        # In 「担う、将来、…人材」 and 「働ける、人が輝く町」, the comma keeps the verb off the next noun.
        between = phrases[index + 1 : phrase.head]
        return bool(between) and all(each.kinds.isdisjoint(_NOT_READ_PAST) for each in between)
    return "with" in phrase.kinds and phrase.head == index + 1


def _reworded(phrase: Phrase, ending: str, to: str, rule: str) -> Phrase:
    if not phrase.text.endswith(ending):
        return phrase
    edit = Edit(phrase.end, phrase.end, to, rule)
    return phrase._replace(text=phrase.text.removesuffix(ending) + to, edits=[*phrase.edits, edit])


def _stop(segment: Segment, text: str) -> str:
    if not JAPANESE.search(segment.body):
        return segment.sentence.text[len(segment.body) :] + " "
    if segment.role == "topic":
        return "、" if text.endswith("について") else "。"
    asked_by_tone = segment.sentence.text.endswith(("？", "?")) and not text.endswith(("か", "は"))
    return "？" if asked_by_tone else "。"
