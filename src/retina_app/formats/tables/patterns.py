"""Tables that hold one pattern a row: where is the label, and what size are the patterns?"""

import re
from dataclasses import dataclass, replace

import numpy as np

from ... import limits
from ...alphabet import Size
from ...arrays import Array, Cells
from ...asides import Aside
from ...errors import Ambiguous, NotPatterns, RetinaError
from ...language import tr
from ...progress import blocks
from ...table import INDEX_NAME, Table
from ..reading import Found, ReadOptions, ask_size, border_share, is_customary, sizes_for

CELL_NAME = re.compile(r"r(\d{1,2})c(\d{1,2})")  # the header that Retina writes
FEWEST_GREY_CELLS = 16
FEWEST_NAMED_CELLS = 5  # to tell the label from the cells by their names
SAMPLE_ROWS = 1000
BLOCK_CELLS = 250_000
MOSTLY_INK = 0.55  # with more, the ink may be the background
DOUBTFUL_RIM, INKED_RIM = 0.5, 0.85
SLIP_SHARE = 0.1  # of the cells at 1


@dataclass(frozen=True)
class _Reading:
    name: str  # as --label spells it
    label_columns: list[int]
    cells: list[int]


def read_pattern_rows(table: Table, options: ReadOptions) -> Found:
    limits.check_patterns(len(table.numbers))
    named = {index: match for index, name in enumerate(table.header or []) if (match := CELL_NAME.fullmatch(name))}
    places = {index: (int(match[1]), int(match[2])) for index, match in named.items()}
    size = options.size or (Size(*max(places.values())[::-1]) if places and min(places.values()) == (1, 1) else None)
    if not size and not options.retina and _holds_measurements(table):
        raise NotPatterns
    reading = _choose(table, options.label, size, options.retina)
    count = len(reading.cells)
    if size is None:
        size = _size_of(count, options.retina)
    elif size.cells != count:
        raise RetinaError(tr("Each row has {n} cells, which does not make a pattern of {size}.", n=count, size=size))
    cells = sorted(reading.cells, key=places.__getitem__) if places.keys() >= set(reading.cells) else reading.cells
    patterns = _thresholded(table, cells, size, options.ink)
    if options.order == "columns":
        patterns = patterns.reshape(-1, *size).transpose(0, 2, 1)
    used = {*reading.cells, *reading.label_columns}
    unused = [Aside.of("column", None, table.names[index]) for index in table.texts if index not in used]
    counters = table.counter_asides([index for index in table.numeric() if index not in used])
    found = Found(patterns, None, "rows", (*table.asides, *counters, *unused))
    return replace(found, labels=_labels(table, reading)) if reading.label_columns else found


def _labels(table: Table, reading: _Reading) -> list[str]:
    if reading.name == "one-hot":
        names = [table.header[index] if table.header else str(k) for k, index in enumerate(reading.label_columns)]
        return [names[k] for k in table.numbers[:, reading.label_columns].argmax(axis=1)]
    labels = table.text(reading.label_columns[0])
    if "" in labels:
        raise RetinaError(tr("Pattern {n} has no label.", n=labels.index("") + 1))
    return labels


def _holds_measurements(table: Table) -> bool:
    """Too few columns for a grey picture, or a number of them that no grid has."""
    columns = table.measures()
    if not 0 < len(columns) < FEWEST_GREY_CELLS:
        return False
    fits = any(
        min(size) > 1 for count in (0, 1) for size in sizes_for(max(len(columns) - count * (not table.texts), 1))
    )
    return not fits or len(np.unique(table.numbers[:SAMPLE_ROWS, columns[1:-1]])) > 2


