"""Model files: plain arrays in an .npz, marked with a kind and a format version."""

import io
import zipfile
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from forst.errors import ForstError
from forst.files import write_bytes
from forst.language import translated

Array = NDArray[Any]

# OpenBLAS shares larger products among threads, which on a busy machine is five times slower.
_LARGEST_PRODUCT = 500_000
_STRIP = 32  # columns


def product(rows: Array, weight: Array) -> Array:
    """`rows @ weight`, in pieces small enough to stay on one core."""
    step = _LARGEST_PRODUCT // weight.size or 1
    if len(rows) <= step:
        return rows.dot(weight)
    if step < _STRIP and weight.shape[1] % _STRIP == 0:
        # A few rows at a time would waste the work of packing.
        strips = weight.reshape(len(weight), -1, _STRIP).transpose(1, 0, 2)
        step = _LARGEST_PRODUCT // strips[0].size
        pieces = [rows[first : first + step] @ strips for first in range(0, len(rows), step)]
        return np.concatenate([piece.transpose(1, 0, 2) for piece in pieces]).reshape(len(rows), -1)
    return np.concatenate([rows[first : first + step].dot(weight) for first in range(0, len(rows), step)])


def save_weights(path: str | Path, kind: str, version: int, arrays: Mapping[str, Array]) -> None:
    """Write a model whole or not at all. Equal arrays give equal bytes on every system."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, array in sorted({**arrays, "kind": np.array(kind), "version": np.array(version)}.items()):
            member = zipfile.ZipInfo(f"{name}.npy")  # dated 1980, not now
            member.create_system = 3
            with archive.open(member, "w") as file:
                np.lib.format.write_array(file, np.asarray(array), allow_pickle=False)
    write_bytes(Path(path), content.getvalue())


def load_weights(path: str | Path, kind: str, version: int, names: Collection[str] = ()) -> dict[str, Array]:
    """Read a model that `forst train KIND` wrote. It must hold every array in `names`."""
    return load_versioned(path, kind, {version: names})[1]


def load_versioned(
    path: str | Path, kind: str, names: Mapping[int, Collection[str]]
) -> tuple[int, dict[str, Array]]:
    """Read a model in any of several format versions, given the arrays that each must hold."""
    version = max(names)
    unusable = translated(
        "{path}: not a forst {kind} model, or a damaged one; `forst train {kind}` makes one",
        path=path,
        kind=kind,
    )
    try:
        content = Path(path).read_bytes()
    except OSError as error:
        raise ForstError(
            "{path}: cannot read the {kind} model: {strerror}", path=path, kind=kind, strerror=error.strerror
        ) from error
    try:
        with np.load(io.BytesIO(content), allow_pickle=False) as archive:
            arrays = {name: np.asarray(archive[name]) for name in archive.files}
        found_kind, found_version = str(arrays.pop("kind")), int(arrays.pop("version"))
    except Exception as error:  # zipfile, zlib and numpy's header parser each raise kinds of their own
        raise ForstError(unusable) from error
    if found_kind != kind:
        raise ForstError(
            "{path}: this is a {found_kind} model, where a {kind} model is needed",
            path=path,
            found_kind=found_kind,
            kind=kind,
        )
    if found_version not in names:
        remedy = (
            translated("upgrade forst")
            if found_version > version
            else translated("make it again with `forst train {kind}`", kind=kind)
        )
        raise ForstError(
            "{path}: model format {found_version}, but this forst reads {version}; {remedy}",
            path=path,
            found_version=found_version,
            version=version,
            remedy=remedy,
        )
    if not arrays.keys() >= set(names[found_version]):
        raise ForstError(unusable)
    return found_version, arrays


def row_finder(names: Sequence[str]) -> Callable[[str], int]:
    """Gives a name's row in a table; row 0 stands for an unknown one."""
    rows = dict(zip(names, range(len(names)), strict=True))
    return lambda name: rows.get(name, 0)


def pack_words(words: Iterable[str]) -> Array:
    """Words without line breaks as one byte array; numpy would pad each to the longest."""
    return np.frombuffer("".join(f"{word}\n" for word in words).encode(), np.uint8)


def unpack_words(packed: Array) -> list[str]:
    return packed.tobytes().decode(errors="replace").split("\n")[:-1]
