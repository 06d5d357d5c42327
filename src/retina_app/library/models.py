"""Trained models in and out of `.retina` files, which the window and the commands open too."""

from dataclasses import asdict, replace
from pathlib import Path

import numpy as np

from ..alphabet import Alphabet
from ..errors import RetinaError, about_file
from ..language import tr
from ..project.file import load_project, save_project
from ..project.names import file_title
from ..project.results import NetworkResult, Shelf
from ..project.work import Project
from .perceptron import Perceptron

LABEL_TYPES = {"i": "int", "u": "int", "f": "float", "b": "bool"}  # by NumPy's kind; any other is text


def load_model(path: str | Path) -> Perceptron:
    """The network on show in a project, or else its latest."""
    project = load_project(path)
    if not (result := project.kept_networks.latest):
        with about_file(path):
            raise RetinaError(tr("This project holds no trained network."))
    model, names = Perceptron(**asdict(result.network.settings)), np.array(result.network.classes)
    classes = names == "True" if result.label_type == "bool" else names.astype(result.label_type)
    return model.adopt(result.network, classes, result.learned)


def save_network(model: Perceptron, learned: Alphabet | None, path: str | Path) -> None:
    network, name = replace(model.fitted(), fingerprint=learned.fingerprint if learned else ""), file_title(path)
    result = NetworkResult(network, learned, LABEL_TYPES.get(model.classes_.dtype.kind, "str"), source=name)
    shelf = Shelf[NetworkResult]().keeping(result)
    save_project(Project(learned or Alphabet.empty(), name, training=network.settings, kept_networks=shelf), path)
