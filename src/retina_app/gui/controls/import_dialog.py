"""The preview that settles a file which can be read in several ways."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtWidgets import QComboBox, QWidget

from ...alphabet import Size
from ...asides import describe_asides
from ...errors import Ambiguous, NotPatterns, RetinaError
from ...formats.reading import Imported, ReadOptions
from ...language import tr
from ...progress import Cancelled
from ..jobs.worker import Task
from ..look import theme
from ..views.tiles import Tiles
from .waiting import wait_for
from .widgets import Dialog, complain, described, label, row

Reader = Callable[[ReadOptions], Imported]


def read_asking(parent: QWidget, title: str, read: Reader, options: ReadOptions) -> Imported | None:
    """Read patterns, asking only if there is a doubt. None if that failed, or the user gave up."""
    try:
        return wait_for(parent, title, lambda: read(options))
    except Ambiguous as doubt:
        dialog = ImportDialog(parent, title, read, options, doubt)
        accepted = dialog.ask()
        dialog.task.cancel()
        return dialog.imported if accepted else None
    except NotPatterns:
        raise
    except RetinaError as error:
        complain(parent, error)
    except Cancelled:
        pass
    return None


class ImportDialog(Dialog):
    def __init__(self, parent: QWidget, title: str, read: Reader, options: ReadOptions, doubt: Ambiguous) -> None:
        self.question, self.outcome = label(wrap=True), label(wrap=True)
        self.preview = Tiles(tr("Preview"))
        self.preview.setMinimumSize(theme.em(36), theme.em(13))
        titles = {"size": tr("Size"), "ink": tr("Ink marks"), "label": tr("Label column"), "header": tr("Header")}
        self.choices = {option: described(QComboBox(editable=True), name) for option, name in titles.items()}
        fields = row(*(part for option, box in self.choices.items() for part in (label(titles[option]), (box, 1))))
        super().__init__(parent, title, self.question, fields, (self.preview, 1), self.outcome)
        self._read, self._options, self._asked = read, options, set[str]()
        self._tried: list[str | None] = []
        self.imported: Imported | None = None
        self.task = Task(self)
        self.task.failed.connect(self._refuse)
        for box in self.choices.values():
            if editor := box.lineEdit():
                editor.setPlaceholderText(tr("auto"))
                editor.returnPressed.connect(self.ok.click)
            box.editTextChanged.connect(self._try)
        self._refuse(doubt)

    def _try(self) -> None:
        size, ink, column, header = texts = [box.currentText().strip() or None for box in self.choices.values()]
        if texts == self._tried:  # Enter sets the same text again
            return
        self._tried = texts
        self.ok.setEnabled(False)
        options = replace(self._options, ink=ink, label=column, header=header)
        self.task.call(lambda: self._read(replace(options, size=Size.parse(size) if size else None)), self._show)

    def _show(self, imported: Imported) -> None:
        self.imported, alphabet = imported, imported.alphabet
        self.preview.show_patterns(alphabet.patterns, alphabet.labels)
        question = tr("{summary}. Do they look right?", summary=alphabet.summary())
        self.outcome.setText(f"{question} {describe_asides(imported.asides)}".strip())
        self.ok.setEnabled(True)
        self.ok.setDefault(True)

    def _refuse(self, error: RetinaError) -> None:
        self.ok.setEnabled(False)
        self.preview.show_patterns(self.preview.patterns[:0], [])
        self.outcome.setText(error.cause)
        if isinstance(error, Ambiguous) and error.option in self.choices.keys() - self._asked:
            self._asked.add(error.option)
            self.question.setText(f"{self.question.text()}\n{RetinaError.__str__(error)}".strip())
            self.choices[error.option].addItems(error.choices)  # which tries the first
            self.choices[error.option].setFocus()
