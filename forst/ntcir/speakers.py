"""Who in the minutes is meant by a sheet's name or role."""

import re
from collections.abc import Collection

from forst.minutes.speech import Speech, plain_name


def is_by(speech: Speech, name: str) -> bool:
    wanted = plain_name(name)
    return bool(wanted) and wanted in (plain_name(speech.name), plain_name(speech.sheet_speaker or ""))


def respelt(name: str, names: Collection[str]) -> str:
    """The one of `names` that is this name, perhaps with its given name in hiragana: 甲野たろう, 甲野太郎."""
    name = plain_name(name)
    alike = [other for other in names if _differ_in_spelling(name, other)]
    return alike[0] if len(alike) == 1 else name


def _differ_in_spelling(name: str, other: str) -> bool:
    surnames = (re.fullmatch("([一-龥々]+)[ぁ-ん]+", each) for each in (name, other))
    in_kana = [surname[1] for surname in surnames if surname]
    return len(in_kana) == 1 and name.startswith(in_kana[0]) and other.startswith(in_kana[0])


def holds_role(speech: Speech, role: str) -> bool:
    """Whether the speaker's role is this one, also as 甲野副知事."""
    role, held = plain_name(role), plain_name(speech.role)
    surname = role.removesuffix(held)
    return bool(held) and role.endswith(held) and plain_name(speech.name).startswith(surname)


def shortens_role(speech: Speech, role: str) -> bool:
    """Whether `role` is the speaker's with characters left out, as オリパラ局長 is."""
    role, held = plain_name(role), plain_name(speech.role)
    # 水道局長 is not short for 下水道局長, nor 知事 for 副知事.
    if not role or len(held) < len(role) + 2 or role[-1] != held[-1]:
        return False
    remaining = iter(held)
    return all(character in remaining for character in role)
