"""Decides whether the rows of a table are drawings, and reads them if they are."""

import re
from dataclasses import dataclass

import numpy as np

from ... import limits
from ...alphabet import COURSE_SIZE
from ...arrays import Array, Cells
from ...asides import Aside
from ...data import Size
from ...errors import Ambiguous, RetinaError
from ...language import tr
from ...progress import blocks
from ...table import INDEX_NAME, Table
from ..reading import SMALLEST_SIDE, Found, ReadOptions, ask_size, sizes_for

PLACE_NAME = re.compile(r"r(\d{1,2})c(\d{1,2})")  # the header that Retina writes
CELL_NAME = re.compile(r"(?i)(p|px|pix|pixel|cell|cellule|case|\d+x|r\d+c)[ _.-]?\d+")
SMALLEST_GREY_SIDE = 5
SAMPLE_ROWS = 1000
BLOCK_CELLS = 250_000
PAPER_SHARE = 0.2  # at least this share of a picture's cells have the value of its background
NEIGHBOUR_RATIO = 0.85  # a cell differs less from the one below it than from a distant one, by this factor
MOSTLY_INK = 0.55  # with more ink than this, ink and background may be swapped
DOUBTFUL_BORDER, INKED_BORDER = 0.5, 0.85
TYPO_SHARE = 0.1  # values above 1 are typing mistakes if they are this much rarer than the 1s


@dataclass(frozen=True)
class _Split:
    """One way to divide the columns into a label and cells."""

    name: str  # the value of --label that asks for it
    labels: list[int]
    cells: list[int]


def read_drawings(table: Table, options: ReadOptions) -> Found | None:
    """One drawing for each row, or None if the rows are not drawings.

    They are drawings if the user says so, or if the header and the cells show it. If unsure, raise `Ambiguous`.
    """
    size = options.size or _size_in_header(table)
    splits = _possible_splits(table, options.label, size)
    if size is None and any(options.retina in sizes_for(len(split.cells)) for split in splits):
        size = options.retina
    if size:
        splits = [split for split in splits if len(split.cells) == size.cells] or splits[:1]
    elif not options.says_drawings:
        splits = [split for split in splits if _may_be_drawings(table, split.cells)]
    if not splits:
        return None
    splits = _likeliest(table, splits)
    size = size or _choose_size(table, splits[0].cells, options)
    if len(splits) > 1:
        raise Ambiguous(tr("It is not clear which column holds the label."), "label", [split.name for split in splits])
    return _drawings(table, splits[0], size, options)


def _size_in_header(table: Table) -> Size | None:
    places = [(int(match[1]), int(match[2])) for name in table.header or [] if (match := PLACE_NAME.fullmatch(name))]
    if not places or min(places) != (1, 1):
        return None
    height, width = max(places)
    return Size(width, height)


def _may_be_drawings(table: Table, cells: list[int]) -> bool:
    """Whether the cells fill a grid, are named only by numbers, and hold bits or pictures, as drawings do."""
    sizes = sizes_for(len(cells), SMALLEST_SIDE)
    if not sizes or (table.header and not _share_a_name(table.header, cells)):
        return False
    sample = _sample(table, cells)
    return _has_cell_names(table, cells) or _are_bits(sample) or any(_are_pictures(sample, size) for size in sizes)


def _choose_size(table: Table, cells: list[int], options: ReadOptions) -> Size:
    """A square or the course's retina needs no question, unless the header could be a questionnaire's."""
    count = len(cells)
    sizes = sizes_for(count, SMALLEST_SIDE) or sizes_for(count)
    if not sizes:
        raise RetinaError(tr("Each row has {n} cells, which fits no retina up to 64×64.", n=count))
    sample = _sample(table, cells)
    for size in filter(_is_usual, sizes):
        if options.says_drawings or _has_cell_names(table, cells) or _are_pictures(sample, size):
            return size
        if _are_bits(sample) and not (table.header and options.accepts_table):
            return size
    cause = tr("Each row has {n} cells, which can be laid out in several ways.", n=count)
    raise ask_size(cause, sizes, or_table=options.accepts_table)


def _is_usual(size: Size) -> bool:
    return size == COURSE_SIZE or size.width == size.height


def _stem(name: str) -> str:
    return re.sub(r"\d+", "", name)


def _share_a_name(header: list[str], columns: list[int]) -> bool:
    """Whether the names of these columns differ only by their numbers."""
    return len({_stem(header[index]) for index in columns}) <= 1


def _has_cell_names(table: Table, cells: list[int]) -> bool:
    """Whether the columns are named like cells, as in pixel7. A short name, such as p7, only counts for bits."""
    names = [table.header[index] for index in cells] if table.header else [""]
    are_pixels = names[0].lower().startswith("pix")
    return all(map(CELL_NAME.fullmatch, names)) and (are_pixels or _are_bits(_sample(table, cells)))


