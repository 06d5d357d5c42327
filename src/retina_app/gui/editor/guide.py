"""The sentence above the retina that tells a newcomer what to do next."""

from ...language import tr
from ..state.auto_trainer import FEWEST_LABELS
from ..state.workspace import Workspace


def next_thing_to_do(workspace: Workspace) -> str:
    """Empty when the user needs no guide."""
    if workspace.auto_trainer.is_on:
        return _teaching_symbols(workspace)
    layout = workspace.layout
    invitation = workspace.document.project.training.inputs.invitation()
    if invitation and layout.is_retina_only and not layout.views:
        return invitation
    if not layout.is_welcoming:
        return ""
    if workspace.perceptron.network and not workspace.perceptron.playing:
        return tr("Your turn: press Clear, and draw a digit.")
    return tr("The retina: all that the network sees.")


def _teaching_symbols(workspace: Workspace) -> str:
    labels, is_drawn = len(workspace.document.alphabet.classes), workspace.document.drawing.any()
    if labels >= FEWEST_LABELS and is_drawn:
        return tr("Clear the pad to try again, or name a new symbol.")
    if labels >= FEWEST_LABELS:
        return tr("Now try it: draw one of your symbols again.")
    if is_drawn:
        return tr("Type its name, then press Enter.")
    if labels:
        return tr("Now draw a different symbol.")
    return tr("Draw a symbol: a star, a heart, a letter of your own.")
