import re

import pytest

from forst.minutes.reader import parse_minutes
from forst.minutes.reader.conventions import aside_kind, directions, role_ending
from forst.resources import read_table

TABLE = read_table("minutes.toml")
OPENING = "○甲野議長　これより会議を開きます。\n"
WORDS = "防災の件を申し上げます。"


@pytest.mark.parametrize(
    ("label", "name", "role", "kind"),
    [
        ("○議長（乙野太郎君）　", "乙野太郎", "議長", "chair"),
        ("◎市長（乙野花子）　", "乙野花子", "市長", "official"),
        ("○市長（乙野　花）\n　", "乙野花", "市長", "official"),
        ("○市長(乙野花子君) ", "乙野花子", "市長", "official"),
        ("○市長（乙野花子君）", "乙野花子", "市長", "official"),
        ("○市長（乙野花子君）（登壇）　", "乙野花子", "市長", "official"),
        ("○市長（乙野花子）〔登壇〕\n　", "乙野花子", "市長", "official"),
        ("○市長（乙野花子）君　", "乙野花子", "市長", "official"),
        ("○市長　（乙野花子さん）　", "乙野花子", "市長", "official"),
        ("○市長\n（乙野花子君）　", "乙野花子", "市長", "official"),
        ("○ 市 長 （ 乙 野 花 子 君 ） ", "乙野花子", "市長", "official"),
        ("○　市　長　（乙野　花子）　", "乙野花子", "市長", "official"),
        ("○ 市 長 公 室 長　", "", "市長公室長", "official"),
        ("○ 乙 野 委 員　", "乙野", "委員", "member"),
        ("◆（丙野一郎君）　", "丙野一郎", "", "member"),
        ("◯４番（丙野一郎君）　", "丙野一郎", "４番", "member"),
        ("〇27番（丙野一郎議員）　", "丙野一郎", "27番", "member"),
        ("〇二十七番（丙野一郎君）　", "丙野一郎", "二十七番", "member"),
        ("○１番（丙野はるか君）　", "丙野はるか", "１番", "member"),
        ("◆３番議員（丙野一郎）　", "丙野一郎", "３番議員", "member"),
        ("○（３番　丙野一郎議員）　", "丙野一郎", "３番", "member"),
        ("○（３番　丙野一郎君）　", "丙野一郎", "３番", "member"),
        ("○議員（３番　丙野一郎君）　", "丙野一郎", "３番", "member"),
        ("○３番　丙野一郎君　", "丙野一郎", "３番", "member"),
        ("○３番　丙野一郎議員　", "丙野一郎", "３番", "member"),
        ("○３番丙野一郎君　", "丙野一郎", "３番", "member"),
        ("○丙野一郎議員（３番）　", "丙野一郎", "３番", "member"),
        ("○丙野一郎君（３番）　", "丙野一郎", "３番", "member"),
        ("○丙野一郎君　", "丙野一郎", "", "member"),
        ("◯丙野一郎委員\n　", "丙野一郎", "委員", "member"),
        ("○丙野（一）委員　", "丙野（一）", "委員", "member"),
        ("○丙野委員（緑風会）　", "丙野", "委員", "member"),
        ("○委員（丙野一郎君）　", "丙野一郎", "委員", "member"),
        ("○委員外議員（丙野一郎君）　", "丙野一郎", "委員外議員", "member"),
        ("○田の中はな委員　", "田の中はな", "委員", "member"),
        ("12: ◯４番（丙野一郎君）　", "丙野一郎", "４番", "member"),
        ("　　○４番（丙野一郎君）　", "丙野一郎", "４番", "member"),
        ("●乙野市長　", "乙野", "市長", "official"),
        ("○（乙野花子区長）　", "乙野花子", "区長", "official"),
        ("○乙野　副市長　　", "乙野", "副市長", "official"),
        ("○市長　山田花子君　", "山田花子", "市長", "official"),
        ("○市長　山田　花子　　", "山田花子", "市長", "official"),
        ("○山田花子（市長）　", "山田花子", "市長", "official"),
        ("○中村町長　", "中村", "町長", "official"),
        ("○副町長　", "", "副町長", "official"),
        ("○総務課長　", "", "総務課長", "official"),
        ("○大橋総務課長　", "大橋", "総務課長", "official"),
        ("○山田こども未来部長　", "山田", "こども未来部長", "official"),
        ("○水と緑の課長（乙野花子）　", "乙野花子", "水と緑の課長", "official"),
        ("○子どもはぐくみ局長（乙野花子）　", "乙野花子", "子どもはぐくみ局長", "official"),
        (
            "○総務部長兼選挙管理委員会\n事務局長（乙野花子）　",
            "乙野花子",
            "総務部長兼選挙管理委員会事務局長",
            "official",
        ),
        ("○市長（乙野\n花子）　", "乙野花子", "市長", "official"),
        (
            "○山田総務部危機管理担当部長地域防災\n担当部長兼務　",
            "山田",
            "総務部危機管理担当部長地域防災担当部長兼務",
            "official",
        ),
        ("○３番（丙\ue000一郎君）　", "丙\ue000一郎", "３番", "member"),
        ("○辻\U000e0100野委員　", "辻\U000e0100野", "委員", "member"),
        ("○市長（?野花子）　", "?野花子", "市長", "official"),
        ("○総務、企画担当部長（乙野花子）　", "乙野花子", "総務、企画担当部長", "official"),
        ("○市政アドバイザー（乙野花子君）　", "乙野花子", "市政アドバイザー", "official"),
        ("○説明員（総務課長　乙野花子君）　", "乙野花子", "総務課長", "official"),
        ("○質疑（丙野委員）　", "丙野", "委員", "member"),
        ("○答（山田課長）　", "山田", "課長", "official"),
        ("○参事（防災担当）（乙野花子）　", "乙野花子", "参事（防災担当）", "official"),
        ("○教育長（乙野花子）　", "乙野花子", "教育長", "official"),
        ("○教育委員長（乙野花子）　", "乙野花子", "教育委員長", "official"),
        ("○代表監査委員（乙野花子）　", "乙野花子", "代表監査委員", "official"),
        ("○選挙管理委員会委員長（乙野花子）　", "乙野花子", "選挙管理委員会委員長", "official"),
        ("○農業委員会会長（乙野花子）　", "乙野花子", "農業委員会会長", "official"),
        ("○議会事務局長（乙野花子）　", "乙野花子", "議会事務局長", "official"),
        ("○病院事業管理者（乙野花子）　", "乙野花子", "病院事業管理者", "official"),
        ("○危機管理監（乙野花子）　", "乙野花子", "危機管理監", "official"),
        ("○総務部理事（乙野花子）　", "乙野花子", "総務部理事", "official"),
        ("○番外（乙野花子町長）　", "乙野花子", "町長", "official"),
        ("◎番外（町長　乙野花子君）　", "乙野花子", "町長", "official"),
        ("○乙野参考人　", "乙野", "参考人", "official"),
        ("○政府参考人（乙野花子君）　", "乙野花子", "政府参考人", "official"),
        ("○乙野国務大臣　", "乙野", "国務大臣", "official"),
        ("○山田大臣政務官　", "山田", "大臣政務官", "official"),
        ("○総務常任委員長（丙野一郎君）　", "丙野一郎", "総務常任委員長", "member"),
        ("○文教・教育委員長（丙野一郎君）　", "丙野一郎", "文教・教育委員長", "member"),
        ("○副議長（丙野一郎君）　", "丙野一郎", "副議長", "member"),
    ],
)
def test_label(label, name, role, kind):
    closing = "\n○甲野議長　暫時休憩いたします。\n"
    _, speech, _ = parse_minutes(OPENING + label + WORDS + closing).speeches
    assert (speech.name, speech.role, speech.kind, speech.text) == (name, role, kind, WORDS)