def _sample(table: Table, columns: list[int]) -> Array:
    """Rows from all along the table, since it may be sorted by label."""
    return table.numbers[:: 1 + len(table.numbers) // SAMPLE_ROWS].take(columns, axis=1)


def _are_bits(values: Array) -> bool:
    """Whether there are two values at most. Noisy drawings of ±1 may also have 0 for an unknown cell."""
    distinct = np.unique(values)
    return bool(np.isfinite(distinct).all()) and (len(distinct) <= 2 or distinct.tolist() == [-1, 0, 1])


def _are_pictures(values: Array, size: Size) -> bool:
    """Whether (n, cells) values have a plain background, and each cell is most like the one below it."""
    if min(size) < SMALLEST_GREY_SIDE or not np.isfinite(values).all():
        return False
    paper = max(np.mean(values == values.min()), np.mean(values == values.max()))

    def difference(distance: int) -> float:
        return float(abs(values[:, distance:] - values[:, :-distance]).mean())

    below, distant = difference(size.width), difference(size.width // 2)
    diagonal = min(difference(size.width - 1), difference(size.width + 1))
    return bool(paper >= PAPER_SHARE) and below < min(diagonal, NEIGHBOUR_RATIO * distant)


def _possible_splits(table: Table, asked: str | None, size: Size | None) -> list[_Split]:
    """One split if the user, the header or a column of text says where the label is; otherwise every likely one."""
    numeric = table.numeric()
    # A row counter is not a cell. It may be the label, as 0 to 9 is for the ten digits in order.
    counters = [index for index in table.counters() if table.header or index in (numeric[0], numeric[-1])]
    if size and size.cells == len(numeric):
        counters = []
    numeric = [index for index in numeric if index not in counters]
    if not numeric:
        return []
    unnamed = [index for index in counters if not (table.header and INDEX_NAME.fullmatch(table.header[index]))]
    counter_label = unnamed[-1:] if len(table.numbers) <= limits.MAX_LABELS else []

    def split(name: str, labels: list[int]) -> _Split:
        return _Split(name, labels, [index for index in numeric if index not in labels])

    one_hot = _one_hot_columns(table.numbers, numeric)
    if asked == "one-hot":
        one_hot = numeric[size.cells :] if size else one_hot
        if not one_hot or ((table.numbers[:, one_hot] == 1).sum(axis=1) != 1).any():
            raise RetinaError(tr("The last columns are not one-hot: each row needs exactly one 1 among them."))
        return [split(asked, one_hot)]
    if asked:
        return [split(asked, [] if asked == "none" else [table.find(asked)])]
    if (named := table.named_label()) is not None:
        return [split("first", [named])]
    if table.texts:
        return [split(table.names[index] if table.header else str(index + 1), [index]) for index in table.texts]
    if table.header:  # the cells have the same name with different numbers, and the label has another
        stems = [_stem(table.header[index]) for index in numeric]
        usual = stems[len(stems) // 2]
        odd = [index for index, stem in zip(numeric, stems, strict=True) if stem != usual]
        if (usual and not odd) or (len(numeric) > 2 and odd in (numeric[:1], numeric[-1:])):
            return [split("first", odd or counter_label)]

    splits = [split("none", counter_label)]
    if one_hot:
        splits.append(split("one-hot", one_hot))
    for name, column in ("first", numeric[0]), ("last", numeric[-1]):
        values = table.numbers[:, column]
        if len(numeric) > 1 and (values == values.round()).all():
            splits.append(split(name, [column]))
    return splits


def _likeliest(table: Table, splits: list[_Split]) -> list[_Split]:
    """Apply each clue in turn. A clue that would rule out every split is ignored."""

    def leaves_bits(split: _Split) -> bool:
        return _are_bits(_sample(table, split.cells))

    def has_usual_size(split: _Split) -> bool:
        return any(map(_is_usual, sizes_for(len(split.cells))))

    def label_varies(split: _Split) -> bool:
        return not split.labels or bool(np.ptp(table.numbers[:, split.labels]))

    def label_is_no_cell(split: _Split) -> bool:
        if split.name == "one-hot":
            return True
        return bool(split.labels) and not leaves_bits(split) and table.looks_like_classes(split.labels[0])

    if len(splits) > 1 and not table.texts:
        for clue in leaves_bits, has_usual_size, label_varies, label_is_no_cell:
            splits = list(filter(clue, splits)) or splits
    return splits


def _one_hot_columns(numbers: Array, columns: list[int]) -> list[int]:
    """The last columns, if each row has exactly one 1 among them."""
    ones = np.zeros(len(numbers), int)
    for count, column in enumerate(reversed(columns[1:]), 1):
        values = numbers[:, column]
        ones += values == 1
        if not np.isin(values, (-1, 0, 1)).all() or ones.max() > 1 or count > limits.MAX_LABELS:
            break
        if ones.min() == 1:
            return columns[-count:] if count > 1 else []
    return []


def _drawings(table: Table, split: _Split, size: Size, options: ReadOptions) -> Found:
    limits.check_patterns(len(table.numbers))
    count = len(split.cells)
    all_on_one_line = len(table.numbers) == 1 and not split.labels and count % size.cells == 0
    if count != size.cells and not all_on_one_line:
        raise RetinaError(tr("Each row has {n} cells, which does not make a pattern of {size}.", n=count, size=size))
    patterns, threshold = _thresholded(table, _in_header_order(table, split.cells), size, options.ink)
    if options.order == "columns":
        patterns = patterns.reshape(-1, *size).transpose(0, 2, 1)
    used = {*split.cells, *split.labels}
    counters = table.counter_asides([index for index in table.numeric() if index not in used])
    unused = [Aside.of("column", None, table.names[index]) for index in table.texts if index not in used]
    return Found(patterns, _labels(table, split), (*table.asides, *counters, *unused), threshold, lists_cells=True)


def _in_header_order(table: Table, cells: list[int]) -> list[int]:
    """The numbers in the columns' names, as in p9 or r2c3, say where the cells go."""
    if not table.header or not _share_a_name(table.header, cells):
        return cells
    places = {index: tuple(map(int, re.findall(r"\d{1,9}", table.header[index]))) for index in cells}
    return sorted(cells, key=places.__getitem__) if len(set(places.values())) == len(cells) else cells


def _labels(table: Table, split: _Split) -> list[str] | None:
    if not split.labels:
        return None
    if split.name == "one-hot":
        names = [table.header[index] if table.header else str(k) for k, index in enumerate(split.labels)]
        return [names[k] for k in table.numbers[:, split.labels].argmax(axis=1)]
    labels = table.text(split.labels[0])
    if "" in labels:
        raise RetinaError(tr("Pattern {n} has no label.", n=labels.index("") + 1))
    return labels


def _thresholded(table: Table, columns: list[int], size: Size, ink: str | None) -> tuple[Cells, float | None]:
    """(n, height, width) cells, with ink for the upper half of the values; and the threshold, if greys were cut."""
    lows, highs = table.numbers.min(axis=0)[columns], table.numbers.max(axis=0)[columns]
    if not np.isfinite([lows, highs]).all():
        row, column = np.argwhere(~np.isfinite(table.numbers[:, columns]))[0]
        raise RetinaError(tr("Pattern {n} has no value in {name}.", n=row + 1, name=table.names[columns[column]]))
    low, high = float(lows.min()), float(highs.max())
    middle = low / 2 + high / 2 if low < high else 0.5
    patterns: Array = np.empty((len(table.numbers), len(columns)), bool)
    has_greys = False
    for rows in blocks(len(patterns), BLOCK_CELLS // len(columns)):
        values = table.numbers[rows].take(columns, axis=1)
        patterns[rows] = values >= middle
        has_greys = has_greys or bool(((values != low) & (values != high)).any())
    patterns = patterns.reshape(-1, *size.shape)
    if not ink and has_greys and low >= -1 and high > 1:
        _refuse_typo(table, columns, high)
    if not ink and (high > 1 or has_greys):
        ink = _ink_of_greys(patterns)
    if ink in ("dark", "0", "-1"):
        patterns = ~patterns
    return patterns.view(np.uint8), middle if has_greys else None


def _ink_of_greys(bright: Array) -> str:
    """The background fills the border of a picture, so the ink is dark if the border is bright."""
    border = np.concatenate([bright[:, [0, -1]].ravel(), bright[:, :, [0, -1]].ravel()]).mean()
    if bright.mean() <= MOSTLY_INK or border <= DOUBTFUL_BORDER:
        return "light"
    if border < INKED_BORDER:
        raise Ambiguous(tr("It is not clear whether the ink is dark or light."), "ink", ["dark", "light"])
    return "dark"


def _refuse_typo(table: Table, columns: list[int], highest: float) -> None:
    """Refuse a rare large value. One 11 in a table of 0 and 1 would put the threshold above all the ink."""
    sample = _sample(table, columns)
    if np.count_nonzero(sample > 1) < TYPO_SHARE * np.count_nonzero(sample == 1):
        row = int(table.numbers[:, columns].max(axis=1).argmax())
        raise RetinaError(tr("Pattern {n} has the stray value {value:g} among its 0 and 1.", n=row + 1, value=highest))
