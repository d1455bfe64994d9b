import json
import textwrap
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from forst import ForstError, documents, read_minutes
from forst.minutes.reader import parse_minutes

EXAMPLE = Path(__file__).parents[3] / "examples" / "minutes.txt"
TEXT = EXAMPLE.read_text(encoding="utf-8")


def said(minutes):
    return [(speech.speaker, speech.kind, speech.text) for speech in minutes.speeches]


def unbroken(minutes):
    return [(speech.name, speech.kind, "".join(speech.text.split())) for speech in minutes.speeches]


def assert_offsets_hold(minutes):
    for speech in minutes.speeches:
        assert speech.text == speech.text.strip() != ""
        for position, character in enumerate(speech.text):
            start, end = speech.source_span(position, position + 1)
            assert character == "\n" or minutes.text[start:end] == character


def member_says(words):
    return (
        parse_minutes(f"○１番（甲野太郎君）　{words}\n○市長（乙野花子君）　お答えします。").speeches[0].text
    )


def test_the_example():
    minutes = read_minutes(EXAMPLE)
    first, call, question = minutes.speeches[:3]
    assert (first.date, first.title) == ("2024-06-10", "令和６年第２回甲乙市議会定例会会議録（第２号）")
    assert first.text == "これより本日の会議を開きます。"
    assert call.text == "日程第１、一般質問を行います。\n通告順に発言を許します。１番甲野太郎君。"
    assert (question.speaker, question.name, question.role) == ("１番（甲野太郎君）", "甲野太郎", "１番")
    assert question.text.endswith("\n以上で一回目の質問を終わります。")
    assert "呼ぶ者" not in question.text
    assert minutes.text[slice(*first.span)] == first.text
    assert len(minutes.speeches) == TEXT.count("君）　")
    assert_offsets_hold(minutes)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp932", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_and_line_endings(tmp_path, encoding, newline):
    (tmp_path / "a").write_bytes(TEXT.replace("\n", newline).encode(encoding))
    assert read_minutes(tmp_path / "a") == read_minutes(EXAMPLE)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.replace("長", "⻑").replace("田", "⽥"),
        lambda text: text.replace("○", "\u200b○").replace("、", "、\0"),
        lambda text: text.replace("\n", "\n\n"),
        lambda text: text.replace("\n", "  \n"),
        lambda text: text.replace("\n　", "\n"),
        lambda text: text.replace("君）　", "君）\t"),
        lambda text: text.replace("君）　", "君）\n"),
        lambda text: text.replace("\n○", "\n"),
        lambda text: text.replace("。\n○", "。○"),
        lambda text: textwrap.indent(text, "    "),
    ],
)
def test_copying_changes_nothing(spoil):
    assert said(parse_minutes(spoil(TEXT))) == said(parse_minutes(TEXT))


@pytest.mark.parametrize("width", [22, 30, 37, 45])
@pytest.mark.parametrize("indent", ["", "　", None])
def test_text_from_a_pdf(width, indent):
    lines = []
    for line in TEXT.split("\n"):
        pieces = [line[at : at + width] for at in range(0, len(line), width)] if "。" in line else [line]
        lines += [piece.strip() if indent is None else indent + piece for piece in pieces]
    for page, at in enumerate(range(len(lines) - 5, 20, -17)):
        lines[at:at] = ["", f"－ {page + 1} －", "\f令和６年第２回定例会（６月10日）", ""]
    minutes, clean = parse_minutes("\n".join(lines)), parse_minutes(TEXT)
    assert unbroken(minutes) == unbroken(clean)
    assert all(line.endswith("。") for speech in minutes.speeches for line in speech.text.split("\n"))
    assert {speech.meeting for speech in minutes.speeches} == {0}
    assert_offsets_hold(minutes)


