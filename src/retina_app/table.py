"""Named columns of numbers or of text."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass, field, replace

import numpy as np

from .arrays import Floats, Indices
from .asides import Aside
from .errors import RetinaError
from .language import tr

LABEL_NAME = re.compile(
    r"(?i)labels?|class(e|es)?|target|digit|letter|species|category|[ée]tiquette|chiffre|lettre|esp[èe]ce|cat[ée]gorie"
)
INDEX_NAME = re.compile(r"(?i)|id|idx|index|indice|no\.?|n°|#|row|unnamed: ?0|num[ée]ro|.*[ _]id|(?-i:.*[a-z]I[Dd])")
# A spreadsheet's errors, in any language: #N/A, #DIV/0!, #VALEUR!, #¿NOMBRE?, Err:502.
SHEET_ERROR = re.compile(r"(?i)#(n/?[adv]|[¡¿]?[^\W\d]{3,}(/0)?[!?])|err ?:\d{3}")
SHORT_COUNT, LONG_COUNT = 3, 5  # the fewest rows in which a counter is recognised, with two clues or with one
LONGEST_CODE = 15  # digits that a float holds exactly
CLASS_IMBALANCE = 4  # the largest class may be this many times the smallest
FEW_NUMBERS = 20  # a column with no more different numbers than this may be a class, whatever they are


@dataclass(frozen=True)
class Notation:
    """How a table's file was written, so that its rows can go back to the same spreadsheet."""

    decimal_comma: bool = False  # then semicolons separate the cells
    digits: dict[int, int] = field(default_factory=dict)  # the length of each column padded with zeros


@dataclass(frozen=True, eq=False)
class Table:
    header: list[str] | None
    numbers: Floats  # (rows, columns); NaN where a value is missing or the column is text
    texts: dict[int, list[str]] = field(default_factory=dict)
    asides: tuple[Aside, ...] = ()  # what its file held besides the data
    notation: Notation = field(default_factory=Notation)

    @property
    def names(self) -> list[str]:
        given = self.header or [""] * self.numbers.shape[1]
        return [name or tr("column {n}", n=index + 1) for index, name in enumerate(given)]

    def find(self, column: str) -> int:
        """The index of a column, given its name, its number from 1, "first" or "last"."""
        names, width = self.names, self.numbers.shape[1]
        places = {"first": 0, "last": width - 1} | {str(index + 1): index for index in range(width)}
        places |= {name: index for index, name in enumerate(names)}
        column = column if column in places else unicodedata.normalize("NFC", column)
        if column not in places:
            raise _no_such_column(column, names)
        return places[column]

    def text(self, column: int) -> list[str]:
        if column in self.texts:
            return self.texts[column]
        return ["" if value != value else f"{value:.15g}" for value in self.numbers[:, column].tolist()]

    def written(self, column: int) -> list[str]:
        """Like `text`, with the leading zeros of a code."""
        digits = self.notation.digits.get(column, 0)
        return [text.zfill(digits) if text.isdigit() else text for text in self.text(column)]

    def take(self, rows: Indices) -> "Table":
        texts = {column: [cells[row] for row in rows.tolist()] for column, cells in self.texts.items()}
        return replace(self, numbers=self.numbers[rows], texts=texts)

    def numeric(self) -> list[int]:
        """The columns that hold at least one number."""
        empty_at_first = set(np.flatnonzero(np.isnan(self.numbers[0])).tolist())  # only these need to be read whole
        empty = {j for j in empty_at_first if j in self.texts or np.isnan(self.numbers[:, j]).all()}
        return [j for j in range(self.numbers.shape[1]) if j not in empty]

    def measures(self) -> list[int]:
        """The numeric columns, leaving out the row counters."""
        counters = self.counters()
        return [index for index in self.numeric() if index not in counters]

    def counters(self) -> list[int]:
        """The columns that go up by one at each row, whatever their name, and those named as identifiers."""
        numeric, rows = self.numeric(), len(self.numbers)

        def counts_rows(column: int) -> bool:
            values = self.numbers[:, column]
            if self.header and INDEX_NAME.fullmatch(self.header[column]):
                given = values[~np.isnan(values)]
                return bool((given == given.round()).all()) and len(np.unique(given)) == len(given)
            if not values[0].is_integer() or values[-1] != values[0] + rows - 1:
                return False
            from_one, leads = values[0] in (0, 1), column == numeric[0]
            fewest = SHORT_COUNT if from_one and (leads or column == numeric[-1]) else LONG_COUNT
            return (from_one or leads) and rows >= fewest and np.array_equal(values, values[0] + np.arange(rows))

        counters = list(filter(counts_rows, numeric))
        return counters if counters != numeric else counters[:-1]

    def counter_asides(self, columns: list[int]) -> list[Aside]:
        return [Aside.of("counter", None, self.names[index]) for index in columns]

    def named_label(self) -> int | None:
        """The first column with a name such as "class", unless it is empty or holds amounts."""
        named = (index for index, name in enumerate(self.header or []) if LABEL_NAME.fullmatch(name))
        return next((j for j in named if any(self.text(j)) and not are_amounts(self.numbers[:, j])), None)

    def looks_like_classes(self, column: int) -> bool:
        """Whether a column holds −1 and 1, or consecutive whole numbers from 0 or 1, and none of them is rare."""
        values, counts = np.unique(self.numbers[:, column], return_counts=True)
        consecutive = values[0] in (0, 1) and np.array_equal(values, values[0] + np.arange(len(values)))
        is_balanced = len(values) > 1 and counts.max() <= CLASS_IMBALANCE * counts.min()
        return bool(is_balanced and (consecutive or values.tolist() == [-1, 1]))


def are_amounts(values: Floats) -> bool:
    """Whether (n,) numbers measure something, such as a price, and so are no classes even if named "target"."""
    distinct, counts = np.unique(values[np.isfinite(values)], return_counts=True)
    return bool(len(distinct) > FEW_NUMBERS and (np.diff(distinct) != 1).any() and counts.min() == 1)


def places_of(wanted: list[str], names: list[str]) -> list[int]:
    """The position of each `wanted` column among `names`. Capitals only count where they tell two names apart."""
    if wanted == names:
        return list(range(len(names)))
    exact, loose = defaultdict(list), defaultdict(list)
    for place, name in enumerate(names):
        exact[name].append(place)
        loose[folded(name)].append(place)
    places: dict[int, str] = {}
    for name in wanted:
        if not (found := exact.get(name) or loose.get(folded(name))):
            raise _no_such_column(name, names)
        if found[1:] or found[0] in places:
            raise RetinaError(tr("Several columns are called “{name}”, so they cannot be matched.", name=name))
        places[found[0]] = name
    return list(places)


def folded(name: str) -> str:
    """The name without capitals, and with one spelling for each accent."""
    return unicodedata.normalize("NFKC", name).casefold()


def _no_such_column(name: str, names: list[str]) -> RetinaError:
    known = ", ".join(names[:12])
    return RetinaError(tr("There is no column “{name}”; the columns are {names}.", name=name, names=known))
