"""The controls that choose what the perceptron learns and is shown. Each may appear in several places."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QComboBox, QMenu, QPushButton, QSizePolicy, QSpinBox, QWidget

from ...language import number, tr
from ...learning.perceptron.recipes import RECIPE_TITLES, RECIPES
from ..look import theme
from ..state.document import Document
from ..state.stimulus import Stimulus
from ..state.workspace import Workspace
from .widgets import described, keep_room, label, refresh_on, row, slider, tool


class DataButton(QPushButton):
    """The name of what the perceptron learns. A click offers other things to learn."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.name = ""
        described(self, tr("What it learns"), tr("Choose what the perceptron learns."))
        self.setObjectName("data")
        self.setMenu(menu := QMenu(self))
        menu.aboutToShow.connect(partial(workspace.data_menu_wanted.emit, menu))
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)

    def show_name(self, name: str) -> None:
        self.name = name
        self.updateGeometry()
        self._fit_text()

    def sizeHint(self) -> QSize:
        return QSize(self.fontMetrics().horizontalAdvance(self.name) + theme.em(2.4), super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.em(4), super().sizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_text()

    def _fit_text(self) -> None:
        text = self.fontMetrics().elidedText(self.name, Qt.TextElideMode.ElideRight, self.width() - theme.em(2.2))
        self.setText(text.replace("&", "&&"))  # a single & would mark a shortcut


class RecipeBox(QComboBox):
    def __init__(self, document: Document) -> None:
        super().__init__(maxVisibleItems=16)
        self._document = document
        described(self, tr("Recipe"), tr("A set of settings to start from."))
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.activated.connect(self._take_recipe)
        refresh_on(self._refresh, document.settings_changed, document.split_changed)

    def _take_recipe(self) -> None:
        project = self._document.project
        self._document.set(training=project.training.with_recipe(self.currentData(), project.data))

    def _refresh(self) -> None:
        """Numbers have no strokes, so the recipes that look at strokes are only offered for drawings."""
        project = self._document.project
        names = [name for name, recipe in RECIPES.items() if recipe.inputs.can_read(project.data.columns)]
        if names != [self.itemData(place) for place in range(self.count())]:
            self.clear()
            for name in names:
                self.addItem(tr(RECIPE_TITLES[name]), name)
        self.setCurrentIndex(self.findData(project.training.recipe))


class HeldOutShare(QWidget):
    """The share of the points or rows that is kept out of training, to test on."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.share = QSpinBox(maximum=90, singleStep=5, suffix=" %")
        self.share.setKeyboardTracking(False)
        self.share.setFixedWidth(theme.em(6))
        described(self.share, tr("Held out"), tr("The share of each class that is kept out of training, to test on."))
        self.setLayout(row((label(tr("Held out"), wrap=True), 1), self.share))
        self.share.valueChanged.connect(lambda percent: document.set(held_out=percent / 100))
        refresh_on(self._refresh, document.split_changed)

    def _refresh(self) -> None:
        project = self._document.project
        self.setEnabled(not project.test_data)  # a test set of the user's own takes its place
        with QSignalBlocker(self.share):
            self.share.setValue(round(100 * project.held_out))


class NoiseSlider(QWidget):
    """It adds noise to what the retina shows."""

    def __init__(self, stimulus: Stimulus) -> None:
        super().__init__()
        self._stimulus = stimulus
        self.slider = slider(tr("Noise"), tr("Flip cells at random on top of the drawing, without changing it."), 50)
        self.level = label()
        self.level.setMinimumWidth(theme.em(2.6))
        self.roll = tool("dice", tr("Roll the noise again"), stimulus.roll)
        keep_room(self.roll)
        self.setLayout(row(label(tr("Noise"), "muted"), (self.slider, 1), self.level, self.roll, gap=6))
        self.slider.valueChanged.connect(lambda percent: stimulus.set_level(percent / 100))
        refresh_on(self._refresh, stimulus.changed)

    def _refresh(self) -> None:
        level = self._stimulus.level
        self.roll.setVisible(level > 0)
        self.level.setText(number(level, ".0%"))
        with QSignalBlocker(self.slider):
            self.slider.setValue(round(100 * level))
