"""An official's reply to the pieces at which an answer may start."""

from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property

from forst.minutes.cues import cue, is_courtesy, number_in
from forst.minutes.passage import Passage, Statement, statements
from forst.minutes.speech import Speech
from forst.minutes.terms import Weights, terms, weighted


class Break(IntEnum):
    """How plainly the speaker marks that another answer starts."""

    PARAGRAPH = 1
    SUBJECT = 2  # 図書館については、
    NEXT_SUBJECT = 3  # 次に、図書館については、
    OPENER = 4  # 次に、図書館についてでございますが、


@dataclass(frozen=True)
class Piece:
    """Sentences that belong to one answer."""

    passage: Passage
    mark: Break
    phrases: tuple[str, ...]  # what the speaker says it is about, from the broad to the narrow
    number: int | None  # 2 for 二点目
    resumes: bool  # it comes first, or after sentences that were left out
    counted: bool = False  # the speaker said how many answers follow, and marked just so many

    @cached_property
    def weights(self) -> Weights:
        return weighted((terms(self.passage.text), 1.0), (terms("、".join(self.phrases)), 2.0))


def cut_reply(reply: Speech) -> list[Piece]:
    """Cut wherever an answer may start, and leave greetings and handovers out."""
    pieces: list[Piece] = []
    announced = None
    interrupted = True
    only_opener = False  # the last piece has named its topic and said nothing yet
    for sentence in statements(reply):
        mark, phrases = _opening(sentence)
        if cue("handover", sentence.wording) or (not phrases and is_courtesy(sentence.wording)):
            announced = announced or number_in(cue("announcement", sentence.wording))
            interrupted = True
            continue
        if only_opener and interrupted and phrases:
            pieces.pop()  # its topic was left to a colleague
            only_opener = False
        if only_opener:
            pieces[-1] = replace(_extended(pieces[-1], sentence.end), phrases=pieces[-1].phrases + phrases)
        elif mark or interrupted:
            number = number_in(cue("numbered", sentence.wording))
            passage = Passage(reply, sentence.start, sentence.end)
            pieces.append(Piece(passage, mark or Break.PARAGRAPH, phrases, number, interrupted))
        else:
            pieces[-1] = _extended(pieces[-1], sentence.end)
        interrupted, only_opener = False, mark == Break.OPENER and _is_bare(sentence.wording)
    if only_opener and (interrupted or len(pieces) > 1):
        pieces.pop()
    if announced == sum(map(_is_marked, pieces)):
        return _at_marks(pieces)
    return pieces


def _opening(sentence: Statement) -> tuple[Break | None, tuple[str, ...]]:
    wording = sentence.wording
    if cue("continuation", wording):
        return None, ()
    if match := cue("opener", wording):
        rest = wording[match.end() :]
        inner = cue("first_part", rest) and (cue("opener", rest) or cue("subject", rest))
        return Break.OPENER, (match["phrase"], inner["phrase"]) if inner else (match["phrase"],)
    if match := cue("subject", wording):
        if cue("transition", wording) or cue("first_part", wording):
            return Break.NEXT_SUBJECT, (match["phrase"],)
        return Break.SUBJECT if sentence.opens_paragraph else Break.PARAGRAPH, (match["phrase"],)
    if cue("transition", wording):
        return Break.NEXT_SUBJECT if sentence.opens_paragraph else Break.SUBJECT, ()
    return Break.PARAGRAPH if sentence.opens_paragraph or cue("addition", wording) else None, ()


def _is_bare(opener: str) -> bool:
    """Whether the sentence names a topic and says nothing of it."""
    match = cue("opener", opener)
    return match is not None and match.end() == len(opener)


def _extended(piece: Piece, end: int) -> Piece:
    return replace(piece, passage=replace(piece.passage, end=end))


def _is_marked(piece: Piece) -> bool:
    return piece.mark >= Break.NEXT_SUBJECT or piece.resumes


def _at_marks(pieces: list[Piece]) -> list[Piece]:
    whole: list[Piece] = []
    for piece in pieces:
        if _is_marked(piece):
            whole.append(replace(piece, counted=True))
        else:
            whole[-1] = _extended(whole[-1], piece.passage.end)
    return whole
