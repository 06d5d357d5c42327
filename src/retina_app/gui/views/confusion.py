"""Which labels are taken for which."""

import numpy as np

from ...arrays import Indices
from ...language import tr
from ..look import theme
from .heat_map import Grid, HeatMap
from .pixels import Scale


class ConfusionMap(HeatMap):
    def __init__(self) -> None:
        super().__init__(tr("Confusions (%)"))

    def show_counts(self, counts: Indices, labels: list[str], guesses: list[str], as_shares: bool = True) -> None:
        """`counts` is (labels, guesses). With `as_shares`, each row adds up to 100."""
        shares = 100 * counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)

        def tip(row: int, column: int) -> str:
            names = {"label": labels[row], "guess": guesses[column]}
            return tr("“{label}” taken for “{guess}”: {n} times.", n=counts[row, column], **names)

        def text(value: float) -> str:
            return f"{value:.0f}" if value > 0.5 else ""

        # The colours rise steeply at first, because the rare confusions are the interesting ones.
        stops = theme.colours.diverging
        values = shares if as_shares else counts.astype(float)
        scale = Scale(0, 100 if as_shares else values.max(), (stops[2], stops[1], *[stops[0]] * 3))
        self.show_grid(Grid(values, scale, labels, guesses, tr("true label"), tr("best guess"), text, tip))
