"""Lists what students handed in: the files of a folder, or of a zip as a course platform gives it."""

import lzma
import os
import re
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ..errors import RetinaError, about_file
from ..language import tr
from ..progress import report
from ..project.work import is_project

MEGABYTE = 1_000_000
MOST_FILES, MOST_BYTES = 5000, 4000 * MEGABYTE  # in the zip of a whole class
MOST_OWN_FILES, MOST_OWN_BYTES = 200, 200 * MEGABYTE  # in one student's file, counting the zips inside it
DEEPEST = 2  # zips inside one another, in one student's file
_MOODLE_NAME = re.compile(r"(?:^|/)([^/]+?)_(\d+)_assignsubmission_")
_UTF8_FLAG = 0x800  # in a zip's flags for one file
_ZIP_DAMAGE = zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError, OSError


class Sender(NamedTuple):
    name: str
    number: str  # tells apart two students of the same name


@dataclass(frozen=True)
class Submission:
    file: str  # its name within the folder or the zip
    path: Path | None = None  # of a project to read
    problem: str = ""  # why there is no path

    @property
    def sender(self) -> Sender | None:
        """Moodle puts the sender in the names of the files."""
        found = _MOODLE_NAME.search(self.file)
        return Sender(*found.groups()) if found else None


@dataclass
class _Allowance:
    """How many files and bytes can still be unpacked from one student's file."""

    files: int = MOST_OWN_FILES
    size: int = MOST_OWN_BYTES

    def spend(self, size: int) -> None:
        self.files, self.size = self.files - 1, self.size - size
        if self.files < 0 or self.size < 0:
            cause = tr(
                "A student's file can hold {files} copies and {size} MB at most.",
                files=MOST_OWN_FILES,
                size=MOST_OWN_BYTES // MEGABYTE,
            )
            raise RetinaError(cause)


@contextmanager
def submissions_in(source: Path, ignored: Collection[Path] = ()) -> Iterator[list[Submission]]:
    """Zips are unpacked into a temporary folder, which lasts as long as the `with` block."""
    with tempfile.TemporaryDirectory() as scratch:
        unpacker = _Unpacker(Path(scratch), {path.resolve() for path in ignored})
        with about_file(source):
            found = list(unpacker.folder(source, source) if source.is_dir() else unpacker.class_zip(source))
            if not any(each.path or each.sender for each in found):
                raise RetinaError(tr("There is no .retina file to mark here."))
        yield _without_attachments(found)


class _Unpacker:
    def __init__(self, scratch: Path, ignored: set[Path]) -> None:
        # Members are unpacked under numbers, so that no name in a zip can point outside the folder.
        self._paths = (scratch / f"{number}.retina" for number in count())
        self._ignored = ignored

    def folder(self, folder: Path, top: Path) -> Iterator[Submission]:
        paths = [path for path in folder.iterdir() if not _is_hidden(path.name)]
        if not paths and folder != top:
            yield Submission(_name_within(folder, top), problem=tr("This folder is empty."))
        for path in paths:
            report()
            name = _name_within(path, top)
            try:
                with about_file(name):
                    if path.is_dir() and not path.is_symlink():
                        yield from self.folder(path, top)
                    elif path.is_file() and path.resolve() not in self._ignored:
                        yield from self._file(name, path, _Allowance(), 0)
            except RetinaError as error:
                yield Submission(name, problem=error.cause)

    def class_zip(self, path: Path) -> Iterator[Submission]:
        with path.open("rb") as file:
            if is_project(path) or not (_may_hold_copy(path.name) or zipfile.is_zipfile(file)):
                raise RetinaError(tr("The copies must be in a folder or in a zip file."))
        with _opened(path) as archive:
            members = list(_members(archive))  # Two of them may have the same name.
            sizes = [min(each.file_size, MOST_OWN_BYTES) for name, each in members if _may_hold_copy(name)]
            if len(members) > MOST_FILES or sum(sizes) > MOST_BYTES:
                cause = tr(
                    "A zip can hold {files} files and {size} MB at most. Unzip it, and mark the folder.",
                    files=MOST_FILES,
                    size=MOST_BYTES // MEGABYTE,
                )
                raise RetinaError(cause)
            folders = {str(parent) for name, _ in members for parent in PurePosixPath(name).parents}
            for name, member in members:
                if not member.is_dir():
                    yield from self._member(archive, member, name, _Allowance(), 0)
                elif name not in folders:
                    yield Submission(name, problem=tr("This folder is empty."))

    def _file(self, name: str, path: Path, allowance: _Allowance, depth: int) -> list[Submission]:
        if not _may_hold_copy(name):
            raise RetinaError(tr("This is not a .retina file."))
        if is_project(name):
            return [Submission(name, path)]
        if depth >= DEEPEST:
            raise RetinaError(tr("There are too many zips inside one another."))
        found = []
        with _opened(path) as archive:
            if "project.json" in archive.namelist():  # A project is a zip too, and this one was renamed.
                return [Submission(name, path)]
            for inner, member in _members(archive):
                if _may_hold_copy(inner) and not member.is_dir() and allowance.files >= 0:
                    found += self._member(archive, member, f"{name}/{inner}", allowance, depth + 1)
        return found or [Submission(name, problem=tr("This zip holds no .retina file."))]

    def _member(
        self, archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str, allowance: _Allowance, depth: int
    ) -> list[Submission]:
        report()
        path = next(self._paths)
        try:
            if _may_hold_copy(name):
                allowance.spend(member.file_size)
                with _reading_zip(), archive.open(member) as packed, path.open("wb") as unpacked:
                    shutil.copyfileobj(packed, unpacked)
            return self._file(name, path, allowance, depth)
        except RetinaError as error:
            return [Submission(name, problem=error.cause)]


@contextmanager
def _reading_zip() -> Iterator[None]:
    try:
        yield
    except _ZIP_DAMAGE as error:
        raise RetinaError(tr("This zip is damaged, or protected by a password.")) from error


def _opened(path: Path) -> zipfile.ZipFile:
    with _reading_zip():
        return zipfile.ZipFile(path)


def _members(archive: zipfile.ZipFile) -> Iterator[tuple[str, zipfile.ZipInfo]]:
    for member in archive.infolist():
        name = member.filename
        if not member.flag_bits & _UTF8_FLAG:
            with suppress(UnicodeError):
                stored = name.encode("cp437")
                name = stored.decode("cp850")  # as Windows writes it in western Europe
                name = stored.decode()  # If this works, it is from a Mac, which writes UTF-8 without saying so.
        path = PurePosixPath(name.replace("\\", "/"))
        if path.parts and not any(_is_hidden(part) for part in path.parts if part != ".."):
            yield str(path), member


def _is_hidden(name: str) -> bool:
    """Whether the system or an editor made this file, without the user's knowledge."""
    return name.startswith((".", "__MACOSX", "~$")) or name.lower() in ("thumbs.db", "desktop.ini")


def _may_hold_copy(name: str) -> bool:
    return is_project(name) or name.lower().endswith(".zip")


def _name_within(path: Path, top: Path) -> str:
    return os.fsencode(path.relative_to(top).as_posix()).decode(errors="replace")


def _without_attachments(found: list[Submission]) -> list[Submission]:
    """Leave out a student's other files, such as a report.

    If they handed in no project, one file is kept, so that they still get a row.
    """
    senders = {each.sender for each in found if each.sender and _may_hold_copy(each.file)}
    kept = []
    for each in sorted(found, key=lambda each: each.file):
        if _may_hold_copy(each.file) or each.sender not in senders:
            kept.append(each)
            if each.sender:
                senders.add(each.sender)
    return kept
