"""The left column, which stays on every tab."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QApplication, QInputDialog, QLineEdit, QWidget

from ...asides import describe_asides
from ...formats.reading import Imported, ReadOptions
from ...language import number, tr, tr_count
from ...raster import resized
from ..controls.dialogs import ask_font_alphabet, ask_size
from ..controls.import_dialog import read_asking
from ..controls.waiting import reporting, wait_for
from ..controls.widgets import ElidedLabel, button, card, column, confirm, described, label, row, slider, tool
from ..look import theme
from ..state.edits import AlphabetEdits, DrawingEdits
from ..state.workspace import Workspace
from .gallery import Gallery
from .retina_view import RetinaView
from .verdict import Verdict


class EditorPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._document = document = workspace.document
        self.drawing, self.alphabet = DrawingEdits(document), AlphabetEdits(document)
        self._editing: list[int] = []  # the selection, if the retina's drawing came from it
        self.title, self.summary = ElidedLabel("heading"), label(role="muted")
        self.gallery = Gallery(document, workspace.doctor)
        self.twins = label(role="problem", wrap=True)
        self.retina = RetinaView(document, workspace.stimulus)
        self.label = described(QLineEdit(), tr("Label"), tr("What this drawing is: a digit, a letter, any name."))
        self.add = button(tr("Add"), tr("Put this drawing in the alphabet, under this label."), self.add_drawing)
        self.change = button(
            tr("Update"), tr("Replace the selected pattern by this drawing and label."), self.update_pattern
        )
        self.clear = button(tr("Clear"), tr("Wipe the retina. The alphabet is not changed."), self.drawing.clear)
        self.noise = slider(tr("Noise"), tr("Flip cells at random on top of the drawing, without changing it."), 50)
        self.noise_level = label()
        self.noise_level.setMinimumWidth(theme.em(2.6))
        self.roll = tool("dice", tr("Roll the noise again"), workspace.stimulus.roll)
        self.verdict = Verdict(workspace.stimulus, workspace.perceptron)
        for narrow in self.label, self.add, self.change, self.clear:
            narrow.setFixedWidth(theme.em(6.4))

        controls = column(label(tr("Label"), "muted"), self.label, self.add, self.change, None, self.clear, gap=5)
        noise = row(label(tr("Noise"), "muted"), (self.noise, 1), self.noise_level, self.roll, gap=6)
        self.setLayout(
            column(
                (card(row((self.title, 1), self.summary), (self.gallery, 1), self.twins, gap=4), 3),
                (card((row((self.retina, 1), controls), 1), noise), 5),
                (card(self.verdict), 3),
            )
        )

        self.label.returnPressed.connect(self.add_drawing)
        self.noise.valueChanged.connect(lambda percent: workspace.stimulus.set_level(percent / 100))
        self.gallery.picked.connect(self._pick)
        self.gallery.dropped.connect(lambda before: self.on_selection(lambda rows: self.alphabet.move(rows, before)))
        self.gallery.selectionModel().selectionChanged.connect(self._refresh)
        for signal in document.renamed, workspace.doctor.changed, workspace.stimulus.changed:
            signal.connect(self._refresh)
        document.opened.connect(self.label.clear)
        document.alphabet_changed.connect(self._end_editing)
        self._refresh()

    def add_drawing(self) -> None:
        if not self.label.text().strip():
            self.label.setFocus()
        self.apply(lambda: self.alphabet.add(self.label.text().strip()), from_retina=True)

    def update_pattern(self) -> None:
        if self.change.isEnabled():
            self.apply(lambda: self.alphabet.update(self._editing[0], self.label.text().strip()), from_retina=True)

    def relabel(self) -> None:
        if rows := self.gallery.rows:
            text, accepted = QInputDialog.getText(self, tr("Relabel"), tr("Label"), text=self.gallery.labels[rows[0]])
            if accepted and text.strip():
                self.apply(lambda: self.alphabet.relabel(rows, text.strip()))

    def nudge(self, by: int) -> None:
        self.on_selection(lambda rows: self.alphabet.move(rows, rows[0] - 1 if by < 0 else rows[-1] + 2))

    def copy(self) -> None:
        rows = self.gallery.rows if self.gallery.hasFocus() else []
        QApplication.clipboard().setText(self.alphabet.as_text(rows) if rows else self.drawing.as_text())

    def paste(self) -> None:
        """One drawing goes on the retina; several, or any while the gallery has the focus, join the alphabet."""
        from ...formats.load import import_text

        text, ours = QApplication.clipboard().text(), self._document.alphabet
        imported = None
        with reporting(self):
            imported = read_asking(self, tr("Paste"), partial(import_text, text), ReadOptions(retina=ours.size))
        if imported is None:
            return
        pasted = imported.alphabet
        if len(pasted) == 1 and pasted.size == ours.size and not self.gallery.hasFocus():
            self._document.draw(tr("Paste"), pasted.patterns[0])
        else:
            self.merge(tr("Paste"), imported)

    def merge(self, text: str, imported: Imported) -> None:
        """Add patterns to the alphabet. Those of another size are fitted to the retina, if the user agrees."""
        ours, patterns = self._document.alphabet, imported.alphabet
        self._workspace.said.emit(describe_asides(imported.asides))
        if not len(ours):
            return self.apply(lambda: self.alphabet.replace(text, patterns))
        if patterns.size != ours.size:
            problem = tr("These patterns are {theirs}, but the retina is {ours}.", theirs=patterns.size, ours=ours.size)
            if not confirm(self, problem, tr("Resize them")):
                return
        self.apply(lambda: self.alphabet.append(text, wait_for(self, text, lambda: resized(patterns, ours.size))))

    def resize_alphabet(self) -> None:
        ours, text = self._document.alphabet, tr("Resize")
        if size := ask_size(self, text, ours.size):
            self.apply(lambda: self.alphabet.replace(text, wait_for(self, text, lambda: resized(ours, size))))

    def add_font(self) -> None:
        if patterns := ask_font_alphabet(self, self._document.alphabet.size):
            self.merge(tr("Add"), Imported(patterns, "other", ()))

    def on_selection(self, edit: Callable[[list[int]], range]) -> None:
        if rows := self.gallery.rows:
            self.apply(lambda: edit(rows))

    def apply(self, edit: Callable[[], range], from_retina: bool = False) -> None:
        with reporting(self):
            self.gallery.select(edit())
            self._editing = self.gallery.rows if from_retina else []
            self._refresh()

    def _pick(self, row: int) -> None:
        self._document.draw(tr("Choose a pattern"), self._document.alphabet.patterns[row])
        self.label.setText(self._document.alphabet.labels[row])
        self._editing = [row]
        self._refresh()

    def _end_editing(self) -> None:
        self._editing = []

    def _refresh(self) -> None:
        alphabet, level = self._document.alphabet, self._workspace.stimulus.level
        self.title.setText(self._document.project.alphabet_title)
        self.summary.setText(f"{tr_count('{n} pattern', '{n} patterns', len(alphabet))} · {alphabet.size}")
        twins = self._workspace.doctor.twins
        self.twins.setVisible(bool(twins))
        if twins:
            names = " = ".join(dict.fromkeys(alphabet.labels[row][:20] for row in twins[0][:4] if row < len(alphabet)))
            self.twins.setText(
                "⚠ " + tr("Same drawing, different labels: {names}", names=names + " …" * (len(twins) > 1))
            )
        spans = self.gallery.selectionModel().selection().toList()
        self.change.setEnabled(len(spans) == 1 and [spans[0].top(), spans[0].bottom()] == 2 * self._editing)
        self.roll.setEnabled(level > 0)
        self.noise_level.setText(number(level, ".0%"))
        with QSignalBlocker(self.noise):
            self.noise.setValue(round(100 * level))
