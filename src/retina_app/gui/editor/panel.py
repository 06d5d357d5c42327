"""The left column, which stays on every tab."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, QSignalBlocker
from PySide6.QtWidgets import QApplication, QInputDialog, QLineEdit, QSizePolicy, QStackedWidget, QToolTip, QWidget

from ...analysis.likeness import TINY
from ...asides import describe_asides
from ...formats.reading import Imported, ReadOptions
from ...language import number, tr, tr_count
from ...raster import resized
from ..controls.dialogs import ask_font_alphabet, ask_size
from ..controls.import_dialog import read_asking
from ..controls.waiting import reporting, wait_for
from ..controls.widgets import ElidedLabel, button, card, column, confirm, described, holder, label, row, slider, tool
from ..look import theme
from ..state.edits import AlphabetEdits, DrawingEdits
from ..state.pen import is_pad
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
        self._editing: int | None = None  # the pattern from which the retina's drawing came
        self.title, self.summary = ElidedLabel("heading"), label(role="muted")
        self.gallery = Gallery(document, workspace.diagnoser)
        self.back = tool("left", tr("All the labels"), self.gallery.close_pile)
        self.back.setStyleSheet("padding: 0")
        self.back.setFixedHeight(self.summary.sizeHint().height())
        self.twins = label(role="problem", wrap=True)
        self.retina = RetinaView(document, workspace.stimulus)
        self.label = described(QLineEdit(), tr("Label"), tr("What this drawing is: a digit, a letter, any name."))
        self.add = button(
            tr("Add"), tr("Put this drawing in the alphabet, under this label (Enter)."), self.add_drawing
        )
        self.test = button(tr("Add as test"), tr("Keep this drawing to test on: it is never learned."), self.add_test)
        self.change = button(
            tr("Update"), tr("Replace the selected pattern by this drawing and label."), self.update_pattern
        )
        self.eraser = button(
            tr("Eraser"), tr("Erase instead of drawing. The right button does too."), self._take_eraser
        )
        self.eraser.setCheckable(True)
        self.clear = button(tr("Clear"), tr("Wipe the retina. The alphabet is not changed."), self.wipe)
        self.noise = slider(tr("Noise"), tr("Flip cells at random on top of the drawing, without changing it."), 50)
        self.noise_level = label()
        self.noise_level.setMinimumWidth(theme.em(2.6))
        self.roll = tool("dice", tr("Roll the noise again"), workspace.stimulus.roll)
        self.presented = ElidedLabel()
        self.give_back = button(
            tr("My drawing"), tr("Put your own drawing back on the retina."), workspace.stimulus.dismiss
        )
        self.verdict = Verdict(workspace)

        self._controls = holder(
            column(
                label(tr("Label"), "muted"),
                self.label,
                self.add,
                self.test,
                self.change,
                None,
                self.eraser,
                self.clear,
                gap=5,
            )
        )
        self._foot = QStackedWidget()
        self._foot.addWidget(
            holder(row(label(tr("Noise"), "muted"), (self.noise, 1), self.noise_level, self.roll, gap=6))
        )
        self._foot.addWidget(holder(row((self.presented, 1), self.give_back)))
        self._foot.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        heading = row(self.back, (self.title, 1), self.summary, gap=4)
        self._cards = column(
            card(heading, (self.gallery, 1), self.twins, gap=4),
            card((row((self.retina, 1), self._controls), 1), self._foot, gap=4),
            card(self.verdict),
        )
        self.setLayout(self._cards)

        self.label.returnPressed.connect(self.collect)
        self.retina.entered.connect(self.collect)
        self.retina.typed.connect(self._start_label)
        self.noise.valueChanged.connect(lambda percent: workspace.stimulus.set_level(percent / 100))
        self.gallery.picked.connect(self._pick)
        self.gallery.dropped.connect(lambda before: self.on_selection(lambda rows: self.alphabet.move(rows, before)))
        self.gallery.selectionModel().selectionChanged.connect(self._refresh)
        for signal in document.renamed, document.split_changed, workspace.diagnoser.changed, self.gallery.rearranged:
            signal.connect(self._refresh)
        workspace.stimulus.changed.connect(self._show_stimulus)
        document.opened.connect(self.label.clear)
        self._step = document.project.notebook.step
        document.notebook_changed.connect(self._follow_step)
        document.alphabet_changed.connect(self._end_editing)
        self._refresh()
        self._show_stimulus()

    def add_drawing(self) -> None:
        """On a small retina the drawing stays, to be tried out."""
        if is_pad(self._document.alphabet.size):
            self.collect()
        elif self._is_labelled():
            self.apply(lambda: self.alphabet.add(self.label.text().strip()), from_retina=True)

    def collect(self) -> None:
        """Add the drawing, and be ready for the next one under the same label."""
        self._workspace.stimulus.dismiss()
        if not self._document.drawing.any() and self._document.drawing.size > TINY:
            return self.retina.setFocus()  # one Enter too many, or the label was typed first
        if self._is_labelled():
            self.apply(lambda: self.alphabet.collect(self.label.text().strip()))
            self.wipe()

    def add_test(self) -> None:
        if self._is_labelled():
            self.apply(lambda: self.alphabet.add_to_test(self.label.text().strip()))

    def wipe(self) -> None:
        self._workspace.stimulus.dismiss()
        self.drawing.clear()
        self.eraser.setChecked(False)
        self._take_eraser()

    def _is_labelled(self) -> bool:
        if not self.label.text().strip():
            self.label.setFocus()
            QToolTip.showText(self.label.mapToGlobal(QPoint()), tr("Type a label for this drawing first."), self.label)
        return bool(self.label.text().strip())

    def _start_label(self, text: str) -> None:
        self.label.setFocus()
        self.label.setText(text)

    def _take_eraser(self) -> None:
        self.retina.erasing = self.eraser.isChecked()
        self.retina.setFocus()

    def update_pattern(self) -> None:
        if self.change.isEnabled() and (edited := self._editing) is not None and self._is_labelled():
            self.apply(lambda: self.alphabet.update(edited, self.label.text().strip()), from_retina=True)

    def relabel(self) -> None:
        if rows := self.gallery.rows:
            present = self._document.alphabet.labels[rows[0]]
            text, accepted = QInputDialog.getText(self, tr("Relabel"), tr("Label"), text=present)
            if accepted and text.strip():
                self.apply(lambda: self.alphabet.relabel(rows, text.strip()))

    def nudge(self, by: int) -> None:
        self.on_selection(lambda rows: self.alphabet.move(rows, self.gallery.beside(rows[0 if by < 0 else -1], by)))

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
            self._editing = self.gallery.single_row if from_retina else None
            self._refresh()

    def _pick(self, row: int) -> None:
        self._document.draw(tr("Choose a pattern"), self._document.alphabet.patterns[row])
        self.label.setText(self._document.alphabet.labels[row])
        self._editing = row
        self._workspace.stimulus.dismiss()
        self._refresh()

    def _follow_step(self) -> None:
        """Another step of a lab brings another drawing."""
        if self._step != (step := self._document.project.notebook.step):
            self._step = step
            self.label.clear()
            self.gallery.clearSelection()

    def _end_editing(self) -> None:
        self._editing = None

    def _refresh(self) -> None:
        project, pile = self._document.project, self.gallery.pile
        alphabet, pad = project.alphabet, is_pad(project.alphabet.size)
        self.back.setVisible(pile is not None)
        self.title.setText(project.alphabet_title if pile is None else f"{project.alphabet_title} · {pile}")
        count = tr_count("{n} pattern", "{n} patterns", len(alphabet if pile is None else self.gallery.labels))
        tests = [tr_count("{n} test", "{n} tests", len(project.test))] if project.test and pad and pile is None else []
        self.summary.setText(" · ".join([count, *tests, str(alphabet.size)]))
        twins = self._workspace.diagnoser.twins
        self.twins.setVisible(bool(twins))
        if twins:
            names = " = ".join(dict.fromkeys(alphabet.labels[row][:20] for row in twins[0][:4] if row < len(alphabet)))
            self.twins.setText(
                "⚠ " + tr("Same drawing, different labels: {names}", names=names + " …" * (len(twins) > 1))
            )
        self.change.setEnabled(self._editing is not None and self.gallery.single_row == self._editing)
        self.change.setVisible(self.change.isEnabled() or not pad)
        self.test.setVisible(pad)
        self.eraser.setVisible(pad)
        self._controls.setFixedWidth(theme.em(7 if pad else 6.4))
        for place, stretch in enumerate((0, 9, 1) if pad else (3, 5, 3)):
            self._cards.setStretch(place, stretch)

    def _show_stimulus(self) -> None:
        level, step = self._workspace.stimulus.level, self._workspace.stimulus.presentation
        self._foot.setCurrentIndex(step is not None)
        if step and (network := self._workspace.perceptron.network):
            name = network.classes[step.target]
            text = tr("Presented: “{label}”", label=name) if step.target >= 0 else tr("Presented: a scribble")
            self.presented.setText(tr("“{label}”, with noise", label=name) if network.settings.noise != 0 else text)
        self.roll.setEnabled(level > 0)
        self.noise_level.setText(number(level, ".0%"))
        with QSignalBlocker(self.noise):
            self.noise.setValue(round(100 * level))