@pytest.mark.parametrize(
    "form",
    [
        "{role}（{name}君）　",
        "{name}{role}　",
        "{name}{role}：",
        "【{name}{role}】",
        "（{name}{role}）\n",
        "{role}（{name}）\n",
        "{name}{role}\n",
    ],
)
def test_labels_without_a_marker(form):
    turns = [
        ("甲野", "委員長", "質疑を行います。\n乙野委員。"),
        ("乙野", "委員", WORDS),
        ("丙野", "市長", "検討します。"),
    ]
    roster = "出席者\n委員長　甲野太郎\n市長　丙野花子\n\n"
    text = roster + "".join(form.format(name=name, role=role) + words + "\n" for name, role, words in turns)
    speeches = parse_minutes(text).speeches
    assert [(speech.name, speech.role, speech.text) for speech in speeches] == turns
    assert [speech.kind for speech in speeches] == ["chair", "member", "official"]


@pytest.mark.parametrize(
    "line",
    [
        "○子育て支援の充実について",
        "○　避難所の整備　三か所を予定しています。",
        "○市長の政治姿勢",
        "○民生委員　百二十人です。",
        "○保育所の園長　研修を受けます。",
        "○開館時間の延長　来年からです。",
        "○経済成長　二％を見込みます。",
        "○○地区の市長公約（案）は次のとおりです。",
        "〇・五％の増です。",
        "〇八年の市長選挙（四月）のことです。",
        "○市長（当時）が決めたことです。",
        "○防災対策（避難所）　二億円です。",
        "◎重点事業（新規）",
        "○公園整備（山田地区）　来年です。",
        "○道路改良（中村）　来年です。",
        "○○市の場合です。○○市長　はそう述べました。",
        "市長　どうお考えですか。",
        "総務部長（当時）は、そう答えました。",
    ],
)
def test_a_line_that_only_looks_like_a_label_stays_in_the_speech(line):
    text = f"○議長（甲野太郎君）　１番。\n○１番（乙野花子君）　申し上げます。\n{line}\n　見解を伺います。\n"
    _, speech = parse_minutes(text).speeches
    assert speech.text == f"申し上げます。\n{line}\n見解を伺います。"


@pytest.mark.parametrize("row", TABLE["role"], ids=lambda row: row["example"])
def test_each_role_row_decides_its_example(row):
    rule, _ = role_ending(row["example"])
    assert row["pattern"] in rule.pattern.pattern


@pytest.mark.parametrize("row", TABLE["aside"], ids=lambda row: row["example"])
def test_each_aside_row_decides_its_example(row):
    assert re.match(row["pattern"], "".join(row["example"].split()))
    assert aside_kind(row["example"]) == row["kind"]


@pytest.mark.parametrize("row", TABLE["direction"], ids=lambda row: row["example"])
def test_each_direction_row_takes_its_example(row):
    assert re.fullmatch(row["pattern"], row["example"])
    assert directions().fullmatch(row["example"])
