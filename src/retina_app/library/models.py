"""Trained models in and out of `.retina` files, which the window and the commands open too."""

from pathlib import Path

from ..errors import RetinaError, about_file, require_choice
from ..language import tr
from ..project.file import load_project
from .maps import GrowingMap, KohonenMap, map_of
from .perceptron import Perceptron


def load_model(path: str | Path, kind: str | None = None) -> Perceptron | KohonenMap | GrowingMap:
    """The chosen network of a project, or else its latest. If it has none, or with `kind="map"`, its map."""
    require_choice("kind", kind, ["network", "map"])
    project = load_project(path)
    if kind != "map" and (result := project.network_history.latest):
        return Perceptron().adopt(result)
    if kind != "network" and (mapped := project.map_history.latest):
        return map_of(mapped)
    with about_file(path):
        cause = (
            tr("This project holds no trained map.") if kind == "map" else tr("This project holds no trained network.")
        )
        raise RetinaError(cause)
