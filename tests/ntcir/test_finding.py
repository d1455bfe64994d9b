"""NTCIR-15, -16 and -17 on a made-up sitting, with a summarizer that shows which passages it was given."""

import json

import pytest

from forst import Summarizer
from forst.minutes.speech import Speech
from forst.ntcir.filling import fill_sheet
from forst.ntcir.sheet import Sheet, Task
from forst.ntcir.speakers import holds_role, respelt, shortens_role

SITTING = [
    ("議長", "丁野四郎", "これより質問に入ります。"),
    ("三番", "甲野太郎", "初めに、防災対策について伺います。"),
    ("三番", "甲野太郎", "避難所の毛布が足りません。"),
    ("三番", "甲野太郎", "備蓄を増やすべきと考えますが、知事の見解を伺います。"),
    ("三番", "甲野太郎", "防災の要である堤防の点検を急ぐべきと考えますが、見解を伺います。"),
    ("三番", "甲野太郎", "次に、図書館について伺います。"),
    ("三番", "甲野太郎", "夜間も開館すべきと考えますが、知事の見解を伺います。"),
    ("知事", "乙野花子", "甲野太郎議員の一般質問にお答えいたします。"),
    ("知事", "乙野花子", "まず、避難所の備蓄についてでございます。"),
    ("知事", "乙野花子", "毛布を二倍に増やしてまいります。"),
    ("知事", "乙野花子", "次に、図書館の夜間の開館についてでございます。"),
    ("知事", "乙野花子", "来年度から午後九時まで開いてまいります。"),
    ("河川港湾整備局長", "丙野三郎", "堤防の点検についてでございますが、年内に終えてまいります。"),
]
ROLES = {"2024-06-10:知事": "乙野花子", "2024-06-10:河港局長": "丙野三郎"}
ITEM = {"ID": "a", "Date": "2024-06-10", "QuestionSpeaker": "甲野太郎（みどりの会）"}
LINES = ("QuestionStartingLine", "QuestionEndingLine", "AnswerStartingLine", "AnswerEndingLine")
LIBRARY = ITEM | {"SubTopic": "図書館", "QuestionLength": 50, "AnswerSpeaker": ["知事"], "AnswerLength": [50]}
DISASTER = ITEM | {
    "ID": "b",
    "SubTopic": "防災対策",
    "QuestionLength": 100,
    "AnswerSpeaker": ["河港局長", "知事"],
    "AnswerLength": [50, 50],
}
BLANKETS = ITEM | {"SubTopic": "防災", "QuestionSummary": "避難所の備蓄増を。", "AnswerSpeaker": "知事"}


class Quoter:
    def summarize(self, passage, limit, **hints):
        return passage.split("\n")[-1]

    def summarize_points(self, points, limit, *, numbers, **hints):
        return "".join(
            f"〔{n}〕{self.summarize(point, limit)}" for n, point in zip(numbers, points, strict=True)
        )


@pytest.fixture
def fill(tmp_path):
    def fill(*records, roles=None, summarizer=None):
        task = Task.DIALOG if "QuestionLength" in records[0] else Task.ANSWERING
        day = {"Volume": "令和6年第2回定例会", "Title": "会議録"}
        if task is Task.DIALOG:
            day |= {"Year": 6, "Month": 6, "Day": 10}
            rows = [
                day | {"Line": n, "Speaker": name, "Utterance": text}
                for n, (_, name, text) in enumerate(SITTING, 1)
            ]
        else:
            day |= {"Date": "2024-06-10", "QuestionSpeaker": None, "Speaker": None}
            rows = [
                day | {"SpeakerPosition": role, "SpeakerName": name, "Utterance": text}
                for role, name, text in SITTING
            ]
        files = {"minutes": tmp_path / "minutes.json"} | ({"roles": tmp_path / "roles.json"} if roles else {})
        for path, content in zip(files.values(), (rows, roles), strict=False):
            path.write_text(json.dumps(content), encoding="utf-8")
        sheet, warnings = fill_sheet(
            Sheet("sheet.json", task, list(records)), summarizer or Quoter(), **files
        )
        return sheet.records, warnings

    return fill


def line(number):
    return SITTING[number - 1][2]


@pytest.mark.parametrize("roles", [None, ROLES])
def test_a_blank_sheet_gets_its_passages_and_lines(fill, roles):
    (library, disaster), warnings = fill(LIBRARY, DISASTER, roles=roles)
    assert (library["QuestionSummary"], library["AnswerSummary"]) == (line(7), [line(12)])
    assert [library[field] for field in LINES] == [6, 7, [11], [12]]
    assert disaster["QuestionSummary"] == f"〔1〕{line(4)}〔2〕{line(5)}"
    assert disaster["AnswerSummary"] == [f"〔2〕{line(13)}", f"〔1〕{line(10)}"]
    assert [disaster[field] for field in LINES] == [2, 5, [13, 9], [13, 10]]
    assert warnings == []


