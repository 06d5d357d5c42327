"""The functions that a student starts from."""

import textwrap

from ...language import tr

WIDTH = 54  # characters, which fit in the window's editor


def starter(kind: str) -> str:
    """For the "perceptron" or the "map", in the user's language. It runs, and learns nothing."""
    if kind == "perceptron":
        summary = tr("Called each time a pattern is presented. Return the new weights.")
        parameters = {
            "w": tr("(outputs, inputs + 1): a row of weights for each output"),
            "x": tr("(inputs + 1,): the pattern, then a 1 whose weight is minus the threshold"),
            "t": tr("(outputs,): 1 for the output that should fire, and 0 for the others"),
            "rate": tr("the learning rate"),
        }
    else:
        summary = tr("Called each time a sample is presented. Return the new weights.")
        parameters = {
            "w": tr("(neurons, dimensions): a row of weights for each neuron"),
            "x": tr("(dimensions,): the sample"),
            "places": tr("(neurons, 2): each neuron's row and column on the map"),
            "rate": tr("the learning rate"),
            "radius": tr("how many rows and columns from the winner the neighbourhood reaches"),
        }
    lines = ["import numpy as np", "", "", f"def learn({', '.join(parameters)}):"]
    lines += [*textwrap.wrap(summary, WIDTH, initial_indent='    """', subsequent_indent="    "), ""]
    for name, meaning in parameters.items():
        title = f"    {name}".ljust(max(map(len, parameters)) + 6)
        meaning = meaning.replace("\N{NO-BREAK SPACE}", " ")  # Code is written with plain spaces.
        lines += textwrap.wrap(meaning, WIDTH, initial_indent=title, subsequent_indent=" " * len(title))
    return "\n".join([*lines, '    """', f"    # {tr('Write your rule here.')}", "    return w", ""])
