"""The `.retina` file: a zip of one JSON document and its arrays. See docs/formats.md."""

import json
import zipfile
import zlib
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from .. import limits
from ..arrays import Array, frozen
from ..errors import RetinaError, about_file
from ..formats.disk import replacing
from ..language import tr
from .check import check_project
from .work import Project

FORMAT, VERSION = "retina-project", 1
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, LookupError, ValueError, TypeError, RuntimeError, MemoryError)


def save_project(project: Project, path: str | Path) -> None:
    arrays: dict[int, tuple[str, Array]] = {}

    def set_aside(value: Any) -> Any:
        if isinstance(value, np.generic):
            return value.item()
        return arrays.setdefault(id(value), (f"arrays/{len(arrays)}.npy", value))[0]

    document = {"format": FORMAT, "version": VERSION, "project": msgspec.to_builtins(project, enc_hook=set_aside)}
    text = msgspec.json.encode(document)
    with replacing(path) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        # A file that could not be opened again must not be written.
        limits.check_bytes(len(text) + sum(array.nbytes + 256 for _, array in arrays.values()))
        archive.writestr("project.json", text)
        for name, array in arrays.values():
            # Measurements hardly shrink, and trying takes ten times longer than writing them.
            archive.compression = zipfile.ZIP_STORED if array.dtype.kind == "f" else zipfile.ZIP_DEFLATED
            with archive.open(name, "w") as member:
                np.lib.format.write_array(member, array, allow_pickle=False)


def load_project(path: str | Path) -> Project:
    with about_file(path):
        try:
            with zipfile.ZipFile(path) as archive:
                return _read(archive)
        except RetinaError:
            raise
        except _DAMAGE as error:
            raise RetinaError(tr("This is not a Retina project, or it is damaged ({cause}).", cause=error)) from error


def _read(archive: zipfile.ZipFile) -> Project:
    limits.check_bytes(sum(member.file_size for member in archive.infolist()))
    document = json.loads(archive.read("project.json"))
    if document["format"] != FORMAT:
        raise ValueError(document["format"])
    if document["version"] > VERSION:
        raise RetinaError(
            tr(
                "This project is from a newer Retina (format version {theirs}; this one reads up to {ours}).",
                theirs=document["version"],
                ours=VERSION,
            )
        )
    arrays: dict[str, Array] = {}

    def fetch(_: type, name: str) -> Array:
        if name not in arrays:
            with archive.open(name) as member:
                array = np.lib.format.read_array(member, allow_pickle=False)
            if array.dtype.kind not in "uif":
                raise TypeError(name)
            arrays[name] = frozen(array)
        return arrays[name]

    project = msgspec.convert(document["project"], Project, dec_hook=fetch, str_keys=True)
    check_project(project)
    return project
