"""The network's answers to the rows of another table."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtWidgets import QDialogButtonBox, QWidget

from ...analysis.table_rows import NO_LABEL, TableRows, rows_to_recognise
from ...errors import about_file
from ...formats.disk import write_csv
from ...language import number, tr, tr_count
from ...learning.recogniser import VERDICT_TITLES, Answer, Recogniser
from ...table import Table
from ..controls.opening import ask_destination, ask_files, read_table
from ..controls.waiting import reporting, wait_for
from ..controls.widgets import Dialog, button, label
from ..look import theme
from ..views.text_table import TableCell, TextTable


@dataclass(frozen=True, eq=False)
class RecognisedRows:
    found: TableRows
    answers: list[Answer]
    right: int  # among the rows whose class is given
    labelled: int

    @classmethod
    def of(cls, network: Recogniser, table: Table) -> "RecognisedRows":
        found = rows_to_recognise(network, table)
        answers, labels = network.answers(found.data.patterns), found.data.labels
        right = sum(answer.best == given for answer, given in zip(answers, labels, strict=True))
        return cls(found, answers, right, len(labels) - labels.count(NO_LABEL))

    def summary(self) -> str:
        sentences = [tr_count("{n} row was read.", "{n} rows were read.", len(self.answers))]
        if self.labelled:
            sentences.append(
                tr("The best guess is right for {right} of {total}.", right=self.right, total=self.labelled)
            )
        return " ".join([*sentences, self.found.left_out_notice()]).strip()

    def header(self) -> list[str]:
        given = [tr("Class")] if self.labelled else []
        name = [tr("Name")] if self.found.names else []
        return [tr("Row"), *name, tr("Best guess"), tr("Verdict"), *given, *self.found.data.columns]

    def cells(self, index: int) -> list[str | int | float]:
        answer, data = self.answers[index], self.found.data
        given = [data.labels[index]] if self.labelled else []
        verdict = tr(VERDICT_TITLES[answer.verdict])
        name = [self.found.names[index]] if self.found.names else []
        return [int(self.found.rows[index]) + 1, *name, answer.best, verdict, *given, *data.values[index].tolist()]

    def is_wrong(self, index: int) -> bool:
        return self.found.data.labels[index] not in (NO_LABEL, self.answers[index].best)

    def lines(self) -> Iterator[list[str] | list[str | int | float]]:
        yield self.header()
        yield from map(self.cells, range(len(self.answers)))


def recognise_new_rows(parent: QWidget, network: Recogniser) -> None:
    """Ask for a table, and show the answers."""
    with reporting(parent):
        if (paths := ask_files(parent, tr("Recognise new rows"))) and (table := read_table(parent, paths[0])):
            with about_file(paths[0]):
                rows = wait_for(parent, paths[0].name, lambda: RecognisedRows.of(network, table[0]))
            NewRowsDialog(parent, rows, paths[0]).ask()


class NewRowsDialog(Dialog):
    def __init__(self, parent: QWidget, rows: RecognisedRows, path: Path) -> None:
        self._rows, self._path = rows, path
        self.summary, self.view = label(rows.summary(), wrap=True), TextTable(tr("Answers"))
        super().__init__(parent, path.name, self.summary, (self.view, 1))
        self.view.verticalHeader().hide()
        self.view.show_cells(rows.header(), len(rows.answers), self._cell)
        self.save = button(tr("Save as CSV…"), tr("Save these rows with their answers."), self._save)
        self.buttons.setStandardButtons(QDialogButtonBox.StandardButton.Close)
        self.buttons.addButton(self.save, QDialogButtonBox.ButtonRole.ActionRole)
        self.resize(theme.em(60), theme.em(32))

    def _save(self) -> None:
        name = tr("{name} (answers)", name=self._path.stem)
        if path := ask_destination(self, tr("Save as"), name, {".csv": "CSV"}):
            with reporting(self):
                wait_for(self, path.name, lambda: write_csv(path, self._rows.lines()))

    def _cell(self, row: int, column: int) -> TableCell:
        value, colour = self._rows.cells(row)[column], theme.colours.bad if self._rows.is_wrong(row) else ""
        if isinstance(value, float):
            return TableCell(number(value, ".6g"), is_number=True, colour=colour)
        return TableCell(str(value), colour=colour)
