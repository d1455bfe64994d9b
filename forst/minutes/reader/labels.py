"""The label that opens a speech: ○３番（甲野太郎君）, ◎乙野市長, 丙野委員：."""

import re
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from forst.minutes.reader.conventions import role_ending, squeeze
from forst.minutes.reader.turns import Evidence, Label
from forst.text.tokens import Token, tokenize

LONGEST_LABEL = 130  # concurrent posts run to 70 characters, and a PDF may space them out

MARKERS = "○◯〇●◆◇◎■□◉⚪◦△▲▽▼☆★"

# Names hold kanji that need a variation selector or a private font, or that were lost on the way.
_RARE = r"\ue000-\uf8ff\ufe00-\ufe0f\U000e0100-\U000e01ef\ufffd〓■●?？＊"
_WORD = rf"[\w・･＝=‐\-／/＆&\s{_RARE}]"
_HONORIFIC = r"(?:君|くん|さん|氏)"
_BRACKETED = re.compile(
    rf"(?P<outside>(?:{_WORD}|(?<![ぁ-ん])、|[(（]\w{{1,12}}[)）](?=\w|[(（]))*?)[(（](?P<inside>(?:{_WORD}|、){{2,80}})[)）]"
    rf"(?![(（]{_WORD}{{2,14}}[)）](?<![壇手続読][)）])\s)(?:{_HONORIFIC}(?=\s|$))?"
)
# A slip of typing: the bracket is not closed, or is closed by another kind.
_UNCLOSED = re.compile(r"(\w{2,30}[(（][\w 　]{2,14}?(?:君|さん))[〕］\]」】]?(?=\s(?!\s*[)）]))")
_ENCLOSED = re.compile(
    rf"[【［\[〈＜<「〔]((?:{_WORD}|[:：]){{1,80}}(?:[(（]{_WORD}{{1,20}}[)）])?)[】］\]〉＞>」〕]"
)
# 問, 答２（町長） or 町長答弁: the label says what is done, with or without who does it.
_ACT = re.compile(
    r"(?P<who>[^\s。、:：()（）]{2,20}?の?)??[(（]?(?:再{0,2}|再々)(?P<act>質問|質疑|答弁|回答|(?<!\w)(?:意見|要望)(?=[(（]\w{2,12}[委議]員[)）])|(?<![^\s(（])[問答QAＱＡ])[\d①-⑳]{0,2}[)）]?"
    r"(?:\s?[(（](?P<inside>[^()（）。]{1,30})[)）])?(?:[.．]|(?=[\s:：]|$)|(?<=[)）])(?![をにはがのとで、]))"
)
_PIECE = re.compile(rf"\s*((?:[\w・･＝／{_RARE}]|[(（]\w{{1,3}}[)）](?=\w))+)(?=[\s:：「〔［(（]|$)")
_NAME = re.compile(rf"(?:[^\W\d_]|[・･＝{_RARE}]|[(（]\w{{1,3}}[)）]){{1,16}}")
_TITLED = re.compile(rf"(.+?)(?:{_HONORIFIC}|議員|委員)")
_AFTER_DIGIT = re.compile(r"(?<=\d) (?=番)")
_SEAT = re.compile(r"第?[\d〇一二三四五六七八九十百]{1,4}番(?:議員)?(?=\D)(?![場匠])")
_NO_SPEAKER = re.compile(
    r"[出欠]席|署名|説明のため|職務のため|日程|議案|傍聴|^(?:民生|児童|福祉|推進)委員|について|[をがはへ](?![ぁ-ん])[^ぁ-ん]{4}"
    r"|^その他$|^説明員$|^(?:議会)?事務局職員|[延成増身全伸助冗]長$|[のな](?:担当|代表|役)$"
)
_NO_NAME = re.compile(
    r"[〇一二三四五六七八九十百]+[名人]|なし|当時|再掲|案|.*(?:[登降]壇|拍手|朗読|説明|報告|[着退]席)"
)
# Words that stand where the role usually does, when name and role are both in the brackets.
_NO_ROLE = re.compile(r"|番外\d*番?|意見|要望|問|質[問疑]|答弁?|回答")
_PARTY = re.compile(r"(?:党|[^度渡]会|クラブ|議団|議員団|ネット|ネットワーク|無所属|連合|フォーラム)$")
# Not a speech but the rest of a sentence, or of a label such as 伊藤（裕）委員.
_GOES_ON = re.compile(r"[、，。]|[がのをにとへも](?![ぁ-ん])|は[、，]|(?:副?委員長?|議員|参考人|証人)\s")
_OFFICE = re.compile(
    r"副(?!島|田)|.長$|こども|子ども|まちづくり|くらし|みどり|ふるさと|すこやか|いきいき|にぎわい|ごみ|東京都"
)


class Found(NamedTuple):
    label: Label
    length: int
    evidence: Evidence


