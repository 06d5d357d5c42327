"""What scripts can ask of any map, fixed or growing."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Self, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from ..alphabet import Alphabet, Size
from ..analysis.columns import Columns
from ..analysis.groups import Group
from ..analysis.map_analysis import MapAnalysis
from ..analysis.map_fit import MapFit, measure_fit, u_matrix
from ..analysis.map_plan import MapPlan
from ..analysis.samples import Samples, unnamed
from ..arrays import Array, Floats, Indices
from ..errors import RetinaError, about_file
from ..formats.charts.map_chart import MapChart
from ..formats.disk import write_text
from ..formats.map_csv import save_rows
from ..language import tr
from ..learning.maps.labelled import LabelledMap
from ..learning.maps.settings import GrowthSettings, MapSettings
from ..learning.maps.space import as_samples, nearest_in_data
from ..project.file import save_project
from ..project.names import file_title
from ..project.results import MapResult
from ..project.sampling import sampling
from ..project.work import Project
from ..sources.alphabet import AlphabetSource
from ..sources.new_rows import samples_like
from ..sources.table import TABLE, TableSource, from_table
from ..table import Table
from .estimator import Estimator, column_names, numbers
from .labels import encode_labels, label_type, share_right, typed_labels

S = TypeVar("S", MapSettings, GrowthSettings)
Data = ArrayLike | Table | Alphabet


class AnyMap(Estimator[S]):
    """X is (n, dimensions), a data frame, an `Alphabet`, or a table from `load_table`.

    What is given for each neuron is (rows, columns) on a lattice, and (neurons,) on a growing map.
    """

    def fit(self, X: Data, y: ArrayLike | str | None = None) -> Self:
        """Learn from X. The labels y play no part in that: they name the neurons afterwards.

        Arrays are taken as they are. As in the window, a small alphabet gets noisy copies, and a table is
        standardised; y may then name its label column.
        """
        samples, kind = _samples(X, y)
        return self.adopt(replace(MapResult.trained(MapPlan(samples, self.settings), ""), label_type=kind))

    def adopt(self, result: MapResult) -> Self:
        """Become a map that was trained elsewhere."""
        self._result, self._analysis, self.map_ = result, result.analysis, result.map
        samples = result.plan.samples
        self.weights_ = self._by_neuron(samples.in_own_units(result.map.weights))
        self._note_columns(samples.names if samples.is_named else None, samples.dimensions)
        vars(self).pop("classes_", None)
        if samples.labels:
            self.classes_ = typed_labels(samples.classes, result.label_type)
        return self

    def predict(self, X: Data) -> Indices:
        """Each sample's winner: (n, 2) of row and column or, on a growing map, (n,) rows of `weights_`."""
        winners = self._winners(X)
        return self.map_.lattice.addresses(winners) if self.map_.lattice else winners

    def transform(self, X: Data) -> Floats:
        """(n, neurons): the distance from each sample to each neuron, the neurons taken row by row."""
        from scipy.spatial.distance import cdist

        return cdist(self._values(X), self.map_.weights)

    def fit_transform(self, X: Data, y: ArrayLike | str | None = None) -> Floats:
        return self.fit(X, y).transform(X)

    def classify(self, X: Data) -> Array:
        """For each sample, the commonest label of the nearest neuron that won any."""
        targets = self.fitted().classify(self._values(X))
        return self.classes_[targets]

    def complete_rows(self, table: Table) -> Table:
        """The table without the rows that lack a value in the columns that were learned."""
        return table.take(samples_like(self._cut(None).samples, table).numbers - 1)

    def score(self, X: Data, y: ArrayLike | None = None) -> float:
        """The share that `classify` gets right or, with no y, minus the quantisation error."""
        if y is None:
            return -self.quantisation_error(X)
        return share_right(self.fitted().classify(self._values(X)), self.classes_, y)

    def quantisation_error(self, X: Data | None = None) -> float:
        """The mean distance from a sample to its winner. X is by default what was learned, as below."""
        return self._fit_on(X).quantisation_error

    def topographic_error(self, X: Data | None = None) -> float:
        """The share of samples whose two nearest neurons do not touch."""
        return self._fit_on(X).topographic_error

    def hits(self, X: Data | None = None) -> Indices:
        """How many samples each neuron wins."""
        return self._by_neuron(self._fit_on(X).hits)

    def u_matrix(self) -> Floats:
        """Each neuron's mean distance to those that it touches."""
        return self._by_neuron(u_matrix(self.map_))

    def clusters(self, count: int | None = None) -> Indices:
        """Each neuron's group, from 1. Without a `count`, there are as many groups as stand out."""
        return self._by_neuron(self._cut(count).grouping.of_neuron.copy())

    def groups(self, count: int | None = None) -> list[Group]:
        """Each group's size, its classes, and the columns that set it apart."""
        return list(self._cut(count).grouping.groups)

    def save_figure(self, path: str | Path, clusters: int | None = None, title: str = "") -> None:
        """Write the map and its described groups as SVG."""
        chart = self._chart(clusters, title)
        with about_file(path):
            if Path(path).suffix.lower() != ".svg":
                raise RetinaError(tr("The name must end in one of: {endings}.", endings=".svg"))
        write_text(path, [chart.svg()])

    def save_rows(self, path: str | Path, clusters: int | None = None) -> None:
        """Write the rows that were learned as CSV, each with its neuron and its group."""
        save_rows(self._cut(clusters), path)

    def save(self, path: str | Path, clusters: int | None = None) -> None:
        """Write a project with this map and its samples, for `load_model`, the commands or the window."""
        count = self._cut(clusters).group_count
        _save(replace(self._result, groups=count), path)

    def fitted(self) -> LabelledMap:
        """The map as a recogniser, or a plain refusal if it has learned no labels."""
        return self._cut(None).recogniser

    def _repr_svg_(self) -> str | None:
        return self._chart(None, "").svg() if self.__sklearn_is_fitted__() else None

    def _chart(self, count: int | None, title: str) -> MapChart:
        return MapChart.of(
            self._cut(count), title or replace(self._result, source=self._result.source or tr("Map")).title()
        )

    def _cut(self, count: int | None) -> MapAnalysis:
        self._require_fitted()
        return self._analysis if count is None else self._analysis.with_groups(count)

    def _by_neuron(self, values: Array) -> Array:
        lattice = self.map_.lattice
        return values.reshape(lattice.rows, lattice.columns, *values.shape[1:]) if lattice else values

    def _fit_on(self, X: Data | None) -> MapFit:
        return self._cut(None).fit if X is None else measure_fit(self.map_, self._values(X, every_row=False))

    def _winners(self, X: Data) -> Indices:
        return nearest_in_data(self._values(X), self.map_.weights)[:, 0]

    def _values(self, X: Data, every_row: bool = True) -> Floats:
        """X in the columns and on the scale that were learned."""
        learned = self._cut(None).samples
        if not isinstance(X, Table):
            lone = [learned.retina.shape] if learned.retina else []
            values = self._arranged(X.patterns if isinstance(X, Alphabet) else X, *lone)
            if learned.retina and values.ndim == 3:
                self.fitted().require_readable(Size(values.shape[2], values.shape[1]))
            return learned.in_map_units(as_samples(values, learned.dimensions))
        new = samples_like(learned, X)
        if new.left_out and every_row:
            row = np.setdiff1d(np.arange(len(X.numbers)) + 1, new.numbers)[0]
            cause = tr("Row {n} has a missing value, so it has no place on the map.", n=row)
            raise RetinaError(f"{cause} {tr('Leave such rows out with complete_rows(table).')}")
        return new.values


