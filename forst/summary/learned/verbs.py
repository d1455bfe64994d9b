"""A phrase's verb, taken apart so that it can be given another ending."""

from typing import NamedTuple

from forst.wording.conjugation import Verb, conjugate
from forst.wording.phrases import Phrase


class Inflection(NamedTuple):
    """What follows a verb's root: 進めていく is ("te", "いく")."""

    form: str  # a field of Verb
    rest: str


class Predicate(NamedTuple):
    before: str  # 実施, of 実施する
    verb: Verb

    def inflected(self, inflection: Inflection) -> str:
        return f"{self.before}{getattr(self.verb, inflection.form)}{inflection.rest}"

    def inflection_in(self, text: str) -> Inflection | None:
        for form in ("te", "past", "negative", "plain", "stem"):
            if text.startswith(opening := self.before + getattr(self.verb, form)):
                rest = text[len(opening) :]
                if form != "past" or not rest.startswith("い"):  # したい is no past
                    return Inflection(form, rest)
        return None


def predicate_of(phrase: Phrase) -> Predicate | None:
    """None unless the phrase's stem is a verb that stands whole in its text."""
    if "verb" not in phrase.kinds or "about" in phrase.kinds or phrase.tokens[0].lemma == "御":
        return None
    *others, last = phrase.stem.tokens
    verb = conjugate(last)
    if verb is None or (last.surface == "行っ" and last.lemma == "行く"):  # it is as often 行う
        return None
    before = "".join([token.surface for token in others])
    if others and not phrase.text.startswith(before):  # a numeral was rewritten
        opening, word, _ = phrase.text.rpartition(others[-1].surface)
        return Predicate(opening + word, verb) if word else None
    return Predicate(before, verb)
