"""Reads the bytes and lines of a file, and writes a file without risking its earlier contents."""

import codecs
import csv
import errno
import gzip
import io
import os
import re
import secrets
import shutil
import sys
import time
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from .. import limits
from ..errors import RetinaError, about_file
from ..language import current_language, tr
from ..progress import report

RETRY_PAUSES = 0, 0.05, 0.1, 0.2, 0.4, 0.8  # in seconds, before each try
UNLOCKED_SECONDS = 5  # a running save leaves its draft unlocked for less than this, when it starts and ends
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "'", "\ufeff")
_PIECE = 1_000_000  # characters that are cut into lines at a time
_LINE_END = re.compile(r"\r\n?|\n")


def read_bytes(path: Path) -> bytes:
    """The contents, decompressed if gzipped."""
    limits.check_bytes(path.stat().st_size)
    with path.open("rb") as file:
        source = gzip.open(file) if file.peek(2).startswith(b"\x1f\x8b") else file  # noqa: SIM115
        contents = io.BytesIO()
        try:
            # In pieces: asking for the whole limit at once makes Windows set that much memory aside.
            while piece := source.read(4_000_000):
                report()
                limits.check_bytes(contents.tell() + contents.write(piece))
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            raise RetinaError(tr("The compressed file is damaged or cut short.")) from error
        return contents.getvalue()


def text_lines(data: bytes) -> list[str]:
    """The lines of a text in UTF-8, UTF-16 with its byte-order mark, or Windows' Latin-1."""
    from bs4.dammit import UnicodeDammit

    if data in (b"", codecs.BOM_UTF8):
        raise RetinaError(tr("The file is empty."))
    if data.startswith(b"\x93NUMPY"):
        raise RetinaError(tr("NumPy's .npy and .npz files are not read: save the array with numpy.savetxt."))
    text = UnicodeDammit(data, user_encodings=["utf-8", "cp1252", "latin-1"]).unicode_markup or ""
    if "\0" in text:
        raise RetinaError(tr("This is a binary file of a kind that Retina does not read."))
    lines: list[str] = []
    start = 0
    while start < len(text):  # in pieces, so that a large file does not freeze the window
        report()
        line_end = _LINE_END.search(text, start + _PIECE)
        end = line_end.end() if line_end else len(text)
        piece = [line.strip("\n\ufeff\x1a") for line in io.StringIO(text[start:end], newline=None)]
        limits.check_line(max(map(len, piece)))
        lines += piece
        limits.check_lines(len(lines))
        start = end
    if not any(line.strip() for line in lines):
        raise RetinaError(tr("The file is empty."))
    return lines


@contextmanager
def replacing(path: str | Path) -> Iterator[IO[bytes]]:
    """Write a draft beside `path`, then swap it in. A crash or a full disk leaves the earlier file whole."""
    with _draft_for(path) as (draft, target):
        _remove_abandoned_drafts(target.parent)
        with draft.open("r+b") as file:
            with suppress(OSError):  # some network drives have no locks
                _lock(file)
            yield file
            file.flush()
            os.fsync(file.fileno())
            draft.touch()  # it is about to be unlocked, so it must look recent
        _when_released(target, lambda: draft.replace(target))


def check_writable(path: str | Path) -> None:
    """Raise now the error that `replacing` would raise after a long run. Nothing is changed."""
    with _draft_for(path):
        pass


@contextmanager
def _draft_for(path: str | Path) -> Iterator[tuple[Path, Path]]:
    """An empty draft, and the file that it will replace. The draft gets that file's permissions."""
    with about_file(path):
        target = Path(os.path.realpath(path))  # write to the file that a symbolic link points to, and keep the link
        if target.is_dir():  # Windows would only say "permission denied"
            raise IsADirectoryError(errno.EISDIR, "")
        if target.exists():  # a swap would ignore that the file is read-only
            _when_released(target, lambda: target.open("r+b").close())
        draft = target.with_name(f".retina-{secrets.token_hex(8)}")
        draft.touch(exist_ok=False)
        try:
            if target.exists():
                with suppress(OSError):  # a USB key has no permissions to copy
                    shutil.copymode(target, draft)
            yield draft, target
        finally:
            with suppress(OSError):  # if an antivirus holds it, a later save removes it
                draft.unlink()


def _when_released(target: Path, action: Callable[[], object]) -> None:
    """On Windows a file cannot be replaced while Excel, OneDrive or an antivirus has it open. Wait a little."""
    for pause in RETRY_PAUSES:
        time.sleep(pause)
        try:
            action()
            return
        except PermissionError:
            if target.exists() and not os.access(target, os.W_OK):
                raise
    raise RetinaError(tr("Another program is using this file: close that program, then try again."))


def _remove_abandoned_drafts(folder: Path) -> None:
    """Remove the drafts of saves that were killed. A save that is still running keeps its draft locked."""
    for draft in folder.glob(".retina-" + "[0-9a-f]" * 16):
        with suppress(OSError):
            if draft.is_file() and time.time() - draft.stat().st_mtime > UNLOCKED_SECONDS:
                with draft.open("r+b") as file:
                    _lock(file)
                draft.unlink()


def _lock(file: IO[bytes]) -> None:
    """Raise OSError if the file is already locked. Windows needs no lock, as it never deletes an open file."""
    if sys.platform != "win32":
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


def write_text(path: str | Path, pieces: Iterable[str], encoding: str = "utf-8") -> None:
    with replacing(path) as file:
        text = io.TextIOWrapper(file, encoding, newline="")
        try:
            text.writelines(pieces)
        finally:
            text.detach()


def write_csv(path: str | Path, rows: Iterable[Sequence[object]], decimal_comma: bool = False) -> None:
    """In French, or with `decimal_comma`, the file has semicolons and decimal commas."""
    lines = csv_lines(rows, decimal_comma or current_language() == "fr")
    write_text(path, lines, "utf-8-sig")  # the byte-order mark tells Excel that this is UTF-8


def csv_lines(rows: Iterable[Sequence[object]], decimal_comma: bool = False) -> Iterator[str]:
    """Rows as CSV. A text that a spreadsheet would run as a formula gets a leading apostrophe."""
    line = io.StringIO()
    writer = csv.writer(line, delimiter=";" if decimal_comma else ",")
    for row in rows:
        report()
        cells = ["'" + cell if isinstance(cell, str) and _needs_apostrophe(cell) else cell for cell in row]
        if decimal_comma:
            cells = [str(cell).replace(".", ",") if isinstance(cell, float) else cell for cell in cells]
        writer.writerow(cells)
        yield line.getvalue()
        line.seek(line.truncate(0))


def without_apostrophe(cell: str) -> str:
    """Undo the apostrophe of `csv_lines`."""
    return cell[1:] if cell.startswith("'") and _needs_apostrophe(cell[1:]) else cell


def _needs_apostrophe(text: str) -> bool:
    return text.lstrip().startswith(_FORMULA_STARTS) or text.startswith(_FORMULA_STARTS)