def _samples(X: Any, y: Any) -> tuple[Samples, str]:
    """And the type of their labels."""
    if isinstance(X, Table):
        if not isinstance(y, str | None):
            raise RetinaError(tr("With a table, y is the name of its label column."))
        return from_table(X, Columns.choose(X, label=y)), "str"
    if isinstance(X, Alphabet):
        return AlphabetSource().samples_of(X if y is None else Alphabet(X.patterns, list(y))), "str"
    given = numbers(X)
    values, labels, kind = as_samples(given).copy(), None, "str"  # the caller may go on to change X
    if y is not None:
        classes, targets = encode_labels(y, len(values))
        labels, kind = np.array(list(map(str, classes)), object)[targets].tolist(), label_type(classes)
        with suppress(RetinaError):  # they may be drawings
            if given.ndim == 3:
                return AlphabetSource(count=1).samples_of(Alphabet(given.copy(), labels)), kind
    return Samples(TABLE, values, column_names(X) or unnamed(values.shape[1]), labels), kind


def _save(result: MapResult, path: str | Path) -> None:
    name = file_title(path)
    project = _project_of(result.plan.samples, name)
    project = replace(project, grow=result.plan.grows, **project.changes_for(result.plan.settings))
    if result.plan.samples.kind.has_columns:
        result = replace(result, plan=replace(result.plan, samples=project.samples()))
    history = project.map_history.with_result(replace(result, source=name, number=0))
    save_project(replace(project, map_history=history), path)


def _project_of(samples: Samples, name: str) -> Project:
    """One whose samples are these, so that the window can carry on from it."""
    if samples.retina and samples.labels:
        alphabet = Alphabet(samples.values.reshape(-1, *samples.retina.shape), samples.labels)
        return Project(alphabet, name, **sampling(Project(), AlphabetSource(count=len(alphabet))))
    table, columns, width = samples.table, samples.columns, samples.dimensions
    if not table or not columns:
        texts = {width: samples.labels} if samples.labels else {}
        numbers = np.full((len(samples), width + len(texts)), np.nan)
        numbers[:, :width] = samples.in_own_units(samples.values)
        header = [*samples.names, "label"] if texts else samples.names
        table = Table(header if samples.is_named else None, numbers, texts)
        columns = Columns(tuple(range(width)), width if texts else None)
    source = TableSource(name=name, table=table, columns=columns, standardise=samples.means is not None)
    return Project(**sampling(Project(), source))
