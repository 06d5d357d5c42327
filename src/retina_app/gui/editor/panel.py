"""The drawings to learn, the retina and the verdict. They make the left column, or fill the window."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QIcon, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QGridLayout, QLineEdit, QSizePolicy, QToolTip, QWidget

from ...alphabet import Alphabet
from ...language import tr, tr_count
from ...learning.likeness import TINY
from ...raster import resized
from ..controls.choices import DataButton, NoiseSlider
from ..controls.waiting import reporting
from ..controls.widgets import (
    GAP,
    ElidedLabel,
    button,
    card,
    column,
    described,
    holder,
    label,
    refresh_on,
    row,
    set_title_type,
    titled_tool,
    tool,
)
from ..look import theme
from ..look.icons import icon
from ..state.pad import is_pad
from ..state.workspace import Tab, Workspace
from .edits import AlphabetEdits
from .gallery import Gallery
from .guide import next_thing_to_do
from .retina_view import RetinaView
from .verdict import VerdictPanel


class EditorPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._document = document = workspace.document
        self._editing: int | None = None  # the pattern from which the retina's drawing came
        self._is_wide, self._tab = False, Tab.PERCEPTRON
        self.title, self.summary = DataButton(workspace), label(role="muted")
        self.gallery = Gallery(document, workspace.diagnoser)
        self.edits = AlphabetEdits(workspace, self.gallery)
        self.back = tool("left", tr("All the labels"), self.gallery.close_pile)
        self.back.setStyleSheet("padding: 0")
        self.back.setFixedHeight(self.summary.sizeHint().height())
        self.twins = label(role="problem", wrap=True)
        self.retina = RetinaView(document, workspace.stimulus, workspace.pad)
        self.guide = ElidedLabel("guide")
        self.guide.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.label = described(QLineEdit(), tr("Label"), tr("What this drawing is: a digit, a letter, any name."))
        self.add = button(
            tr("Add"), tr("Put this drawing in the alphabet, under this label (Enter)."), self.add_drawing
        )
        self.test = button(tr("Add as test"), tr("Keep this drawing to test on: it is never learned."), self.add_test)
        self.change = button(
            tr("Update"), tr("Replace the selected pattern by this drawing and label."), self.update_pattern
        )
        self.eraser = titled_tool(
            "erase",
            tr("Eraser"),
            self._follow_eraser_button,
            tr("Erase instead of drawing. The right button does too."),
            True,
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
        self.gallery.dropped.connect(self.edits.move_before)
        workspace.perceptron.changed.connect(self.retina.refresh)
        document.opened.connect(self.label.clear)
        self._step = document.project.notebook.step
        document.notebook_changed.connect(self._follow_step)
        document.alphabet_changed.connect(self._end_editing)
        gallery_signals = self.gallery.rearranged, self.gallery.selectionModel().selectionChanged
        refresh_on(self._refresh, document.split_changed, workspace.diagnoser.changed, *gallery_signals)
        refresh_on(
            self._show_stimulus,
            workspace.stimulus.changed,
            workspace.auto_trainer.changed,
            workspace.perceptron.changed,
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        """In a narrow column, an icon stands for "Add as test", which leaves room to type the label."""
        is_narrow = self.width() < theme.em(23)
        self.test.setText("" if is_narrow else self.test.accessibleName())
        self.test.setIcon(icon("test") if is_narrow else QIcon())
        self.test.setStyleSheet("padding-left: 4px; padding-right: 4px" if is_narrow else "")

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
        self.gallery.is_large = self._is_wide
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
        elif drawn := self._labelled_drawing():
            self.edits.insert(tr("Add"), drawn, len(self._document.alphabet))
            self._start_editing(self.gallery.single_row)

    def collect(self) -> None:
        """Add the drawing, and be ready for the next one under the same label."""
        self._workspace.stimulus.dismiss()
        if not self._document.drawing.any() and self._document.drawing.size > TINY:
            self.retina.setFocus()  # Enter was pressed twice, or the label was typed first.
            return self._remind(tr("Draw something first."))
        if drawn := self._labelled_drawing():
            with reporting(self), self._document.one_step(tr("Add")):
                self.gallery.select(self._move_to_alphabet(drawn))

    def _move_to_alphabet(self, drawn: Alphabet) -> range:
        """A label such as 42 names each character on the pad. Any other label is for the selected one."""
        pad, name = self._workspace.pad, drawn.labels[0]
        letters, is_known = list("".join(name.split())), name in self._document.alphabet.classes
        names_each = pad.has_several and len(letters) == len(pad.writing.characters) and not is_known
        rows = self._document.append(tr("Add"), pad.as_alphabet(letters) if names_each else drawn)
        if pad.has_several and not names_each:
            pad.remove_selected()
        else:
            self.wipe()
            if names_each or self._workspace.auto_trainer.is_on:
                self.label.clear()  # The next drawing will be something else.
        return rows

    def add_test(self) -> None:
        """There is only one test set, so any share that was held out goes back to the training."""
        if drawn := self._labelled_drawing():
            with reporting(self):
                test, blank = self._document.project.test, np.zeros_like(self._document.drawing)
                test = test.merged(resized(drawn, test.size)) if test else drawn
                self._document.edit(tr("Add as a test"), test=test, held_out=0.0, drawing=blank)

    def update_pattern(self) -> None:
        if self.change.isEnabled() and (row := self._editing) is not None and (drawn := self._labelled_drawing()):
            self.edits.insert(tr("Update"), drawn, row, removed=[row])
            self._start_editing(self.gallery.single_row)

    def wipe(self) -> None:
        self._workspace.stimulus.dismiss()
        self._document.draw(tr("Clear"), np.zeros_like(self._document.drawing))
        self.eraser.setChecked(False)
        self._follow_eraser_button()

    def _labelled_drawing(self) -> Alphabet | None:
        """The drawing under the label that was typed. If either is missing, the user is told and this is None."""
        if not (name := self.label.text().strip()):
            self.label.setFocus()
            self._remind(tr("Type a label for this drawing first."))
        elif not self._document.drawing.any() and is_pad(self._document.alphabet.size):
            self._remind(tr("Draw something first."))
        else:
            with reporting(self):
                return Alphabet(self._document.drawing[None], [name])
        return None

    def _remind(self, text: str) -> None:
        QToolTip.showText(self.label.mapToGlobal(QPoint()), text, self.label)

    def _start_label(self, text: str) -> None:
        self.label.setFocus()
        self.label.setText(text)

    def _follow_eraser_button(self) -> None:
        self.retina.erasing = self.eraser.isChecked()
        self.retina.setFocus()

    def _pick(self, row: int) -> None:
        self._document.draw(tr("Choose a pattern"), self._document.alphabet.patterns[row])
        self.label.setText(self._document.alphabet.labels[row])
        self._workspace.stimulus.dismiss()
        self._start_editing(row)

    def _start_editing(self, row: int | None) -> None:
        self._editing = row
        self._refresh()

    def _follow_step(self) -> None:
        """Another step of a lab brings another drawing."""
        if self._step != (step := self._document.project.notebook.step):
            self._step = step
            self.label.clear()
            self.gallery.clearSelection()

    def _end_editing(self) -> None:
        """If the pattern on the retina was only relabelled, the field follows. Add would otherwise make a twin."""
        row, self._editing, alphabet = self._editing, None, self._document.alphabet
        if row is not None and row < len(alphabet) and np.array_equal(alphabet.patterns[row], self._document.drawing):
            self.label.setText(alphabet.labels[row])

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
