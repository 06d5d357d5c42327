"""The controls that a lab's step can put inside a task."""

from PySide6.QtWidgets import QWidget

from ...language import tr
from ...project.experiment import SETTINGS_FIELDS
from ..state.workspace import Tab, Workspace
from .forms import SettingsForm
from .noise_slider import NoiseSlider
from .recipe_box import RecipeBox
from .run_actions import RunActions
from .run_controls import SpeedSlider, Timeline, TrainButton, run_buttons
from .widgets import holder, label, row

# The fields of the project in which a setting's name is looked for, in this order.
SETTINGS = {
    Tab.PERCEPTRON: ["training"],
    Tab.NOISE: ["training", "noise"],
    Tab.KOHONEN: ["mapping", "growth", "source"],
}


def step_control(name: str, workspace: Workspace, tab: Tab) -> QWidget:
    """`name` is train, step, pass, stop, reset, speed, timeline, recipe, noise, or the name of a setting."""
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
    kinds = {field: kind for kind, field in SETTINGS_FIELDS.items()}
    kind = next(kinds[field] for field in SETTINGS[tab] if name in kinds[field].specs())
    return SettingsForm(workspace.document, kind, without=kind.specs().keys() - {name}, folded=False)
