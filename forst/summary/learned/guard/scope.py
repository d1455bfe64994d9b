"""An operator keeps its scope: a condition, a bound, a negation, a figure, an actor, a question word."""

import re

from forst.summary.learned.guard.clauses import Clauses, Pairs
from forst.syntax.tree import ROOT

# These look like conditions, and only lead in: 例えば, 資料を見ると, 市としては, 教えていただければ.
_SAYING = ("言う", "申す", "申し上げる", "例える", "伺う", "聞く", "補足")
_LEAD_IN = (*_SAYING, "見る", "考える", "思う", "関する", "つく", "於く")
_NO_CONDITION = re.compile("(?:[てで]も|^しては|いただければ|ですと|うち)、?$")
_RESTING_ON = ("得る", "経る", "受ける", "基づく", "下", "元")
_SINGLING = ("特に", "とりわけ")


def condition(clauses: Clauses) -> Pairs:
    for _, index in clauses.arcs("condition", "conditional", "sequel", "source"):
        phrase = clauses.phrases[index]
        is_lead_in = phrase.stem.tokens[0].lemma in _LEAD_IN or _NO_CONDITION.search(phrase.text)
        if not is_lead_in and not clauses.has(index, "object", "subject", "linking"):
            yield from ((each, index) for each in clauses.scope(index))
            for arc in clauses.whole(index, 2 + clauses.has(index, "noun")):
                yield from (arc, *clauses.listed_before(arc[1]))
            if phrase.stem.name == "場合":  # it holds to the end of the thought, past any clause on a noun
                stop = next(
                    (
                        each
                        for each in clauses.having("predicate")
                        if each > index and clauses.has(each, "comma")
                    ),
                    len(clauses.heads) - 1,
                )
                yield from ((each, index) for each in clauses.having("predicate") if index < each <= stop)
    for head, index in clauses.arcs("besides"):  # 遠隔化することで可能となる
        yield from ((head, index) for each in clauses.having("possible") if index < each <= head)
    for head, index in clauses.arcs("prerequisite"):
        if clauses.has(index, "means") and "によ" in clauses.phrases[index].text:  # 希望により
            yield from ((each, index) for each in clauses.scope(index))
        elif clauses.phrases[head].stem.tokens[0].lemma in _RESTING_ON and clauses.has(
            head, "clause", "formal"
        ):
            yield from ((each, head) for each in clauses.scope(head))  # 同意を得て
            yield head, index


def narrowing(clauses: Clauses) -> Pairs:
    for head, index in clauses.arcs("hedge", "until"):
        if not clauses.has(index, "anaphor", "verb", "copula"):
            yield head, index
            yield from clauses.whole(index, 4)
            if (
                clauses.has(index, "genitive")
                and clauses.has(head, "means", "goal")
                and clauses.heads[head] != ROOT
            ):
                yield clauses.heads[head], head
    for _, index in clauses.arcs("trial", "limiting", "bounding"):
        if not clauses.has(index, "concession", "reason"):
            yield from ((each, index) for each in clauses.scope(index))
        if clauses.has(index, "noun") and index and clauses.has(index - 1, "relative"):  # 提出した者だけが
            yield from clauses.run_up(index, commas=1)
    for _, index in clauses.arcs("time"):
        text = clauses.phrases[index].text
        if clauses.has(index, "earlier") or ("年" in text and (clauses.has(index, "wa") or "中に" in text)):
            yield clauses.heads[index], index
    for index, phrase in enumerate(clauses.phrases[:-1]):
        if phrase.text.endswith("から") and "まで" in clauses.phrases[index + 1].text:
            yield index + 1, index
    for head, index in clauses.arcs("formal"):
        if clauses.phrases[index].stem.name == "ところ" and clauses.has(index - 1, "time"):  # 今のところ
            yield head, index


def denied(clauses: Clauses, depth: int = 2) -> Pairs:
    return [
        arc
        for index in clauses.having("negative", "limiting")
        for arc in clauses.whole(index, depth, anaphors=True)
    ]


def all_that_is_denied(clauses: Clauses) -> Pairs:
    yield from denied(clauses, depth=12)
    themes = [
        each for each in clauses.having("about") if clauses.has(each, "wa") and clauses.is_telling(each)
    ]
    for index in clauses.having("negative"):
        if clauses.heads[index] == ROOT or clauses.has(index, "comma"):
            yield from ((index, each) for each in themes if each < index)


