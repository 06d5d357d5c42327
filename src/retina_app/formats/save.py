"""Writes an alphabet in the layout that the file name asks for."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from ..alphabet import Alphabet
from ..analysis.samples import cell_names
from ..errors import RetinaError, about_file
from ..language import current_language, tr
from ..progress import blocks
from .alphabet_text import alphabet_text, course_block
from .disk import csv_lines, write_text

LAYOUTS = {".txt": "text", ".csv": "csv", ".png": "sheet", ".retina": "project"}


def write_alphabet(alphabet: Alphabet, path: str | Path, layout: str | None = None) -> None:
    """`layout` is text, csv, sheet or block; by default the ending decides."""
    with about_file(path):
        match layout or LAYOUTS.get(Path(path).suffix.lower()):
            case "text":
                write_text(path, alphabet_text(alphabet))
            case "block":
                write_text(path, course_block(alphabet))
            case "csv":
                write_text(path, _csv(alphabet), "utf-8-sig")
            case "sheet":
                from .pictures.sheet import save_sheet

                save_sheet(alphabet, path)
            case _:
                raise unknown_ending(list(LAYOUTS))


def unknown_ending(endings: list[str]) -> RetinaError:
    return RetinaError(tr("The name must end in one of: {endings}.", endings=", ".join(endings)))


def _csv(alphabet: Alphabet) -> Iterator[str]:
    semicolons = current_language() == "fr"
    yield from csv_lines([["label", *cell_names(alphabet.size)]], semicolons)
    quoted = dict(zip(alphabet.classes, csv_lines(([label] for label in alphabet.classes), semicolons), strict=True))
    for block in blocks(len(alphabet), 500, counted=True):
        cells = np.full((block.stop - block.start, 2 * alphabet.size.cells), ord(";" if semicolons else ","), np.uint8)
        cells[:, 1::2] = alphabet.flat[block] + ord("0")
        for label, row in zip(alphabet.labels[block], cells, strict=True):
            yield quoted[label].removesuffix("\r\n") + row.tobytes().decode() + "\r\n"
