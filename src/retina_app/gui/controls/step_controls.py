"""The controls that a lab's step can put inside a task."""

from functools import partial

from PySide6.QtWidgets import QWidget

from ...language import tr
from ...project.experiment import Experiment
from ...settings import Settings
from ..look.icons import icon
from ..state.workspace import Tab, Workspace
from .choices import NoiseSlider, RecipeBox
from .forms import SettingsForm
from .run_controls import RunActions, SpeedSlider, Timeline, TrainButton, run_buttons
from .widgets import button, holder, label, row


def step_control(name: str, workspace: Workspace, tab: Tab) -> QWidget:
    """`name` is train, step, pass, stop, reset, speed, timeline, recipe, noise, shift, or the name of a setting."""
    player = workspace.kohonen if tab == Tab.KOHONEN else workspace.perceptron
    match name:
        case "train" | "step" | "pass" | "stop" | "reset":
            actions = RunActions(workspace, player, has_passes=True)
            control = TrainButton(actions) if name == "train" else run_buttons(actions)[name]
            actions.setParent(control)
            return control
        case "speed":
            return holder(row(label(tr("Speed"), "muted"), (SpeedSlider(player), 1)))
        case "timeline":
            return Timeline(player)
        case "recipe":
            return holder(row(label(tr("Recipe")), (RecipeBox(workspace.document), 1)))
        case "noise":
            return NoiseSlider(workspace.stimulus)
        case "shift":
            left = button(tr("Shift left"), "", partial(workspace.document.shift_drawing, 0, -1))
            right = button(tr("Shift right"), "", partial(workspace.document.shift_drawing, 0, 1))
            left.setIcon(icon("left"))
            right.setIcon(icon("right"))
            return holder(row(left, right, gap=4))
    for settings in _settings_of(workspace.document.project, tab):
        if name in (names := settings.specs().keys()):
            return SettingsForm(workspace.document, type(settings), without=names - {name}, folded=False)
    return QWidget()  # the student has chosen a source that has no such setting


def _settings_of(project: Experiment, tab: Tab) -> list[Settings]:
    """In the order in which a setting's name is looked for."""
    if tab == Tab.KOHONEN:
        return [project.map_settings, project.mapping, project.growth, project.source]
    return [project.training, project.noise]
