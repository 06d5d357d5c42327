"""Patterns typed as grids, stacked or side by side."""

from collections import Counter
from dataclasses import replace

import numpy as np

from ... import limits
from ...arrays import Array
from ...asides import Aside, in_order
from ...data import Size
from ...errors import RetinaError
from ...language import tr
from ...table import Table
from ..reading import SMALLEST_SIDE, Found, ReadOptions, ask_size, glyph_oddness, sizes_for
from ..tables.drawings import read_drawings
from .labels import grid_labels
from .lines import GridText, RowBlock, read_grid_text
from .marks import ink_marks, inked, no_pattern
from .sparse import cut_sparse

LONGEST_GLYPH = 2  # a block that is this many times longer than it is wide may be several patterns
WIDEST_TYPED = 24  # a wider row may be a whole pattern
MOST_SUGGESTIONS = 6


def read_grids(lines: list[str], options: ReadOptions) -> Found:
    limits.check_lines(len(lines), limits.MAX_GRID_LINES)
    grid_text = read_grid_text(lines, options.ink)
    if not grid_text.blocks or _is_only_ruled(grid_text):
        raise no_pattern(1)
    numbered_rows = [pair for block in grid_text.blocks for pair in zip(block.lines, block.rows, strict=True)]
    ink = ink_marks(numbered_rows, options.ink)
    _join_single_rows(grid_text)
    if grid_text.spaces_are_blank:
        groups = cut_sparse(grid_text, ink, options.size or _announced_size(grid_text), options.retina)
    else:
        groups = _cut_at_gaps(grid_text.blocks, ink)
    if len(groups) == len(groups[0]) == 1 and not grid_text.spaces_are_blank:
        side, cells = options.label if options.label in ("before", "after") else None, groups[0][0]
        whole = Size(*cells.shape[::-1])
        if _is_one_pattern_a_row(cells.shape, options, bool(grid_labels(grid_text, [1], whole, side)[0])):
            words = in_order(grid_text.asides + grid_labels(grid_text, [1], whole, "none")[1])
            return read_marks(Table(None, cells.astype(float), asides=words), options)
    size = options.size or _own_size(grid_text, groups, options.retina)
    limits.check_retina(*size)
    tiles = [_tiles(group, size, block) for group, block in zip(groups, grid_text.blocks, strict=True)]
    labels, asides = grid_labels(grid_text, [len(each) for each in tiles], size, options.label)
    return Found(np.concatenate(tiles), labels, in_order(grid_text.asides + asides))


def read_marks(table: Table, options: ReadOptions) -> Found:
    """Read a table whose rows are known to be drawings, with 1 for ink."""
    if found := read_drawings(table, replace(options, ink="1", accepts_table=False)):
        return found
    raise no_pattern(1)


def _is_only_ruled(grid_text: GridText) -> bool:
    """Whether the only marks are lines such as --- or ***, between paragraphs of text."""
    has_words = bool(grid_text.below) or any(block.above for block in grid_text.blocks)
    rules = all(len(block.rows) == 1 and len(set(block.rows[0]) - {" "}) == 1 for block in grid_text.blocks)
    return rules and has_words and not any(block.rows[0][0].isalnum() for block in grid_text.blocks)


def _announced_size(grid_text: GridText) -> Size | None:
    """The size on a first line such as "6" or "5 7". When blank cells are spaces, the rows do not show the width."""
    first = grid_text.blocks[0]
    height, span = len(first.rows), max(len(row) for block in grid_text.blocks for row in block.rows)
    numbers = first.above[0].numbers if first.above else []
    is_label = len(first.above) == 1 and len(numbers) == 1 and (len(grid_text.blocks) == 1 or grid_text.blocks[1].above)
    if height not in numbers or is_label or numbers == [len(grid_text.blocks)]:
        return None
    width = numbers[0] if numbers[-1] == height else numbers[-1]
    if not span <= width <= limits.MAX_SIDE:
        return None
    grid_text.asides.append(Aside.of("size", first.above[0].line, first.above.pop(0).text))
    return Size(width, height)


def _join_single_rows(grid_text: GridText) -> None:
    """If a blank line follows every row, the file is double-spaced, and the rows make one block."""
    first, *others = grid_text.blocks
    if others and all(len(block.rows) == 1 for block in grid_text.blocks) and not any(block.above for block in others):
        first.rows += [block.rows[0] for block in others]
        first.lines += [block.lines[0] for block in others]
        grid_text.blocks = [first]


