"""The preview in which the user says how to read a file that can be read in several ways."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar, cast

from PySide6.QtWidgets import QComboBox, QStackedWidget, QWidget

from ...asides import describe_asides
from ...errors import Ambiguous, RetinaError
from ...formats.reading import NO_SIZE, Imported, ReadOptions, describe_data
from ...language import tr
from ...table import Table
from ..jobs.worker import Task
from ..look import theme
from ..views.text_table import TextTable, cell_of
from ..views.tiles import Tiles
from .waiting import reporting, wait_for
from .widgets import Dialog, described, label, row

Result = TypeVar("Result", bound=Imported | Table)
DRAWING_OPTIONS = "size", "ink", "label"


def read_asking(
    parent: QWidget, title: str, read: Callable[[ReadOptions], Result], options: ReadOptions
) -> Result | None:
    """Read drawings or a table, and ask only if there is a doubt. None if that failed or the user gave up."""
    with reporting(parent):
        try:
            return wait_for(parent, title, lambda: read(options))
        except Ambiguous as doubt:
            dialog = ImportDialog(parent, title, read, options, doubt)
            return cast(Result, dialog.imported) if dialog.ask() else None
    return None


class ImportDialog(Dialog):
    """Reads the file again whenever an answer changes, and shows the result."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        read: Callable[[ReadOptions], Imported | Table],
        options: ReadOptions,
        doubt: Ambiguous,
    ) -> None:
        self.question, self.outcome = label(wrap=True), label(wrap=True)
        self.preview, self.rows, self._previews = Tiles(tr("Preview")), TextTable(tr("Preview")), QStackedWidget()
        self._previews.addWidget(self.preview)
        self._previews.addWidget(self.rows)
        self._previews.setMinimumSize(theme.em(36), theme.em(13))
        titles = {
            "size": tr("Size"),
            "ink": tr("Ink marks"),
            "label": tr("Label column"),
            "header": tr("First row"),
            "decimal": tr("Decimal mark"),
        }
        self.choices = {option: described(QComboBox(editable=True), name) for option, name in titles.items()}
        self._titles = {option: label(name) for option, name in titles.items()}
        fields = row(*(part for option, box in self.choices.items() for part in (self._titles[option], (box, 1))))
        super().__init__(parent, title, self.question, fields, (self._previews, 1), self.outcome)
        self._read, self._options, self._asked = read, options, set[str]()
        self._tried: dict[str, str | None] = {}
        self.imported: Imported | Table | None = None
        self.task = Task(self)
        self.task.failed.connect(self._show_error)
        self.finished.connect(self.task.cancel)
        for box in self.choices.values():
            if editor := box.lineEdit():
                editor.setPlaceholderText(tr("auto"))
                editor.returnPressed.connect(self.ok.click)
            box.editTextChanged.connect(self._try)
        self._show_error(doubt)
        self._show_fields(for_drawings=False)

    def _try(self) -> None:
        answers = {option: _answer(box) for option, box in self.choices.items()}
        if answers == self._tried:  # Enter sets the same text again
            return
        self._tried = answers
        self.ok.setEnabled(False)
        ink, column, header, decimal = (answers[option] for option in ("ink", "label", "header", "decimal"))
        options = replace(self._options, ink=ink, label=column, header=header, decimal=decimal)
        self.task.call(lambda: self._read(options.sized(answers["size"])), self._show)

    def _show(self, data: Imported | Table) -> None:
        self.imported = data
        if isinstance(data, Table):
            self.rows.show_cells(data.names, len(data.numbers), partial(cell_of, data))
            self._previews.setCurrentWidget(self.rows)
        else:
            self.preview.show_patterns(data.alphabet.patterns, data.alphabet.labels)
            self._previews.setCurrentWidget(self.preview)
        self._show_fields(for_drawings=not isinstance(data, Table))
        self.outcome.setText(f"{describe_data(data)} {describe_asides(data.asides)}".strip())
        self.ok.setEnabled(True)
        self.ok.setDefault(True)

    def _show_fields(self, for_drawings: bool) -> None:
        for option, box in self.choices.items():
            applies = option in self._asked or bool(box.currentText()) or (for_drawings and option in DRAWING_OPTIONS)
            box.setVisible(applies)
            self._titles[option].setVisible(applies)

    def _show_error(self, error: RetinaError) -> None:
        self.ok.setEnabled(False)
        self.preview.show_patterns(self.preview.patterns[:0], [])
        self._previews.setCurrentWidget(self.preview)
        self.outcome.setText(error.cause)
        if isinstance(error, Ambiguous) and error.option in self.choices.keys() - self._asked:
            self._asked.add(error.option)
            self.question.setText(f"{self.question.text()}\n{RetinaError.__str__(error)}".strip())
            box = self.choices[error.option]
            for value in error.choices:  # adding the first one tries it
                box.addItem(_wording(error.option, value), value)
            self._show_fields(for_drawings=not self._options.as_table)
            box.setFocus()


def _wording(option: str, value: str) -> str:
    words = {
        ("size", NO_SIZE): tr("None: it is a table"),
        ("header", "yes"): tr("Names the columns"),
        ("header", "no"): tr("Is data"),
        ("decimal", "comma"): tr("The comma"),
        ("decimal", "point"): tr("The point"),
    }
    return words.get((option, value), value)


def _answer(box: QComboBox) -> str | None:
    """The value of the chosen item, or else what the user typed."""
    text = box.currentText().strip()
    return box.itemData(box.findText(text)) or text or None
