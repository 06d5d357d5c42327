"""Turns what a script gives to a perceptron into data."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..alphabet import BinaryPatterns
from ..analysis.table_rows import columns_with_class, labelled_rows
from ..arrays import Array, frozen
from ..data import Data, Dataset
from ..errors import RetinaError
from ..language import tr
from ..learning.perceptron.recipes import TrainingSettings
from ..table import Table
from .estimator import column_names, numbers
from .frames import is_frame, table_of
from .labels import sorted_classes

Patterns = ArrayLike | Table | Data
MANY_NUMBERS = 1_000_000  # more are kept as float32, the precision in which they are learned


def is_table(X: Patterns, y: Any) -> bool:
    """A data frame counts as a table when y is the name of its class column."""
    return isinstance(X, Table) or (is_frame(X) and isinstance(y, str))


def labelled_data(X: Patterns, y: Any, use: Sequence[str], settings: TrainingSettings) -> tuple[Data, Array]:
    """The data, and the sorted values of y. Arrays are copied, as the caller may go on to change them."""
    if is_table(X, y):
        return _table_data(X, y, use)
    if use:
        raise RetinaError(tr("“use” needs a table from load_table, or a data frame with y as the name of a column."))
    if isinstance(X, Data) and y is None:
        return X, np.sort(X.classes)
    values = require_rows(X.patterns if isinstance(X, Data) else numbers(X))
    settings.inputs.require_shape(values)
    classes, places = sorted_classes(y, len(values))
    names = list(map(str, classes))
    labels = np.array(names, object)[places].tolist()
    data: Data
    if _are_bits(values) and not settings.is_standardised:
        cells = frozen(values.astype(np.uint8, order="C"))
        data = BinaryPatterns(cells if cells.ndim == 3 else cells[:, None], labels)
    else:
        precision = np.float32 if values.size > MANY_NUMBERS and not settings.is_standardised else np.float64
        with np.errstate(over="ignore"):  # the dataset refuses what overflows
            rows: Array = values.astype(precision, order="C").reshape(len(values), np.prod(values.shape[1:]))
        data = Dataset(rows, labels, X.columns if isinstance(X, Data) else column_names(X) or ())
    return data.with_known_targets(names, places), classes


def _table_data(X: Any, label: Any, use: Sequence[str]) -> tuple[Data, Array]:
    if not isinstance(label, str | None):
        raise RetinaError(tr("With a table, y is the name of its label column."))
    table = table_of(X)
    found = labelled_rows(table, columns_with_class(table, use, label))
    if label is None or not is_frame(X):
        return found.data, np.sort(found.data.classes)
    # The classes keep the type that they have in the data frame.
    classes, places = sorted_classes(X.iloc[found.rows, table.find(label)], len(found.rows))
    return Dataset(found.data.values, [str(classes[place]) for place in places], found.data.columns), classes


def require_rows(values: Array) -> Array:
    """Return `values` if they are (n, columns) or (n, height, width). Otherwise raise an error."""
    if values.ndim not in (2, 3):
        cause = tr("X must be (n, columns) or (n, height, width), not {shape}.", shape=values.shape)
        raise RetinaError(f"{cause} (Reshape your data.)")
    if 0 in values.shape[1:]:  # in scikit-learn's words, which its tools look for
        raise RetinaError(f"X has 0 feature(s) (shape={values.shape}) while a minimum of 1 is required.")
    return values


def _are_bits(values: Array) -> bool:
    if values.dtype.kind in "bu":
        return bool(values.max(initial=0) <= 1)
    # The first row is checked alone first, because it usually shows that they are not bits.
    return all(((some == 0) | (some == 1)).all() for some in (values[:1], values))