def match_label(line: str, *, names: bool = True) -> Found | None:
    """The label that a line opens with, once its marker is taken off. With `names`, a name alone will do."""
    line = line[:LONGEST_LABEL]
    if (enclosed := _ENCLOSED.match(line)) and (found := _enclosed(enclosed[1])):
        is_quoted = line[0] in "「〔" and re.match("[、，。がのをにとへもはで]|って", line[enclosed.end() :])
        who = match_label(line[enclosed.end() :], names=False) if is_anonymous(found.label) else None
        if who and not line[enclosed.end() + who.length :][:1].strip(" 　:："):  # 【質問】甲野議員
            return who._replace(length=enclosed.end() + who.length)
        return None if is_quoted else found._replace(length=enclosed.end())
    return _bracketed(line, names) or _unclosed(line) or _act(line) or _plain(line, names)


def presides(label: Label) -> bool:
    ending = role_ending(label.role)
    return ending is not None and ending[0].kind in ("chair", "officer", "deputy")


def is_anonymous(label: Label) -> bool:
    """問 or 答, with no word of who."""
    return label.role in ("質問者", "答弁者") and not label.name


def parse_label(printed: str) -> Label:
    """Name and role from words that are known to be a label."""
    found = match_label(printed)
    return found.label._replace(printed=printed) if found else Label(printed, _less_honorific(printed), "")


def _enclosed(words: str) -> Found | None:
    """甲野委員, or 議長：甲野太郎."""
    role, *name = re.split(r"[:：]|(?<=..)\s+(?=..)", words.strip(), maxsplit=1)
    if (
        name
        and is_role(squeeze(role))
        and not _name_and_role(role)[0]
        and _NAME.fullmatch(squeeze(name[0]))
        and not _NO_NAME.fullmatch(name[0])
    ):
        return _found(words, len(words), _less_honorific(name[0]), squeeze(role), "role")
    found = match_label(words)
    return found if found and found.length == len(words) and not _NO_NAME.search(words[-2:]) else None


def _act(line: str) -> Found | None:
    if not (match := _ACT.match(line)):
        return None
    who = (match["who"] or "").removesuffix("の")
    if who and not is_role(who):
        return None
    name, role = _name_and_role(who) if who else ("", "")
    if match["inside"] and not who:
        name, role = _split(match["inside"])
        name = name if role or is_name(name) else ""
    asks = match["act"][0] in "質問QＱ意要"
    found = _found(line, match.end(), name, role or ("質問者" if asks else "答弁者"), "role")
    # 問① and 問② are one speaker.
    return (
        found._replace(label=found.label._replace(printed=match["act"]))
        if is_anonymous(found.label)
        else found
    )


def _bracketed(line: str, names: bool) -> Found | None:
    """市長（乙野花子）, （乙野花子市長）, 乙野花子（市長） or （丙野一郎君）."""
    if not (match := _BRACKETED.match(line)):
        return None
    outside, inside, rest = squeeze(match["outside"]), squeeze(match["inside"]), line[match.end() :]
    set_off = not rest[:1].strip(" 　\t:：〔（(［")
    if _NO_NAME.fullmatch(inside) or not (
        set_off or (_is_one_word(match["outside"]) and not _GOES_ON.match(rest))
    ):
        return None
    name, role = _split(match["inside"])
    person = bool(_NAME.fullmatch(name)) and (inside.endswith(("君", "さん", "氏", "議員")) or is_name(name))
    if _NO_ROLE.fullmatch(outside):
        person = person or bool(names and not outside and set_off and re.fullmatch("[一-龥々]{3,6}", name))
        if not (role or person) or (outside and not role and not outside.startswith("番外")):
            return None
    elif is_role(outside) or outside in ("その他", "説明員"):
        if (role and not name) or _PARTY.search(name):  # 甲野委員（自民党）, 甲野議員（３番）
            name, outside = _name_and_role(outside)
        elif not _NAME.fullmatch(name):
            return None
        role = role if role.endswith("番") or (role and outside == "説明員") else outside
    elif role and not name and set_off and (_TITLED.fullmatch(outside) or is_name(outside)):
        name = _less_honorific(outside)
    elif person and set_off and len(outside) <= 20 and not re.search("[ぁ-ん、]", outside):
        return _found(line, match.end(), name, role or outside, "sure" if "君" in inside else "role")
    else:
        return None
    return _found(line, match.end(), name, role, "sure")


def _unclosed(line: str) -> Found | None:
    if (match := _UNCLOSED.match(line)) and (found := _bracketed(f"{match[1]}）", names=False)):
        return found._replace(length=match.end())
    return None


def _split(words: str) -> tuple[str, str]:
    """The name and role in a label's brackets, where either may be missing."""
    first, *others = words.split() or [""]
    if others and len(first) > 1 and is_role(first) and not _name_and_role(first)[0]:
        return _less_honorific("".join(others)), first
    words = squeeze(words)
    return _name_and_role(words) if is_role(words) else _name_after_role(_less_honorific(words))


