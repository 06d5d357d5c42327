"""The ways of looking at a map, and which of them suit which samples."""

from ...analysis.samples import PICTURED_KINDS
from ...language import tr, tr_noop

VIEWS = {
    "picture": (tr_noop("Before and after"), tr_noop("The picture, and its copy in the map's colours.")),
    "lattice": (tr_noop("Lattice"), tr_noop("The neurons and their links, among the samples.")),
    "neurons": (tr_noop("Neurons"), tr_noop("Each neuron's weights, as a picture at its address.")),
    "groups": (tr_noop("Groups"), tr_noop("The map coloured by class, cut into groups that are described.")),
    "u-matrix": (tr_noop("U-matrix"), tr_noop("Distances between neighbours: bright ridges part the clusters.")),
    "hits": (tr_noop("Hits"), tr_noop("How many samples each neuron wins, and their labels.")),
    "planes": (tr_noop("Planes"), tr_noop("The map coloured by each dimension in turn.")),
}


def views_for(kind: str, grows: bool) -> list[str]:
    """The one to start on comes first."""
    if kind == "cities":
        return ["lattice"]
    neurons = ["neurons"] * (kind in PICTURED_KINDS and not grows)
    first = {"picture": ["picture"], "table": ["groups"]}.get(kind, [])
    groups = ["groups"] * (kind not in ("picture", "table"))
    return [*first, *neurons, "lattice", *groups, "u-matrix", "hits", *["planes"] * (not grows)]


def heading_of(view: str, title: str) -> str:
    """Some views need no name: they say what they show."""
    return title if view in ("groups", "picture", "lattice") else f"{tr(VIEWS[view][0])} · {title}"
