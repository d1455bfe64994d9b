"""A passage as segments: sentences, cut again where one announces a topic or turns to ask."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from forst.discourse.roles import Role, role_of
from forst.errors import TooLongError
from forst.resources import read_table
from forst.text.brackets import bracket_pairs
from forst.text.sentences import Sentence, split_sentences

MAX_PASSAGE = 200_000
MAX_SENTENCE = 3_000
MAX_SENTENCES = 10_000

_FRAME_REACH = 3  # segments

_TABLE = read_table("segments.toml")
_PATTERNS = {name: re.compile(row["pattern"]) for name, row in _TABLE["pattern"].items()}
_EMPTY_WORDS = frozenset(_TABLE["empty_words"].split())
_WESTERN_COMMA = re.compile(
    "[，､,](?:(?<![0-9０-９]，)(?<![ -~０-９],)|(?:(?<=，)|(?<=[０-９],))(?![0-9０-９]{3}))"
)
_LETTER = re.compile(r"\w")
_STOPS = "。．.｡！!？?"
TERM = re.compile("[一-龥々ァ-ヶーＡ-ＺA-Z]{2,}")


class Segment(NamedTuple):
    sentence: Sentence
    body: str  # the text with 、 for every comma, less the stop or the particle that joins it to the next
    role: Role
    opens: bool = False  # it starts a new topic
    bare: bool = False  # it asks, but only the segments before it say about what: 見解を伺います。
    qualified: bool = False  # the next segment limits or denies it: ただし、…
    framed: bool = False  # the segment before says whose words or what supposition it is: こう述べました。


def read_segments(passage: str, *, whole_sentences: bool = False, keep_joined: bool = False) -> list[Segment]:
    """With `keep_joined`, only announcements are cut off: a clause cannot end a sentence unless rewritten."""
    if len(passage) > MAX_PASSAGE:
        raise TooLongError(
            "the passage has {count:,} characters; the most is {limit:,}",
            count=len(passage),
            limit=MAX_PASSAGE,
        )
    segments: list[Segment] = []
    sentences = split_sentences(passage, tight=not whole_sentences)
    if len(sentences) > MAX_SENTENCES:
        raise TooLongError(
            "the passage has {count:,} sentences; the most is {limit:,}",
            count=len(sentences),
            limit=MAX_SENTENCES,
        )
    for sentence in sentences:
        if len(sentence.text) > MAX_SENTENCE:
            raise TooLongError(
                "the sentence at character {place:,} runs for {count:,} characters without a full "
                "stop; the most is {limit:,}",
                place=sentence.start + 1,
                count=len(sentence.text),
                limit=MAX_SENTENCE,
            )
        if not _LETTER.search(body := _WESTERN_COMMA.sub("、", sentence.text).rstrip(_STOPS)):
            continue
        if whole_sentences:
            segments.append(Segment(sentence, body, role_of(sentence.text)))
        else:
            segments += _cut(sentence, body, keep_joined)
    _relate(segments)
    if not whole_sentences and len(segments) > 1 and _asks_at_last(segments[-1]):
        segments[-1] = segments[-1]._replace(role="question", opens=False)
    return segments


def _relate(segments: list[Segment]) -> None:
    """Mark what each segment is to its neighbours."""
    frame_left = 0
    for index, after in enumerate(segments[1:]):
        segment = segments[index]
        if _announces(segment, segments[index - 1] if index else None, after):
            segments[index] = segment._replace(role="topic", opens=True)
        elif _leads_in(segment, after):
            segments[index] = segment._replace(role="courtesy", bare=False)
        elif _qualifies(after, segment):
            segments[index] = segment._replace(qualified=True)
        frame_left = _FRAME_REACH if _PATTERNS["frame"].search(segment.body) else frame_left - 1
        if (
            frame_left > 0
            and after.role in ("statement", "answer")
            and not _PATTERNS["after_frame"].match(after.body)
        ):
            segments[index + 1] = after._replace(framed=True)
        else:
            frame_left = 0


def _asks_at_last(segment: Segment) -> bool:
    """With nothing after it to announce, Xについてお尋ねします is the question itself."""
    return segment.role == "topic" and bool(_PATTERNS["closing_ask"].search(segment.body))


def _leads_in(segment: Segment, after: Segment) -> bool:
    """教育長に伺います only says whom the next question is for."""
    return (
        segment.role == "question"
        and after.role not in ("topic", "courtesy")
        and not after.opens
        and segment.sentence.text.startswith(segment.body + "。")
        and bool(_PATTERNS["lead_in"].fullmatch(segment.body))
    )


def _qualifies(after: Segment, segment: Segment) -> bool:
    if segment.role not in ("statement", "answer") or after.opens:
        return False
    # A plain sentence in polite speech is not asserted: 昼食を出す。そのような取り組みを求めます。
    is_gathered = _PATTERNS["gathering"].match(after.body) and not _PATTERNS["polite"].search(segment.body)
    return bool(is_gathered or _PATTERNS["proviso"].match(after.body))


def _announces(segment: Segment, before: Segment | None, after: Segment) -> bool:
    """防災について伺います is a heading where nothing leads up to it and an argument follows."""
    return (
        segment.role == "question"
        and (before is None or before.role in ("question", "topic", "courtesy"))
        and after.role in ("statement", "opinion", "topic")
        and bool(_PATTERNS["heading"].search(segment.body))
    )


def _cut(sentence: Sentence, body: str, keep_joined: bool) -> Iterator[Segment]:
    opens = bool(_PATTERNS["opener"].match(body))
    if (announced := _PATTERNS["announcement"].match(body)) and not _quoted(body, announced.end()):
        end = announced.end()
        yield Segment(sentence.cut(0, end), body[: announced.start("joint")], "topic", opens=True)
        sentence, body, opens = sentence.cut(end, len(sentence.text)), body[end:], False
    role = role_of(sentence.text)
    start = 0
    if role == "question" and not keep_joined:
        for turn in _PATTERNS["turn"].finditer(body):
            clause, rest = body[start : turn.start()], body[turn.end() :]
            asks = turn[0] in ("", "、", "とともに、", "のと、")
            if rest and not _quoted(body, turn.end()) and _turns(clause, rest, asks):
                part = sentence.cut(start, turn.end())
                yield Segment(
                    part, clause, "question" if asks else "opinion", opens, asks and _is_bare(clause)
                )
                start, opens = turn.end(), False
    if start:
        sentence, body = sentence.cut(start, len(sentence.text)), body[start:]
    yield Segment(sentence, body, role, opens or role == "topic", role == "question" and _is_bare(body))


def _turns(clause: str, rest: str, asks: bool) -> bool:
    if asks:
        return (
            bool(_PATTERNS["asked"].search(clause))
            or (_is_bare(rest) and bool(_PATTERNS["second_question"].search(rest)))
            or bool(_PATTERNS["addition"].match(rest))
        )
    return _is_bare(rest) or bool(_PATTERNS["opinion"].search(clause))


def _is_bare(question: str) -> bool:
    return len(question) < 60 and all(
        term in _EMPTY_WORDS or _PATTERNS["official"].fullmatch(term)
        for term in TERM.findall(_PATTERNS["politeness"].sub("、", question))
    )


def _quoted(text: str, position: int) -> bool:
    return any(start < position <= end for start, end in bracket_pairs(text))


def split_points(segments: list[Segment]) -> list[list[Segment]]:
    """Group a passage's segments by the question that they ask, or the topic that they answer."""
    asks = {
        index
        for index, segment in enumerate(segments)
        if segment.role == "question" and not _PATTERNS["rhetorical"].search(segment.body)
    }
    last_ask = max(asks, default=-1)
    points: list[list[Segment]] = [[]]
    has_content = has_asked = False
    for index, segment in enumerate(segments):
        if asks:
            starts = has_asked and index <= last_ask and not segment.bare
        else:
            starts = has_content and segment.opens
        if starts:
            points.append([])
            has_content = has_asked = False
        points[-1].append(segment)
        has_content |= segment.role not in ("topic", "courtesy")
        has_asked |= index in asks
    return points