def _cut_at_gaps(blocks: list[RowBlock], ink: str) -> list[Array]:
    """For each block, (patterns, rows, columns)."""
    widths = Counter(len(piece) for block in blocks for row in block.rows for piece in row.split())
    width = widths.most_common(1)[0][0]
    groups = []
    for block in blocks:
        packed = [row.replace(" ", "") for row in block.rows]
        usual = Counter(map(len, packed)).most_common(1)[0][0]
        usual = usual if usual % width == 0 else max(1, round(usual / width)) * width
        for line, row, cells in zip(block.lines, block.rows, packed, strict=True):
            if len(cells) != usual:
                raise RetinaError(tr("This row has {n} cells instead of {wanted}.", n=len(cells), wanted=usual), line)
            if usual > width and (odd := [piece for piece in row.split() if len(piece) % width]):
                cause = tr("A pattern has {n} cells in this row instead of {wanted}.", n=len(odd[0]), wanted=width)
                raise RetinaError(cause, line)
        groups.append(inked(packed, ink).reshape(len(packed), -1, width).transpose(1, 0, 2))
    return groups


def _is_one_pattern_a_row(shape: tuple[int, ...], options: ReadOptions, labelled: bool) -> bool:
    """Whether a single block of marks has one whole pattern on each row."""
    height, width = shape
    if options.label in ("first", "last", "one-hot"):
        return True
    if size := options.size or options.retina:
        side_by_side = height == size.height and width % size.width == 0 and width != size.cells
        if width >= size.cells and size.height > 1 and not side_by_side and (options.size or width == size.cells):
            return True
    return not options.size and width > limits.MAX_SIDE and (not labelled or height > 1)


def _own_size(grid_text: GridText, groups: list[Array], retina: Size | None) -> Size:
    """The size of the patterns. A single block may be several patterns with no gap, which needs a question."""
    height = Counter(group.shape[1] for group in groups).most_common(1)[0][0]
    width = groups[0].shape[2]
    size, line = Size(width, height), grid_text.blocks[0].lines[0]
    for group, block in zip(groups, grid_text.blocks, strict=True):
        if group.shape[1] != height:
            cause = tr("This drawing has {n} rows instead of {wanted}.", n=group.shape[1], wanted=height)
            raise RetinaError(cause, block.lines[0])
    if len(groups) > 1 or size == retina:
        return size
    is_single = len(groups[0]) == 1
    stacked = [Size(width, rows) for rows in _possible_sides(height)]
    side_by_side = [Size(columns, height) for columns in _possible_sides(width)]
    flattened = sizes_for(width, SMALLEST_SIDE)
    choices = stacked if height >= LONGEST_GLYPH * width else []
    if is_single and width >= LONGEST_GLYPH * height:
        choices = flattened + side_by_side if height >= SMALLEST_SIDE else flattened
    elif is_single and width > WIDEST_TYPED and width != height:
        choices = flattened + choices
    choices = [each for each in choices if max(each) <= limits.MAX_SIDE]
    if retina in choices and retina not in flattened:
        return retina
    if not choices:
        return size
    choices = sorted(choices, key=glyph_oddness)[:MOST_SUGGESTIONS]
    if max(size) <= limits.MAX_SIDE:
        choices.append(size)
    cause = tr("This block of {size} cells has no gaps, so it could be cut into patterns in several ways.", size=size)
    raise ask_size(cause, choices, line)


def _possible_sides(length: int) -> list[int]:
    """The sides of the patterns into which this length can be cut."""
    return [side for side in range(SMALLEST_SIDE, min(length, limits.MAX_SIDE + 1)) if length % side == 0]


def _tiles(group: Array, size: Size, block: RowBlock) -> Array:
    """Cut a block into patterns, in reading order."""
    count, height, width = group.shape
    if height % size.height or width % size.width:
        cause = tr("A block of {block} cells does not hold patterns of {size}.", block=Size(width, height), size=size)
        raise RetinaError(cause, block.lines[0])
    bands = group.transpose(1, 0, 2).reshape(height // size.height, size.height, count * width // size.width, -1)
    return bands.transpose(0, 2, 1, 3).reshape(-1, *size.shape)
