"""Where a map's samples come from."""

from dataclasses import dataclass

from ..language import later
from ..settings import Settings, setting

SHAPES = {
    "square": later("Square"),
    "triangle": later("Triangle"),
    "ring": later("Ring"),
    "cross": later("Cross"),
    "spiral": later("Spiral"),
    "clusters": later("Clusters"),
    "surface": later("3-D surface"),
    "colours": later("Colours"),
}
OWN_SOURCES = {
    "painted": later("Painted by hand"),
    "drawing": later("Drawing on the retina"),
    "alphabet": later("Alphabet"),
    "table": later("Table"),
    "cities": later("Cities"),
    "picture": later("Colours of a picture"),
}
USUAL_RECIPES = {"alphabet": "analysis", "table": "analysis", "cities": "tour", "picture": "palette"}  # else: course
USED_BY_SOURCE = {"table": ["standardise"], "alphabet": ["count", "noise"], "painted": [], "cities": []}  # else: count


@dataclass(frozen=True, kw_only=True)
class SourceSettings(Settings):
    kind: str = setting("square", later("Samples"), later("What the map learns."), choices=SHAPES | OWN_SOURCES)
    count: int = setting(
        3000,
        later("Sample count"),
        later("How many samples are drawn from a shape, or made from an alphabet."),
        low=1,
        high=200_000,
        flag="samples",
    )
    noise: float = setting(
        0.05, later("Copy noise"), later("The share of cells flipped in the copies of an alphabet."), high=0.5
    )
    standardise: bool = setting(
        True, later("Standardise"), later("Give every column of a table the same spread, so that all count alike.")
    )
