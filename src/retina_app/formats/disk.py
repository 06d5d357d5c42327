"""Getting bytes and lines from a file, and writing one without risk to what was there."""

import csv
import gzip
import io
import logging
import os
import shutil
import tempfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from .. import limits
from ..errors import RetinaError, about_file
from ..language import tr
from ..progress import report

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "'")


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
    encoding: str | None = "ascii"
    if not data.isascii():  # the usual large file is spared a second decoding, which would block the window
        from bs4.dammit import UnicodeDammit

        logging.getLogger("bs4.dammit").disabled = True  # it would comment on binary files
        encoding = UnicodeDammit(data, user_encodings=["utf-8", "cp1252", "latin-1"]).original_encoding
    lines = [line.strip("\n\ufeff\x1a") for line in io.TextIOWrapper(io.BytesIO(data), encoding, "replace")]
    if any("\0" in line for line in lines):
        raise RetinaError(tr("This is a binary file of a kind that Retina does not read."))
    limits.check_line(max(map(len, lines), default=0))
    if not any(line.strip() for line in lines):
        raise RetinaError(tr("The file is empty."))
    return lines


@contextmanager
def replacing(path: str | Path) -> Iterator[IO[bytes]]:
    """Write beside `path`, then swap: a crash or a full disk leaves the earlier file whole."""
    with about_file(path):
        target = Path(path).resolve()  # through a link, not over it
        if target.exists():
            target.open("r+b").close()  # a swap would override a read-only flag
        with tempfile.TemporaryDirectory(prefix=".retina-", dir=target.parent) as folder:
            draft = Path(folder) / "draft"
            with draft.open("w+b") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)


def write_text(path: str | Path, pieces: Iterable[str], encoding: str = "utf-8") -> None:
    with replacing(path) as file:
        text = io.TextIOWrapper(file, encoding, newline="")
        try:
            text.writelines(pieces)
        finally:
            text.detach()


def write_csv(path: str | Path, rows: Iterable[Sequence[object]]) -> None:
    write_text(path, csv_lines(rows), "utf-8-sig")  # the mark tells Excel that this is UTF-8


def csv_lines(rows: Iterable[Sequence[object]]) -> Iterator[str]:
    """Rows as CSV. A text that a spreadsheet would run as a formula gets a leading apostrophe."""
    line = io.StringIO()
    writer = csv.writer(line)
    for row in rows:
        report()
        writer.writerow(["'" + cell if isinstance(cell, str) and _is_risky(cell) else cell for cell in row])
        yield line.getvalue()
        line.seek(line.truncate(0))


def unguarded(cell: str) -> str:
    """Undo the apostrophe of `csv_lines`."""
    return cell[1:] if cell.startswith("'") and _is_risky(cell[1:]) else cell


def _is_risky(text: str) -> bool:
    return text.lstrip().startswith(_FORMULA_STARTS) or text.startswith(_FORMULA_STARTS)
