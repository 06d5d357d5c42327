"""The Perceptron tab: it arranges the figures, the run's controls and the settings."""

from ...language import tr
from ...learning.perceptron.recipes import RECIPE_NOTES, RECIPE_TITLES, TrainingSettings
from ..controls.banner import NetworkBanner
from ..controls.choices import DataButton, HeldOutShare, RecipeBox
from ..controls.forms import SettingsForm
from ..controls.results import Results
from ..controls.run_controls import RunActions, RunControls, Timeline
from ..controls.widgets import TabContent, card, column, label, refresh_on, row, settings_card
from ..state.workspace import Workspace
from .invitation import Invitation
from .stack import FigureStack


class PerceptronTab(TabContent):
    def __init__(self, workspace: Workspace, actions: RunActions) -> None:
        super().__init__()
        self._workspace, self._document = workspace, workspace.document
        self.player = player = workspace.perceptron
        self.recipe, self.invitation = RecipeBox(self._document), Invitation(workspace)
        self.points, self.held_out = DataButton(workspace), HeldOutShare(self._document)
        step_help = tr("Present one pattern and show the correction (F6).")
        self.run_controls = RunControls(actions, step_help, self.recipe)
        self.timeline, self.banner = Timeline(player), NetworkBanner(workspace)
        self.figures = FigureStack(workspace)

        self.recipe_title = label(role="heading", wrap=True)
        self.note = label(role="muted", wrap=True)
        self.form = SettingsForm(self._document, TrainingSettings)
        self.results = Results(player, tr("Networks"))

        self._card = card((self.figures, 1), self.timeline, gap=2)
        self.side = settings_card(self.recipe_title, self.note, self.form, self.held_out, self.results)
        self.setLayout(
            column(row(self.points, (self.run_controls, 1)), self.banner, (self.invitation, 1), (self._card, 1))
        )

        refresh_on(self._arrange, workspace.layout.changed, player.changed)
        refresh_on(self._show_settings, player.changed)

    def _arrange(self) -> None:
        layout, is_inviting = self._workspace.layout, self._workspace.is_inviting
        self.invitation.setVisible(is_inviting)
        self._card.setHidden(is_inviting)
        self.recipe.setHidden(is_inviting)
        # Drawings and tables have a column of their own, with these controls. Points leave all the room to the plane.
        are_points = self._document.project.data_kind.is_edited_on_plane
        self.held_out.setVisible(are_points)
        self.points.setVisible(are_points and not layout.views)
        self.points.show_name(self._document.project.data_title)

    def _show_settings(self) -> None:
        """The folded form shows the settings that make the recipe what it is, and any that the user has changed."""
        settings, data = self._document.project.training, self._document.project.data
        recipe = settings.with_recipe(settings.recipe, data)
        self.recipe_title.setText(tr(RECIPE_TITLES[settings.recipe]))
        self.note.setText(tr(RECIPE_NOTES[settings.recipe]))
        self.form.show_only(settings.offered(data))
        if stages := recipe.inputs.specs().keys() - {"standardise"}:
            self.form.highlight(stages | settings.changes(recipe).keys(), with_basic=False)
        else:
            self.form.highlight({*settings.changes(), *recipe.changes()} - {"stop_early"})