def figure(clauses: Clauses) -> Pairs:
    themes = sorted(clauses.having("wa", "about", "subject", "among"))
    for index in clauses.having("number"):
        if clauses.has(index, "time", "linking") or clauses.phrases[index].stem.name.endswith("目"):  # 二点目
            continue
        yield from clauses.whole(index, 2)
        head = clauses.heads[index]
        if (
            head != ROOT
            and clauses.has(index, "means", "bare", "goal", "range")
            and clauses.has(head, "predicate")
        ):
            yield head, index
        predicate = index if head == ROOT or clauses.has(index, "predicate") else head
        for each in (*clauses.dependents[predicate], max(index - 1, 0)):
            if (
                each < index
                and clauses.has(each, "wa", "subject", "about", "time", "among")
                and not clauses.has(each, "own", "anaphor")
            ):
                yield index, each
        for each in clauses.having("earlier"):
            if each < index and not any(
                clauses.kinds[between] >= {"predicate", "comma"} for between in range(each, index)
            ):
                yield index, each
        if not clauses.has(index, "genitive") or clauses.has(head, "bare"):
            for theme in [each for each in themes if each < index and clauses.is_telling(each)][-1:]:
                yield index, theme
                yield from clauses.run_up(theme) if clauses.has(theme, "among") else clauses.whole(theme, 1)


def actor(clauses: Clauses) -> Pairs:
    for head, index in clauses.arcs("actor", "people", "oblique"):
        if clauses.has(index, "about", "anaphor") or clauses.is_own(index):
            continue
        is_body = clauses.has(index, "actor")
        if clauses.has(index, "subject") or (is_body and clauses.has(index, "wa", "topic", "even")):
            # A humble predicate is the speaker's own act.
            yield from (
                (each, index)
                for each in clauses.scope(index)
                if each == head or not clauses.has(each, "humble")
            )
        elif is_body and clauses.has(index, "goal", "means"):
            yield from ((each, index) for each in (head, *clauses.addressed(index)))
    others = [
        each for each in clauses.having("actor") if clauses.has(each, "wa") and clauses.is_telling(each)
    ]
    for _, index in clauses.arcs("wa", "even") if others else ():  # 国では…、区も…
        if index > others[0] and clauses.is_own(index):
            yield from ((each, index) for each in clauses.scope(index))


def which_ones(clauses: Clauses) -> Pairs:
    """What narrows "all", a theme, a group of people, or those whom a measure is for."""
    for head, index in clauses.arcs("universal"):
        yield from clauses.whole(index, 4)
        for each in clauses.modifiers(head) if clauses.has(index, "genitive") else ():
            if each < index:
                yield from ((index, each), *clauses.whole(each, 4))
    for index in clauses.having("people"):
        if clauses.has(index, "wa", "about") and (clauses.modifiers(index) or clauses.has(index, "compound")):
            yield from ((each, index) for each in clauses.scope(index) if clauses.is_telling(index))
        for each in clauses.modifiers(index):
            if clauses.has(each, "relative", "genitive") and not clauses.has(each, "addressee", "time"):
                yield from ((index, each), *clauses.whole(each, 2 * clauses.has(each, "relative") or 1))
    for _, index in clauses.arcs("means"):  # 非課税世帯で、子のいる世帯
        word = clauses.phrases[index].stem.tokens[-1].lemma
        for each in clauses.having("people"):
            if each > index and clauses.phrases[each].stem.tokens[-1].lemma == word:
                yield each, index
    for index in clauses.having("wa", "about", "subject"):  # what is said holds only of those so described
        for each in clauses.modifiers(index) if clauses.is_telling(index) else ():
            if clauses.has(each, "relative") or (each == index - 1 and not clauses.has(index, "subject")):
                yield index, each
    for head, index in clauses.arcs("relative"):  # 特に通学路にある橋
        if any(each.stem.name in _SINGLING for each in clauses.phrases[max(index - 3, 0) : index]):
            yield head, index
    for head, index in clauses.arcs("people"):
        if clauses.has(index, "target"):  # it bears on every noun up to the next case particle
            nouns = range(index + 1, len(clauses.heads))
            last = next(
                (each for each in nouns if not clauses.has(each, "genitive", "listing", "adjective")), head
            )
            yield from ((each, index) for each in {head, last})
        elif clauses.has(index, "goal") and clauses.has(head, "relative") and clauses.heads[head] != ROOT:
            yield from ((head, index), (clauses.heads[head], head))
    for head, index in clauses.arcs("anaphor"):
        is_exact = (
            clauses.has(index, "determiner")
            and head == index + 1
            and clauses.has(head, "idiomatic", "people", "time", "number")
        )
        if is_exact or clauses.phrases[index].text in ("これらの", "それらの"):
            yield head, index


def question_word(clauses: Clauses) -> Pairs:
    for head, index in clauses.arcs("interrogative"):
        if not clauses.has(index, "even", "question", "copula"):
            yield head, index
            while (above := clauses.heads[head]) != ROOT and "か" not in clauses.phrases[head].text[-4:]:
                yield above, head
                head = above