@pytest.mark.parametrize(
    ("printed", "spoken"),
    [
        ("急務です。（拍手）伺います。", "急務です。伺います。"),
        ("急務（「そうだ」と呼ぶ者あり）です。", "急務です。"),
        ("これです。（パネルを示す）\n　　〔発言する者多し〕\n　伺います。", "これです。\n伺います。"),
        ("（仮称）新庁舎（三階建て）の〔1〕を伺います。", "（仮称）新庁舎（三階建て）の〔1〕を伺います。"),
        (
            "要望（市民の声）と手当（対象者あり）を伺います。",
            "要望（市民の声）と手当（対象者あり）を伺います。",
        ),
        ('整備を進\n<PAGE="3">\nめるべきです。', "整備を進めるべきです。"),
        ("整備を、\n進めるべきです。", "整備を、進めるべきです。"),
        ("こ れ は 急 務 で す 。", "これは急務です。"),
        ("伺います。\n１　防災について\n　急務です。", "伺います。\n１　防災について\n急務です。"),
        ("伺います。\n　ただ……", "伺います。\nただ……"),
        ("急務です。\n　見解を伺います", "急務です。\n見解を伺います"),
        ("急務です。\n　午後三時閉館は早い", "急務です。\n午後三時閉館は早い"),
        ("伺います。\n　　午後３時　休憩\n──────\n一般質問（続）", "伺います。"),
        ("表です。\n──────\n年度　件数\n五　十二\n──────\n　増えています。", "表です。\n増えています。"),
        ("提案します。\n──────\n意見書\n国は支援すべきである。\n以上、提出する。", "提案します。"),
    ],
)
def test_only_speech_is_kept(printed, spoken):
    assert member_says(printed) == spoken


def test_officers_preside_or_have_the_floor():
    turns = [
        ("甲野委員長", "chair", "質疑を行います。発言を願います。"),
        ("乙野副委員長", "member", "件数は幾つですか、課長。"),
        ("丙野課長", "official", "十件です。"),
        ("乙野副委員長", "member", "分かりました。質問を終わります。"),
        ("甲野委員長", "chair", "私も質問したいので、進行を交代します。"),
        ("乙野副委員長", "chair", "甲野委員長。"),
        ("甲野委員長", "member", "予算額を伺います。"),
        ("丙野課長", "official", "一億円です。"),
        ("乙野副委員長", "chair", "進行を戻します。"),
        ("甲野委員長", "chair", "ほかに質疑はありませんか。"),
    ]
    assert said(parse_minutes("\n".join(f"○{who}　{words}" for who, _, words in turns))) == turns


def test_a_direction_that_names_the_speaker_is_no_label():
    text = "議長（甲野太郎君）　１番。\n１番（乙野花子君）\n（１番　乙野花子君登壇）\n伺います。"
    assert said(parse_minutes(text))[1] == ("１番（乙野花子君）", "member", "伺います。")


def test_a_name_alone_is_placed_by_the_roster():
    minutes = parse_minutes(
        "出席議員\n　１番　甲野　はな　　２番　乙野　太郎\n説明員\n　まちづくり課長　丙野　次郎\n"
        "○議長（乙野太郎）　会議を開きます。\n○甲野はな　道路が心配です。\n○丙野次郎　直します。"
    )
    assert [(speech.name, speech.role, speech.kind) for speech in minutes.speeches[1:]] == [
        ("甲野はな", "１番", "member"),
        ("丙野次郎", "まちづくり課長", "official"),
    ]


def test_several_meetings_in_a_file():
    text = TEXT + TEXT.replace("６月10日（月", "６月11日（火").replace("第２号", "第３号")
    minutes, one = parse_minutes(text), parse_minutes(TEXT)
    assert said(minutes) == said(one) * 2
    assert {(speech.meeting, speech.date, speech.title[-4:-1]) for speech in minutes.speeches} == {
        (0, "2024-06-10", "第２号"),
        (1, "2024-06-11", "第３号"),
    }
    assert said(parse_minutes(text, dates={"2024-06-11"})) == said(one)
    assert parse_minutes(text, dates={"2024-06-12"}).speeches == ()


@pytest.mark.parametrize(
    ("head", "date"),
    [
        ("開催日：令和 5年 2月 7日", "2023-02-07"),
        ("令和元年十二月二十日（金曜日）", "2019-12-20"),
        ("平成30年５月１日告示\n平成30年５月８日（火）", "2018-05-08"),
        ("令和　６年　６月　定例会（第２回）－06月10日-02号", "2024-06-10"),
        ("令和６（2024）年６月10日", "2024-06-10"),
        ("2024-06-10", "2024-06-10"),
        ("令和６年２月31日", ""),
    ],
)
def test_dates(head, date):
    assert parse_minutes(f"{head}\n○議長（甲野太郎）　開会します。").speeches[0].date == date


