"""The drawings to learn, the retina and the verdict. They make a column, or take the window as the subject."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QGridLayout,
    QInputDialog,
    QLineEdit,
    QSizePolicy,
    QToolTip,
    QWidget,
)

from ...asides import describe_asides
from ...formats.reading import Imported, ReadOptions
from ...language import tr, tr_count
from ...learning.likeness import TINY
from ...raster import resized
from ..controls.data_button import DataButton
from ..controls.dialogs import ask_font_alphabet, ask_size
from ..controls.import_dialog import read_asking
from ..controls.noise_slider import NoiseSlider
from ..controls.waiting import reporting, wait_for
from ..controls.widgets import (
    GAP,
    ElidedLabel,
    button,
    card,
    column,
    confirm,
    described,
    holder,
    label,
    row,
    set_title_type,
    titled_tool,
    tool,
)
from ..state.edits import AlphabetEdits, DrawingEdits
from ..state.pad import is_pad
from ..state.workspace import Tab, Workspace
from .gallery import Gallery
from .guide import next_thing_to_do
from .retina_view import RetinaView
from .verdict import VerdictPanel


class EditorPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._document = document = workspace.document
        self.drawing, self.alphabet = DrawingEdits(document), AlphabetEdits(document)
        self._editing: int | None = None  # the pattern from which the retina's drawing came
        self._is_wide, self._tab = False, Tab.PERCEPTRON
        self.title, self.summary = DataButton(workspace), label(role="muted")
        self.gallery = Gallery(document, workspace.diagnoser)
        self.back = tool("left", tr("All the labels"), self.gallery.close_pile)
        self.back.setStyleSheet("padding: 0")
        self.back.setFixedHeight(self.summary.sizeHint().height())
        self.twins = label(role="problem", wrap=True)
        self.retina = RetinaView(document, workspace.stimulus, workspace.pad)
        self.guide = ElidedLabel("guide")
        self.guide.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.label = described(
            QLineEdit(),
            tr("Label"),
            tr("What this drawing is: a digit, a letter, any name."),
        )
        self.add = button(
            tr("Add"), tr("Put this drawing in the alphabet, under this label (Enter)."), self.add_drawing
        )
        self.test = button(tr("Add as test"), tr("Keep this drawing to test on: it is never learned."), self.add_test)
        self.change = button(
            tr("Update"), tr("Replace the selected pattern by this drawing and label."), self.update_pattern
        )
        self.eraser = titled_tool(
            "erase", tr("Eraser"), self._take_eraser, tr("Erase instead of drawing. The right button does too."), True
        )
        self.eraser.setCheckable(True)
        self.clear = titled_tool(
            "clear", tr("Clear"), self.wipe, tr("Wipe the retina. The alphabet is not changed."), below=True
        )
        self.enlarge = tool("enlarge", tr("Fill the window"), partial(workspace.layout.enlarge_retina, True))
        self.look_inside = button(
            tr("Look inside the network"),
            tr("Show the training, the network and its weights beside the retina."),
            partial(workspace.layout.enlarge_retina, False),
        )
        self.noise = NoiseSlider(workspace.stimulus)
        self.presented = ElidedLabel()
        self.give_back = button(
            tr("My drawing"), tr("Put your own drawing back on the retina."), workspace.stimulus.dismiss
        )
        self.verdict = VerdictPanel(workspace)

        self._naming = holder(row((self.label, 1), self.add, self.change, self.test, gap=6))
        self._presentation = holder(row((self.presented, 1), self.give_back))
        for each in self.eraser, self.clear:
            each.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Fixed)
        self._tools = column(row(None, self.enlarge), None, self.eraser, self.clear, gap=2)
        self._drawing_area = row((self.retina, 1), self._tools, gap=2)
        heading = row(self.back, self.title, None, self.summary, gap=4)
        self._alphabet_card = card(heading, (self.gallery, 1), self.twins, gap=2)
        self._retina_card = card(
            self.guide, (self._drawing_area, 1), self._naming, self._presentation, self.noise, gap=6
        )
        self._verdict_card = card(self.verdict)
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(GAP)
        self._place_cards()

        self.label.returnPressed.connect(self.collect)
        self.retina.entered.connect(self.collect)
        self.retina.cleared.connect(self.wipe)
        self.retina.typed.connect(self._start_label)
        self.gallery.picked.connect(self._pick)
        self.gallery.dropped.connect(lambda before: self.on_selection(lambda rows: self.alphabet.move(rows, before)))
        self.gallery.selectionModel().selectionChanged.connect(self._refresh)
        for signal in document.renamed, document.split_changed, workspace.diagnoser.changed, self.gallery.rearranged:
            signal.connect(self._refresh)
        for signal in workspace.stimulus.changed, workspace.auto_trainer.changed, workspace.perceptron.changed:
            signal.connect(self._show_stimulus)
        workspace.perceptron.changed.connect(self.retina.refresh)
        document.opened.connect(self.label.clear)
        self._step = document.project.notebook.step
        document.notebook_changed.connect(self._follow_step)
        document.alphabet_changed.connect(self._end_editing)
        self._refresh()
        self._show_stimulus()

    def arrange(self, is_wide: bool, tab: Tab) -> None:
        """Show the parts that apply. When it is wide, the retina has the full height and the rest is beside it."""
        layout, self._tab = self._workspace.layout, tab
        if is_wide != self._is_wide:
            self._is_wide = is_wide
            self._place_cards()
            if is_wide:
                self.retina.setFocus()
        self._share_width()
        self._alphabet_card.setVisible(layout.shows("alphabet"))
        self.enlarge.setVisible(tab == Tab.PERCEPTRON and not (is_wide or layout.views or layout.is_welcoming))
        self.look_inside.setVisible(is_wide and not layout.views)
        self._place_tools(are_below=not is_wide and not layout.shows("alphabet"))
        self.title.setEnabled(not layout.views)
        self._refresh()
        self._show_stimulus()

    def _place_tools(self, are_below: bool) -> None:
        """Without the alphabet, the column has height to spare and the retina needs all its width."""
        down, across = QBoxLayout.Direction.TopToBottom, QBoxLayout.Direction.LeftToRight
        self._drawing_area.setDirection(down if are_below else across)
        self._tools.setDirection(across if are_below else down)

    def _place_cards(self) -> None:
        grid = self._grid
        if self._is_wide:
            grid.addWidget(self._retina_card, 0, 0, 3, 1)
            grid.addWidget(self._verdict_card, 0, 1)
            grid.addWidget(self._alphabet_card, 1, 1)
            grid.addWidget(self.look_inside, 2, 1)
        else:
            for place, each in enumerate([self._alphabet_card, self._retina_card, self._verdict_card]):
                grid.addWidget(each, place, 0)
            grid.addWidget(self.look_inside, 3, 0)
        set_title_type(self.guide, 1.35 if self._is_wide else 1)
        self.gallery.is_roomy = self._is_wide
        self._share_width()

    def _share_width(self) -> None:
        """Beside a lab there is little width, and the square pad needs most of it to use the full height."""
        is_tight = bool(self._workspace.layout.views) and is_pad(self._document.alphabet.size)
        self._grid.setColumnStretch(0, 7 if is_tight else 3)
        self._grid.setColumnStretch(1, 2 if self._is_wide else 0)
        self.verdict.set_large(self._is_wide and not is_tight)

    def add_drawing(self) -> None:
        """On a small retina the drawing stays after it is added, so that it can be tried."""
        if is_pad(self._document.alphabet.size):
            self.collect()
        elif self._is_labelled():
            self.apply(lambda: self.alphabet.add(self.label.text().strip()), from_retina=True)

    def collect(self) -> None:
        """Add the drawing, and be ready for the next one under the same label."""
        self._workspace.stimulus.dismiss()
        if not self._document.drawing.any() and self._document.drawing.size > TINY:
            return self.retina.setFocus()  # one Enter too many, or the label was typed first
        if not self._is_labelled():
            return
        if self._workspace.pad.has_several:
            return self.apply(self._collect_from_several)
        self.apply(lambda: self.alphabet.collect(self.label.text().strip()))
        self.wipe()
        if self._workspace.auto_trainer.is_on:
            self.label.clear()  # the next drawing is another symbol, or a trial

    def _collect_from_several(self) -> range:
        """A label such as 42 names each character on the pad. Any other label is for the selected one."""
        pad, name = self._workspace.pad, self.label.text().strip()
        letters = list("".join(name.split()))
        with self._document.one_step(tr("Add")):
            if len(letters) == len(pad.writing.characters) and name not in self._document.alphabet.classes:
                rows = self.alphabet.append(tr("Add"), pad.as_alphabet(letters))
                self.label.clear()
                self.wipe()
            else:
                rows = self.alphabet.add(name)
                pad.remove_selected()
        return rows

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
        self.title.show_name(project.alphabet_title if pile is None else f"{project.alphabet_title} · {pile}")
        count = tr_count("{n} pattern", "{n} patterns", len(alphabet if pile is None else self.gallery.labels))
        tests = [tr_count("{n} test", "{n} tests", len(project.test))] if project.test and pad and pile is None else []
        self.summary.setText(" · ".join([count, *tests, str(alphabet.size)]))
        twins = self._workspace.diagnoser.twins
        self.twins.setVisible(bool(twins))
        if twins:
            names = " = ".join(dict.fromkeys(alphabet.labels[row][:20] for row in twins[0][:4] if row < len(alphabet)))
            if len(twins) > 1:
                names += " …"
            self.twins.setText("⚠ " + tr("Same drawing, different labels: {names}", names=names))
        self.change.setEnabled(self._editing is not None and self.gallery.single_row == self._editing)
        self.change.setVisible(self.change.isEnabled())
        self.test.setVisible(pad and not self.change.isEnabled() and not self._workspace.auto_trainer.is_on)
        self.eraser.setVisible(pad)
        has_alphabet = not self._alphabet_card.isHidden()
        for place, stretch in enumerate((1, int(has_alphabet), 0) if self._is_wide else (0, 7, 1)):
            self._grid.setRowStretch(place, stretch)

    def _show_stimulus(self) -> None:
        workspace, step = self._workspace, self._workspace.stimulus.presentation
        layout = workspace.layout
        is_welcoming = layout.is_welcoming and self._tab == Tab.PERCEPTRON
        self.guide.setText(next_thing_to_do(workspace))
        self.guide.setVisible(bool(self.guide.text()) and (self._is_wide or is_welcoming))
        has_several = workspace.pad.has_several
        self.label.setPlaceholderText(tr("Name the one in the box") if has_several else tr("Name this drawing"))
        self._naming.setVisible(not step and layout.shows("alphabet"))
        self._presentation.setVisible(step is not None)
        is_beginning = workspace.auto_trainer.is_on if self._is_wide else workspace.is_inviting
        has_other_slider = self._tab == Tab.NOISE
        self.noise.setVisible(not has_other_slider and layout.shows("noise") and not is_beginning)
        if step and (network := workspace.perceptron.network):
            name = network.classes[step.target]
            text = tr("Presented: “{label}”", label=name) if step.target >= 0 else tr("Presented: a scribble")
            self.presented.setText(tr("“{label}”, with noise", label=name) if network.settings.noise != 0 else text)
