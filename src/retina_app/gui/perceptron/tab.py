"""The Perceptron tab: lays out its views and keeps them on the player's moment."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QShortcut

from ...language import tr, tr_noop
from ...learning.perceptron.recipes import RECIPE_TITLES, RECIPES, TrainingSettings, recipe_for
from ..controls.forms import SettingsForm
from ..controls.network_banner import NetworkBanner
from ..controls.results import Results
from ..controls.run_actions import RunActions
from ..controls.run_controls import RunControls, Timeline
from ..controls.widgets import TabContent, card, choice, column, label, settings_card
from ..look import theme
from ..state.workspace import Workspace
from .pages import ErrorStrip, Pages

RECIPE_NOTES = {
    "constant": tr_noop("The delta rule, with the same rate from start to end."),
    "decaying": tr_noop("Large corrections first, then smaller ones."),
    "annealed": tr_noop("Outputs fire by chance, less so as they cool."),
    "robust": tr_noop("Learns from noisy copies, so some errors remain, and averages its weights."),
    "hidden": tr_noop("An extra layer, for what a perceptron cannot learn."),
    "handwriting": tr_noop("Centres each drawing and looks at its strokes, so any hand and any size will do."),
}
STAGES = {"centring", "stroke_cells", "distortion", "scribbles"}


class PerceptronTab(TabContent):
    def __init__(self, workspace: Workspace, actions: RunActions) -> None:
        super().__init__()
        self._workspace, self._document = workspace, workspace.document
        self.player = player = workspace.perceptron
        self.run_controls = RunControls(actions, tr("Present one pattern and show the correction (F6)."))
        self.timeline, self.banner = Timeline(player), NetworkBanner(player, workspace.diagnoser)
        self.errors, self.pages = ErrorStrip(workspace), Pages(workspace)
        self.errors.setFixedHeight(theme.em(6))

        titles = {name: tr(title) for name, title in RECIPE_TITLES.items()}
        self.recipe = choice(tr("Recipe"), tr("A set of settings to start from."), titles)
        self.note = label(role="muted", wrap=True)
        self.form = SettingsForm(self._document, TrainingSettings)
        self.results = Results(player, tr("Networks"))

        figures = card((self.pages, 1), self.errors, self.timeline, gap=2)
        self.side = settings_card(label(tr("Recipe"), "heading"), self.recipe, self.note, self.form, self.results)
        self.setLayout(column(self.run_controls, self.banner, (figures, 1)))

        self.recipe.activated.connect(self._take_recipe)
        workspace.why_wanted.connect(self._show_why)
        workspace.layout.changed.connect(self._show_filling)
        self.pages.changed.connect(self._show_filling)
        self._escape = QShortcut(Qt.Key.Key_Escape, self, self.pages.bar.fill.click)
        player.changed.connect(self._show_settings)
        self._show_filling()
        self._show_settings()

    def _show_why(self) -> None:
        self.pages.choose("why")

    def _take_recipe(self) -> None:
        project = self._document.project
        recipe = recipe_for(self.recipe.currentData(), project.alphabet.size.cells)
        self._document.set(training=replace(recipe, seed=project.training.seed))

    def _show_filling(self) -> None:
        is_filled = self._workspace.layout.is_filled
        self.errors.setHidden(is_filled or self.pages.current == "errors")
        self._escape.setEnabled(is_filled)
        self._workspace.fill_window(is_filled)

    def _show_settings(self) -> None:
        settings = self._document.project.training
        name = settings.recipe
        self.recipe.setCurrentIndex(self.recipe.findData(name))
        self.note.setText(tr(RECIPE_NOTES[name]))
        if settings.handwriting:
            self.form.highlight(STAGES | settings.changes(RECIPES[name]).keys(), with_basic=False)
        else:
            recipe = recipe_for(name, self._document.alphabet.size.cells)
            self.form.highlight({*settings.changes(), *recipe.changes()} - {"stop_early"})
