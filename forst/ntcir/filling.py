"""A blank sheet to a filled one, whatever its task.

`dialog.py` (NTCIR-15) and `answering.py` (NTCIR-16 and -17) find passages in minutes. Each has

    def fill(items, speeches, summarizer, roles) -> Iterable[Filled]

which is called once for each date, perhaps in another process, with that date's `DialogItem`s or
`AnswerItem`s in the sheet's order, that date's speeches (never none) and the role table (empty without
one). It gives one `Filled` for each item, in order.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from forst.batch import process
from forst.errors import ForstError
from forst.files import StrPath, name_of
from forst.ntcir.items import AnswerItem, DialogItem, Filled, PassageItem, Writer, misfits
from forst.ntcir.sheet import Record, Sheet, Task, item_of, read_roles
from forst.ntcir.systems import System, as_writer, warm_up
from forst.summary.summarizer import checked_limit

# Wraps the steps of the work, given their number.
Progress = Callable[[Iterable[Any], int], Iterable[Any]]

_ITEM_TYPES: dict[Task, type] = {
    Task.SUMMARIZATION: PassageItem,
    Task.DIALOG: DialogItem,
    Task.ANSWERING: AnswerItem,
}


class FilledSheet(NamedTuple):
    sheet: Sheet
    warnings: list[str]  # each begins with an item's ID


class _Part(NamedTuple):
    """Items that are filled together: their places in the sheet, and the call that fills them."""

    places: Sequence[int]
    fill: Callable[[], Iterable[Filled]]


def without_progress(steps: Iterable[Any], total: int) -> Iterable[Any]:
    return steps


def fill_sheet(
    sheet: Sheet,
    summarizer: System,
    *,
    minutes: StrPath | None = None,
    roles: StrPath | None = None,
    limit: int | None = None,
    jobs: int | None = None,
    progress: Progress = without_progress,
) -> FilledSheet:
    """Write every summary that the sheet asks for. An item that cannot be answered is left empty.

    `summarizer` may be any function of passage and limit. `limit` is for NTCIR-16 and -17, which set none.
    """
    if limit is not None and sheet.task is not Task.ANSWERING:
        raise ForstError(f"{sheet.name}: an {sheet.task.value} sheet sets its own limits")
    writer = as_writer(summarizer)
    given = {} if limit is None else {"Limit": checked_limit(limit)}
    filled: dict[int, Filled] = {}
    items: dict[int, Any] = {}
    for place, record in enumerate(sheet.records):
        try:
            items[place] = item_of(record | given, _ITEM_TYPES[sheet.task])
        except ForstError as error:
            filled[place] = Filled({}, (str(error),))
    if not items:
        first = f"{sheet.ids()[0]}: {filled[0].warnings[0]}"
        raise ForstError(f"{sheet.name}: no item can be read as {sheet.task.value}; {first}")

    if sheet.task is Task.SUMMARIZATION:
        parts = [_Part([place], partial(_fill_passage, item, writer)) for place, item in items.items()]
    elif minutes is None:
        raise ForstError(f"{sheet.name}: an {sheet.task.value} sheet needs the minutes: pass --minutes FILE")
    else:
        parts = list(_days(sheet.task, items, writer, minutes, read_roles(roles) if roles else {}))

    loaded = False
    for outcome in progress(process(_do, parts, jobs=jobs), len(parts)):
        places = outcome.item.places
        results = outcome.value or [Filled({}, (str(outcome.error),))] * len(places)
        if not loaded and any(result.warnings for result in results):
            warm_up(writer)  # a missing parser or a damaged model is no item's fault
            loaded = True
        filled.update(zip(places, results, strict=True))

    records = [
        record | _blank(sheet.task, record) | filled[place].fields
        for place, record in enumerate(sheet.records)
    ]
    warnings = [f"{id}: {text}" for place, id in enumerate(sheet.ids()) for text in filled[place].warnings]
    warnings += [
        f"{id}: occurs {count} times, which the organisers' checker refuses"
        for id, count in Counter(sheet.ids()).items()
        if count > 1
    ]
    return FilledSheet(replace(sheet, records=records), warnings)


def _do(part: _Part) -> list[Filled]:
    return list(part.fill())


def _fill_passage(item: PassageItem, summarizer: Writer) -> list[Filled]:
    if not item.passage:
        return [Filled({}, ("no source text",))]
    summary = summarizer.summarize(item.passage, item.limit, topic=item.sub_topic or None, numbered=True)
    return [Filled({"Summary": summary}, misfits([summary], [item.limit]))]


def _days(
    task: Task, items: Mapping[int, Any], summarizer: Writer, minutes: StrPath, roles: Mapping[str, str]
) -> Iterator[_Part]:
    from forst.minutes.reader import read_minutes

    fill: Callable[..., Iterable[Filled]]
    if task is Task.DIALOG:
        from forst.ntcir.dialog import fill
    else:
        from forst.ntcir.answering import fill

    places, speeches = defaultdict(list), defaultdict(list)
    for place, item in items.items():
        places[item.date].append(place)
    for speech in read_minutes(minutes, dates=set(places)).speeches:
        speeches[speech.date].append(speech)
    for date, group in places.items():
        if speeches[date]:
            yield _Part(group, partial(fill, [items[i] for i in group], speeches[date], summarizer, roles))
        else:
            missing = Filled({}, (f"{name_of(minutes)} has no sitting on {date}",))
            yield _Part(group, partial(list, [missing] * len(group)))


def _blank(task: Task, record: Record) -> Record:
    if task is Task.SUMMARIZATION:
        return {"Summary": ""}
    if task is Task.ANSWERING:
        return {"AnswerSummary": ""}
    speakers = record.get("AnswerSpeaker")
    return {
        "QuestionSummary": "",
        "AnswerSummary": [""] * (len(speakers) if isinstance(speakers, list) else 0),
    }