def test_a_web_page(tmp_path):
    body = "".join(f"<div><span>{n}:</span> {line}</div>" if line.startswith("○議長") else f"{line}<BR>"
                   for n, line in enumerate(TEXT.split("\n")))  # fmt: skip
    page = (
        '<html><head><meta charset="Shift_JIS"><script>x = "○市長（某）　うそです。"</script></head><body>'
        f"<nav>○市長（某）　検索できます。</nav>{body}<footer>転載を禁じます。</footer></body></html>"
    )
    (tmp_path / "a.txt").write_text(page.replace("台風", "<ruby>台風<rt>たいふう</rt></ruby>"), "utf-8")
    assert said(read_minutes(tmp_path / "a.txt")) == said(parse_minutes(TEXT))


def test_a_pasted_list_of_speakers_is_no_speech():
    listing = "発言者一覧\n選択\n1: ◯議長（丙川一郎君）\n選択\n2: ◯１番（甲野太郎君）\n本文\n"
    assert said(parse_minutes(listing + TEXT)) == said(parse_minutes(TEXT))


TURNS = [
    ("議長", "甲野太郎", "会議を開きます。"),
    ("一番", "乙野花子", "急務です。\n見解を伺います。"),
    ("知事", "丙野一郎", "お答えいたします。"),
]
LINES = [(role, name, line) for role, name, words in TURNS for line in [*words.split("\n"), "（拍手）"]]
LAYOUTS = {
    "discussnet": {
        "tenant_minutes": [
            {"body": "<pre>令和２年２月26日（水曜日）</pre>"},
            *({"body": f"<pre>○{role}（{name}）　{words}\n</pre>"} for role, name, words in TURNS),
        ]
    },
    "diet meetings": {
        "meetingRecord": [
            {
                "date": "2020-02-26",
                "speechRecord": [
                    {"speaker": "会議録情報", "speech": "○本日の会議に付した案件です。"},
                    *(
                        {"speaker": name, "speech": f"○{role}（{name}君）　{words}"}
                        for role, name, words in TURNS
                    ),
                ],
            }
        ]
    },
    "diet speeches": {
        "speechRecord": [
            {
                "date": "2020-02-26",
                "speaker": name,
                "speech": f"○{role}（{name}君）　{words}".replace("\n", "\r\n　"),
            }
            for role, name, words in TURNS
        ]
    },
    "tokyo": [
        {
            "Date": "2020/2/26",
            "Proceeding": [
                {"Speaker": "null", "Utterance": "出席議員は次のとおりです。"},
                *({"Speaker": f"{role}（{name}君）", "Utterance": words} for role, name, words in TURNS),
            ],
        }
    ],
    "ntcir15": [
        {
            "Line": number,
            "Volume": "令和2年",
            "Year": 2,
            "Month": 2,
            "Day": 26,
            "Speaker": name,
            "Utterance": line,
        }
        for number, (_, name, line) in enumerate(LINES, 1)
    ],
    "ntcir16": [
        {"Date": "2020-02-26", "SpeakerPosition": role, "SpeakerName": name, "Utterance": line}
        | {"Speaker": role, "QuestionSpeaker": "乙野花子（甲党）"}
        for role, name, line in LINES
    ],
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_json_layouts(layout):
    text = json.dumps(LAYOUTS[layout])
    minutes = parse_minutes(text)
    assert [(speech.name, speech.text) for speech in minutes.speeches] == [turn[1:] for turn in TURNS]
    assert [speech.kind for speech in minutes.speeches] == ["chair", "member", "official"]
    assert {speech.date for speech in minutes.speeches} == {"2020-02-26"}
    assert parse_minutes(text, dates=["2020-02-26"]) == minutes
    assert parse_minutes(text, dates=["2020-02-27"]).speeches == ()
    assert_offsets_hold(minutes)


def test_the_diets_xml():
    records = "".join(
        f"<speechRecord>\n<speaker>{name}</speaker>\n<speakerRole/>\n"
        f"<speech>○{role}（{name}君）　{words}</speech>"
        "\n<createTime>2020-03-01 10:00:00</createTime>\n</speechRecord>"
        for role, name, words in TURNS
    )
    minutes = parse_minutes(f'<?xml version="1.0"?><data><date>2020-02-26</date>{records}</data>')
    assert [(speech.role, speech.name, speech.text) for speech in minutes.speeches] == TURNS
    assert minutes.speeches[0].date == "2020-02-26"


def test_ntcir_fields():
    assert [speech.lines for speech in parse_minutes(json.dumps(LAYOUTS["ntcir15"])).speeches] == [
        (1,),
        (3, 4),
        (6,),
    ]
    heisei = [record | {"Volume": "平成25年", "Year": 25} for record in LAYOUTS["ntcir15"]]
    assert parse_minutes(json.dumps(heisei)).speeches[0].date == "2013-02-26"
    answer = parse_minutes(json.dumps(LAYOUTS["ntcir16"])).speeches[-1]
    assert (answer.question_speaker, answer.sheet_speaker) == ("乙野花子（甲党）", "知事")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "it is empty"),
        ("防災について伺います。\n○避難所の整備", "no speakers.*forst summarize"),
        ("<html><frameset></frameset></html>", "no speakers"),
        ("%PDF-1.7", "PDF is damaged"),
        ("PK\x03\x04", "Word or Excel file is damaged"),
        ("{\\rtf1}", r"\.rtf.*save it as"),
        ('[{"Utterance": "途中', "damaged or cut short"),
        ('[{"Utterance": 3}]', r"\$\[0\]\.Utterance"),
        ('[{"QuestionSummary": ""}]', "forst run"),
        ('[{"Utterance": "", "Date": "02/03/2020"}]', "'02/03/2020' is not a date"),
        ('{"a": 1}', "no speeches"),
        pytest.param('[{"Utterance": "", "a": ' + "[" * 100_000, "nested too deeply", id="deep JSON"),
        pytest.param("<div>" * 100_000, "nested deeper", id="deep HTML"),
    ],
)
def test_refusals_name_the_file_and_the_cause(tmp_path, content, cause):
    (tmp_path / "bad.txt").write_text(content, encoding="utf-8")
    with pytest.raises(ForstError, match=f"bad.txt: .*{cause}"):
        read_minutes(tmp_path / "bad.txt")


