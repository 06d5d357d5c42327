"""Trained models in and out of `.retina` files, which the window and the commands open too."""

from dataclasses import replace
from pathlib import Path

from ..alphabet import Alphabet
from ..errors import RetinaError, about_file, require_choice
from ..language import tr
from ..project.file import load_project, save_project
from ..project.names import file_title
from ..project.results import NetworkResult, ResultHistory
from ..project.work import Project
from .labels import label_type, typed_labels
from .maps import GrowingMap, KohonenMap
from .perceptron import Perceptron


def load_model(path: str | Path, kind: str | None = None) -> Perceptron | KohonenMap | GrowingMap:
    """The network on show in a project, or else its latest; failing any, or with `kind="map"`, its map."""
    require_choice("kind", kind, ["network", "map"])
    project = load_project(path)
    if kind != "map" and (result := project.network_history.latest):
        classes = typed_labels(result.network.classes, result.label_type)
        return Perceptron(**result.network.settings.values()).adopt(result.network, classes, result.drawings)
    if kind != "network" and (mapped := project.map_history.latest):
        model = GrowingMap() if mapped.plan.grows else KohonenMap()
        model.settings = mapped.plan.settings
        return model.adopt(mapped)
    with about_file(path):
        cause = (
            tr("This project holds no trained map.") if kind == "map" else tr("This project holds no trained network.")
        )
        raise RetinaError(cause)


def save_network(model: Perceptron, learned: Alphabet | None, path: str | Path) -> None:
    network, name = replace(model.fitted(), fingerprint=learned.fingerprint if learned else ""), file_title(path)
    result = NetworkResult(network, learned, label_type(model.classes_), source=name)
    history = ResultHistory[NetworkResult]().with_result(result)
    save_project(Project(learned or Alphabet.empty(), name, training=network.settings, network_history=history), path)