def _choose(table: Table, asked: str | None, size: Size | None, retina: Size | None) -> _Reading:
    numeric = table.numeric()
    # A counter at either end is no cell, though it may be the label: 0 to 9, for ten digits in order.
    counters = [index for index in table.counters() if table.header or index in (numeric[0], numeric[-1])]
    counters = [] if size and size.cells == len(numeric) else counters
    numeric = [index for index in numeric if index not in counters]
    if not numeric:
        raise RetinaError(tr("No pattern found: expected rows of 0 and 1, or of # and dots."), 1)

    def reading(name: str, columns: list[int]) -> _Reading:
        return _Reading(name, columns, [index for index in numeric if index not in columns])

    hot = _one_hot_columns(table.numbers, numeric)
    if asked == "one-hot":
        hot = numeric[size.cells :] if size else hot
        if not hot or ((table.numbers[:, hot] == 1).sum(axis=1) != 1).any():
            raise RetinaError(tr("The last columns are not one-hot: each row needs exactly one 1 among them."))
        return reading(asked, hot)
    if asked:
        return reading(asked, [] if asked == "none" else [table.find(asked)])
    if (named := table.named_label()) is not None:
        return reading("first", [named])
    if len(table.texts) > 1:
        choices = [table.names[index] if table.header else str(index + 1) for index in table.texts]
        raise Ambiguous(tr("Several columns hold text, and any could be the label."), "label", choices)
    if table.texts:
        return reading("first", list(table.texts))

    unnamed = [index for index in counters if not (table.header and INDEX_NAME.fullmatch(table.header[index]))]
    by_default = unnamed[-1:] if len(table.numbers) <= limits.MAX_LABELS else []
    if table.header:  # cells are named alike, pixel1, pixel2…, and a label is not
        stems = [re.sub(r"\d+", "", table.header[index]) for index in numeric]
        usual = stems[len(stems) // 2]
        odd = [index for index, stem in zip(numeric, stems, strict=True) if stem != usual]
        if len(numeric) >= FEWEST_NAMED_CELLS and ((usual and not odd) or odd in (numeric[:1], numeric[-1:])):
            return reading("first", odd or by_default)

    readings = [reading("none", [])] + [reading("one-hot", hot)] * bool(hot)
    for name, column in ("first", numeric[0]), ("last", numeric[-1]):
        values = table.numbers[:, column]
        if len(numeric) > 1 and (values == values.round()).all():
            readings.append(reading(name, [column]))
    likely = _only_likely(table, readings, size, retina)
    return likely if likely.label_columns else reading("none", by_default)


def _only_likely(table: Table, readings: list[_Reading], size: Size | None, retina: Size | None) -> _Reading:
    """Let each clue narrow the readings down, and ask if several survive."""
    sample = table.numbers[:: max(1, len(table.numbers) * 2 // SAMPLE_ROWS)]

    def narrow(*likely: _Reading) -> None:
        readings[:] = likely or readings

    def varies(each: _Reading) -> bool:
        labels = table.numbers[:, each.label_columns]
        return bool(labels.max() > labels.min())

    if size:
        narrow(*(each for each in readings if len(each.cells) == size.cells))
    # Cells take two values, or many; a label shows by adding values that no cell has.
    narrow(*(each for each in readings if len(np.unique(sample[:, each.cells])) <= 2))
    grey = len(np.unique(sample[:, readings[0].cells])) > 2
    classes = [each for each in readings if grey and each.label_columns and _holds_classes(table, each)]
    narrow(*(each for each in readings if retina and len(each.cells) == retina.cells))
    suspects = classes + [each for each in readings if grey and _stands_out(sample, each)]
    customary = [each for each in readings if any(map(is_customary, sizes_for(len(each.cells))))]
    if customary:  # a column of classes stays in the running, whatever size the rest would make
        narrow(*(each for each in readings if each in customary or (each in suspects and customary[0].name == "none")))
    narrow(*(each for each in readings if not each.label_columns or varies(each)))
    if all(each.label_columns for each in readings):
        narrow(*(each for each in readings if each in classes))
    if len(readings) > 1:
        raise Ambiguous(tr("It is not clear which column holds the label."), "label", [each.name for each in readings])
    return readings[0]


def _stands_out(sample: Array, reading: _Reading) -> bool:
    """A corner of a picture is mostly paper; a label is small, and seldom the same."""
    if len(reading.label_columns) != 1:
        return False
    values = sample[:, reading.label_columns[0]]
    return bool(
        values.max() < sample[:, reading.cells].max()
        and np.unique(values, return_counts=True)[1].max() <= len(values) / 2
    )


def _holds_classes(table: Table, reading: _Reading) -> bool:
    return reading.name == "one-hot" or table.looks_like_classes(reading.label_columns[0])


def _one_hot_columns(numbers: Array, columns: list[int]) -> list[int]:
    """The last columns, if each row has exactly one 1 among them and each of them has some."""
    ones = np.zeros(len(numbers), int)
    for count, column in enumerate(reversed(columns[1:]), 1):
        values = numbers[:, column]
        ones += values == 1
        if not np.isin(values, (-1, 0, 1)).all() or ones.max() > 1 or count > limits.MAX_LABELS:
            break
        if ones.min() == 1:
            return columns[-count:] if count > 1 else []
    return []


def _size_of(cells: int, retina: Size | None) -> Size:
    sizes = sizes_for(cells)
    if retina in sizes:
        return retina
    if not sizes:
        raise RetinaError(tr("Each row has {n} cells, which fits no retina up to 64×64.", n=cells))
    if customary := [size for size in sizes if is_customary(size)]:
        return customary[0]
    grids = [size for size in sizes if min(size) > 1]
    raise ask_size(tr("Each row has {n} cells, which can be laid out in several ways.", n=cells), grids or sizes)


def _thresholded(table: Table, columns: list[int], size: Size, ink: str | None) -> Cells:
    """Ink is the upper half of the values' range, unless that would ink a grey picture's background."""
    lows, highs = table.numbers.min(axis=0)[columns], table.numbers.max(axis=0)[columns]
    if not np.isfinite([lows, highs]).all():
        row, column = np.argwhere(~np.isfinite(table.numbers[:, columns]))[0]
        raise RetinaError(tr("Pattern {n} has no value in {name}.", n=row + 1, name=table.names[columns[column]]))
    low, high = float(lows.min()), float(highs.max())
    middle = low / 2 + high / 2 if low < high else 0.5
    patterns: Array = np.empty((len(table.numbers), size.cells), bool)
    greys = 0
    for rows in blocks(len(patterns), BLOCK_CELLS // size.cells):
        values = table.numbers[rows].take(columns, axis=1)
        patterns[rows] = values >= middle
        greys += int(np.count_nonzero((values != low) & (values != high)))
    patterns = patterns.reshape(-1, *size.shape)
    if not ink and _has_a_slip(table, columns, low, high, greys):
        row = int(table.numbers[:, columns].max(axis=1).argmax())
        raise RetinaError(tr("Pattern {n} has the stray value {value:g} among its 0 and 1.", n=row + 1, value=high))
    if (
        not ink
        and (high > 1 or greys)
        and patterns.mean() > MOSTLY_INK
        and (rim := border_share(patterns)) > DOUBTFUL_RIM
    ):
        if rim < INKED_RIM:
            raise Ambiguous(tr("It is not clear whether the ink is dark or light."), "ink", ["dark", "light"])
        ink = "dark"
    if ink in ("dark", "0", "-1"):
        patterns = ~patterns
    return patterns.view(np.uint8)


def _has_a_slip(table: Table, columns: list[int], low: float, high: float, greys: int) -> bool:
    """A rare value above 1 in a table of 0 and 1 would move the threshold past all the ink."""
    if high <= 1 or low < -1 or not greys:
        return False
    sample = table.numbers[:SAMPLE_ROWS].take(columns, axis=1)
    return bool(np.count_nonzero(sample > 1) < SLIP_SHARE * np.count_nonzero(sample == 1))
