"""Opens a file, a folder or several files, as drawings or as a table."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from .. import limits
from ..alphabet import Alphabet
from ..arrays import Cells
from ..asides import Aside
from ..data import Size, natural_order
from ..errors import RetinaError, about_file, require_choice
from ..language import tr
from ..progress import report
from ..table import Table
from . import idx
from .disk import read_bytes, text_lines
from .examples import FileName, locate
from .naming import NAMINGS, by_position, file_labels
from .pictures.load import on_retina, read_picture, retina_for_pictures
from .reading import Found, Imported, ReadOptions
from .tables.workbook import WORKBOOK_SIGNATURES, read_sheet
from .typed import read_typed

_CLUTTER = re.compile(r"(?i)[.~].*|__MACOSX|thumbs\.db|desktop\.ini")
_MARKDOWN = re.compile(r"(?i).*\.(md|markdown)")
_NOTES = re.compile(r"(?i)(readme|lisez-?moi|licen[cs]e)(\..*)?|.*\.(md|markdown)")


def read_file(path: Path, options: ReadOptions) -> Found:
    """The drawings in one file. A table is refused."""
    return _as_drawings(_read_any(path, options))


def _read_any(path: Path, options: ReadOptions) -> Found | Table:
    data = read_bytes(path)
    if data.startswith(idx.IMAGES):
        return idx.read_idx(data, path, options)
    if picture := read_picture(data, options):
        return picture
    if _MARKDOWN.fullmatch(path.name) and not data.startswith(b"retina alphabet"):
        raise RetinaError(tr("This is a Markdown document, not an alphabet: put the drawings in a .txt file."))
    sheet, is_workbook = read_sheet(data), data.startswith(WORKBOOK_SIGNATURES)
    del data  # it may be hundreds of megabytes
    found = read_typed(sheet.lines, options, sheet.delimiter)
    if is_workbook and isinstance(found, Found):
        found = replace(found, is_own_text=False)  # Save must not write text over a workbook
    return replace(found, asides=found.asides + sheet.asides)


def read_data(sources: Sequence[FileName], options: ReadOptions) -> Imported | Table:
    """Read data to learn from, as drawings or as a table. The commands and the window all decide here.

    A file of rows is a table, unless the options, or its header and cells, say that the rows are drawings.
    If it could be either, `Ambiguous` is raised. A folder or several files are always drawings.
    """
    if len(sources) != 1 or (path := locate(sources[0])).is_dir() or idx.images_file(path) != path:
        return read_files(sources, options, read_file)
    with about_file(path):
        found = _read_any(path, replace(options, accepts_table=True))
    return found if isinstance(found, Table) else read_files(sources, options, lambda *_: found)


def import_text(text: str, options: ReadOptions) -> Imported:
    """Read patterns that were pasted as text."""
    found = _as_drawings(read_typed(text_lines(text.encode(errors="replace")), options))
    alphabet = Alphabet(found.patterns, found.labels or by_position(len(found.patterns)))
    return Imported(alphabet, found.asides, found.threshold)


def read_files(
    sources: Sequence[FileName], options: ReadOptions, read: Callable[[Path, ReadOptions], Found]
) -> Imported:
    """Read the drawings in files and folders. `read` reads one file."""
    require_choice("order", options.order, ["rows", "columns"])
    naming = options.label if options.label in NAMINGS and (len(sources) != 1 or locate(sources[0]).is_dir()) else None
    roots = [locate(source) for source in sources]
    with about_file(roots[0] if roots else ""):
        listed = [path for root in roots for path in (_files_in(root, options.without) if root.is_dir() else [root])]
        paths = [path for path in listed if len(listed) == 1 or not _NOTES.fullmatch(path.name)]
        asides = [Aside.of("file", None, path.name) for path in listed if _NOTES.fullmatch(path.name)]
        limits.check_patterns(len(paths))
        paths = list(dict.fromkeys(map(idx.images_file, paths)))
        if not paths:
            raise RetinaError(tr("The folder holds no file."))
        found, count = [], 0
        for done, path in enumerate(paths):
            report(done / len(paths))
            is_csv = path.suffix.lower() in (".csv", ".tsv")  # then "name" may mean a column, not the file's name
            file_options = replace(options, label=None) if naming and not is_csv else options
            with about_file(path):
                found.append(read(path, file_options))
                if options.order == "columns" and not found[-1].lists_cells:
                    raise RetinaError(tr("Only a list of cells can be read by columns, and this is a drawing."))
            limits.check_patterns(count := count + len(found[-1].patterns))
        if len(listed) == 1 == len(paths):
            asides = list(found[0].asides)
        else:  # with several files, a line number alone would mislead
            asides += dict.fromkeys(replace(aside, line=None) for each in found for aside in each.asides)
        is_own_text = roots == paths and len(found) == 1 and found[0].is_own_text
        alphabet = Alphabet(_one_size(paths, found, options), file_labels(paths, found, naming))
        threshold = next((each.threshold for each in found if each.threshold is not None), None)
        return Imported(alphabet, tuple(asides), threshold, is_own_text)


def _as_drawings(found: Found | Table) -> Found:
    if isinstance(found, Table):
        raise RetinaError(tr("This is a table, not drawings. If each row is a drawing, give its size with --size."))
    return found


def _files_in(folder: Path, without: Path | None) -> list[Path]:
    inside = (path for path in folder.rglob("*") if path.is_file())
    if without and without.exists():
        inside = (path for path in inside if not path.samefile(without))
    wanted = (path for path in inside if not any(map(_CLUTTER.fullmatch, path.relative_to(folder).parts)))
    return sorted(wanted, key=natural_order)


def _one_size(paths: list[Path], found: list[Found], options: ReadOptions) -> Cells:
    """All the patterns as (n, height, width). Pictures are resized; typed patterns must have the right size."""
    sizes = [Size(each.patterns.shape[2], each.patterns.shape[1]) for each in found]
    typed = Counter(size for size, each in zip(sizes, found, strict=True) if not each.is_picture)
    size = options.size or (typed.most_common(1)[0][0] if typed else retina_for_pictures(sizes, options))
    parts = []
    for path, own, each in zip(paths, sizes, found, strict=True):
        if own != size and not each.is_picture:
            with about_file(path):
                raise RetinaError(tr("These patterns are {theirs}, but the retina is {ours}.", theirs=own, ours=size))
        parts.append(each.patterns if own == size else on_retina(each.patterns, size, options))
    return parts[0] if len(parts) == 1 else np.concatenate(parts)
