"""A file's own way of marking speakers, learnt from the labels that are recognized, finds the others."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from forst.discourse.roles import role_of
from forst.minutes.reader.conventions import aside_kind, directions, role_ending, squeeze
from forst.minutes.reader.labels import MARKERS, is_name, is_role, parse_label, presides
from forst.minutes.reader.spoken import is_sentence
from forst.minutes.reader.turns import Label, Opening
from forst.text.tokens import tokenize

_WORDS = r"[^\s。、，:：()（）【】「」〔〕［］\[\]〈〉＜＞<>]"
_HEAD = re.compile(
    rf"^(?P<indent>[^\S\n]*+)(?P<marker>[{MARKERS}]?)[^\S\n]*+"
    rf"(?P<label>(?P<opener>[【「〔［\[〈＜<(（])[^\n。、]{{1,40}}?[】」〕］\]〉＞>)）]|{_WORDS}{{1,40}}+(?P<bracket>[(（][^\n。()（）]{{1,24}}[)）])?)"
    r"(?P<separator>[^\S\n]*+[:：]|[^\S\n]*+$|[^\S\n]++|)",
    re.MULTILINE,
)
_NAME = re.compile(
    r"[^\S\n]*+([^\W\d]{1,6}(?:[ 　][^\W\d]{1,5})??)(?:[ 　\t]++(?=\S*[ぁ-ん。、])|[ 　]*$)", re.MULTILINE
)
_SEATED = re.compile(r"(\d{1,2})(\D{1,8})")
_GOES_ON = re.compile(r"[、。，長会等やをのにとへがもで室選]|は(?!い[、。，])|から|より|さん|[・及並又]")
_PROSE = re.compile(r"[をがは](?![ぁ-ん])|につい|ます|です|^[こそ]の")
LIST_FOLLOWS = re.compile(r"(?:とおり|通り|以下|次の|[\d二三四五六七八九][点つ]|下記)[^。]{0,25}。$")
_LONGEST_FUSED = 18  # characters


class _Shape(NamedTuple):
    is_marked: bool
    opener: str
    has_bracket: bool
    is_titled: bool  # 君
    separator: str

    def is_distinct(self) -> bool:
        """Whether no heading or paragraph is likely to have it."""
        return self.separator == ":" or (
            self.separator == " " and (self.is_marked or bool(self.opener) or self.is_titled)
        )


def with_the_rest(text: str, known: Sequence[Opening]) -> list[Opening]:
    heads = list(_HEAD.finditer(text))
    starts = {each.start for each in known}
    shapes = Counter(_shape(head) for head in heads if head.start() in starts)
    others = [head for head in heads if head.start() not in starts and not _is_inside(known, head.start())]
    fused = list(_fused(text, others, known))
    usual = {shape for shape, count in shapes.items() if 5 * count >= len(known)} or _recurring(others)
    taken = {each.start for each in fused}
    found = sorted([*known, *fused], key=lambda each: each.start)
    alike = [head for head in others if _shape(head) in usual and head.start() not in taken]
    return _with_names(text, sorted([*found, *_unlisted(text, alike, found)], key=lambda each: each.start))


def _shape(head: re.Match[str]) -> _Shape:
    is_last = head.string[head.end() : head.end() + 1] in ("", "\n")
    separator = (
        ":"
        if head["separator"].strip()
        else "\n"
        if is_last
        else " " * bool(head["separator"] or head["opener"])
    )
    is_titled = head["label"].endswith(("君）", "君)", "さん）", "君"))
    return _Shape(bool(head["marker"]), head["opener"] or "", bool(head["bracket"]), is_titled, separator)


def _is_inside(known: Sequence[Opening], position: int) -> bool:
    before = bisect_right(known, position, key=lambda each: each.start)
    return bool(before) and position < known[before - 1].end


def _recurring(heads: Sequence[re.Match[str]]) -> set[_Shape]:
    """Where no label is recognized, the shape of words that keep opening lines: 甲野：, 乙野：."""
    counts = Counter((_shape(head), head["label"]) for head in heads if _shape(head).is_distinct())
    shapes = Counter(shape for (shape, _), count in counts.items() if count > 1)
    return {shape for shape, count in shapes.items() if count > 1}


def _unlisted(text: str, heads: Sequence[re.Match[str]], known: Sequence[Opening]) -> Iterator[Opening]:
    """Lines of a usual shape whose role no table lists, unless they are headings or the items of a list."""
    counts, in_list = Counter(head["label"] for head in heads), -1
    for head in heads:
        shape, label, start = _shape(head), head["label"], head.start()
        place = bisect_right(known, start, key=lambda each: each.start)
        before = text[max(0, start - 80) : start].rstrip()
        said = text[head.end() : known[place].start if place < len(known) else head.end() + 2000][
            :2000
        ].strip()
        if (known and not place) or not shape.separator or not _may_be_label(label, said):
            continue
        is_called = bool(place) and presides(known[place - 1].label) and start - known[place - 1].end < 300
        is_person = _opens_with_a_name(label.lstrip(head["opener"] or ""))
        is_due = is_called or role_of(before.rstrip("。").rpartition("。")[2]) == "question"
        if not is_person and not is_called and (in_list == place or LIST_FOLLOWS.search(before)):
            in_list = place
        elif not before or is_sentence(before[-6:]) or before.endswith(("）", "〕", "─")):
            is_heading_like = shape.separator == "\n" and not (shape.is_marked or shape.opener)
            if (
                shape.is_distinct()
                or is_person
                or is_called
                or (not is_heading_like and (is_due or counts[label] > 1))
            ):
                yield Opening(
                    _label(label)._replace(marker=head["marker"]),
                    "role",
                    len(head["indent"]),
                    start,
                    head.end(),
                )


def _may_be_label(label: str, said: str) -> bool:
    is_item = re.fullmatch(r"[\W\d一二三四五六七八九十第条項ア-コ]+|午[前後].*|https?", label)
    first = said.partition("\n")[0]
    speaks = is_sentence(first) or (len(first) > 12 and "。" in said[:400] and re.search("[ぁ-ん]", first))
    return bool(speaks) and not (
        is_item
        or _PROSE.search(label)
        or directions().match(label)
        or aside_kind(label)
        or said[0] in MARKERS
    )


def _opens_with_a_name(label: str) -> bool:
    seated = _SEATED.fullmatch(label)
    tokens = tokenize(seated[2] if seated else label)
    return bool(tokens) and ("人名" in tokens[0].tag or bool(seated and is_name(seated[2] + "太郎")))


def _label(printed: str) -> Label:
    words = printed.strip("【】「」〔〕［］[]〈〉＜＞<>")
    if seated := _SEATED.fullmatch(words):
        return Label(words, seated[2], f"{seated[1]}番")
    label = parse_label(words)
    # Words that are neither a name nor a listed role are a role all the same, and so an official's.
    return label if label.role or is_name(label.name) or len(words) < 5 else Label(words, "", words)


def _fused(text: str, heads: Sequence[re.Match[str]], known: Sequence[Opening]) -> Iterator[Opening]:
    """Labels with no space after them: all through a file, or a marked one that has lost its own."""
    found = []
    for head in heads:
        start, before = head.start("label"), text[max(0, head.start() - 40) : head.start()].rstrip()
        is_free = (
            head["marker"] or not before or is_sentence(before[-6:]) or not re.search("[ぁ-ん]", before[-12:])
        )
        if (
            is_free
            and not head["opener"]
            and (length := _fused_length(head["label"]))
            and "。" in text[start : start + 600].partition("\n○")[0]
        ):
            label = parse_label(head["label"][:length])._replace(marker=head["marker"])
            found.append(Opening(label, "role", len(head["indent"]), head.start(), start + length))
    printed = {each.label.printed for each in known}
    is_plain = 2 * sum("（" in each or "(" in each for each in printed) <= len(printed)
    for is_marked in (True, False):
        own = [each for each in found if bool(each.label.marker) == is_marked]
        labels = Counter(each.label.printed for each in own)
        is_the_rule = (
            len(labels) > 1
            and len(own) > 2 * len(known)
            and (is_marked or max(labels.values()) > 1 or any(presides(each.label) for each in own))
        )
        for each in own:
            if is_the_rule or (
                is_marked and is_plain and known and (each.label.printed in printed or each.label.name)
            ):
                yield each


def _fused_length(words: str) -> int:
    """Of the label in 乙野町長除雪について; 0 in 市長は, which goes on."""
    length = 0
    for end in range(2, min(len(words) - 1, _LONGEST_FUSED) + 1):
        if (
            words[end - 1] in "長員事臣人監官幹番君者"
            and not _GOES_ON.match(words, end)
            and not re.search("[をのがは]", words[:end])
        ):
            ending = role_ending(words[:end])
            if (
                ending
                and is_role(words[:end])
                and (
                    not length
                    or not is_role(words[length:end])
                    or words[length] == "兼"
                    or words[length:end].startswith("公室")
                )
            ):
                length = end
                if ending[0].kind in ("chair", "officer", "member"):
                    break
    return length


def _with_names(text: str, openings: list[Opening]) -> list[Opening]:
    """Where most roles are followed by a short word and a space, that word is the name: 議長 丁野一郎 ."""
    nameless = {
        each.start: _NAME.match(text, each.end)
        for each in openings
        if each.label.role and not each.label.name
    }
    names = {
        start: found
        for start, found in nameless.items()
        if found and not re.search("[をのがはす]$|[ぁ-ん]{5}", found[1])
    }
    has_own = sum(
        bool(each.label.name) and len(each.label.printed.split()) > 1 and "（" not in each.label.printed
        for each in openings
    )
    if 2 * (len(names) + has_own) <= len(openings):
        return openings
    return [
        each._replace(
            label=each.label._replace(printed=f"{each.label.printed} {found[1]}", name=squeeze(found[1])),
            end=found.end(),
        )
        if (found := names.get(each.start))
        else each
        for each in openings
    ]
