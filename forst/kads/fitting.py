"""Generated text to a summary within a character limit."""

import re
from collections.abc import Sequence
from itertools import accumulate

from forst.text.brackets import stray_brackets
from forst.text.sentences import split_sentences
from forst.text.tokens import tokenize

_CUT = "…"
# Word-piece tokenizers put a space between any two pieces.
_SPACE_IN_JAPANESE = re.compile(r"(?<=[、-鿿！-｠]) +| +(?=[、-鿿！-｠])")


def fit(drafts: Sequence[str], limit: int) -> str:
    """The first draft that fits; else a draft's opening sentences; else whole words, marked as cut."""
    drafts = [tidy for draft in drafts if (tidy := _SPACE_IN_JAPANESE.sub("", " ".join(draft.split())))]
    for draft in drafts:
        if len(draft) <= limit:
            return draft
    for draft in drafts:
        if ends := [sentence.end for sentence in split_sentences(draft) if sentence.end <= limit]:
            return draft[: ends[-1]]
    return _opening_words(drafts[0], limit) if drafts else ""


def close(unfinished: str) -> str:
    """A draft that ran out of tokens, less its broken last sentence; a lone sentence is marked as cut."""
    sentences = split_sentences(unfinished)
    if len(sentences) > 1:
        return unfinished[: sentences[-2].end]
    return _opening_words(unfinished, len(unfinished))


def _opening_words(draft: str, limit: int) -> str:
    for end in reversed(list(accumulate(len(token.text) for token in tokenize(draft)))):
        around = draft[end - 1 : end + 1]
        inside_spaced_word = around.isascii() and " " not in around
        if end + len(_CUT) <= limit and not inside_spaced_word and not stray_brackets(draft[:end]):
            return draft[:end].rstrip("、, ") + _CUT
    return ""
