"""The ways of looking at a map, and which of them suit which samples."""

from ...analysis.samples import SampleKind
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
NEED_A_LATTICE = "neurons", "planes"


def views_for(kind: SampleKind, grows: bool) -> list[str]:
    """The one to start on comes first."""
    return [view for view in kind.views if not (grows and view in NEED_A_LATTICE)]


def heading_of(view: str, title: str) -> str:
    """Some views need no name: they say what they show."""
    return title if view in ("groups", "picture", "lattice") else f"{tr(VIEWS[view][0])} · {title}"
