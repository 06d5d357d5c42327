"""The list from which the perceptron's recipe is chosen."""

from PySide6.QtWidgets import QComboBox

from ...language import tr
from ...learning.perceptron.recipes import RECIPE_TITLES, RECIPES
from ..state.document import Document
from .widgets import described


class RecipeBox(QComboBox):
    def __init__(self, document: Document) -> None:
        super().__init__(maxVisibleItems=16)
        self._document = document
        described(self, tr("Recipe"), tr("A set of settings to start from."))
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.activated.connect(self._take_recipe)
        document.settings_changed.connect(self._refresh)
        document.split_changed.connect(self._refresh)
        self._refresh()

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
