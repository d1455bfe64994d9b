"""One made-up sitting, in the ways that councils label, tabulate and print it."""

import csv
import io
import json

import pytest

from forst import ForstError
from forst.errors import ForstWarning
from forst.minutes.reader import parse_minutes

WORDS = [
    "これより質疑を行います。",
    "橋の点検は終わりましたか。",
    "答弁を求めます。",
    "点検は、十二橋の全てで終えております。",
    "補修の時期を伺います。",
    "来年の秋を予定しております。",
]
KINDS = ["chair", "member", "chair", "official", "member", "official"]
PEOPLE = {"chair": ("議長", "山田一郎"), "member": ("３番", "田中花子"), "official": ("建設課長", "佐藤次郎")}
ROWS = [(*PEOPLE[kind], words) for kind, words in zip(KINDS, WORDS, strict=True)]


def heard(text):
    return [(speech.kind, "".join(speech.text.split())) for speech in parse_minutes(text).speeches]


def labelled(chair, member, official):
    labels = {"chair": chair, "member": member, "official": official}
    return "".join(
        f"{labels[kind].format(n=n)}{words}\n"
        for n, (kind, words) in enumerate(zip(KINDS, WORDS, strict=True), 1)
    )


CLEAN = list(zip(KINDS, WORDS, strict=True))
PLAIN = labelled("○議長（山田一郎君）　", "○３番（田中花子君）　", "○建設課長（佐藤次郎君）　")


@pytest.mark.parametrize(
    "labels",
    [
        ("議長　", "問　", "答　"),
        ("議長：", "Ｑ：", "Ａ："),
        ("○委員長　", "○質疑　", "○答弁　"),
        ("議長　", "問{n}（田中議員）　", "答{n}（建設課長）　"),
        ("議長　", "田中議員質問　", "建設課長答弁　"),
        ("議長　山田一郎　", "３番　丙川花子　", "建設課長　戊井次郎　"),
        ("議長\n", "３田中\n", "建設課長\n"),
        ("議長　", "３番　田中　", "町長　"),
        ("△議長　", "△田中議員　", "△建設課長　"),
        ("〔議長〕", "〔田中議員〕", "〔建設課長〕"),
        ("〔議長〕\n", "〔田中議員〕\n", "〔建設課長〕\n"),
        ("{n}．議長　", "{n}．田中議員　", "{n}．建設課長　"),
        ("（{n}）○議長（山田一郎）　", "（{n}）○３番（田中花子）　", "（{n}）○町長（佐藤次郎）　"),
        ("○山田委員長　", "○田中委員　", "○戊井コーディネーター　"),
        ("○議長（山田一郎君）　", "○３番（田中花子君）　", "○ＣＤＯ（戊井次郎君）　"),
        ("【議長】", "【田中議員】", "【防災アドバイザー】"),
        ("議長　", "田中議員　", "防災アドバイザー　"),
        ("議　長　", "田 中 議 員　", "建 設 課 長　"),
        ("○山田議長", "○田中議員", "○佐藤建設課長"),
        ("議長", "田中議員", "建設課長"),
        ("○山田委員長　", "○田中委員　", "○佐藤建設課長"),
        ("司会：", "田中：", "佐藤："),
    ],
    ids=lambda labels: labels[2].strip(),
)
def test_labels(labels):
    assert [words for _, words in heard(labelled(*labels))] == WORDS
    assert heard(labelled(*labels)) == CLEAN


@pytest.mark.parametrize(
    "line", ["市長は、公約に掲げました。", "教育長からも答弁がありました。", "議長の許可を得ました。"]
)
@pytest.mark.parametrize("labels", [("議長", "田中議員", "町長"), ("議長　", "田中議員　", "町長　")])
def test_a_line_that_opens_with_a_title_is_no_label(labels, line):
    assert heard(labelled(*labels).replace(WORDS[1], f"伺います。\n{line}"))[1] == (
        "member",
        f"伺います。{line}",
    )


