"""A network's cells, links and sums, in words."""

from ...analysis.activity import Link, NetworkActivity
from ...language import number, tr
from ...learning.perceptron.network import Network
from ...learning.perceptron.training import Presentation
from .diagram_links import Cell


def cell_name(network: Network, cell: Cell) -> str:
    column, index = cell
    if column == len(network.layers):
        return tr("“{label}”", label=network.outputs[index])
    if index == len(network.layers[column]) - 1:
        return tr("the always-on cell")
    if column:
        return f"h{index + 1}"
    if network.columns:
        return network.columns[index]
    return network.settings.inputs.input_name(index, network.size)


def presented_label(network: Network, step: Presentation) -> str:
    """A scribble has no label. With one cell for two classes, the first class is the one that should not fire."""
    if len(network.outputs) < len(network.classes):
        return network.classes[step.target + 1]
    return network.outputs[step.target] if step.target >= 0 else "?"


def is_wrong(network: Network, step: Presentation, output: int) -> bool:
    """Whether an output answered on the wrong side of the middle between its two targets."""
    return bool((step.given[output] > sum(network.settings.rule.targets) / 2) != (output == step.target))


def given_text(network: Network, step: Presentation, output: int) -> str:
    given = step.given[output]
    return number(given, "g" if given in network.settings.rule.targets else ".2f")


def is_threshold(network: Network, link: Link) -> bool:
    return link.source == len(network.layers[link.layer]) - 1


def link_name(network: Network, link: Link, as_threshold: bool) -> str:
    target = cell_name(network, (link.layer + 1, link.target))
    if is_threshold(network, link) and as_threshold:
        return tr("Threshold of {cell}", cell=target)
    return tr("Weight from {source} to {cell}", source=cell_name(network, (link.layer, link.source)), cell=target)


def decimals_to_compare(total: float, threshold: float) -> int:
    """Two, or up to four if it takes more to show that the sum is above its threshold."""
    if total <= threshold:
        return 2
    return next((places for places in (2, 3) if round(total, places) != round(threshold, places)), 4)


def sum_in_words(name: str, total: float, threshold: float) -> str:
    values = {"cell": name, "total": total, "threshold": threshold}
    if total <= threshold:
        return tr("{cell} stays silent: its sum, {total:.2f}, is not above its threshold, {threshold:.2f}.", **values)
    if number(total, ".2f") == number(threshold, ".2f"):
        return tr("{cell} fires: its sum is only just above its threshold, {threshold:.2f}.", **values)
    return tr("{cell} fires: its sum, {total:.2f}, is above its threshold, {threshold:.2f}.", **values)


def headline(activity: NetworkActivity, focus: Cell | None) -> str:
    """What the diagram is showing."""
    network, step, last = activity.network, activity.step, len(activity.layers)
    if step and not focus:
        if not step.corrections.any():
            return tr("Every output is right, so no link changes.")
        return tr(network.settings.rule.in_words)
    if not focus and activity.is_untrained:
        if activity.field is not None:
            return tr("Before training, the outputs take no notice of the strokes.")
        return tr("Before training the weights are random, and so are the answers. Orange counts for, blue against.")
    if activity.field is not None and not activity.pattern.any():
        return tr("Write something: here is what the network sees.")
    column, index = focus or (last, int(activity.activations.argmax()))
    if column == last:
        threshold, activation = float(activity.thresholds[index]), float(activity.activations[index])
        if round(activation, 2):  # The sum is rounded as in Why?, so that the numbers on show add up.
            threshold, activation = round(threshold, 2), round(activation, 2)
        return sum_in_words(cell_name(network, (column, index)), activation + threshold, threshold)
    if index == len(activity.answers[column]):
        return tr("This cell is always on. Its weight to another is minus that one's threshold.")
    if activity.field is not None:
        return tr("What this place brings to each output: orange counts for, blue against.")
    answer = number(round(float(activity.answers[column][index]), 2), "g")
    name = cell_name(network, (column, index))
    return tr("Cell {cell} sends {value} along its links: orange counts for, blue against.", cell=name, value=answer)
