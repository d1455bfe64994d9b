"""Files in and out. The path '-' is standard input or output."""

import errno
import os
import shutil
import stat
import sys
from contextlib import nullcontext
from pathlib import Path

from forst.errors import ForstError
from forst.language import later, translated

StrPath = str | os.PathLike[str]

# Years of one assembly's minutes come to about 200 MB.
MAX_BYTES = 512_000_000
_CAUSES = {
    errno.ENOENT: later("no such file or directory"),
    errno.EACCES: later("permission denied"),
    errno.EISDIR: later("is a directory"),
    errno.ENOSPC: later("no space left on device"),
}
_ENCODINGS = ["utf_8", "cp932", "euc_jis_2004", "iso2022_jp_ext", "utf_16"]


def is_stream(path: StrPath) -> bool:
    return os.fspath(path) == "-"


def name_of(path: StrPath) -> str:
    """What messages call an input."""
    return translated("standard input") if is_stream(path) else os.fspath(path)


def read_bytes(path: StrPath, max_bytes: int = MAX_BYTES) -> bytes:
    too_large = ForstError(
        "{file}: larger than the limit of {limit:g} MB", file=name_of(path), limit=max_bytes / 1000000.0
    )
    try:
        with nullcontext(sys.stdin.buffer) if is_stream(path) else Path(path).open("rb") as file:
            if not is_stream(path) and Path(path).stat().st_size > max_bytes:
                raise too_large
            data = file.read(max_bytes + 1)
    except (OSError, ValueError) as error:
        raise ForstError("{file}: cannot be read: {cause}", file=name_of(path), cause=_cause(error)) from None
    if len(data) > max_bytes:
        raise too_large
    return data


def decode(data: bytes, name: str) -> str:
    """Text less its byte-order mark, with every line ending as a newline."""
    from charset_normalizer import from_bytes

    # No ceiling on "mess": at its default, short sentences and rule lines in CP932 are rejected.
    match = from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=float("inf"), preemptive_behaviour=False
    ).best()
    if match is None:
        raise ForstError("{name}: not text in UTF-8, Shift_JIS, EUC-JP, ISO-2022-JP or UTF-16", name=name)
    return str(match).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: StrPath, max_bytes: int = MAX_BYTES) -> str:
    return decode(read_bytes(path, max_bytes), name_of(path))


def write_bytes(path: StrPath, data: bytes) -> None:
    """Replace a file whole or not at all, making its folder if need be."""
    if is_stream(path):
        sys.stdout.flush()
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
        return
    target = Path(path)
    try:
        if target.exists() and not stat.S_ISREG(target.stat().st_mode):
            target.write_bytes(data)  # a pipe or a device must not be replaced by a file
        else:
            _replace(target.resolve(), data)
    except BrokenPipeError:
        raise
    except (OSError, ValueError) as error:
        raise ForstError("{path}: cannot be written: {cause}", path=path, cause=_cause(error)) from None


def write_text(path: StrPath, text: str) -> None:
    """Write UTF-8, whole or not at all."""
    try:
        data = text.encode("utf-8")
    except UnicodeEncodeError:
        raise ForstError("{path}: cannot be written: the text holds a lone surrogate", path=path) from None
    write_bytes(path, data)


def _replace(target: Path, data: bytes) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".forst-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _cause(error: Exception) -> str:
    usual = _CAUSES.get(getattr(error, "errno", 0))
    return translated(usual) if usual else (getattr(error, "strerror", None) or str(error)).lower()