def test_a_list_in_the_shape_of_the_labels_stays_in_the_speech():
    items = "要望は次の二つです。\n○除雪　朝までに終えてください。\n○融雪　装置を増やしてください。"
    assert len(heard(labelled("○山田委員長　", "○田中委員　", "○佐藤課長　").replace(WORDS[1], items))) == 6


@pytest.mark.parametrize(
    "gap",
    [
        "\n　",
        "\n\n",
        "\n　　　　　　　　",
        "\n\f",
        "\n\n－ 3 －\n\n甲町議会会議録\n\n",
        "\n\n12\n\f令和６年第２回定例会（第１号）\n",
        "\nhttps://example.jp/a?b=1  1/3\n2025/01/15 9:05　会議録表示\n",
        "\n（発言する者あり）\n",
    ],
)
@pytest.mark.parametrize("place", ["点検は、", "十二橋の", "全てで終え"])
def test_no_gap_ends_a_sentence(gap, place):
    assert (
        parse_minutes(
            PLAIN.replace(place + WORDS[3].partition(place)[2], place + gap + WORDS[3].partition(place)[2])
        )
        .speeches[3]
        .text
        == WORDS[3]
    )


@pytest.mark.parametrize(
    "answer",
    [
        "費用は\n300\n万円です。",
        "費用は\n\n300\n\n万円です。",
        "始発は次のとおりです。\n午前６時15分",
        "始発は\n午前６時\nです。",
        "次のとおりです。\n補修費　300万円",
    ],
)
def test_figures_and_times_are_speech(answer):
    assert heard(PLAIN.replace(WORDS[3], answer))[3] == ("official", "".join(answer.split()))


@pytest.mark.parametrize("form", ["{n}\t{line}", "{n:4}  {line}", "{n}: {line}"])
def test_numbered_lines(form):
    lines = PLAIN.replace("十二橋", "\n十二橋").splitlines()
    assert heard("\n".join(form.format(n=n, line=line) for n, line in enumerate(lines, 1))) == CLEAN


@pytest.mark.parametrize(
    "struck",
    [
        "<del>八</del>",
        "<s>八</s>",
        '<span style="text-decoration: line-through">八</span>',
        '<b class="old">八</b>',
    ],
)
def test_a_pretty_printed_page_less_what_is_struck_out(struck):
    body = "".join(
        f"<p>\n  &nbsp;\n  <b>\n   ○\n   <i>{role}</i>\n   （{name}君）\n  </b>\n  {words}\n</p>\n"
        for role, name, words in ROWS
    )
    body = body.replace("十二", f"{struck}<ins>十二</ins>")
    assert heard(f"<html><style>.old {{ text-decoration: line-through }}</style>{body}") == CLEAN


@pytest.mark.parametrize("gutter", ["　　　", " ", ""])
def test_interleaved_columns_are_refused(gutter):
    text = labelled("○議長（山田一郎君） ", "○３番（田中花子君） ", "○建設課長（佐藤次郎君） ").replace(
        "。", "、" + "そのように考えております" * 2 + "。"
    )
    lines = [line[at : at + 20] for line in text.splitlines() for at in range(0, len(line), 20)]
    with pytest.raises(ForstError, match="interleaved"):
        parse_minutes("\n".join(left + gutter + right for left, right in zip(lines, lines[8:], strict=False)))


def delimited(rows, delimiter=","):
    csv.writer(file := io.StringIO(), delimiter=delimiter, lineterminator="\n").writerows(rows)
    return file.getvalue()


TABLES = {
    "English": delimited([("Role", "Speaker Name", "Text"), *ROWS]),
    "Japanese, under a title": delimited(
        [
            ("会議録",),
            (),
            ("No.", "役職", "氏名", "発言内容"),
            *((n, *row) for n, row in enumerate(ROWS)),
            ("", ""),
        ]
    ),
    "tabs": delimited(
        [("発言者", "発言"), *((f"{role}（{name}）", words) for role, name, words in ROWS)], "\t"
    ),
    "semicolons": delimited([("speech", "speaker", "position"), *(row[::-1] for row in ROWS)], ";"),
    "no header": delimited(ROWS),
    "a row for each line": delimited(
        [
            ("role", "text"),
            *(each for role, _, words in ROWS for each in ((role, words[:5]), ("", words[5:]))),
        ]
    ),
    "one column": delimited(
        [(f"○{role}（{name}君）　{words[:3]}\n{words[3:]}",) for role, name, words in ROWS]
    ),
    "JSON": json.dumps(
        {"meeting": {"speeches": [dict(zip(("役職", "発言者", "本文"), row, strict=True)) for row in ROWS]}}
    ),
    "JSON Lines": "\n".join(
        json.dumps(dict(zip(("role", "name", "content"), row, strict=True))) for row in ROWS
    ),
}