def test_the_sheets_lines_overrule_its_topic(fill):
    given = dict(zip(LINES, [3, 4, [9], [10]], strict=True))
    [filled], _ = fill(LIBRARY | given)
    assert (filled["QuestionSummary"], filled["AnswerSummary"]) == (line(4), [line(10)])
    assert given.items() <= filled.items()


def test_points_are_numbered_within_given_lines_too(fill):
    [filled], _ = fill(DISASTER | dict(zip(LINES, [2, 5, [13, 9], [13, 10]], strict=True)))
    assert filled["AnswerSummary"] == [f"〔2〕{line(13)}", f"〔1〕{line(10)}"]


def test_lines_that_are_missing_or_wrong_are_searched_for(fill):
    [filled], warnings = fill(LIBRARY | dict(zip(LINES, [6, 7, [90], [91]], strict=True)))
    assert [filled[field] for field in LINES] == [6, 7, [11], [12]]
    assert warnings == ["a: lines 90-91 are not in the minutes of 2024-06-10, so they were searched"]


def test_an_old_summary_changes_nothing(fill):
    old = {"QuestionSummary": "避難所の毛布の備蓄を。", "AnswerSummary": ["毛布を二倍に。"]}
    assert fill(LIBRARY | old) == fill(LIBRARY)
    assert fill(BLANKETS | {"AnswerSummary": "図書館を午後九時まで開く。"}) == fill(BLANKETS)


@pytest.mark.parametrize("item", [LIBRARY, BLANKETS])
@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"QuestionSpeaker": "甲野次郎（みどりの会）"}, "no speech by 甲野次郎"),
        ({"Date": "2024-06-11"}, "2024-06-11"),
    ],
)
def test_a_missing_speaker_or_date_costs_only_its_item(fill, item, change, cause):
    (lost, kept), [warning] = fill(item | change | {"ID": "lost"}, item)
    assert warning.startswith("lost: ") and cause in warning
    assert not any(lost["AnswerSummary"]) and all(kept["AnswerSummary"]) and kept["AnswerSummary"]


def test_a_missing_official_costs_only_that_answer(fill):
    item = LIBRARY | {"AnswerSpeaker": ["知事", "警察本部長"], "AnswerLength": [50, 50]}
    [filled], [warning] = fill(item, roles=ROLES)
    assert (filled["QuestionSummary"], filled["AnswerSummary"]) == (line(7), [line(12), ""])
    assert "no answer by 警察本部長" in warning


def test_a_questions_summary_finds_its_answer(fill):
    items = [
        BLANKETS,
        BLANKETS
        | {"SubTopic": "図書館", "QuestionSummary": "夜間も開館を。", "QuestionSpeaker": "甲野　太郎"},
        BLANKETS | {"QuestionSummary": "点検を急げ。", "AnswerSpeaker": "河港局長"},
    ]
    records, warnings = fill(*(item | {"ID": str(number)} for number, item in enumerate(items)))
    assert ([record["AnswerSummary"] for record in records], warnings) == ([line(10), line(12), line(13)], [])


@pytest.mark.parametrize("method", ["learned", "paper"])
def test_real_summaries_keep_their_limits_and_numbers(fill, method):
    (library, disaster), _ = fill(LIBRARY, DISASTER, summarizer=Summarizer(method))
    assert 0 < len(library["QuestionSummary"]) <= 50 and "〔" not in library["QuestionSummary"]
    assert [summary[:3] for summary in disaster["AnswerSummary"]] == ["〔2〕", "〔1〕"]
    assert len(disaster["QuestionSummary"]) <= 100 and max(map(len, disaster["AnswerSummary"])) <= 50


@pytest.mark.parametrize(
    ("held", "listed", "same"),
    [
        ("副知事", "乙野副知事", True),
        ("副知事", "丙野副知事", False),
        ("副知事", "知事", False),
        ("知事", "副知事", False),
        ("下水道局長", "水道局長", False),
        ("住宅政策本部長", "住政本部長", True),
        ("", "知事", False),
    ],
)
def test_roles_as_sheets_spell_them(held, listed, same):
    speech = Speech(held, "乙野花子", held, "official", "")
    assert (holds_role(speech, listed) or shortens_role(speech, listed)) == same


def test_a_given_name_may_be_in_hiragana_on_one_side():
    assert respelt("甲野太郎（みどりの会）", {"甲野たろう", "乙野はなこ"}) == "甲野たろう"
    assert respelt("甲野太郎", {"甲野たろう", "甲野じろう"}) == "甲野太郎"
    assert respelt("甲野太郎", {"甲野次郎"}) == "甲野太郎"
