"""The figures of a map that are tables of text."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

import numpy as np

from ...analysis.groups import Grouping, readable_number
from ...analysis.samples import Samples
from ...language import number, tr
from ..look import theme
from ..state.scene import MapMoment
from ..views.text_table import TableCell, TextTable, cell_of


class RowsView(TextTable):
    """The table that the samples come from."""

    def show_moment(self, moment: MapMoment) -> None:
        samples = moment.scene.samples
        table, columns = samples.table, samples.columns
        if not table or not columns or not self.is_new(samples):
            return
        learned, is_kept = set(columns.learned), np.zeros(len(table.numbers), bool)
        is_kept[samples.numbers - 1] = True

        def cell(row: int, column: int) -> TableCell:
            if column in learned and is_kept[row]:
                return replace(cell_of(table, row, column), tint=theme.faded(theme.colours.accent, 0.06))
            return replace(cell_of(table, row, column), colour=theme.colours.muted)

        self.show_cells(table.names, len(table.numbers), cell)


class MeansView(TextTable):
    """A line for each dimension, and a column for each group."""

    def __init__(self, title: str) -> None:
        super().__init__(title)
        self.verticalHeader().hide()
        self.setAlternatingRowColors(False)

    def show_moment(self, moment: MapMoment) -> None:
        samples, grouping = moment.scene.samples, moment.scene.grouping
        if not self.is_new(grouping):
            return
        if not grouping:
            return self.say(tr("The means will appear when the map is at rest."))
        gaps = np.nan_to_num(grouping.means - grouping.means[0])
        strengths = 0.3 * gaps / np.maximum(np.abs(gaps).max(axis=0), np.finfo(float).tiny)
        texts = cache(partial(means_line, samples, grouping))

        def cell(row: int, column: int) -> TableCell:
            plain = TableCell(texts(row)[column], is_number=column > 0)
            if row == 0:
                return replace(plain, colour=theme.colours.muted)
            if not 1 <= column <= len(grouping.groups):
                return plain
            strength = float(strengths[column, row - 1])
            colour = theme.colours.warning if strength > 0 else theme.colours.accent
            return replace(plain, tint=theme.faded(colour, abs(strength)))

        self.show_cells(means_header(grouping), samples.dimensions + 1, cell)


def means_header(grouping: Grouping) -> list[str]:
    return ["", *(tr("Group {n}", n=group.number) for group in grouping.groups), tr("All")]


def means_line(samples: Samples, grouping: Grouping, line: int) -> list[str]:
    """Line 0 counts the samples. Each later line gives the means of one dimension, or the shares of a category."""
    if line == 0:
        return [tr("Samples"), *(str(group.size) for group in grouping.groups), str(len(samples))]
    dimension = line - 1
    overall, *means = grouping.means[:, dimension].tolist()
    if dimension >= samples.measure_count:
        texts = ["" if np.isnan(share) else number(share, ".0%") for share in (*means, overall)]
    else:
        widest_gap = float(np.nan_to_num(np.abs(np.subtract(means, overall))).max())
        texts = [readable_number(mean, widest_gap) for mean in (*means, overall)]
    return [samples.names[dimension], *texts]


class NewRowsView(TextTable):
    """The rows that were placed afterwards: what the map says of each, then its own values."""

    def show_moment(self, moment: MapMoment) -> None:
        scene, placed = moment.scene, moment.scene.placement
        if not self.is_new(placed):
            return
        neurons, grouping, filled = scene.map, scene.grouping, scene.filled_rows
        if not (placed and neurons and grouping and filled and (given := placed.rows.table)):
            return self.say(tr("The new rows will appear when the map is at rest."))
        samples = np.full(len(given.numbers), -1)  # for each row of the table; -1 if it was not placed
        samples[placed.rows.numbers - 1] = np.arange(len(placed.rows))
        winners = placed.fit.winners
        answers: dict[str, Callable[[int], str]] = {
            tr("Group"): lambda sample: str(grouping.of_neuron[winners[sample]]),
            tr("Winner"): lambda sample: neurons.address(int(winners[sample])) + (" ☆" if placed.far[sample] else ""),
        }
        if scene.guesses:
            answers[tr("Guess")] = lambda sample: scene.guesses[sample]
        texts = list(answers.values())

        def cell(row: int, column: int) -> TableCell:
            if column < len(texts):
                text = texts[column](samples[row]) if samples[row] >= 0 else ""
                return TableCell(text, tint=theme.faded(theme.colours.accent, 0.06))
            own, read = (cell_of(table, row, column - len(texts)) for table in (given, filled))
            if own.text == read.text:
                return replace(read, colour=theme.colours.muted) if samples[row] < 0 else read
            text = readable_number(float(filled.numbers[row, column - len(texts)])) if read.is_number else read.text
            return TableCell(f"≈ {text}", read.is_number, tint=theme.faded(theme.colours.warning, 0.2))

        self.show_cells([*answers, *given.names], len(samples), cell)