def _plain(line: str, names: bool) -> Found | None:
    """甲野委員, 甲野　委員長, 総務課長, 議長　甲野太郎君 or 甲野太郎君: words up to a space."""
    pieces: list[re.Match[str]] = []
    while piece := _PIECE.match(line, pieces[-1].end() if pieces else 0):
        pieces.append(piece)
    joined = list(accumulate(piece[1] for piece in pieces))
    last = None
    for index, words in enumerate(joined):
        if last is not None and len(pieces[index][1]) > 1:
            break  # only a label that is spaced out goes on past a role: 副 委 員 長
        if is_role(words) or re.fullmatch(f"(?:{_SEAT.pattern})?{_NAME.pattern}{_HONORIFIC}", words):
            last = index
        elif last is None and len(words) > 12:
            break
    if last is None:
        return _bare_name(line, pieces, joined) if names else None
    words = joined[last]
    if not is_role(words):
        name, role = _name_after_role(_less_honorific(words))
        return _found(line, pieces[last].end(), name, role, "role")
    name, role = _name_and_role(words)
    if not name:
        for index in reversed(range(last + 1, min(last + 7, len(pieces)))):
            rest = joined[index][len(words) :]
            titled = re.fullmatch(f"{_NAME.pattern}(?:{_HONORIFIC}|(?<=..)議員)", rest)
            if (titled and (role.endswith("番") or not rest.endswith("議員"))) or is_name(rest):
                return _found(line, pieces[index].end(), _less_honorific(rest), role, "role")
    return _found(line, pieces[last].end(), name, role, "role")


def _bare_name(line: str, pieces: list[re.Match[str]], joined: list[str]) -> Found | None:
    fitting = [index for index, words in enumerate(joined[:6]) if len(words) <= 10 and _NAME.fullmatch(words)]
    if not fitting:
        return None
    index = next((index for index in reversed(fitting) if is_name(joined[index])), 0)
    return _found(line, pieces[index].end(), joined[index], "", "name")


def _found(line: str, length: int, name: str, role: str, evidence: Evidence) -> Found:
    return Found(Label(_printed(line[:length]), name, role), length, evidence)


def _printed(words: str) -> str:
    return squeeze(words) if _is_spaced_out(words) else _AFTER_DIGIT.sub("", words.strip())


def _is_spaced_out(words: str) -> bool:
    pieces = words.split()
    return len(pieces) > 1 and sum(len(piece) == 1 for piece in pieces) >= 0.6 * len(pieces)


def _is_one_word(words: str) -> bool:
    return len(_AFTER_DIGIT.sub("", words).split()) <= 1 or _is_spaced_out(words)


@lru_cache(maxsize=4096)
def is_role(words: str) -> bool:
    words = re.sub(r"[(（]\w+[)）]$", "", words)
    return bool(role_ending(words)) and not _NO_SPEAKER.search(words)


@lru_cache(maxsize=4096)
def is_name(words: str) -> bool:
    """Whether the dictionary takes the words for a person's name."""
    if not 2 <= len(words) <= 8 or not _NAME.fullmatch(words) or role_ending(words):
        return False
    tokens = tokenize(words)
    return any("人名" in token.tag for token in tokens) and all(
        "固有名詞" in token.tag or (len(token.surface) == 1 and token.pos != "助動詞") for token in tokens
    )


def _less_honorific(name: str) -> str:
    titled = _TITLED.fullmatch(name := squeeze(name))
    return titled[1] if titled else name


def _name_after_role(words: str) -> tuple[str, str]:
    """Split ３番甲野太郎 or 議長甲野太郎."""
    role = _SEAT.match(words) or re.match(r"副?(?:議長|委員長|知事|[市区町村]長)(?=..)", words)
    return (words[role.end() :], role[0]) if role else (words, "")


@lru_cache(maxsize=4096)
def _name_and_role(words: str) -> tuple[str, str]:
    """Split 甲野総務部長 where the dictionary finds the first word that could name an office."""
    if (seat := _SEAT.match(words)) and (titled := _TITLED.fullmatch(words, seat.end())):
        return titled[1], seat[0]
    rule, cut = role_ending(words) or (None, 0)
    if rule and rule.whole:
        return words[:cut], words[cut:]
    length = 0
    for token in tokenize(words):
        if length >= cut or _opens_office(token, words[length:], first=length == 0):
            break
        length += len(token.surface)
    name = words[:length].removesuffix("副")  # the dictionary reads 甲野副部長 as 甲|野副|部長
    return name, words[len(name) :]


def _opens_office(token: Token, rest: str, *, first: bool) -> bool:
    if _OFFICE.match(rest) or (not first and token.surface == "新"):
        return True
    if len(token.surface) == 1 or re.match("[ぁ-ん]", token.surface) or "人名" in token.tag:
        return False
    # Alone, 大橋 is a bridge and 千葉 a place; before さん, each is a person.
    return not (first and ("固有名詞" in token.tag or "人名" in tokenize(f"{token.surface}さん")[0].tag))
