"""What the head of a meeting says of it, and where one meeting gives way to the next."""

import datetime
import re
import unicodedata

from forst.errors import ForstError
from forst.minutes.reader.conventions import squeeze
from forst.text.numerals import number_of

ERAS = {"令和": 2018, "平成": 1988, "昭和": 1925}

_NUMBER = r"[\d〇一二三四五六七八九十]{1,4}"
_YEAR = rf"(?:(?P<era>令和|平成|昭和)(?P<year>元|{_NUMBER})|(?P<western>(?:19|20)\d\d))(?:\(\d{{4}}\))?年"
_DAY = rf"(?P<month>{_NUMBER})月(?P<day>{_NUMBER})日"
_DATE = rf"{_YEAR}(?:\(\d{{4}}年\))?{_DAY}"
# The likeliest to be the meeting's own date comes first: a preamble also dates notices and bills.
_DATES = (
    rf"開議(?:日時)?:?{_DATE}",
    rf"(?:開催日時?|開催年月日|期日|日時):?{_DATE}",
    rf"{_DATE}\(?[月火水木金土日](?:曜|\))",
    rf"{_YEAR}[^\n。]{{0,40}}[会回号日録]\)?[-−(]?{_DAY}(?![^\n]*。)",
    rf"{_DATE}(?![^\n]*。)",
    r"(?<!\d)(?P<western>(?:19|20)\d\d)[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
)
_OF_THE_PAGE = re.compile(r"(?:更新|掲載|公開|告示)(?:年月)?日?:?\w{2,5}[年/.-]\d+[月/.-]\d+")
_TITLES = (
    r"会議名[:：](.{2,80})",
    r"((?:令和|平成|昭和|第\w{1,5}回)[^。\n]{2,50}(?:会議録|記録|議事録)[^。\n]{0,20})",
    r"((?:令和|平成|昭和)[^。\nぁ-ん]{2,30}(?:定例会|臨時会|委員会|議会|会議)[^。\n]{0,30}?)(?:本文)?(?:\d{4}-\d\d-\d\d)?",
    r"(\w{2,30}(?:会議録|議事録|委員会記録|委員会))",
)
_HEAD = re.compile(
    r"^[^\S\n]*+(?:開催日[:：]|会議名[:：]|[○◯〇]?(?:出\s?席\s?[議委]\s?員|議\s?事\s?日\s?程)[^\n。ぁ-ん]{0,40}$"
    r"|(?:令和|平成|昭和)[^\n。、，ぁ-ん]{2,60}(?:会議録|記録|曜日?[)）]|日-\d+号)[^\n。、，ぁ-ん]{0,30}$)",
    re.MULTILINE,
)
_CLOSING = re.compile(
    r"[散閉延]\n?会[\nいた致と]{0,6}し\n?ま\n?す|[時分][^\S\n]{0,9}[散閉延]\s{0,3}会[)）\s]|[散閉延]会\s?[(（]?午[前後]"
)
LONGEST_HEAD = 20_000  # characters; a long agenda and a roster take 5,000


def date_in(head: str) -> str:
    """The date that a meeting's head gives it, as 2024-06-10, or nothing."""
    head = "\n".join(map(squeeze, unicodedata.normalize("NFKC", head[:LONGEST_HEAD]).split("\n")))
    head = _OF_THE_PAGE.sub("", head)
    for pattern in _DATES:
        if found := re.search(pattern, head):
            parts = found.groupdict()
            try:
                year = int(parts["western"] or 0) or ERAS[parts["era"]] + number_of(
                    parts["year"].replace("元", "1")
                )
                return datetime.date(year, number_of(parts["month"]), number_of(parts["day"])).isoformat()
            except ValueError:
                continue
    return ""


def date_of(field: str) -> str:
    """The date in a cell or a field, however a spreadsheet has written it; nothing if it is empty."""
    text = squeeze(unicodedata.normalize("NFKC", field))
    if short := re.fullmatch(r"([RHS])(\d\d?)[./-](\d\d?)[./-](\d\d?)", text.upper()):
        text = (
            f"{dict(zip('RHS', ERAS.values(), strict=True))[short[1]] + int(short[2])}-{short[3]}-{short[4]}"
        )
    elif re.fullmatch(r"[2-5]\d{4}(?:\.\d+)?", text):  # days, as Excel counts them
        text = str(datetime.date(1899, 12, 30) + datetime.timedelta(int(text[:5])))
    else:
        text = (
            re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", re.sub(r"[T\s]+\d\d?:.*", "", field.strip()))
            if text.isascii()
            else text
        )
    date = date_in(text)
    if text and not date:
        raise ForstError(
            "{field!r} is not a date that starts with its year, as 2020-02-26 does", field=field.strip()[:40]
        )
    return date


def title_in(head: str) -> str:
    lines = [squeeze(line) for line in head[:LONGEST_HEAD].split("\n") if 0 < len(line) < 200]
    titles = (re.fullmatch(pattern, line) for pattern in _TITLES for line in lines)
    return next((title[1] for title in titles if title), "")


def closing_in(text: str, start: int, end: int) -> re.Match[str] | None:
    return _CLOSING.search(text, start, end)


def next_head(text: str, start: int, end: int, date: str) -> int | None:
    """Where the head of another meeting starts in a turn's range; its end, if the meeting just closes."""
    closing = closing_in(text, start, end)
    head = _HEAD.search(text, closing.end() if closing else start, end)
    if closing:
        return head.start() if head else end
    # A page's running head repeats the meeting's own date.
    if head and date_in(text[head.start() : min(end, head.start() + 400)]) not in ("", date):
        return head.start()
    return None
