"""Opens any file, folder or selection of files as an alphabet."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from .. import limits
from ..alphabet import Alphabet, Size, natural_order
from ..arrays import Cells
from ..asides import Aside
from ..errors import RetinaError, about_file, require_choice
from ..language import tr
from ..progress import report
from . import idx
from .disk import read_bytes, text_lines
from .examples import Source, locate
from .naming import NAMINGS, by_position, file_labels
from .pictures.load import is_picture, on_retina, read_picture, retina_for_pictures
from .reading import Found, Imported, ReadOptions
from .tables.workbook import WORKBOOK_SIGNATURES, read_workbook
from .typed import looks_drawn, read_typed

_CLUTTER = re.compile(r"(?i)[.~].*|__MACOSX|thumbs\.db|desktop\.ini")
_MARKDOWN = re.compile(r"(?i).*\.(md|markdown)")
_NOTES = re.compile(r"(?i)(readme|lisez-?moi|licen[cs]e)(\..*)?|.*\.(md|markdown)")


def holds_table(source: Source) -> bool:
    """For a map, which can learn either: whether to read this as a table or as drawings."""
    path = locate(source)
    if path.is_dir():
        return False
    if _is_csv(path):
        return True
    with about_file(path):
        data = read_bytes(path)
        if data.startswith((idx.IMAGES, idx.LABELS)) or is_picture(data):
            return False
        return data.startswith(WORKBOOK_SIGNATURES) or not looks_drawn(text_lines(data))


def import_text(text: str, options: ReadOptions) -> Imported:
    """Patterns pasted as text."""
    found = read_typed(text_lines(text.encode(errors="replace")), options)
    return Imported(Alphabet(found.patterns, found.labels or by_position(len(found.patterns))), "other", found.asides)


def read_files(sources: Sequence[Source], options: ReadOptions, read: Callable[[Path, ReadOptions], Found]) -> Imported:
    require_choice("order", options.order, ["rows", "columns"])
    naming = options.label if options.label in NAMINGS and (len(sources) != 1 or locate(sources[0]).is_dir()) else None
    roots = [locate(source) for source in sources]
    with about_file(roots[0] if roots else ""):
        listed = [path for root in roots for path in (_files_in(root, options.without) if root.is_dir() else [root])]
        paths = [path for path in listed if len(listed) == 1 or not _NOTES.fullmatch(path.name)]
        asides = [Aside.of("file", None, path.name) for path in listed if _NOTES.fullmatch(path.name)]
        limits.check_patterns(len(paths))
        # An IDX file of labels is read with its images.
        paths = list(
            dict.fromkeys(("idx1" in path.name and idx.partner_of(path, "images", 3)) or path for path in paths)
        )
        if not paths:
            raise RetinaError(tr("The folder holds no file."))
        found, count = [], 0
        for done, path in enumerate(paths):
            report(done / len(paths))
            with about_file(path):
                # A column may be called "name" too, and several tables may have it.
                found.append(read(path, replace(options, label=None) if naming and not _is_csv(path) else options))
                if options.order == "columns" and found[-1].layout != "rows":
                    raise RetinaError(tr("Only a list of cells can be read by columns, and this is a drawing."))
            limits.check_patterns(count := count + len(found[-1].patterns))
        if len(listed) == 1 == len(paths):
            asides = list(found[0].asides)
        else:  # a line number would not say which file
            asides += dict.fromkeys(replace(aside, line=None) for each in found for aside in each.asides)
        own = roots == paths and [each.layout for each in found] == ["alphabet"]
        alphabet = Alphabet(_one_size(paths, found, options), file_labels(paths, found, naming))
        return Imported(alphabet, "alphabet" if own else "other", tuple(asides))


def _is_csv(path: Path) -> bool:
    return path.suffix.lower() in (".csv", ".tsv")


def _files_in(folder: Path, without: Path | None) -> list[Path]:
    inside = (path for path in folder.rglob("*") if path.is_file())
    if without and without.exists():
        inside = (path for path in inside if not path.samefile(without))
    wanted = (path for path in inside if not any(map(_CLUTTER.fullmatch, path.relative_to(folder).parts)))
    return sorted(wanted, key=natural_order)


def read_file(path: Path, options: ReadOptions) -> Found:
    data = read_bytes(path)
    if data.startswith(idx.IMAGES):
        return idx.read_idx(data, path, options)
    if data.startswith(WORKBOOK_SIGNATURES):
        sheet = read_workbook(data)
        found = read_typed(sheet.lines, options)
        return replace(found, layout="rows" if found.layout == "rows" else "other", asides=found.asides + sheet.asides)
    if picture := read_picture(data, options):
        return picture
    if _MARKDOWN.fullmatch(path.name) and not data.startswith(b"retina alphabet"):
        raise RetinaError(tr("This is a Markdown document, not an alphabet: put the drawings in a .txt file."))
    lines = text_lines(data)
    del data  # it may be hundreds of megabytes
    return read_typed(lines, options)


def _one_size(paths: list[Path], found: list[Found], options: ReadOptions) -> Cells:
    """All the patterns in one array. Pictures are fitted to the retina; typed patterns must match it."""
    sizes = [Size(each.patterns.shape[2], each.patterns.shape[1]) for each in found]
    typed = Counter(size for size, each in zip(sizes, found, strict=True) if each.layout != "picture")
    size = options.size or (typed.most_common(1)[0][0] if typed else retina_for_pictures(sizes, options))
    parts = []
    for path, own, each in zip(paths, sizes, found, strict=True):
        if own != size and each.layout != "picture":
            with about_file(path):
                raise RetinaError(tr("These patterns are {theirs}, but the retina is {ours}.", theirs=own, ours=size))
        parts.append(each.patterns if own == size else on_retina(each.patterns, size, options))
    return parts[0] if len(parts) == 1 else np.concatenate(parts)
