"""JSON Lines to records of a given type."""

from collections.abc import Iterator
from typing import TypeVar

import msgspec

from forst.errors import ForstError
from forst.files import StrPath

Record = TypeVar("Record")


def json_lines(text: str, name: StrPath, kind: type[Record], described: str) -> Iterator[tuple[str, Record]]:
    """Each line's place, for messages, and its record."""
    for number, line in enumerate(text.split("\n"), 1):
        where = f"{name}: line {number}"
        try:
            if line.strip():
                yield where, msgspec.json.decode(line, type=kind)
        except (msgspec.DecodeError, ValueError, RecursionError) as error:
            raise ForstError(f"{where} is not {described}: {error}") from error
