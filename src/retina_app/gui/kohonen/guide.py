"""The sentence above the lattice: what will happen, what is happening, or what has happened."""

from bisect import bisect_right

from ...language import tr, tr_noop
from ..state.scene import MapMoment

PHASES = [
    tr_noop("Ordering: the winner pulls many neighbours with it, so the lattice untangles."),
    tr_noop("Refinement: fewer neighbours follow the winner, so the lattice spreads over the samples."),
    tr_noop("Fine tuning: the moves are now very small, and each neuron settles among its own samples."),
]


def lattice_guide(moment: MapMoment) -> str:
    neurons, run = moment.scene.map, moment.run
    if not neurons:
        return ""
    if moment.grows:
        return tr("The network starts with two neurons. New ones are born where the samples are farthest from it.")
    if not neurons.step:
        return _before_training(moment)
    if neurons.done and moment.scene.samples.kind.is_toured:
        return tr("The ring now gives an order in which to visit the cities.")
    if neurons.done:
        return tr("Each neuron now stands for the samples nearest to it. Click one to see them.")
    if neurons.check and neurons.check.difference:
        return tr("Each sample is given to your function, which moves the neurons.")
    if run and run.phases and run.phases.settings.has_phases:
        return tr(PHASES[bisect_right(run.phases.starts, neurons.step) - 1])
    return tr("Each sample pulls its nearest neuron, the winner, and the winner's neighbours.")


def _before_training(moment: MapMoment) -> str:
    if moment.scene.samples.kind.is_toured:
        return tr("Training will stretch this ring of neurons until it passes through every city: a short tour.")
    if moment.scene.is_knot:
        return tr("The neurons start in a knot. In training the samples pull on them, and the knot unfolds into a map.")
    return tr("The neurons start as a flat sheet. In training the samples pull on them, until the sheet fits them.")
