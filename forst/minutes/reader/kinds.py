"""Whether a speech is a member's, an official's or the chair's."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import cast

from forst.minutes.reader.conventions import role_ending, squeeze
from forst.minutes.reader.turns import Label, Turn
from forst.minutes.speech import Kind

_PROCEDURE = re.compile(
    r"お諮り(?:いた)?します|異議(?:は)?(?:ありま|ございま)せんか|異議な[しい]\w{0,3}と認め|議題(?:と|に供)(?:いた)?します"
    r"|(?:休憩|再開|[開閉散延]会|続行|継続)を?(?:いた|と(?:いた)?)?します|会議を開きます|(?:許|許可(?:いた)?)します"
    r"|発言(?:を|は)?(?:願い|お願い|ありませ|ございませ)|(?:質[疑問]|ほかに|他に)\w{0,4}(?:ありま|ございま)せんか"
    r"|質[疑問](?:を(?:行い|続け|終結)|に入り|は終わ)|静粛に|起立を求め|^(?:\w{0,12}(?:答弁|説明|報告)を(?:求め|願い)ます。)$"
)
_CALL = re.compile(
    r"(?:^|[。\n]|(?<![かねよ])[、，])([^。\n、，]{1,40}?)(?:君|さん)?(?:[、，]?どうぞ)?[。．]?$"
)
_ASKING = re.compile(
    r"伺い(?:ます|たい|(?:いた)?し(?:ます|たい))|お(?:尋ね|聞き)(?:いた)?し(?:ます|たい)|お(?:聞かせ|答え|示し)(?:ください|願い)"
    r"|(?:でしょう|です|ます|ません)か[。？?]$|質問(?:を終わ|(?:いた)?します|させて)|(?:見解|所見)を求め|教えてください"
)
_ANSWERING = re.compile(
    r"お答え(?:を)?(?:いた|申し上げ|させて|します)|答弁(?:いた|申し上げ)|てまいり|[ご御](?:説明|報告)(?:いた|申し上げ)|についてで(?:あり|ござい)ますが"
)
_ROLE_BEFORE = re.compile(
    r"[\d〇一二三四五六七八九十百]{1,4}\s?番\Z|(?:(?!君)[\w・]){2,}\Z|(?<!\w)(?:[^\W君][ 　]{1,3})+\w\Z"
)
_CALLED = re.compile(r"(?<![\w・])([\w・]{4,36}?)(?:。|登壇)")
_BY_MARKER: dict[str, Kind] = {"○": "chair", "◆": "member", "◎": "official"}
_SHORT = 100


def name_roles(turns: Sequence[Turn], text: str) -> None:
    """Where the labels of one meeting give only a name, add the role from the chair's call or the roster."""
    unnamed = [turn for turn in turns if turn.label.name and turn.label.role in ("", "その他")]
    calls = defaultdict(list)
    for turn in unnamed:
        calls[turn.label.name].append(text[max(0, turn.start - 150) : turn.start])
    roles = {
        name: _role_beside(name, "\n".join(before[:3])) or _role_beside(name, turns[0].meeting.roster)
        for name, before in calls.items()
    }
    for turn in unnamed:
        turn.label = turn.label._replace(role=roles[turn.label.name] or turn.label.role)


def kinds_of(turns: Sequence[Turn], texts: Sequence[str]) -> list[Kind]:
    """The kind of each speech of one meeting."""
    markers = {turn.label.marker for turn in turns}
    marker_kinds = _BY_MARKER if {"◆", "◎"} <= markers or {"○", "◆"} <= markers else {}
    by_role = [_role_kind(turn.label.role) for turn in turns]
    marker_kinds = {**marker_kinds, **_own_markers(turns, by_role)}
    manner: dict[str, Counter[Kind]] = defaultdict(Counter)
    for turn, text, kind in zip(turns, texts, by_role, strict=True):
        if kind == "unknown":
            manner[turn.label.name or turn.label.printed].update(_manner(text))
    kinds: list[Kind] = []
    presiding: Label | None = None
    for turn, text, kind in zip(turns, texts, by_role, strict=True):
        label = turn.label
        if (
            kind in ("officer", "deputy")
            and "chair" in marker_kinds.values()
            and label.marker in marker_kinds
        ):
            kind = "chair" if marker_kinds[label.marker] == "chair" else "member"
        elif kind in ("officer", "deputy"):
            kind = "member" if _has_floor(label, kind, text, presiding) else "chair"
        elif kind == "unknown":
            votes = manner[label.name or label.printed]
            usual: Kind = "official" if label.role or _answer_is_due(kinds) else "member"
            kind = marker_kinds.get(label.marker) or (votes.most_common(1)[0][0] if votes else usual)
        if kind == "chair" and (presiding is None or _is_procedure(text)):
            presiding = label
        kinds.append(cast(Kind, kind))
    return kinds


