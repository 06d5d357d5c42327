"""Scripts' labels may be of any type. Inside Retina they are text."""

import warnings

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, Indices
from ..data import unlearned_labels
from ..errors import RetinaError
from ..language import tr

MISSING_LABELS = "None", "nan", "<NA>", "NaT"  # how Python, NumPy and pandas print a missing value
FEW_FRACTIONS = 20
LABEL_TYPES = {"i": "int", "u": "int", "f": "float", "b": "bool"}  # by NumPy's kind; any other is text


class DataConversionWarning(UserWarning):
    """It has the name of scikit-learn's own."""


def label_type(classes: Array) -> str:
    return LABEL_TYPES.get(np.array(classes.tolist()).dtype.kind, "str")


def typed_labels(names: list[str], kind: str) -> Array:
    """(n,): the n names, converted back to the type that `label_type` found."""
    return np.array(names) == "True" if kind == "bool" else np.array(names).astype(kind)


def labels_as_text(y: ArrayLike, count: int) -> tuple[list[str], str]:
    """The (n,) labels as text, and the `label_type` that they had."""
    labels = _labels(y, count)
    items = labels.tolist()
    classes = np.array(list(set(items)), labels.dtype)
    texts = dict(zip(classes.tolist(), map(str, classes), strict=True))
    return [texts[item] for item in items], label_type(classes)


def sorted_classes(y: ArrayLike | None, count: int) -> tuple[Array, Indices]:
    """A classifier's `classes_`, sorted as scikit-learn sorts them, and each item's position among them.

    Some refusals are in scikit-learn's words, which its tools look for.
    """
    if y is None:
        raise RetinaError("fit requires y to be passed, but the target y is None.")
    labels = np.asarray(y)
    if labels.shape == (count, 1):
        warnings.warn("A column-vector y was passed when a 1d array was expected.", DataConversionWarning, stacklevel=4)
        labels = labels[:, 0]
    labels = _labels(labels, count)
    try:
        classes = np.unique(labels)
    except TypeError as error:
        raise RetinaError(tr("y mixes text with numbers or with missing values.")) from error
    if classes.dtype.kind == "f" and _are_measurements(classes, count):
        raise RetinaError(tr("y must hold classes, not measurements.") + " (Unknown label type: continuous.)")
    return classes, np.searchsorted(classes, labels)


def _are_measurements(classes: Array, count: int) -> bool:
    """A few fractions may name classes, but not one for nearly every pattern."""
    if not np.isfinite(classes).all():
        return True
    return bool((classes % 1).any()) and len(classes) > max(FEW_FRACTIONS, count / 2)


def share_right(best: Indices, classes: Array, y: ArrayLike) -> float:
    """The share of the (n,) `best` indices into `classes` that match the (n,) labels y. "7" matches 7."""
    spellings = {label: j for j, value in enumerate(classes.tolist()) for label in (value, str(value))}
    wanted = [spellings.get(label, spellings.get(str(label), -1)) for label in _labels(y, len(best)).tolist()]
    if max(wanted, default=-1) < 0:
        raise unlearned_labels(list(map(str, dict.fromkeys(np.asarray(y).tolist()))), list(map(str, classes)))
    return float(np.mean(best == wanted))


def _labels(y: ArrayLike, count: int) -> Array:
    labels = np.asarray(y)
    if labels.shape != (count,):
        raise RetinaError(tr("y must hold one label for each of the {n} patterns.", n=count))
    if labels.dtype.kind == "O":
        missing = np.array([not isinstance(it, str) and str(it) in MISSING_LABELS for it in labels.tolist()], bool)
    else:
        missing = labels != labels  # only NaN differs from itself
    if missing.any():
        raise RetinaError(tr("The label of row {n} is missing (NaN or None).", n=int(missing.argmax()) + 1))
    return labels
