"""A table that has a question and its answer in one row, as one with a row for each speech."""

from collections.abc import Iterator

from forst.documents import NEXT_SHEET, Rows
from forst.minutes.reader.conventions import column_name, column_names, paired_column_names

_HEADER = ["speaker", "role", "text", "date", "title"]


def unpaired(rows: Rows) -> Iterator[list[str]]:
    """Rows under any other header are left as they are."""
    columns: dict[str, int] = {}
    known = column_names() | paired_column_names()
    for row in rows:
        names = [column_name(cell) for cell in row]
        header = {field: at for field, own in known.items() for at, name in enumerate(names) if name in own}
        if "answer" in header and ("question" in header or "text" in header):
            columns = {"question": header.get("text", 0), "asker": header.get("speaker", -1)} | header
            yield _HEADER
        elif not columns or row == NEXT_SHEET or len(row) == 1 or ("text" in header and "speaker" in header):
            columns = columns if len(row) == 1 and row != NEXT_SHEET else {}
            yield row
        else:
            cells = dict.fromkeys(known, "") | {
                field: row[at] for field, at in columns.items() if 0 <= at < len(row)
            }
            for who, role, words in (("asker", "質問", "question"), ("answerer", "答弁", "answer")):
                if cells[words].strip():
                    yield [cells[who], role, cells[words], cells["date"], cells["title"]]