@pytest.mark.parametrize("name", TABLES)
def test_rows(name):
    assert heard(TABLES[name]) == CLEAN


@pytest.mark.parametrize(
    "date", ["2024-06-05", "2024/6/5", "令和6年6月5日", "R6.6.5", "20240605", "45448", "2024-06-05T10:00:00"]
)
def test_a_rows_date(date):
    assert (
        parse_minutes(delimited([("date", "role", "name", "text"), *((date, *row) for row in ROWS)]))
        .speeches[0]
        .date
        == "2024-06-05"
    )


def test_a_quotation_mark_left_open_is_named():
    with pytest.raises(ForstError, match="row 3 is not CSV"):
        parse_minutes(TABLES["English"].replace(WORDS[1], '"' + WORDS[1]))


def diet(orders, **fields):
    records = [
        {
            "speechOrder": order,
            "issueID": "A",
            "date": "2024-06-05",
            "speaker": ROWS[order][1],
            "speech": f"○{ROWS[order][0]}（{ROWS[order][1]}君）　{WORDS[order]}",
        }
        for order in orders
    ]
    return {
        "speechRecord": [*records, records[0] | {"speechOrder": max(orders) + 1, "speech": None}],
        **fields,
    }


def as_xml(reply):
    def fields(record):
        return "".join(f"<{name}>{'' if value is None else value}</{name}>" for name, value in record.items())

    records = "".join(
        f"<record><recordData><speechRecord>{fields(each)}<createTime>2025-01-01</createTime></speechRecord></recordData></record>"
        for each in reply.pop("speechRecord")
    )
    return f'<?xml version="1.0"?><data>{fields(reply)}<records>{records}</records></data>'


@pytest.mark.parametrize("written", [json.dumps, as_xml])
def test_the_diets_replies(written):
    shuffled = written(diet([3, 0, 5, 1, 4, 2]))
    assert heard(shuffled) == CLEAN and {each.date for each in parse_minutes(shuffled).speeches} == {
        "2024-06-05"
    }
    with pytest.warns(ForstWarning, match="one page of several"):
        parse_minutes(written(diet(range(6), nextRecordPosition=7)))
    with pytest.warns(ForstWarning, match="only some"):
        question, answer = parse_minutes(written(diet([1, 5]))).speeches
    assert question.meeting != answer.meeting


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ('{"message": "混雑中", "details": ["後ほど"]}', "error reply.*混雑中 後ほど"),
        (
            "<data><diagnostics><diagnostic><message>混雑中</message></diagnostic></diagnostics></data>",
            "error reply.*混雑中",
        ),
        ('{"meetingRecord": [{"issueID": "A", "speechRecord": [{"speaker": "甲"}]}]}', "list from the Diet"),
        ('{"numberOfRecords": 0}', "found no speeches"),
    ],
)
def test_a_reply_with_no_speeches_is_explained(reply, cause):
    with pytest.raises(ForstError, match=cause):
        parse_minutes(reply)


@pytest.mark.parametrize(
    "official",
    ["○建設課長　", "○建設課長\n", "建設課長：", "○建設課長（佐藤次郎君　", "○建設課長（佐藤次郎君〕　"],
)
def test_one_label_unlike_the_others_still_opens_a_speech(official):
    before, _, after = PLAIN.rpartition("○建設課長（佐藤次郎君）　")
    assert heard(before + official + after) == CLEAN


