"""The `.retina` file: a zip of one JSON document and its arrays. See docs/projects.md."""

import io
import json
import lzma
import re
import tokenize
import zipfile
import zlib
from pathlib import Path
from typing import IO

import msgspec
import numpy as np

from .. import limits
from ..arrays import Array
from ..errors import RetinaError, about_file
from ..formats.disk import replacing
from ..language import tr
from ..progress import report
from ..settings import UnknownSetting
from . import schema, version_1, version_2
from .examples import with_names_translated
from .packing import pack
from .unpacking import require, unpack
from .work import Project, file_title

# What the zip, JSON and NumPy readers raise on bytes that make no sense.
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    LookupError,
    ValueError,
    TypeError,
    AttributeError,
    RuntimeError,
    MemoryError,
)
# Each list or object of the JSON takes twenty times more room in memory than in the file.
MOST_CONTAINERS = 2_000_000
# Compression makes Retina's own JSON at most 230 times smaller. A large one that shrank far more is refused.
MOST_SHRINKING, SMALL_JSON = 400, 16_000_000
_UNKNOWN_TO_SCHEMA = re.compile(r"unknown field|Invalid (enum )?value")
_NUMBERS = {np.dtype(code) for code in ("u1", "u4", "u8", "i2", "i4", "i8", "f4", "f8")}
CELLS_PER_BYTE = 4  # for the size limit: an alphabet takes eight times more room in memory than in the file


class _TooNew(RetinaError):
    """The file comes from a newer Retina. It is probably not damaged."""


def save_project(project: Project, path: str | Path) -> None:
    document, arrays = pack(project)
    text = _json_of(document)
    with replacing(path) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        # A file that could not be opened again must not be written.
        limits.check_bytes(len(text) + sum(array.nbytes + 256 for array in arrays.values()))
        limits.check_bytes(_bytes_in_memory(document))
        _check_containers(text)
        archive.writestr("project.json", text)
        for name, array in arrays.items():
            report()
            # Real numbers hardly compress, and trying would make saving ten times slower.
            archive.compression = zipfile.ZIP_STORED if array.dtype.kind == "f" else zipfile.ZIP_DEFLATED
            with archive.open(name, "w") as member:
                np.lib.format.write_array(member, array, allow_pickle=False)


def load_project(path: str | Path) -> Project:
    with about_file(path):
        try:
            with Path(path).open("rb") as file:
                return _read_zip(file, file_title(path))
        except _TooNew:
            raise
        except _DAMAGE as error:
            raise RetinaError(tr("This is not a Retina project, or it is damaged ({cause}).", cause=error)) from error


def _json_of(document: schema.Document) -> bytes:
    try:
        # A script's own rule is a subclass of str, and is kept as plain text.
        return msgspec.json.encode(document, enc_hook=str.__str__)
    except UnicodeEncodeError:
        # Backspace can leave half an emoji in a text box. It cannot be stored, and becomes a question mark.
        text = json.dumps(msgspec.to_builtins(document, enc_hook=str.__str__), ensure_ascii=False)
        return text.encode(errors="replace")


def _check_containers(text: bytes) -> None:
    if sum(map(text.count, (b"[[", b"[{", b"],", b"},"))) > MOST_CONTAINERS:
        raise RetinaError(tr("The project has more than 2 million entries, which is the limit."))


def _read_zip(file: IO[bytes], name: str) -> Project:
    try:
        with zipfile.ZipFile(file) as archive:
            return _read(archive, name)
    except OSError as error:  # the file is open, so the zip's own offsets are at fault
        raise zipfile.BadZipFile(error) from error


def _read(archive: zipfile.ZipFile, name: str) -> Project:
    limits.check_bytes(sum(member.file_size for member in archive.infolist()))
    listed = archive.getinfo("project.json")
    require(listed.file_size <= max(SMALL_JSON, MOST_SHRINKING * listed.compress_size), listed.filename)
    text = archive.read(listed)
    _check_containers(text)
    raw = msgspec.json.decode(text)
    require(raw["format"] == schema.FORMAT and raw["version"] >= 1, "format")
    if raw["version"] > schema.VERSION:
        cause = tr(
            "This project is from a newer Retina (format version {theirs}; this one reads up to {ours}).",
            theirs=raw["version"],
            ours=schema.VERSION,
        )
        raise _TooNew(cause)
    arrays, version = _Arrays(archive), raw["version"]
    if version == 1:
        raw = version_1.upgrade(raw, arrays, name)
    if version <= 2:
        raw = version_2.upgrade(raw)
    try:
        document = msgspec.convert(raw, schema.Document, str_keys=True)
        limits.check_bytes(_bytes_in_memory(document))
        project = unpack(document, arrays)
    except (UnknownSetting, msgspec.ValidationError) as error:
        # The zip's checksum has passed, so a name that we do not know was written on purpose.
        if version == schema.VERSION and (isinstance(error, UnknownSetting) or _UNKNOWN_TO_SCHEMA.search(str(error))):
            raise _TooNew(tr("This project was saved by a newer Retina ({cause}).", cause=error)) from error
        raise
    if project.lab and project.notebook.is_blank:  # It is as the teacher packed it.
        project = with_names_translated(project)
    return version_1.with_sources(project) if version == 1 else project


class _Arrays(dict[str, Array]):
    """The arrays of a file, by name. Each is read when it is first asked for."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive

    def __missing__(self, name: str) -> Array:
        report()
        content = self._archive.read(name)  # whole, so that its checksum is tested before NumPy parses the header
        try:
            self[name] = np.lib.format.read_array(io.BytesIO(content), allow_pickle=False)
        except (tokenize.TokenError, SyntaxError) as error:
            raise ValueError(name) from error
        require(self[name].dtype in _NUMBERS, name)
        return self[name]


def _bytes_in_memory(document: schema.Document) -> int:
    return sum(each.width * each.height * len(each.labels) for each in document.alphabets) // CELLS_PER_BYTE
