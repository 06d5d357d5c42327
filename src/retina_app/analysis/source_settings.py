"""Where a map's samples come from."""

from dataclasses import dataclass

from ..language import tr_noop
from ..settings import Settings, setting

SHAPES = {
    "square": tr_noop("Square"),
    "triangle": tr_noop("Triangle"),
    "ring": tr_noop("Ring"),
    "cross": tr_noop("Cross"),
    "spiral": tr_noop("Spiral"),
    "clusters": tr_noop("Clusters"),
    "surface": tr_noop("3-D surface"),
    "colours": tr_noop("Colours"),
}
OWN_SOURCES = {
    "painted": tr_noop("Painted by hand"),
    "drawing": tr_noop("Drawing on the retina"),
    "alphabet": tr_noop("Alphabet"),
    "table": tr_noop("Table"),
    "cities": tr_noop("Cities"),
    "picture": tr_noop("Colours of a picture"),
}
USUAL_RECIPES = {"alphabet": "analysis", "table": "analysis", "cities": "tour", "picture": "palette"}  # else: course
USED_BY_SOURCE = {"table": ["standardise"], "alphabet": ["count", "noise"], "painted": [], "cities": []}  # else: count


@dataclass(frozen=True, kw_only=True)
class SourceSettings(Settings):
    kind: str = setting("square", tr_noop("Samples"), tr_noop("What the map learns."), choices=SHAPES | OWN_SOURCES)
    count: int = setting(
        3000,
        tr_noop("Sample count"),
        tr_noop("How many samples are drawn from a shape, or made from an alphabet."),
        low=1,
        high=200_000,
        flag="samples",
    )
    noise: float = setting(
        0.05, tr_noop("Copy noise"), tr_noop("The share of cells flipped in the copies of an alphabet."), high=0.5
    )
    standardise: bool = setting(
        True, tr_noop("Standardise"), tr_noop("Give every column of a table the same spread, so that all count alike.")
    )
