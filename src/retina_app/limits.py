"""The largest inputs that Retina accepts."""

from .errors import RetinaError
from .language import tr

MAX_SIDE = 64
MAX_PATTERNS = 200_000
MAX_LABELS = 1000
MAX_PASSES = 10_000_000
MAX_TABLE_CELLS = 100_000_000
MAX_MAP_SIDE = 100
MAX_LINE = 2_000_000  # characters
MAX_ROWS = 5_000_000  # lines of a table
MAX_GRID_LINES = 2_000_000
MAX_LINES = MAX_PATTERNS * (MAX_SIDE + 2) + 1  # the largest alphabet, as Retina writes it
MAX_MADE_CELLS = 250_000_000  # in the patterns that Retina generates, such as noisy copies
MAX_BYTES = 1_000_000_000


def check_retina(width: int, height: int) -> None:
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        message = tr("A retina has 1 to {most} cells a side, not {w}×{h}.", most=MAX_SIDE, w=width, h=height)
        raise RetinaError(message)


def check_patterns(count: int) -> None:
    if count > MAX_PATTERNS:
        raise RetinaError(tr("There are more than {most} patterns, which is the limit.", most=MAX_PATTERNS))


def check_labels(count: int) -> None:
    if count > MAX_LABELS:
        raise RetinaError(tr("There are {n} different labels; the limit is {most}.", n=count, most=MAX_LABELS))


def check_table(cells: int) -> None:
    if cells > MAX_TABLE_CELLS:
        raise RetinaError(tr("The table has more than 100 million cells, which is the limit."))


def check_made(patterns: int, cells_each: int) -> None:
    if patterns * cells_each > MAX_MADE_CELLS:
        most = MAX_MADE_CELLS // cells_each
        raise RetinaError(tr("At this size, {n} patterns are too many; the limit is {most}.", n=patterns, most=most))


def check_lines(count: int, most: int = MAX_LINES) -> None:
    if count > most:
        raise RetinaError(tr("There are more than {most} lines, which is the limit.", most=most))


def check_line(length: int) -> None:
    if length > MAX_LINE:
        raise RetinaError(tr("A line has more than 2 million characters, which is the limit."))


def check_bytes(count: int) -> None:
    if count > MAX_BYTES:
        raise RetinaError(tr("The contents exceed 1 GB, which is the limit."))
