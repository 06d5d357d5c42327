"""Named columns of numbers or of text."""

import re
from dataclasses import dataclass, field

import numpy as np

from .arrays import Floats
from .errors import RetinaError
from .language import tr

LABEL_NAME = re.compile(
    r"(?i)labels?|class(e|es)?|target|digit|letter|species|category|[ée]tiquette|chiffre|lettre|esp[èe]ce|cat[ée]gorie"
)
INDEX_NAME = re.compile(r"(?i)|id|idx|index|indice|no\.?|n°|#|row|unnamed: ?0|num[ée]ro|.*[ _]id|(?-i:.*[a-z]I[Dd])")


@dataclass(frozen=True, eq=False)
class Table:
    header: list[str] | None
    numbers: Floats  # (rows, columns); NaN where a value is missing or the column is text
    texts: dict[int, list[str]] = field(default_factory=dict)

    @property
    def names(self) -> list[str]:
        given = self.header or [""] * self.numbers.shape[1]
        return [name or tr("column {n}", n=index + 1) for index, name in enumerate(given)]

    def find(self, column: str) -> int:
        """A column, given its name, its number from 1, "first" or "last"."""
        names, width = self.names, self.numbers.shape[1]
        places = {"first": 0, "last": width - 1} | {str(index + 1): index for index in range(width)}
        places |= {name: index for index, name in enumerate(names)}
        if column not in places:
            known = ", ".join(names[:12])
            raise RetinaError(tr("There is no column “{name}”; the columns are {names}.", name=column, names=known))
        return places[column]

    def text(self, column: int) -> list[str]:
        if column in self.texts:
            return self.texts[column]
        return ["" if value != value else f"{value:.15g}" for value in self.numbers[:, column].tolist()]

    def measures(self) -> list[int]:
        """The numeric columns, leaving out empty ones and a row counter."""
        filled = ~np.isnan(np.fmax.reduce(self.numbers, axis=0))
        return [index for index in np.flatnonzero(filled).tolist() if not self.counts_rows(index)]

    def counts_rows(self, column: int) -> bool:
        if not self.header or not INDEX_NAME.fullmatch(self.header[column]):
            return False
        values = self.numbers[:, column]
        return bool((values == values.round()).all()) and len(np.unique(values)) == len(values)

    def named_label(self) -> int | None:
        return next((index for index, name in enumerate(self.header or []) if LABEL_NAME.fullmatch(name)), None)

    def looks_like_classes(self, column: int) -> bool:
        """Whether a column holds consecutive whole numbers from 0 or 1, none of them rare."""
        values, counts = np.unique(self.numbers[:, column], return_counts=True)
        consecutive = values[0] in (0, 1) and np.array_equal(values, values[0] + np.arange(len(values)))
        return len(values) > 1 and consecutive and counts.max() <= 4 * counts.min()
