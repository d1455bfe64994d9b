"""CSV and TSV to rows."""

import csv
import io
from itertools import islice

from forst.documents import MAX_TEXT, Rows
from forst.errors import ForstError

SAMPLE = 20_000  # characters


def delimited_rows(text: str) -> Rows:
    """By whichever of comma, tab and semicolon divides the most rows."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_TEXT))
    text = text.removeprefix("\ufeff")
    reader = csv.reader(
        io.StringIO(text), delimiter=_delimiter(text[:SAMPLE]), skipinitialspace=True, strict=True
    )
    rows: Rows = []
    try:
        rows.extend(reader)
    except csv.Error as error:
        raise ForstError(
            "row {number:,} is not CSV ({error}); check its quotation marks",
            number=len(rows) + 1,
            error=error,
        ) from None
    return rows


def first_rows(text: str) -> Rows:
    """As far as they can be read, for telling whether a text is delimited at all."""
    return _leniently(text[:SAMPLE], _delimiter(text[:SAMPLE]))


def _delimiter(sample: str) -> str:
    return max("\t,;", key=lambda mark: sum(len(row) > 1 for row in _leniently(sample, mark)))


def _leniently(sample: str, delimiter: str) -> Rows:
    return list(
        islice(
            csv.reader(io.StringIO(sample.replace("\r", "")), delimiter=delimiter, skipinitialspace=True), 60
        )
    )
