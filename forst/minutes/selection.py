"""Which exchanges a digest keeps: those that mention some words, or those of some members."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property

from forst.errors import ForstError
from forst.minutes.exchanges.exchange import Exchange
from forst.minutes.exchanges.passage import Passage
from forst.minutes.speech import Speech, plain_name

# 教育 is not mentioned in 教育長 or 教育部長. The page's search uses this too.
NOT_IN_A_TITLE = "(?![一-龥]{0,6}(?:[部課局室]長|大臣)|長(?![一-龥いくさ]))"
_TITLE = re.compile("(?:議員|委員|君|さん|氏)$")


@dataclass(frozen=True)
class Selection:
    """Either may be empty, and then lets all through."""

    words: Collection[str] = ()
    members: Collection[str] = ()

    def __post_init__(self) -> None:
        if not all(isinstance(each, str) and each.strip() for each in (*self.words, *self.members)):
            raise ForstError("a word or a member to look for must be some text, and not empty")

    def may_be_among(self, turns: Iterable[Speech], replies: Iterable[Speech]) -> bool:
        turns = list(turns)
        return any(map(self._is_by_a_member, turns)) and self._mentions(
            each.text for each in (*turns, *replies)
        )

    def keeps(self, exchange: Exchange[Passage]) -> bool:
        passages = (*exchange.sides, *exchange.other_replies)
        texts = [exchange.topic, exchange.section, *(each.text for each in passages)]
        return self._is_by_a_member(exchange.question.speech) and self._mentions(texts)

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return re.compile(f"(?:{'|'.join(re.escape(_folded(word)) for word in self.words)}){NOT_IN_A_TITLE}")

    def _mentions(self, texts: Iterable[str]) -> bool:
        return not self.words or any(self._pattern.search(_folded(text)) for text in texts)

    def _is_by_a_member(self, speech: Speech) -> bool:
        """The minutes or the user may give only the surname, or the seat."""
        name, role = plain_name(speech.name), plain_name(speech.role)
        wanted = [_TITLE.sub("", plain_name(member)) or member for member in self.members]
        return not wanted or any(
            each == role or (name and (name.startswith(each) or each.startswith(name))) for each in wanted
        )


def _folded(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())
