"""Verb forms, and polite predicates made plain."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from forst.text.edits import Edit
from forst.text.tokens import Token


class Verb(NamedTuple):
    plain: str
    stem: str
    te: str
    past: str
    negative: str  # less its final い


def _ichidan(stem: str, plain: str = "") -> Verb:
    return Verb(plain or stem + "る", stem, stem + "て", stem + "た", stem + "な")


# A godan verb's last kana → its stem, te form and negative.
_GODAN = {
    "う": ("い", "って", "わ"),
    "く": ("き", "いて", "か"),
    "ぐ": ("ぎ", "いで", "が"),
    "す": ("し", "して", "さ"),
    "つ": ("ち", "って", "た"),
    "ぬ": ("に", "んで", "な"),
    "ぶ": ("び", "んで", "ば"),
    "む": ("み", "んで", "ま"),
    "る": ("り", "って", "ら"),
}
_POLITE_OR_JOINED = re.compile("ま[すせし]|と(?:とも|共)に")
_AND_ALSO = re.compile("(?:ます)?と(?:とも|共)に(?=、)")
_SURU = _ichidan("し", "する")
_ARU = Verb("ある", "あり", "あって", "あった", "な")
_KURU = Verb("くる", "き", "きて", "きた", "こな")
_IKU = Verb("いく", "いき", "いって", "いった", "いかな")
# By lemma. Humble verbs take their plain counterparts.
_IRREGULAR = {
    "為る": _SURU,
    "致す": _SURU,
    "有る": _ARU,
    "御座る": _ARU,
    "居る": Verb("いる", "おり", "いて", "いた", "いな"),
}


def conjugate(verb: Token, before: Token | None = None) -> Verb | None:
    """The forms of a verb or a passive or causative ending, in its own spelling. None for other words."""
    if verb.lemma == "御座る" and before and before.surface.endswith("う"):  # ありがとう, 厳しゅう
        return None
    if before and before.tag == "助詞-接続助詞" and verb.lemma == "御座る":  # してございます
        return _IRREGULAR["居る"]
    if before and before.surface in ("て", "で", "は") and verb.lemma == "参る":
        return _IKU._replace(past="きた")  # ていく for what is to come, てきた for what has been done
    if verb.lemma in _IRREGULAR:
        return _IRREGULAR[verb.lemma]
    if verb.lemma == "来る":
        return _KURU if verb.base == "くる" else _ichidan("来")
    if verb.conjugation.startswith("五段") and verb.base[-1] in _GODAN:
        root, (stem, te, negative) = verb.base[:-1], _GODAN[verb.base[-1]]
        if verb.lemma == "行く":
            te = "って"
        elif verb.lemma in ("問う", "請う"):
            te = "うて"
        past = te[:-1] + ("た" if te[-1] == "て" else "だ")
        return Verb(verb.base, root + stem, root + te, root + past, root + negative + "な")
    if verb.conjugation == "サ行変格":
        stem = verb.base[:-2] + ("し" if verb.base[-2:] == "する" else "じ")
        return _ichidan(stem, verb.base if stem[-1] == "し" else "")
    if verb.conjugation.startswith(("上一段", "下一段", "助動詞-レル")):
        return _ichidan("づけ" if verb.surface.startswith("づけ") else verb.base[:-1])
    return None


def plain_edits(text: str, tokens: Sequence[Token], starts: Sequence[int]) -> Iterator[Edit]:
    """行いました → 行った: each ます goes, and its verb takes the same tense and polarity."""
    for found in _POLITE_OR_JOINED.finditer(text):
        index = bisect_left(starts, found.start())
        if (
            not index
            or starts[index] != found.start()
            or (token := tokens[index]).lemma not in ("ます", "と")
        ):
            continue
        before = tokens[index - 2] if index > 1 else None
        verb = conjugate(tokens[index - 1], before)
        if verb is None:
            continue
        # 進めるとともに、 → 進め、
        if (
            verb.stem != "いき"
            and (joint := _AND_ALSO.match(text, starts[index]))
            and (token.lemma == "ます" or tokens[index - 1].surface == verb.plain)
        ):
            yield Edit(starts[index - 1], joint.end(), verb.stem, "and also")
            continue
        continues = verb.stem in ("おり", "あり") and text.startswith("まして、", starts[index])
        for polite, plain in (
            ("ませんでした", verb.negative + "かった"),
            ("ません", verb.negative + "い"),
            ("ました", verb.past),
            ("まして", verb.stem if continues else verb.te),
            ("ます", verb.plain),
        ):
            if text.startswith(polite, starts[index]) and token.surface != "ますれ":
                yield Edit(starts[index - 1], starts[index] + len(polite), plain, "plain form")
                break
