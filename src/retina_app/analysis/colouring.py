"""What colours the cells of a map: the class, or any column of its table, learned or not."""

import itertools
from dataclasses import dataclass, field

import numpy as np

from ..arrays import Floats
from ..colours import Colours
from ..data import natural_order, positions
from ..errors import RetinaError
from ..language import tr
from ..limits import MAX_LABELS
from .columns import known_texts
from .map_fit import MapFit, Shares, label_shares
from .samples import Samples

FEW_CODES = 8  # a column of whole numbers with no more different values gets a colour for each


def class_palette(classes: list[str], colours: Colours) -> list[str]:
    """A colour for each class. A missing class is grey, so the others have the same colours with or without it."""
    known, series = known_texts(classes), map(colours.nth, itertools.count())
    return [next(series) if name in known else colours.faint for name in classes]


@dataclass(frozen=True, eq=False)
class Colouring:
    """Classes with their `shares` of each neuron, or the `means` of a column of numbers, or neither."""

    title: str = ""
    classes: list[str] = field(default_factory=list)
    shares: Shares = field(default_factory=dict)
    means: Floats | None = None  # (neurons,); NaN where no sample has a value
    log_scale: bool = False

    @classmethod
    def of(cls, samples: Samples, fit: MapFit, column: int | None = None) -> "Colouring":
        """By a column of the samples' table or, without one, by their class."""
        table, columns = samples.table, samples.columns
        if column is None or not table or not columns:
            if not samples.has_classes:
                return cls()
            label = columns.label if columns else None
            title = table.header[label] if table and table.header and label is not None else ""
            return cls(title or tr("Class"), samples.classes, label_shares(fit, samples.targets))

        title, rows = table.names[column], samples.numbers - 1
        values = table.numbers[rows, column]
        distinct = np.unique(values[np.isfinite(values)])
        if column in table.texts or (len(distinct) <= FEW_CODES and not (distinct % 1).any()):
            texts = table.written(column)
            labels = [texts[row] or "?" for row in rows.tolist()]
            classes = sorted(set(labels), key=natural_order)
            if len(classes) > MAX_LABELS:
                raise RetinaError(tr("The column “{name}” has too many different texts to colour.", name=title))
            return cls(title, classes, label_shares(fit, positions(labels, classes)))

        known = np.isfinite(values := values[fit.rows])
        counts = np.bincount(fit.winners[known], minlength=len(fit.hits))
        sums = np.bincount(fit.winners[known], values[known], len(fit.hits))
        return cls(title, means=sums / np.where(counts, counts, np.nan), log_scale=column in columns.logs)

    @property
    def limits(self) -> tuple[float, float]:
        """The lowest and the highest mean."""
        assert self.means is not None
        return float(np.fmin.reduce(self.means)), float(np.fmax.reduce(self.means))

    def levels(self) -> Floats:
        """(neurons,): where each mean lies between the `limits`, from 0 to 1."""
        assert self.means is not None
        values = self.means
        if self.log_scale and (positive := values[values > 0]).size:
            values = np.log(np.maximum(values, positive.min() / 2))
        low, high = np.fmin.reduce(values), np.fmax.reduce(values)
        return (values - low) / (high - low or 1)
