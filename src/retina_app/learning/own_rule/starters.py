"""The functions that a student starts from."""

from ...language import tr


def starter(kind: str) -> str:
    """For the "perceptron" or the "map", in the user's language. It runs, and learns nothing."""
    if kind == "perceptron":
        parameters = "w, x, t, rate"
        lines = [
            tr("Called each time a pattern is presented. Return the new weights."),
            "",
            "w     " + tr("(outputs, inputs + 1): a row of weights for each output"),
            "x     " + tr("(inputs + 1,): the pattern, then a 1 whose weight is minus the threshold"),
            "t     " + tr("(outputs,): 1 for the output that should fire, and 0 for the others"),
            "rate  " + tr("the learning rate"),
        ]
    else:
        parameters = "w, x, places, rate, radius"
        lines = [
            tr("Called each time a sample is presented. Return the new weights."),
            "",
            "w       " + tr("(neurons, dimensions): a row of weights for each neuron"),
            "x       " + tr("(dimensions,): the sample"),
            "places  " + tr("(neurons, 2): each neuron's row and column on the map"),
            "rate    " + tr("the learning rate"),
            "radius  " + tr("how many rows and columns from the winner the neighbourhood reaches"),
        ]
    description = "\n".join(f"    {line}".rstrip() for line in lines).strip()
    body = f'    """{description}\n    """\n    # {tr("Write your rule here.")}\n    return w\n'
    return f"import numpy as np\n\n\ndef learn({parameters}):\n{body}"
