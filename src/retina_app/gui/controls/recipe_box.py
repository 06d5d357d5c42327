"""The list from which the perceptron's recipe is chosen."""

from PySide6.QtWidgets import QComboBox

from ...language import tr
from ...learning.perceptron.recipes import RECIPE_TITLES
from ..state.document import Document
from .widgets import described


class RecipeBox(QComboBox):
    def __init__(self, document: Document) -> None:
        super().__init__(maxVisibleItems=16)
        self._document = document
        described(self, tr("Recipe"), tr("A set of settings to start from."))
        for name, title in RECIPE_TITLES.items():
            self.addItem(tr(title), name)
        self.activated.connect(self._take_recipe)
        document.settings_changed.connect(self._refresh)
        self._refresh()

    def _take_recipe(self) -> None:
        project = self._document.project
        self._document.set(training=project.training.with_recipe(self.currentData(), project.alphabet))

    def _refresh(self) -> None:
        self.setCurrentIndex(self.findData(self._document.project.training.recipe))
