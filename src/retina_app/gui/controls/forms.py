"""A form for any group of settings, made from their declarations."""

import math
from collections.abc import Collection
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QValidator, QWheelEvent
from PySide6.QtWidgets import QAbstractSpinBox, QCheckBox, QComboBox, QDoubleSpinBox, QGridLayout, QWidget

from ...errors import RetinaError
from ...language import number, tr
from ...settings import Settings, Spec
from ..look import theme
from ..look.icons import icon
from ..look.theme import plain_tip
from ..state.document import Document
from .widgets import choice, column, described, holder, label, row, show_text, tool


class NumberBox(QDoubleSpinBox):
    """Takes a decimal point or comma, shows no trailing zeros, and may be set to "auto"."""

    def __init__(self, spec: Spec) -> None:
        super().__init__()
        self.spec = spec
        self._automatic = spec.low - 1 if spec.automatic else None
        self.problem = ""  # why the text last typed was not taken
        self.setKeyboardTracking(False)
        self.setDecimals(0 if spec.kind is int else 12)
        self.setRange(spec.low if self._automatic is None else self._automatic, spec.high)
        self.setCorrectionMode(QAbstractSpinBox.CorrectionMode.CorrectToNearestValue)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    @property
    def setting(self) -> float | None:
        return None if self.value() < self.spec.low - 0.5 else self.spec.kind(self.value())

    @setting.setter
    def setting(self, value: float | None) -> None:
        self.setValue(self.minimum() if value is None else value)

    def textFromValue(self, value: float) -> str:
        return tr("auto") if value == self._automatic else number(value, ".10g")

    def valueFromText(self, text: str) -> float:
        self.problem = ""
        if self._automatic is not None and tr("auto").startswith(text.strip().lower()):
            return self._automatic
        value: Any = "".join(text.split()).replace(",", ".").replace("−", "-")
        try:
            value = self.spec.kind(value)
        except ValueError:
            value = text
        try:
            return self.spec.check(value)
        except RetinaError as error:
            self.problem = str(error)
            return self.value()

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        return QValidator.State.Acceptable, text, position  # `valueFromText` checks it, and can say why it is wrong.

    def stepBy(self, steps: int) -> None:
        value, low = self.value(), self.spec.low
        if value == self._automatic:
            self.setValue(low if steps > 0 else value)
        elif value == low and steps < 0:
            self.setValue(self.minimum())
        else:
            # A step changes the first digit by one: 0.1, 0.09, 0.08, or 1000, 2000.
            size = 10 ** math.floor(math.log10(value * (1.001 if steps > 0 else 0.999))) if value else 0.1
            size = (1 if value < 100 or value % size else size) if self.spec.kind is int else size
            self.setValue(max(low, value + steps * size))

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()  # scrolling past a setting must not change it


class SettingsForm(QWidget):
    """Edits the project's settings of this `kind`: a few at first, the rest on request."""

    def __init__(
        self, document: Document, kind: type[Settings], without: Collection[str] = (), folded: bool = True
    ) -> None:
        super().__init__()
        self._document, self._kind = document, kind
        self._specs = {name: spec for name, spec in self._settings.specs().items() if name not in without}
        self._folded = folded
        self._wanted: Collection[str] = self._specs
        self._highlighted: Collection[str] = ()
        self._with_basic = True
        self.editors: dict[str, QWidget] = {}
        self._grid = QGridLayout()
        self._grid.setSpacing(5)
        self._grid.setColumnStretch(0, 1)
        self._rows: dict[str, QWidget] = {}  # each editor with its title
        self.problem = label(role="problem", wrap=True)
        self.more = tool("right", tr("More settings"), self._unfold)
        self.more.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.setLayout(column(self._grid, self.more, gap=4))
        self.more.setVisible(folded)
        self._shown = self._settings  # The editors are left alone until these change.
        document.settings_changed.connect(self._follow)
        self._arrange()

    def show_only(self, names: Collection[str]) -> None:
        if names != self._wanted:  # Arranging would discard what is being typed.
            self._wanted = names
            self._arrange()

    def highlight(self, names: Collection[str], with_basic: bool = True) -> None:
        """Show these even while folded: beside the basic ones, or in their place."""
        if (names, with_basic) != (self._highlighted, self._with_basic):
            self._highlighted, self._with_basic = names, with_basic
            self._arrange()

    @property
    def _settings(self) -> Settings:
        return self._document.project.settings(self._kind)

    def _unfold(self) -> None:
        self._folded = not self._folded
        self._arrange()

    def _arrange(self) -> None:
        for place, (name, spec) in enumerate(self._specs.items()):
            shown = name in self._wanted and (
                (spec.basic and self._with_basic) or not self._folded or name in self._highlighted
            )
            if shown and name not in self.editors:
                self._add_row(place, name, spec)
            if name in self._rows:
                self._rows[name].setVisible(shown)
        self.more.setText(tr("More settings") if self._folded else tr("Fewer settings"))
        self.more.setIcon(icon("right" if self._folded else "down"))
        chain = [self.editors[name] for name in self._specs if name in self.editors]
        for first, second in zip(chain, [*chain[1:], self.more], strict=False):
            self.setTabOrder(first, second)
        self._refresh()

    def _add_row(self, place: int, name: str, spec: Spec) -> None:
        editor: QWidget
        if spec.choices:
            editor = box = choice("", "", {key: tr(title) for key, title in spec.choices.items()})
            box.activated.connect(lambda: self._commit(name, box.currentData()))
        elif spec.kind is bool:
            editor = tick = QCheckBox()
            tick.clicked.connect(lambda: self._commit(name, tick.isChecked()))
        else:
            editor = spin = NumberBox(spec)
            spin.valueChanged.connect(lambda: self._commit(name, spin.setting))
            spin.editingFinished.connect(lambda: self._show_problem(spin.problem, name) if spin.problem else None)
        editor.setFixedWidth(theme.em(7.6 if spec.choices else 6))
        self.editors[name] = described(editor, tr(spec.title), tr(spec.help))
        title = label(tr(spec.title), wrap=True)
        title.setToolTip(plain_tip(tr(spec.help)))
        self._rows[name] = holder(row((title, 1), editor, gap=4))
        self._grid.addWidget(self._rows[name], 2 * place, 0)  # The odd rows are for `problem`.

    def _commit(self, name: str, value: object) -> None:
        try:
            self._document.set_settings(self._settings.changed(**{name: value}))
        except RetinaError as error:
            self._refresh()
            self._show_problem(str(error), name)

    def _show_problem(self, problem: str, name: str = "") -> None:
        """Show why a value was refused, just under its field."""
        self._grid.addWidget(self.problem, 2 * list(self._specs).index(name) + 1 if name else 1, 0)
        show_text(self.problem, problem)

    def _follow(self) -> None:
        if self._shown != self._settings:
            self._refresh()

    def _refresh(self) -> None:
        self._shown = self._settings
        self._show_problem("")
        for name, editor in self.editors.items():
            value = getattr(self._settings, name)
            with QSignalBlocker(editor):
                if isinstance(editor, QComboBox):
                    editor.setCurrentIndex(editor.findData(value))
                elif isinstance(editor, QCheckBox):
                    editor.setChecked(value)
                elif isinstance(editor, NumberBox):
                    editor.setting = value
