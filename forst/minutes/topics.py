"""A topic for each exchange: a noun phrase, in the speakers' own words, that could stand as a heading."""

import re
from collections.abc import Iterator, Sequence

from forst.minutes.cues import cue
from forst.minutes.terms import terms, words
from forst.text.brackets import stray_brackets
from forst.text.tokens import Token, tokenize

_LONGEST = 30  # characters
_LONGEST_FOUND = 20  # for a phrase that nobody announced
_LONGEST_ASK = 400

# Particles and set phrases that join nouns into one phrase.
_JOINT = re.compile(
    "(?:[へでと]|から|など)?の|や|・|及び|および|並びに|と|に(?:おける|向けた|関する|係る|対する|よる|伴う)"
)
_PLAIN = {"におけます": "における", "関します": "関する", "係ります": "係る", "対します": "対する"}
_POLITE = re.compile("|".join(_PLAIN))
_NUMERAL = "[〇一二三四五六七八九十百千万億何0-9０-９]"
_NUMBER = re.compile(f"{_NUMERAL}+[点問月日年人件回円つ度]|{_NUMERAL}{{2,}}")
# The cue that follows a phrase tells how far the ask is about it.
_STANDING = {"after_place": 0.4, "after_topic": 2.0, "after_setting": 0.6, "after_object": 1.3}


def announced_topic(phrase: str) -> str:
    """What a heading or an opener names: the whole phrase if it is short and plain, else its last nouns."""
    phrase = _POLITE.sub(lambda polite: _PLAIN[polite[0]], phrase).strip("、　 ")
    if aside := cue("aside", phrase):
        phrase = phrase[aside.end() :]
    if clause := cue("leading_clause", phrase):
        phrase = phrase[clause.end() :]
    tokens = tokenize(phrase)
    if not tokens or not (_is_noun(tokens[-1]) or phrase[-1] in "」）"):
        return ""
    if len(phrase) <= _LONGEST and not cue("clause", phrase) and not stray_brackets(phrase):
        return phrase if _says_something(phrase) else ""
    *_, (last, end) = ("", 0), *_noun_phrases(tokens, _LONGEST)
    return last if end == len(tokens) and _says_something(last) else ""


def closest_topic(topics: Sequence[str], ask: str, question: str) -> str:
    """Of several announced topics, the one that says most of the ask and least besides."""
    asked, mentioned = terms(ask), terms(question)

    def closeness(topic: str) -> float:
        own = terms(topic)
        return (len(own & asked) + len(own & mentioned) - len(own) / 2) / (len(own) + 2) ** 0.5

    return max(topics, key=closeness, default="")


def found_topic(ask: str, question: str, answer: str) -> str:
    """The noun phrase of the ask that the rest of the question and the answer most come back to."""
    ask = ask[-_LONGEST_ASK:]

    def weight(phrase: str) -> float:
        own = terms(_NUMBER.sub("、", phrase))
        returns = sum(1 + 2 * (term in answer) + min(question.count(term) - 1, 3) / 2 for term in sorted(own))
        end = ask.rindex(phrase) + len(phrase)
        standing = next(
            (factor for name, factor in _STANDING.items() if cue(name, ask[end - 1 : end + 8])), 1.0
        )
        return standing * (1 + end / len(ask)) * returns / (len(phrase) + 4) ** 0.4 * min(len(phrase), 5)

    phrases = [phrase for phrase, _ in _noun_phrases(tokenize(ask), _LONGEST_FOUND) if phrase in ask]
    topic = max(filter(_says_something, phrases), key=weight, default="")
    action = cue("action", ask.rpartition(topic)[2]) if topic and "の" not in topic else None
    return f"{topic}の{action['noun']}" if action else topic


def _is_noun(token: Token) -> bool:
    return token.pos in ("名詞", "接頭辞", "記号") or token.tag.startswith("接尾辞-名詞的")


def _noun_phrases(tokens: Sequence[Token], longest: int) -> Iterator[tuple[str, int]]:
    """Each chain of joined nouns, cut from the left to fit, with the number of the token after it."""
    chain: list[str] = []  # noun, joint, noun…
    joint = ""
    end = 0
    for number, (token, following) in enumerate(zip(tokens, [*tokens[1:], None], strict=True)):
        if not _joins_compound(token, following):
            joint += token.text
            continue
        if chain and not joint:
            chain[-1] += token.text
        elif chain and _JOINT.fullmatch(joint):
            chain += [joint, token.text]
        elif token.pos == "接尾辞":
            joint += token.text
            continue
        else:
            if phrase := _trimmed(chain, longest):
                yield phrase, end
            # 高い品質の野菜 must not become 品質の野菜.
            is_qualified = number and tokens[number - 1].pos == "形容詞" and len(token.surface) <= 2
            chain = [] if is_qualified and following and following.surface == "の" else [token.surface]
        joint, end = "", number + 1
    if phrase := _trimmed(chain, longest):
        yield phrase, end


def _joins_compound(token: Token, following: Token | None) -> bool:
    if token.pos == "形状詞" or token.tag == "接尾辞-形状詞的":
        return following is not None and _is_noun(following)
    is_verb_stem = following is not None and following.lemma in ("為る", "出来る", "致す")
    return _is_noun(token) and token.surface not in words("formal") and not is_verb_stem


def _trimmed(chain: list[str], longest: int) -> str:
    chain = chain[-2 * longest + 1 :]
    while chain and (sum(map(len, chain)) > longest or chain[0] in words("framing")):
        chain = chain[2:]
    while chain and chain[-1] in words("framing"):
        chain = chain[:-2]
    return "".join(chain)


def _says_something(phrase: str) -> bool:
    nouns = _JOINT.split(phrase)
    if len(phrase) < 2 or (len(nouns) == 1 and cue("person", phrase)):
        return False
    return any(terms(_NUMBER.sub("、", noun)) and noun not in words("empty") for noun in nouns)
