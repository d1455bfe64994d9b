from pathlib import Path

import pytest

from forst import ForstError, Summarizer, digest, read_minutes
from forst.minutes.reader import parse_minutes

MINUTES = Path(__file__).parents[2] / "examples" / "minutes.txt"


def sides(exchanges):
    return [side for exchange in exchanges for side in (exchange.question, *exchange.answers)]


@pytest.mark.parametrize("method", ["learned", "paper"])
def test_each_summary_fits_and_points_into_its_speakers_own_words(method):
    minutes = read_minutes(MINUTES)
    exchanges = digest(minutes, 40, summarizer=Summarizer(method))
    assert any(exchange.answers for exchange in exchanges)
    for side in sides(exchanges):
        assert 0 < len(side.summary) <= 40
        assert side.spans and all(0 <= start < end <= len(side.source) for start, end in side.spans)
        assert side.source in "\n".join(s.text for s in minutes.speeches if s.speaker == side.speaker)


def test_a_path_gives_the_same_digest_with_the_sittings_date():
    exchanges = digest(str(MINUTES))
    assert exchanges == digest(read_minutes(MINUTES))
    assert {exchange.date for exchange in exchanges} == {read_minutes(MINUTES).speeches[0].date}


def test_a_sentence_past_the_limit_costs_only_its_own_summary():
    usual = digest(MINUTES)
    source = usual[0].answers[0].source
    words = source.splitlines()[-1][:-10]
    text = MINUTES.read_text(encoding="utf-8").replace(words, words + "体育館、" * 800)
    [unsummarized] = [side for side in sides(digest(parse_minutes(text))) if not side.summary]
    assert unsummarized.speaker == usual[0].answers[0].speaker
    assert "体育館、" * 800 in unsummarized.source


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [({"limit": 0}, "limit"), ({"summarizer": "paper"}, "summarizer"), ({"minutes": 3}, "path")],
)
def test_bad_arguments_are_named(arguments, cause):
    with pytest.raises(ForstError, match=cause):
        digest(**{"minutes": MINUTES} | arguments)
