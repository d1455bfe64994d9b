import io
import os
import threading
from pathlib import Path

import pytest

from forst.errors import ForstError
from forst.files import read_text, write_bytes, write_text

TEXTS = ["", "、", "橋", "はい。", "市道\0の舗装", "髙橋①㈱ｶﾞｲﾄﾞ", "─" * 80, "\t" * 80, "Plain English."]
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


@pytest.mark.parametrize("text", TEXTS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp932", "utf-16"])
def test_text_is_read_in_each_encoding(tmp_path, text, encoding):
    (tmp_path / "a").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "a") == text


@pytest.mark.parametrize(
    ("data", "text"),
    [
        ("一\r\n二\r三\n".encode(), "一\n二\n三\n"),
        ("\ufeff\ufeff道路\ufeffと橋".encode(), "道路\ufeffと橋"),
        ("\ufeff道路".encode("utf-16-be"), "道路"),
        ('<meta charset="Shift_JIS">議会'.encode(), '<meta charset="Shift_JIS">議会'),
    ],
)
def test_line_endings_marks_and_false_declarations(tmp_path, data, text):
    (tmp_path / "a").write_bytes(data)
    assert read_text(tmp_path / "a") == text


@pytest.mark.parametrize("encoding", ["cp932", "euc_jp", "iso2022_jp"])
@pytest.mark.parametrize(
    "text", ["給食費を無償にします。", "○市長（乙野花子君）　除雪車を２台増やします。", "橋を直します。"]
)
def test_japanese_encodings_are_told_apart(tmp_path, text, encoding):
    (tmp_path / "a").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "a") == text


def test_a_dash_is_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("議会".encode("cp932"))))
    assert read_text("-") == "議会"
    with pytest.raises(ForstError, match="standard input: larger"):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"abc")))
        read_text("-", max_bytes=2)


def test_what_cannot_be_read_is_named(tmp_path):
    (tmp_path / "a.pdf").write_bytes(b"%PDF-1.7\n\x81\x00\xff\x85")
    with pytest.raises(ForstError, match=r"a\.pdf: not text"):
        read_text(tmp_path / "a.pdf")
    with pytest.raises(ForstError, match=r"a\.pdf: larger than the limit"):
        read_text(tmp_path / "a.pdf", max_bytes=5)
    for path in (tmp_path / "absent", tmp_path, "a\0b"):
        with pytest.raises(ForstError, match="cannot be read"):
            read_text(path)


def test_writing_makes_the_folder(tmp_path):
    write_text(tmp_path / "new" / "a.txt", "議会\n")
    assert (tmp_path / "new" / "a.txt").read_bytes() == "議会\n".encode()


@pytest.mark.parametrize(("failure", "raised"), [(KeyboardInterrupt,) * 2, (OSError("full"), ForstError)])
def test_a_stopped_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch, failure, raised):
    def fail(descriptor):
        raise failure

    write_bytes(tmp_path / "a", b"old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(raised):
        write_bytes(tmp_path / "a", b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


def test_a_lone_surrogate_is_refused(tmp_path):
    with pytest.raises(ForstError, match="surrogate"):
        write_text(tmp_path / "a", "\ud800")


@posix
def test_a_link_and_the_permissions_survive(tmp_path):
    (tmp_path / "real").touch(mode=0o600)
    (tmp_path / "link").symlink_to("real")
    write_bytes(tmp_path / "link", b"new")
    assert (tmp_path / "link").readlink() == Path("real")
    assert (tmp_path / "real").read_bytes() == b"new"
    assert (tmp_path / "real").stat().st_mode & 0o777 == 0o600


@posix
def test_a_pipe_is_written_into_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=write_bytes, args=(pipe, b"through"), daemon=True).start()
    assert pipe.read_bytes() == b"through"
    assert pipe.is_fifo()
