"""Where a sentence may end, by `resources/endings.toml`. An ending keeps its mood."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from forst.discourse.segments import Segment
from forst.resources import read_table
from forst.summary.learned.verbs import Inflection, predicate_of
from forst.syntax.tree import ROOT
from forst.wording.phrases import Phrase

_BORROWED_MOOD, _BEFORE_CLOSING = "end in the next clause's mood", "end before a closing noun"
# Those after which readers find the most faults, so that the critic is told of them.
EARLY_ENDINGS = (_BORROWED_MOOD, _BEFORE_CLOSING, "end before but", "end before so", "end at a state")
TABLE = read_table("endings.toml")
_JOINT = re.compile("|".join(f"(?:{row['pattern']})()" for row in TABLE["joint"]))
_OPEN, _MOODS = (
    frozenset(Inflection(form, rest) for form, rests in TABLE[name].items() for rest in rests)
    for name in ("open", "moods")
)
_PATTERNS = {name: re.compile(row["pattern"]) for name, row in TABLE["pattern"].items()}
_HEARSAY = re.compile(
    "とのこと|そう(?:だ|である)|らしい|はず|ようだ|ようである|かもしれ|だろう|見込み|見通し"
)
_ANNOUNCED_ASK = re.compile("伺|尋ねし|尋ねいた|聞き|質問[しをいさ]")
_STATES = ("成る", "有る", "居る", "出来る", "御座る", "分かる", "思う", "考える", "感ずる", "言う", "聞く")
_QUOTED_CLAUSE = tuple(f"{kana}という" for kana in "るいたくうすむ")
_PAST = ("いる", "きた", "きている")


class Ending(NamedTuple):
    text: str  # without a stop
    rule: str = ""


class _Standing(NamedTuple):
    """What a phrase is to its sentence, as the phrases that hang on it need to know."""

    ending: Ending | None = None
    is_asserted: bool = False  # it is the speaker's own, under no condition, quotation or noun
    mood: Inflection | None = None
    asks: bool = False  # what hangs on it is what is asked about
    is_asked: bool = False  # it is part of a question
    auxiliary: str = ""  # the words from here on, if they only carry a mood: 必要がある


_EMBEDDED, _ASSERTED = _Standing(), _Standing(is_asserted=True)


def find_endings(segment: Segment, phrases: Sequence[Phrase]) -> list[Ending | None]:
    """For each phrase, how the sentence ends there, if it may."""
    standings = [_EMBEDDED] * len(phrases)
    for index in reversed(range(len(phrases))):
        phrase = phrases[index]
        text = phrase.text.rstrip("、。？")
        if "apology" in phrase.kinds:
            standings[index] = _ASSERTED
        elif phrase.head == ROOT:
            standings[index] = _last(segment, phrase, text)
        elif (head := standings[phrase.head]) is not _EMBEDDED:
            standings[index] = (
                (head.is_asked and _in_question(phrases, index, text, head))
                or (head.is_asserted and "predicate" in phrase.kinds and _clause(phrases, index, text, head))
                or _frame(segment, phrases, index, text, head)
            )
        elif "comma" in phrase.kinds and "predicate" in phrase.kinds and not _is_quoted(phrases, index):
            standings[index] = _apart(segment, phrases, index, text)
    return [each.ending for each in standings]


def _is_quoted(phrases: Sequence[Phrase], index: int) -> bool:
    while (index := phrases[index].head) != ROOT:
        if not phrases[index].kinds.isdisjoint(("quoting", "with", "condition", "instance")):
            return True
    return False


def _apart(segment: Segment, phrases: Sequence[Phrase], index: int, text: str) -> _Standing:
    """A clause with が, or a question among questions, is part of no other, wherever a parser hangs it."""
    if text.endswith("が") and (ending := _own_ending(phrases[index], text)):
        return _ended(phrases[index], ending)
    if text.endswith("のか") and segment.role == "question":
        return _in_question(phrases, index, text, _EMBEDDED) or _EMBEDDED
    return _EMBEDDED


def _last(segment: Segment, phrase: Phrase, text: str) -> _Standing:
    if text.endswith("について"):
        announces_question = segment.role == "topic" and _ANNOUNCED_ASK.search(segment.body, phrase.start)
        if segment.role == "question" or announces_question:
            return _asked_about(text.removesuffix("について"))
        return _Standing()
    is_noun = "noun" in phrase.kinds and text.endswith(phrase.stem.name)
    if not is_noun and _PATTERNS["unfinished"].search(text):
        return _ended(phrase, ending) if (ending := _own_ending(phrase, text)) else _ASSERTED
    standing = _ended(phrase, Ending(text))
    return standing._replace(asks=True, is_asked=True) if "asking" in phrase.kinds else standing


def _asked_about(noun: str) -> _Standing:
    return _Standing(Ending(noun + "は", "ask about"), asks=True, is_asked=True)


def _own_ending(phrase: Phrase, text: str) -> Ending | None:
    if text.endswith("し") and all(token.tag != "助詞-接続助詞" for token in phrase.tokens[-2:]):
        return None  # 尽くし is no 尽く and し
    if joint := _JOINT.search(text, len(text) - 5):
        row = TABLE["joint"][(joint.lastindex or 0) - 1]
        return Ending(text[: joint.start()] + row["to"], row["name"])
    return None


def _ended(phrase: Phrase, ending: Ending) -> _Standing:
    asks = bool(_PATTERNS["asking"].search(ending.text))
    is_act = not asks and "reporting" not in phrase.kinds and phrase.stem.tokens[-1].lemma not in _STATES
    predicate = predicate_of(phrase) if is_act else None
    mood = predicate and predicate.inflection_in(ending.text)
    is_asserted = not _HEARSAY.search(ending.text)
    return _Standing(
        ending, is_asserted, mood if mood in _MOODS else None, asks, asks or ending.text.endswith("か")
    )


def _in_question(phrases: Sequence[Phrase], index: int, text: str, head: _Standing) -> _Standing | None:
    """いつ始めるのかという点を伺う may end at か, and 時期と費用を伺う at either noun."""
    phrase = phrases[index]
    kinds, governor = phrase.kinds, phrases[phrase.head]
    # In 実施するか決めたのか, the first か is the object of a verb, and no question to the council.
    is_put = (
        head.asks or "verb" not in governor.kinds or ("comma" in kinds and "reporting" not in governor.kinds)
    )
    if "か" in text and is_put and (found := _PATTERNS["question"].search(text)):
        return _Standing(Ending(text[: found.start()], "end at a question"), True, is_asked=True)
    if "noun" not in kinds or ("predicate" in kinds and not text.endswith("だが")):
        return None
    if head.asks:
        is_theme = "noun" not in governor.kinds or not kinds.isdisjoint(("about", "listing", "with", "bare"))
    else:
        is_theme = not kinds.isdisjoint(("about", "wa")) and any(
            "interrogative" in each.kinds for each in phrases[index + 1 : phrase.head + 1]
        )
    if is_theme and kinds.isdisjoint(("oblique", "own", "addressee", "linking", "time")):
        found = _PATTERNS["asked_about"].search(text)
        if found and found.start() and ("comma" in kinds or "bare" not in kinds):
            return _asked_about(text[: found.start()])
    return _Standing(asks=head.asks, is_asked=True) if "formal" in kinds and head.asks else None


def _clause(phrases: Sequence[Phrase], index: int, text: str, head: _Standing) -> _Standing | None:
    phrase = phrases[index]
    if ending := _own_ending(phrase, text):
        rest = "".join([each.text for each in phrases[index + 1 :]])
        is_reported = not text.endswith("が") and _quotation_follows(phrases, index)
        if is_reported or _PATTERNS["refuting"].match(rest):
            return _EMBEDDED
        # おり、 and あり、 have no tense, and ask as much as the clause that they run on into.
        is_past = head.ending and head.ending.text.endswith(("た", "んだ", "いだ"))
        asks = head.is_asked and any("interrogative" in each.kinds for each in phrases[:index])
        return _ASSERTED if "clause" in phrase.kinds and (is_past or asks) else _ended(phrase, ending)
    if "clause" not in phrase.kinds and phrase.kinds.isdisjoint(("instance", "besides")):
        return None
    predicate = predicate_of(phrase)
    is_open = predicate and predicate.inflection_in(text) in _OPEN
    if predicate and is_open and head.mood and _shares_mood(phrases, index, head.mood):
        return _Standing(Ending(predicate.inflected(head.mood), _BORROWED_MOOD), True, head.mood)
    return _ASSERTED


def _quotation_follows(phrases: Sequence[Phrase], index: int) -> bool:
    """In 不要であり、戻すべきだと主張する, the first clause may be another's words too, whatever its head."""
    return any(
        each.kinds >= {"with", "predicate"}
        and not _PATTERNS["thinking"].match(phrases[each.head].text.rstrip("、。"))
        for each in phrases[index + 1 : phrases[index].head]
    )


