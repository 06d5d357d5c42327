"""Opens any file, folder or selection of files as an alphabet."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from .. import limits
from ..alphabet import Alphabet, Size, natural_order
from ..arrays import Cells
from ..errors import RetinaError, about_file
from ..language import tr
from ..progress import report
from . import idx
from .disk import read_bytes, text_lines
from .examples import Source, locate
from .pictures.load import is_picture, on_retina, read_picture, retina_for_pictures
from .reading import Found, ReadOptions
from .tables.read import WORKBOOK_SIGNATURES, workbook_lines
from .typed import looks_drawn, read_typed

_CLUTTER = re.compile(r"(?i)[.~].*|__MACOSX|thumbs\.db|desktop\.ini|(readme|lisez-?moi|licen[cs]e)(\..*)?")
_COPY_NUMBER = re.compile(r"(.*[^\d\s_(-])[\s_(-]*\d+\D*|(.+?)[\s_(-]+\d+\D*")


def holds_table(source: Source) -> bool:
    """For a map, which can learn either: whether to read this as a table or as drawings."""
    path = locate(source)
    if path.is_dir():
        return False
    if path.suffix.lower() in (".csv", ".tsv"):
        return True
    with about_file(path):
        data = read_bytes(path)
        if data.startswith((idx.IMAGES, idx.LABELS)) or is_picture(data):
            return False
        return data.startswith(WORKBOOK_SIGNATURES) or not looks_drawn(text_lines(data))


def read_text(text: str, options: ReadOptions) -> Alphabet:
    """Patterns pasted as text."""
    found = read_typed(text_lines(text.encode(errors="replace")), options)
    return Alphabet(found.patterns, found.labels or _by_position(len(found.patterns)))


def read_files(
    sources: Sequence[Source], options: ReadOptions, read: Callable[[Path, ReadOptions], Found]
) -> tuple[Alphabet, str]:
    """The alphabet, and the layout of its file: "alphabet" if that is Retina's own text."""
    roots = [locate(source) for source in sources]
    with about_file(roots[0] if roots else ""):
        paths = [path for root in roots for path in (_files_in(root) if root.is_dir() else [root])]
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
                found.append(read(path, options))
            limits.check_patterns(count := count + len(found[-1].patterns))
        patterns = _one_size(paths, found, options)
        labels = [
            label
            for each, name in zip(found, _names(paths), strict=True)
            for label in each.labels or _unlabelled(len(each.patterns), name, len(paths) > 1)
        ]
        return Alphabet(patterns, labels), found[0].layout if roots == paths and len(paths) == 1 else "other"


def _files_in(folder: Path) -> list[Path]:
    inside = (path for path in folder.rglob("*") if path.is_file())
    wanted = (path for path in inside if not any(map(_CLUTTER.fullmatch, path.relative_to(folder).parts)))
    return sorted(wanted, key=natural_order)


def read_file(path: Path, options: ReadOptions) -> Found:
    data = read_bytes(path)
    if data.startswith(idx.IMAGES):
        return idx.read_idx(data, path, options)
    if data.startswith(WORKBOOK_SIGNATURES):
        return read_typed(workbook_lines(data), options)
    return read_picture(data, options) or read_typed(text_lines(data), options)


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


def _names(paths: list[Path]) -> list[str]:
    """A label for each file: its folder if there are several, or else its name without a copy number."""
    if len({path.parent for path in paths}) > 1:
        return [path.resolve().parent.name for path in paths]
    stems = [path.name.removesuffix(".gz").rsplit(".", 1)[0] or path.name for path in paths]
    bases = [(match[1] or match[2]) if (match := _COPY_NUMBER.fullmatch(stem)) else stem for stem in stems]
    return bases if len(set(bases)) > 1 else stems  # N0, N1, N2 are three labels, not three copies of N


def _unlabelled(count: int, name: str, among_others: bool) -> list[str]:
    return [name] * count if count == 1 or among_others else _by_position(count)


def _by_position(count: int) -> list[str]:
    """As in the course, the position is the class, as long as there can be that many classes."""
    return list(map(str, range(count))) if count <= limits.MAX_LABELS else ["?"] * count
