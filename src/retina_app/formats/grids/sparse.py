"""Finds the edges of grids whose blank cells are spaces."""

import numpy as np

from ... import limits
from ...arrays import Array
from ...data import Size
from ...errors import RetinaError
from ...language import tr
from ..reading import SMALLEST_SIDE, ask_size, glyph_oddness
from .lines import GridText
from .marks import inked, no_pattern

SUGGESTED_WIDTHS = 3
WIDEST_PITCH = 200  # columns from the start of one pattern to the start of the next


def cut_sparse(grid_text: GridText, ink: str, asked: Size | None, retina: Size | None) -> list[Array]:
    """For each block, (patterns, rows, columns)."""
    span = max(len(row) for block in grid_text.blocks for row in block.rows)
    limits.check_table(span * sum(len(block.rows) for block in grid_text.blocks))
    grids = [inked([row.ljust(span) for row in block.rows], ink) for block in grid_text.blocks]
    used = np.any([grid.any(axis=0) for grid in grids], axis=0)
    line, height = grid_text.blocks[0].lines[0], max(map(len, grids))
    if not used.any():
        raise no_pattern(line)
    columns = np.flatnonzero(used)
    if len(columns) > 2 and len(set(columns % 2)) == 1:  # no two marks touch, so spaces also separate the cells
        grids, used = [grid[:, columns[0] % 2 :: 2] for grid in grids], used[columns[0] % 2 :: 2]
        columns = np.flatnonzero(used)

    runs = np.split(columns, np.flatnonzero(np.diff(columns) > 1) + 1)
    widest, extent = max(map(len, runs)), int(columns[-1] - columns[0] + 1)
    size = asked or (retina if retina and retina.width >= widest and height % retina.height == 0 else None)
    width = size.width if size else widest
    starts = _regular_starts(used, width) if size or len(runs) == 1 or widest >= SMALLEST_SIDE else None
    if starts is None or (not size and len(starts) != len(runs)):
        widths = {*range(widest, widest + SUGGESTED_WIDTHS), extent}
        choices = sorted((Size(each, height) for each in widths if each <= limits.MAX_SIDE), key=glyph_oddness)
        cause = tr("With spaces for blank cells, it is not clear where each pattern begins and ends.")
        raise ask_size(cause, choices, line) if choices and not asked else RetinaError(cause, line)
    groups = []
    for grid in grids:
        padded = np.pad(grid, [(0, 0), (0, width)])
        patterns = [padded[:, start : start + width] for start in starts]
        while not patterns[-1].any() and len(patterns) > 1:  # the last band may be shorter
            patterns.pop()
        groups.append(np.array(patterns))
    return groups


def _regular_starts(used: Array, width: int) -> range | None:
    """The first column of each pattern, if exactly one even spacing of the patterns covers all the ink."""
    columns = np.flatnonzero(used)
    first, last = int(columns[0]), int(columns[-1])
    if last - first < width:
        start = 0 if last < width else first if last - first == width - 1 else None
        return None if start is None else range(start, start + 1)
    fits = [
        range(start, last + 1, pitch)
        for pitch in range(width + 1, min(3 * width + 8, WIDEST_PITCH))
        for start in range(max(0, first - width + 1), first + 1)
        if ((columns - start) % pitch < width).all() and (np.diff((columns - start) // pitch) <= 1).all()
    ]
    flush = [fit for fit in fits if fit.start == 0]
    return fits[0] if len(fits) == 1 else flush[0] if len(flush) == 1 else None