def _shares_mood(phrases: Sequence[Phrase], index: int, mood: Inflection) -> bool:
    """Whether a clause is a like act of the same actor at the same time as the one that it runs on into."""
    phrase = phrases[index]
    if "adverbial" in phrase.kinds or phrase.stem.tokens[-1].lemma in _STATES:
        return False
    if _quotation_follows(phrases, index):
        return False
    between = phrases[index + 1 : phrase.head]
    if any(
        each.head == phrase.head and not each.kinds.isdisjoint(("time", "subject", "wa")) for each in between
    ):
        return False
    is_past = mood.form == "past" or mood.rest in _PAST
    return not any(
        each.head == index and ("subject" in each.kinds or ("earlier" in each.kinds and not is_past))
        for each in phrases[:index]
    )


def _frame(segment: Segment, phrases: Sequence[Phrase], index: int, text: str, head: _Standing) -> _Standing:
    """A phrase right before words that only close it: 進めたいと|考えている, 進める|必要が|ある."""
    phrase = phrases[index]
    if not head.is_asserted:
        return _EMBEDDED
    closed = head.ending.text if head.ending else phrases[phrase.head].text.rstrip("、。")
    if text.endswith(("と", "とは", "とも")) and _PATTERNS["thinking"].match(closed):
        if thought := _PATTERNS["thought"].search(text):
            return _ended(phrase, Ending(text[: thought.start()], "end at a wish or need"))
        return _ASSERTED
    if text == "ことから":
        return _ASSERTED
    if phrase.head != index + 1:
        return _EMBEDDED
    if "predicate" in phrase.kinds and text.endswith(_QUOTED_CLAUSE):
        explains = segment.role != "question" and _PATTERNS["explaining"].match(closed)
        is_own = not _PATTERNS["relaying"].search(segment.sentence.text)
        if is_own and (explains or _PATTERNS["closing"].match(closed)):
            return _ended(phrase, Ending(text.removesuffix("という"), _BEFORE_CLOSING))
    elif "relative" in phrase.kinds or "adjective" in phrase.kinds:
        if _PATTERNS["closing"].match(closed) and not text.endswith(("な", "いう")):
            return _ended(phrase, Ending(text, _BEFORE_CLOSING))
        auxiliary = head.auxiliary or closed
        predicate = predicate_of(phrase)
        if predicate and _PATTERNS["auxiliary"].match(auxiliary):
            own = predicate.inflection_in(text)
            if own in (("plain", ""), ("te", "いく")):
                return _Standing(None, True, Inflection("plain", auxiliary))
    elif _PATTERNS["auxiliary"].match(text + closed):
        return _Standing(is_asserted=True, auxiliary=text + closed)
    return _EMBEDDED
