"""Trained models in and out of `.retina` files, which the window and the commands open too."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from ..alphabet import Alphabet
from ..analysis.columns import Columns
from ..analysis.samples import Samples
from ..analysis.source_settings import SourceSettings
from ..errors import RetinaError, about_file, require_choice
from ..language import tr
from ..learning.maps.settings import GrowthSettings
from ..project.file import load_project, save_project
from ..project.names import file_title
from ..project.results import MapResult, NetworkResult, ResultHistory
from ..project.work import Project
from ..table import Table
from .labels import label_type, typed_labels
from .maps import GrowingMap, KohonenMap
from .perceptron import Perceptron


def load_model(path: str | Path, kind: str | None = None) -> Perceptron | KohonenMap | GrowingMap:
    """The network on show in a project, or else its latest; failing any, or with `kind="map"`, its map."""
    require_choice("kind", kind, ["network", "map"])
    project = load_project(path)
    if kind != "map" and (result := project.network_history.latest):
        classes = typed_labels(result.network.classes, result.label_type)
        return Perceptron(**result.network.settings.values()).adopt(result.network, classes, result.learned)
    if kind != "network" and (mapped := project.map_history.latest):
        model = (GrowingMap if mapped.plan.grows else KohonenMap)(**mapped.plan.settings.values())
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


def save_map(result: MapResult, path: str | Path) -> None:
    settings, name = result.plan.settings, file_title(path)
    project = _project_of(result.plan.samples, name)
    if isinstance(settings, GrowthSettings):
        project = replace(project, growth=settings, grow=True)
    else:
        project = replace(project, mapping=settings)
    if result.plan.samples.kind == "table":
        result = replace(result, plan=replace(result.plan, samples=project.samples()))
    save_project(
        replace(project, map_history=ResultHistory[MapResult]().with_result(replace(result, source=name, number=0))),
        path,
    )


def _project_of(samples: Samples, name: str) -> Project:
    """One whose samples are these, so that the window can carry on from it."""
    if samples.retina and samples.labels:
        alphabet = Alphabet(samples.values.reshape(-1, *samples.retina.shape), samples.labels)
        return Project(alphabet, name, source=SourceSettings(kind="alphabet", count=len(alphabet)))
    table, columns, width = samples.table, samples.columns, samples.dimensions
    if not table or not columns:
        texts = {width: samples.labels} if samples.labels else {}
        numbers = np.full((len(samples), width + len(texts)), np.nan)
        numbers[:, :width] = samples.in_own_units(samples.values)
        table = Table([*samples.names, *["label"] * len(texts)] if samples.is_named else None, numbers, texts)
        columns = Columns(tuple(range(width)), width if texts else None)
    source = SourceSettings(kind="table", standardise=samples.means is not None)
    return Project(table=table, table_name=name, columns=columns, source=source)