@pytest.mark.parametrize(
    "member",
    ["○３番（{}君）\n問　", "{}議員\n問①　", "【質問】{}議員\n"],
    ids=["label", "heading", "enclosed"],
)
def test_a_question_belongs_to_the_member_who_was_named(member):
    official = "【答弁】町長\n" if "【" in member else "答　"
    turns = zip(("田中花子", "鈴木一郎"), WORDS[1::3], WORDS[3::2], strict=True)
    text = "".join(f"{member.format(name)}{asked}\n{official}{told}\n" for name, asked, told in turns)
    speeches = parse_minutes(text).speeches
    assert [(each.name, each.text) for each in speeches[::2]] == [
        ("田中花子", WORDS[1]),
        ("鈴木一郎", WORDS[4]),
    ]
    assert [(each.kind, each.text) for each in speeches[1::2]] == [CLEAN[3], CLEAN[5]]


@pytest.mark.parametrize(
    "rows",
    [
        [
            ("質問者", "質問内容", "答弁者", "答弁内容"),
            *(("田中花子", WORDS[q], "建設課長", WORDS[a]) for q, a in ((1, 3), (4, 5))),
        ],
        [("発言者", "発言内容", "答弁"), *(("田中花子", WORDS[q], WORDS[a]) for q, a in ((1, 3), (4, 5)))],
        [
            ("区分", "発言者", "内容"),
            *(("質問" if n % 3 == 1 else "答弁", ROWS[n][1], WORDS[n]) for n in (1, 3, 4, 5)),
        ],
    ],
    ids=["both in a row", "no answerer", "by act"],
)
def test_tables_of_questions_and_answers(rows):
    assert heard(delimited(rows)) == [each for each in CLEAN if each[0] != "chair"]


def test_a_ditto_mark_is_the_same_speaker():
    rows = [("発言者", "発言内容"), ("３番", WORDS[1]), ("建設課長", WORDS[3][:8]), ("〃", WORDS[3][8:])]
    assert heard(delimited(rows)) == [CLEAN[1], CLEAN[3]]


def test_a_role_above_a_name_in_a_cell():
    cells = "".join(f"<tr><th>{role}<br>{name}</th><td>{words}</td></tr>" for role, name, words in ROWS)
    assert heard(f"<table>{cells}</table>") == CLEAN
    assert heard("".join(f"{role}\n{name}\n{words}\n" for role, name, words in ROWS)) == CLEAN


@pytest.mark.parametrize("head", ["一般質問　田中花子議員", "この会議録は、校正前の原稿です。"])
def test_a_head_of_any_wording_does_not_cut_a_sentence(head):
    first, second = PLAIN.split("で終えて")
    assert heard(f"{head}\n{first}で\n\f{head}\n終えて{second}\f") == CLEAN


def test_line_numbers_on_lines_of_their_own():
    lines = PLAIN.replace("で終えて", "で\n終えて").splitlines()
    assert heard("".join(f"{number}\n{line}\n" for number, line in enumerate(lines, 1))) == CLEAN


def test_one_who_takes_the_rostrum_needs_no_label():
    assert heard(PLAIN.replace("○建設課長（佐藤次郎君）　", "〔建設課長　佐藤次郎君登壇〕\n", 1)) == CLEAN


def test_a_negative_figure_is_no_heading():
    assert "△300万円" in heard(PLAIN + "増減は\n△300万円\nであります。\n")[-1][1]


def test_an_opinion_is_the_members():
    text = "質疑（田中委員）　予算は。\n答弁（建設課長）　三千万円。\n意見（鈴木委員）　増額を求める。\n"
    assert [kind for kind, _ in heard(text)] == ["member", "official", "member"]


@pytest.mark.parametrize(
    "head",
    [
        "招集年月日　令和６年６月10日（月）\n開議　令和６年６月12日（水）",
        "更新日：2024年8月20日\n令和６年第２回定例会会議録（６月12日）",
    ],
)
def test_the_day_of_the_sitting_is_its_date(head):
    assert parse_minutes(f"{head}\n{PLAIN}").speeches[0].date == "2024-06-12"
