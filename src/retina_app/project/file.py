"""The `.retina` file: a zip of one JSON document and its arrays. See docs/projects.md."""

import json
import zipfile
import zlib
from pathlib import Path

import msgspec
import numpy as np

from .. import limits
from ..arrays import Array
from ..errors import RetinaError, about_file
from ..formats.disk import replacing
from ..language import tr
from ..progress import report
from . import schema, version_1
from .names import file_title
from .packing import pack
from .unpacking import require, unpack
from .work import Project

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, LookupError, ValueError, TypeError, RuntimeError, MemoryError)
_NUMBERS = {np.dtype(code) for code in ("u1", "u4", "u8", "i2", "i4", "i8", "f4", "f8")}
CELLS_PER_BYTE = 4  # allowed of alphabets, which take eight times more room in memory than in the file


class _TooNew(RetinaError):
    """About a file that may well be sound."""


def save_project(project: Project, path: str | Path) -> None:
    document, arrays = pack(project)
    text = msgspec.json.encode(document)
    with replacing(path) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        # A file that could not be opened again must not be written.
        limits.check_bytes(max(len(text) + sum(array.nbytes + 256 for array in arrays.values()), _weight(document)))
        archive.writestr("project.json", text)
        for name, array in arrays.items():
            report()
            # Measurements hardly shrink, and trying takes ten times longer than writing them.
            archive.compression = zipfile.ZIP_STORED if array.dtype.kind == "f" else zipfile.ZIP_DEFLATED
            with archive.open(name, "w") as member:
                np.lib.format.write_array(member, array, allow_pickle=False)


def load_project(path: str | Path) -> Project:
    with about_file(path):
        try:
            with zipfile.ZipFile(path) as archive:
                return _read(archive, file_title(path))
        except _TooNew:
            raise
        except _DAMAGE as error:
            raise RetinaError(tr("This is not a Retina project, or it is damaged ({cause}).", cause=error)) from error


def _read(archive: zipfile.ZipFile, name: str) -> Project:
    limits.check_bytes(sum(member.file_size for member in archive.infolist()))
    raw = json.loads(archive.read("project.json"))
    require(raw["format"] == schema.FORMAT and raw["version"] >= 1, "format")
    if raw["version"] > schema.VERSION:
        raise _TooNew(
            tr(
                "This project is from a newer Retina (format version {theirs}; this one reads up to {ours}).",
                theirs=raw["version"],
                ours=schema.VERSION,
            )
        )
    arrays: dict[str, Array] = {}

    def fetch(name: str) -> Array:
        if name not in arrays:
            report()
            with archive.open(name) as member:
                arrays[name] = np.lib.format.read_array(member, allow_pickle=False)
            require(arrays[name].dtype in _NUMBERS, name)
        return arrays[name]

    is_old = raw["version"] == 1
    document = msgspec.convert(
        version_1.upgrade(raw, fetch, arrays, name) if is_old else raw, schema.Document, str_keys=True
    )
    limits.check_bytes(_weight(document))
    project = unpack(document, fetch)
    return version_1.with_sources(project) if is_old else project


def _weight(document: schema.Document) -> int:
    return sum(each.width * each.height * len(each.labels) for each in document.alphabets) // CELLS_PER_BYTE
