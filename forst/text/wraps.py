"""Whether a line that has no full stop ends its sentence, or was only wrapped."""

import re

ITEM = re.compile(
    r"[○◯◎●◆◇■□△・※①-⑳]|[(（]?\d{1,2}[)）．.][　 ]|[(（]\d{1,2}[)）]"
    r"|\d{1,2}[　 ](?![年月日時分人件名円万億％%割回台歳])"
)
_LONGEST_HEADING = 45  # characters
POLITE = "(?:ます|です|ました|でした|ません|ましょう|でしょう|ください|下さい)"
_POLITE_END = re.compile(f"{POLITE}か?$")
_OPEN_END = re.compile(r"(?:[、，,]|[^ぁ-ん][をにのがはとでも]|[にで][はも])$")
# No sentence starts with these. 考え and 予定 are what a refusal hangs on: 実施する／考えはない.
_MID_SENTENCE = re.compile(
    r"[、。，．」）をんっゃゅょー]|[がはのにとで][^ぁ-ん]|ます|です|べき|という|との|かどうか|ので|けれど|よう[にな、]"
    r"|(?:考え|予定|計画|必要|意向|意思|状況|段階|こと|もの|わけ|つもり|ところ|方針|見込み|場合|おそれ)[はもがでにを]"
)
_NEW_SENTENCE = re.compile(
    r"(?:次に|まず|また|さらに|そして|しかし|最後に|以上|なお|そこで|第?[一二三四五1-5１-５](?:つ|点目|に))[、，はで]"
)
_CLAUSE = re.compile(r"[、，。]|[^ぁ-ん][はがも]|[にで]は|を")


def runs_on(line: str, following: str, *, is_punctuated: bool) -> bool:
    """Both lines are stripped. In a text that `is_punctuated`, only a heading or an item has no stop."""
    if _MID_SENTENCE.match(following) and not (_POLITE_END.search(line[-6:]) and following[0] > "ん"):
        return True
    if ITEM.match(following) or _POLITE_END.search(line[-6:]):
        return False
    if _OPEN_END.search(line[-2:]):
        return True
    is_heading = len(line) <= _LONGEST_HEADING and (
        ITEM.match(line) or line.endswith("について") or not _CLAUSE.search(line)
    )
    return is_punctuated and not is_heading and not _NEW_SENTENCE.match(following)
