"""The characters with which people draw, and which of them are ink."""

import re
from collections import Counter
from collections.abc import Iterable

import numpy as np

from ...arrays import Cells
from ...errors import Ambiguous, RetinaError
from ...language import tr

INK = "1#*Xx█■●"
BLANK = "0.-_·□○░"
DOUBTFUL = "oO@+"  # ink in some files, blank in others
ALL = INK + BLANK + DOUBTFUL
SIGNED_ONE = re.compile(r"(?<![^\s,;\[])[-+]1(?![^\s,;\]])")  # ±1 as a cell of its own
TYPOGRAPHY = str.maketrans(
    {"\xa0": " ", "\u202f": " ", "\u2007": " ", "\u2009": " ", "\u200b": "", "−": "-", "…": "..."}
)


def inked(rows: list[str], ink: str) -> Cells:
    """(rows, marks): 1 for each mark that is ink. The rows must have the same length."""
    codes = np.frombuffer("".join(rows).encode("utf-32-le"), np.uint32).reshape(len(rows), -1, 1)
    return (codes == np.array(list(map(ord, ink)), np.uint32)).any(axis=2).view(np.uint8)


def no_pattern(line: int) -> RetinaError:
    return RetinaError(tr("No pattern found: expected rows of 0 and 1, or of # and dots."), line)


def ink_marks(rows: Iterable[tuple[int, str]], asked: str | None) -> str:
    """The marks that are ink in these (line number, marks). With more than one ink or one blank, the user must say."""
    if asked:
        return "-" if asked == "-1" else asked
    rows = list(rows)
    everything = "".join(marks for _, marks in rows)
    counts = Counter({mark: everything.count(mark) for mark in ALL if mark in everything})
    used = [mark for mark, _ in counts.most_common()]
    inks, blanks = [mark for mark in used if mark not in BLANK], [mark for mark in used if mark in BLANK]
    # A doubtful mark is ink if the file has no other ink, unless it appears only once, as a typing mistake would.
    is_typo = bool(blanks) and len(inks) == 1 and inks[0] in DOUBTFUL and counts[inks[0]] == 1
    if len({mark.lower() for mark in inks}) <= 1 and len(blanks) <= 1 and not is_typo:
        return "".join(inks)
    line = next(number for number, marks in rows if used[-1] in marks)
    likely = "".join(mark for mark in inks if mark not in "oO") or used[-1]
    choices = dict.fromkeys([likely, "".join(inks) or likely, likely[0]])
    cause = tr(
        "Stray or doubtful mark “{mark}”: the file uses {marks}, and it is not clear which are ink.",
        mark=used[-1],
        marks=" ".join(used),
    )
    raise Ambiguous(cause, "ink", list(choices), line)