def test_text_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(documents, "MAX_TEXT", 100)
    with pytest.raises(ForstError, match="limit of 100 characters"):
        parse_minutes(TEXT)


def test_a_wrong_type_is_refused():
    with pytest.raises(ForstError, match="not int"):
        read_minutes(3)


FRAGMENTS = [
    *"○◯〇◆◎△（）()〔〕【】「」　 \t\n\n\r。、：3番君\0\u3099\ud800",
    *[
        "\n○",
        "議長",
        "副委員長",
        "市長",
        "委員",
        "甲野",
        "山田太郎",
        "拍手",
        "伺います",
        "散会します",
        "─────",
        "<br>",
    ],
    *[
        "午後１時休憩",
        "令和六年十十月〇日",
        "\n○議長（甲野君）　",
        "\n◆１番（乙野君）",
        "\n出席議員\n",
        '<PAGE="1">',
        "あ い う え ",
    ],
]


@given(
    st.lists(st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=3), max_size=40).map("".join), max_size=8)
)
def test_any_text_is_read_or_refused(texts):
    for text in texts:
        records = [{"Speaker": text[:9], "Utterance": text, "Title": text}]
        for content in (text, f"<p>{text}", json.dumps(records), json.dumps({"Proceeding": records})):
            try:
                minutes = parse_minutes(content)
            except ForstError:
                continue
            assert_offsets_hold(minutes)


@pytest.mark.parametrize(
    ("file", "chair", "member", "official", "date"),
    [
        ("dbsearch-aomori.html", 100, 13, 9, ""),
        ("dbsearch-questions.html", 148, 19, 31, "2024-12-17"),
        ("diet-2020-06-10.json", 24, 53, 45, "2020-06-10"),
        ("discussnet-hakodate.json", 15, 3, 2, "2024-02-22"),
        ("discussnet-sumida.json", 19, 0, 4, "2024-12-27"),
        ("fukuoka.txt", 45, 6, 27, ""),
        ("ibaraki.txt", 104, 27, 56, ""),
        ("kensaku-hirosaki.txt", 10, 0, 1, "2023-02-17"),
        ("kensaku-katsushika.txt", 24, 5, 4, "2025-02-14"),
        ("tokyo-2020-02.json", 67, 34, 218, "2020-02-26"),
        ("voices-one-speech.html", 1, 0, 0, ""),
    ],
)
def test_published_minutes(shared, file, chair, member, official, date):
    speeches = read_minutes(shared / "data" / "minutes" / file).speeches
    kinds = [speech.kind for speech in speeches]
    assert [kinds.count(kind) for kind in ("chair", "member", "official")] == [chair, member, official]
    assert speeches[0].date == date
    assert not any(
        mark in speech.text for speech in speeches for mark in ("登壇〕", "（拍手）", "呼ぶ者", "<PAGE")
    )