def _own_markers(turns: Sequence[Turn], by_role: Sequence[str]) -> dict[str, Kind]:
    """What each marker stands for, where the file keeps one for each kind."""
    seen = defaultdict(set)
    for turn, kind in zip(turns, by_role, strict=True):
        if kind in ("chair", "member", "official"):
            seen[turn.label.marker].add(cast(Kind, kind))
    is_kept = len(seen) > 1 and all(len(kinds) == 1 for kinds in seen.values())
    return {marker: kinds.pop() for marker, kinds in seen.items() if marker} if is_kept else {}


@lru_cache(maxsize=1024)
def _role_kind(role: str) -> str:
    ending = role_ending(re.sub(r"[(（]\w+[)）]$", "", role))
    if ending and role[ending[1] :] == "理事" and ending[1] > 0:
        return "official"  # of a bureau, not of a committee
    return ending[0].kind if ending else "unknown"


def _has_floor(label: Label, rank: str, text: str, presiding: Label | None) -> bool:
    """Whether an officer speaks as a member: to ask while another presides, or to report to the plenary."""
    if (presiding and presiding.printed == label.printed) or _is_procedure(text):
        return False
    if rank == "deputy":
        return True
    if presiding is None:
        return False
    reports = presiding.role.endswith("議長") and (label.role != "委員長" or "報告" in text or "審査" in text)
    return reports or bool(_ASKING.search(text))


def _answer_is_due(kinds: list[Kind]) -> bool:
    """Whether a member has just spoken, or officials are answering one after another."""
    return kinds[-1:] in (["member"], ["official"]) or kinds[-2:] == ["member", "chair"]


def _manner(text: str) -> Counter[Kind]:
    if len(text) < 5 * _SHORT and _is_procedure(text):
        return Counter({"chair": 2})
    # Members also explain and pledge, but officials hardly ever ask.
    votes: dict[Kind, int] = {
        "member": 3 * len(_ASKING.findall(text)),
        "official": len(_ANSWERING.findall(text)),
    }
    return +Counter(votes)


def _is_procedure(text: str) -> bool:
    """Whether the speech opens or ends as only a chair's does. A member may end on 'どうですか、市長。'."""
    if _PROCEDURE.search(text[:60]) or _PROCEDURE.search(text[-40:]):
        return not re.search(r"伺い|お尋ね|お聞き|お聞かせ|質[疑問]を行います。\n?[^。]{40}", text)
    call = _CALL.search(text[-60:])
    if not call or _ASKING.search(text) or re.search("[すんう]か[。、，]", text) or len(text) > _SHORT:
        return False
    return bool(role_ending(call[1])) or text.endswith(("君。", "さん。"))


def _role_beside(name: str, text: str) -> str:
    """The role in 〔市長　乙野花子君登壇〕, in a roster's ３番　甲野太郎, or in the call 乙野教育長。"""
    for mention in re.finditer(r"[^\S\n]{0,6}".join(map(re.escape, name)), text):
        role = _ROLE_BEFORE.search(text[max(0, mention.start() - 50) : mention.start()].rstrip(" 　\t"))
        if role and role_ending(squeeze(role[0])):
            return squeeze(role[0])
    for call in reversed(_CALLED.findall(text)):
        surname = max(length for length in range(len(name) + 1) if call.startswith(name[:length]))
        if surname >= 2 and role_ending(call[surname:]):
            return str(call[surname:])
    return ""
