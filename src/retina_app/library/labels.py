"""Scripts' labels may be of any type; inside Retina they are text."""

import numpy as np
from numpy.typing import ArrayLike

from ..alphabet import natural_order, positions, unlearned_labels
from ..arrays import Array, Indices
from ..errors import RetinaError
from ..language import tr

LABEL_TYPES = {"i": "int", "u": "int", "f": "float", "b": "bool"}  # by NumPy's kind; any other is text


def label_type(classes: Array) -> str:
    return LABEL_TYPES.get(np.array(classes.tolist()).dtype.kind, "str")


def typed_labels(names: list[str], kind: str) -> Array:
    return np.array(names) == "True" if kind == "bool" else np.array(names).astype(kind)


def encode_labels(y: ArrayLike, count: int) -> tuple[Array, Array]:
    """The distinct values of y, ordered as an alphabet would, and each item's position among them."""
    labels = _labels(y, count)
    items = labels.tolist()
    classes = sorted(set(items), key=natural_order)
    return np.array(classes, labels.dtype), positions(items, classes)


def share_right(best: Indices, classes: Array, y: ArrayLike) -> float:
    """How often the `best` of the classes is y's. A label may be given as text or as a number: "7" is 7."""
    spellings = {label: j for j, value in enumerate(classes.tolist()) for label in (value, str(value))}
    wanted = [spellings.get(label, spellings.get(str(label), -1)) for label in _labels(y, len(best)).tolist()]
    if max(wanted, default=-1) < 0:
        raise unlearned_labels(list(map(str, dict.fromkeys(np.asarray(y).tolist()))), list(map(str, classes)))
    return float(np.mean(best == wanted))


def _labels(y: ArrayLike, count: int) -> Array:
    labels = np.asarray(y)
    if labels.shape != (count,) or (labels != labels).any():  # only NaN differs from itself
        raise RetinaError(tr("y must hold one label for each of the {n} patterns.", n=count))
    return labels
