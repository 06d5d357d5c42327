"""Getting bytes and lines from a file, and writing one without risk to what was there."""

import codecs
import csv
import errno
import gzip
import io
import os
import re
import secrets
import shutil
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from .. import limits
from ..errors import RetinaError, about_file
from ..language import tr
from ..progress import report

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "'", "\ufeff")
_PIECE = 1_000_000  # characters cut into lines at a time
_LINE_END = re.compile(r"\r\n?|\n")


def read_bytes(path: Path) -> bytes:
    """The contents, decompressed if gzipped."""
    limits.check_bytes(path.stat().st_size)
    with path.open("rb") as file:
        if not file.peek(2).startswith(b"\x1f\x8b"):
            return file.read(limits.MAX_BYTES)
        contents = io.BytesIO()
        try:
            with gzip.open(file) as unpacked:
                while chunk := unpacked.read(4_000_000):
                    report()
                    limits.check_bytes(contents.tell() + contents.write(chunk))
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
    limits.check_lines(max(text.count("\n"), text.count("\r")))
    lines: list[str] = []
    start = 0
    while start < len(text):
        report()
        line_end = _LINE_END.search(text, start + _PIECE)
        end = line_end.end() if line_end else len(text)
        lines += [line.strip("\n\ufeff\x1a") for line in io.StringIO(text[start:end], newline=None)]
        start = end
    limits.check_line(max(map(len, lines), default=0))
    if not any(line.strip() for line in lines):
        raise RetinaError(tr("The file is empty."))
    return lines


@contextmanager
def replacing(path: str | Path) -> Iterator[IO[bytes]]:
    """Write beside `path`, then swap: a crash or a full disk leaves the earlier file whole."""
    with _draft_for(path) as (draft, target):
        with draft.open("r+b") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)


def check_writable(path: str | Path) -> None:
    """Refuse now what `replacing` would refuse after a long run. Nothing is changed."""
    with _draft_for(path):
        pass


@contextmanager
def _draft_for(path: str | Path) -> Iterator[tuple[Path, Path]]:
    """An empty sibling, which gets the folder's usual permissions or those of the file that it replaces."""
    with about_file(path):
        target = Path(os.path.realpath(path))  # through a link, not over it
        if target.is_dir():  # Windows would only say "permission denied"
            raise IsADirectoryError(errno.EISDIR, "")
        if target.exists():
            target.open("r+b").close()  # a swap would override a read-only flag
        draft = target.with_name(f".retina-{secrets.token_hex(8)}")
        draft.touch(exist_ok=False)
        try:
            if target.exists():
                with suppress(OSError):  # a USB key has no permissions to copy
                    shutil.copymode(target, draft)
            yield draft, target
        finally:
            draft.unlink(missing_ok=True)


def write_text(path: str | Path, pieces: Iterable[str], encoding: str = "utf-8") -> None:
    with replacing(path) as file:
        text = io.TextIOWrapper(file, encoding, newline="")
        try:
            text.writelines(pieces)
        finally:
            text.detach()


def write_csv(path: str | Path, rows: Iterable[Sequence[object]], decimal_comma: bool = False) -> None:
    write_text(path, csv_lines(rows, decimal_comma), "utf-8-sig")  # the mark tells Excel that this is UTF-8


def csv_lines(rows: Iterable[Sequence[object]], decimal_comma: bool = False) -> Iterator[str]:
    """Rows as CSV. A text that a spreadsheet would run as a formula gets a leading apostrophe."""
    line = io.StringIO()
    writer = csv.writer(line, delimiter=";" if decimal_comma else ",")
    for row in rows:
        report()
        cells = ["'" + cell if isinstance(cell, str) and _is_risky(cell) else cell for cell in row]
        writer.writerow(
            [str(it).replace(".", ",") if isinstance(it, float) else it for it in cells] if decimal_comma else cells
        )
        yield line.getvalue()
        line.seek(line.truncate(0))


def unguarded(cell: str) -> str:
    """Undo the apostrophe of `csv_lines`."""
    return cell[1:] if cell.startswith("'") and _is_risky(cell[1:]) else cell


def _is_risky(text: str) -> bool:
    return text.lstrip().startswith(_FORMULA_STARTS) or text.startswith(_FORMULA_STARTS)
