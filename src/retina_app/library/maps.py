"""Maps for scripts, fixed or growing, in the manner of scikit-learn."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, ClassVar, Self, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from ..alphabet import Alphabet
from ..analysis.groups import Group
from ..analysis.map_analysis import MapAnalysis
from ..analysis.map_fit import MapFit, distances_to_neurons, measure_fit, u_matrix
from ..analysis.map_plan import MapPlan
from ..analysis.placing import filled_table
from ..arrays import Array, Floats, Indices
from ..data import Size
from ..errors import RetinaError, about_file
from ..formats.charts.map_chart import MapChart
from ..formats.disk import write_text
from ..formats.map_csv import save_rows
from ..language import tr
from ..learning.maps.labelled import LabelledMap
from ..learning.maps.recipes import map_settings
from ..learning.maps.settings import GrowthSettings, MapSettings
from ..learning.maps.space import as_samples, has_gaps, nearest_in_data
from ..learning.own_rule.check import verdict_of
from ..learning.own_rule.code import OWN_RECIPE, Function
from ..project.results import MapResult
from ..sources.new_rows import samples_like
from ..sources.table import HALF
from ..table import Table
from .estimator import Estimator
from .frames import filled_frame, is_frame, table_of
from .labels import share_right, typed_labels
from .map_data import ScalingSettings, samples_of, save_map

S = TypeVar("S", bound=ScalingSettings)
MapData = ArrayLike | Table | Alphabet


class AnyMap(Estimator[S]):
    """X is (n, dimensions), a data frame, an `Alphabet`, or a table from `load_table`. NaN is an unknown value.

    What is given for each neuron is (rows, columns) on a lattice, and (neurons,) on a growing map.
    """

    _run_settings: ClassVar[type[MapSettings | GrowthSettings]]

    def fit(self, X: MapData, y: ArrayLike | str | None = None, *, use: Sequence[str] = ()) -> Self:
        """Learn from X. Unless the map is `supervised`, the (n,) labels y only name the neurons afterwards.

        A table or a data frame gets the same choice of columns and the same scaling as in the window. There, y may
        name the column of the labels, and `use` may list the columns to learn. A small alphabet gets noisy copies.
        """
        samples, kind = samples_of(X, y, use, self.settings)
        values = {name: value for name, value in self.settings.saved().items() if name not in ScalingSettings.specs()}
        settings = self._run_settings.of(values)
        if settings.supervised:
            samples.require_classes()
        return self.adopt(replace(MapResult.trained(MapPlan(samples, settings), ""), label_type=kind))

    def adopt(self, result: MapResult) -> Self:
        """Take the state of a map that was trained elsewhere, such as in a project."""
        self._result, self._analysis, self.map_ = result, result.analysis, result.map
        samples = result.plan.samples
        self.weights_ = self._by_neuron(samples.in_own_units(result.map.weights))
        self._note_columns(samples.column_names if samples.is_named else None, samples.dimensions)
        self._classes = typed_labels(samples.classes, result.label_type)
        return self

    def _set_keywords(self, values: dict[str, Any]) -> None:
        """Unlike a perceptron, a map refuses a wrong value at once."""
        self._base = self.settings
        self.settings = self._changed(values)

    def take_settings(self, settings: MapSettings | GrowthSettings, **scaling: Any) -> Self:
        """Start from the settings of a recipe or a run."""
        self.settings = type(self.settings).of(settings.saved() | scaling)
        return self

    def predict(self, X: MapData) -> Indices:
        """Each sample's winner: (n, 2) of row and column or, on a growing map, (n,) rows of `weights_`."""
        winners = nearest_in_data(self._values(X), self.map_.weights)[:, 0]
        return self.map_.lattice.addresses(winners) if self.map_.lattice else winners

    def transform(self, X: MapData) -> Floats:
        """(n, neurons): the distance from each sample to each neuron, the neurons taken row by row."""
        return distances_to_neurons(self.map_, self._values(X))

    def fit_transform(self, X: MapData, y: ArrayLike | str | None = None) -> Floats:
        """`fit`, then `transform`: (n, neurons)."""
        return self.fit(X, y).transform(X)

    def classify(self, X: MapData) -> Array:
        """(n,): the label of each sample's winner, or of the nearest neuron that has one."""
        targets = self.fitted().classify(self._values(X))
        return self._classes[targets]

    def fill(self, X: Any) -> Any:
        """A copy of X in which each NaN is replaced by the weight of the row's winner, in the units of X.

        A table or a data frame also gets the learned columns that it lacks. A row with no value stays empty.
        """
        learned = self._analysed().samples
        if isinstance(X, Table) or is_frame(X):
            new = samples_like(learned, table_of(X), least_share=0)
            table = filled_table(self.map_, new, measure_fit(self.map_, new.values))
            return filled_frame(X, table, new.columns.learned) if is_frame(X) and new.columns else table
        given = self._in_learned_order(X)
        values = as_samples(given, learned.dimensions, may_be_empty=True).astype(float)
        gaps = np.isnan(values)
        if len(rows := np.flatnonzero(gaps.any(axis=1) & ~gaps.all(axis=1))):
            winners = nearest_in_data(learned.in_map_units(values[rows]), self.map_.weights)[:, 0]
            values[rows] = np.where(gaps[rows], learned.in_own_units(self.map_.weights)[winners], values[rows])
        return values.reshape(given.shape)

    def complete_rows(self, table: Table) -> Table:
        """The table without the rows that lack a value in the columns that were learned."""
        return table.take(samples_like(self._analysed().samples, table, may_lack=False, least_share=1).numbers - 1)

    def describe(self, clusters: int | None = None) -> str:
        """What `retina map` prints: the columns learned and left out, the errors, and the groups."""
        return "\n".join(self._analysed(clusters).describe(with_groups=True))

    def score(self, X: MapData, y: ArrayLike | None = None) -> float:
        """The share of the (n,) labels y that `classify` gets right. With no y, minus the quantisation error."""
        if y is None:
            return -self.quantisation_error(X)
        return share_right(self.fitted().classify(self._values(X)), self._classes, y)

    def quantisation_error(self, X: MapData | None = None) -> float:
        """The mean distance from a sample to its winner. X is (n, dimensions); by default, what was learned."""
        return self._fit_on(X).quantisation_error

    def topographic_error(self, X: MapData | None = None) -> float:
        """The share of samples whose two nearest neurons do not touch. By default, X is what was learned."""
        return self._fit_on(X).topographic_error

    def hits(self, X: MapData | None = None) -> Indices:
        """How many samples each neuron wins: (rows, columns), or (neurons,) for a growing map."""
        return self._by_neuron(self._fit_on(X).hits)

    def u_matrix(self) -> Floats:
        """Each neuron's mean distance to its neighbours: (rows, columns), or (neurons,) for a growing map."""
        return self._by_neuron(u_matrix(self.map_))

    def clusters(self, count: int | None = None) -> Indices:
        """Each neuron's group, from 1: (rows, columns), or (neurons,) for a growing map.

        Without a `count`, there are as many groups as stand out.
        """
        return self._by_neuron(self._analysed(count).grouping.of_neuron.copy())

    def groups(self, count: int | None = None) -> list[Group]:
        """Each group's size, its classes, and the columns that set it apart."""
        return list(self._analysed(count).grouping.groups)

    def group_means(self, count: int | None = None) -> dict[str, Floats]:
        """For each dimension, its (groups,) means in the table's own units. A category's mean is its share."""
        grouping = self._analysed(count).grouping
        return dict(zip(grouping.columns, grouping.means[1:].T.copy(), strict=True))

    def save_figure(
        self, path: str | Path, clusters: int | None = None, title: str = "", colour: str | None = None
    ) -> None:
        """Write the map and its described groups as SVG. `colour` names a column to colour by, instead of the class."""
        chart = self._chart(clusters, title, colour)
        with about_file(path):
            if Path(path).suffix.lower() != ".svg":
                raise RetinaError(tr("The name must end in one of: {endings}.", endings=".svg"))
        write_text(path, [chart.svg()])

    def save_rows(self, path: str | Path, clusters: int | None = None) -> None:
        """Write the rows that were learned as CSV, each with its neuron and its group."""
        save_rows(self._analysed(clusters), path)

    def save(self, path: str | Path, clusters: int | None = None) -> None:
        """Write a project with this map and its samples, for `load_model`, the commands or the window."""
        count = self._analysed(clusters).group_count
        save_map(replace(self._result, groups=count), path)

    def fitted(self) -> LabelledMap:
        """The map as a recogniser. This raises an error if it has learned no labels."""
        return self._analysed().recogniser

    def __getattr__(self, name: str) -> Any:
        # scikit-learn's scorers read `classes_` and then compare `predict` with the labels. Without this refusal,
        # they would take the numbers of the neurons for labels, and report an accuracy near 0.
        if name == "classes_":
            raise AttributeError(
                tr("A map's predict gives neurons, not classes. Leave scoring to its own score, or call classify.")
            )
        return super().__getattr__(name)

    def _repr_svg_(self) -> str | None:
        return self._chart(None, "").svg() if self.__sklearn_is_fitted__() else None

    def _chart(self, count: int | None, title: str, colour: str | None = None) -> MapChart:
        analysis = self._analysed(count)
        title = title or replace(self._result, source=self._result.source or tr("Map")).title()
        return MapChart.of(analysis, title, analysis.samples.find_column(colour) if colour else self._result.colour_by)

    def _analysed(self, count: int | None = None) -> MapAnalysis:
        self._require_fitted()
        return self._analysis if count is None else self._analysis.with_groups(count)

    def _by_neuron(self, values: Array) -> Array:
        lattice = self.map_.lattice
        return values.reshape(lattice.rows, lattice.columns, *values.shape[1:]) if lattice else values

    def _fit_on(self, X: MapData | None) -> MapFit:
        return self._analysed().fit if X is None else measure_fit(self.map_, self._values(X, every_row=False))

    def _values(self, X: MapData, every_row: bool = True) -> Floats:
        """X in the columns and on the scale that were learned."""
        learned = self._analysed().samples
        if not isinstance(X, Table) and not is_frame(X):
            lone = [learned.retina.shape] if learned.retina else []
            values = self._in_learned_order(X.patterns if isinstance(X, Alphabet) else X, *lone)
            if learned.retina and values.ndim == 3:
                self.fitted().require_readable(Size(values.shape[2], values.shape[1]))
            values = as_samples(values, learned.dimensions, may_be_empty=not every_row)
            if has_gaps(values) and not every_row:
                values = as_samples(values[~np.isnan(values).all(axis=1)])
            return learned.in_map_units(values)
        table = table_of(X)
        new = samples_like(learned, table, may_lack=False, least_share=0 if every_row else HALF)
        if new.left_out and every_row:
            row = np.setdiff1d(np.arange(len(table.numbers)) + 1, new.numbers)[0]
            cause = tr("Row {n} has no value, so it has no place on the map.", n=row)
            if isinstance(X, Table):
                cause += " " + tr("Leave such rows out with complete_rows(table).")
            raise RetinaError(cause)
        return as_samples(new.values)


@dataclass(frozen=True, kw_only=True)
class KohonenMapSettings(ScalingSettings, MapSettings):
    pass


@dataclass(frozen=True, kw_only=True)
class GrowingMapSettings(ScalingSettings, GrowthSettings):
    pass


class KohonenMap(AnyMap[KohonenMapSettings], settings=KohonenMapSettings):
    """A lattice of neurons that unfolds over the samples. For real data, start from `map_recipe("analysis")`.

    After `fit`, `weights_` is (rows, columns, dimensions), in the samples' own units.
    """

    _run_settings = MapSettings
    _keywords: ClassVar = {"rule": (None, "A function learn(w, x, places, rate, radius) that returns the new w.")}

    def _as_keywords(self, settings: KohonenMapSettings) -> dict[str, Any]:
        # A project keeps only the text of a rule, so a loaded map shows the recipe's name, as a perceptron does.
        rule = settings.code.learn if isinstance(settings.code, Function) else OWN_RECIPE if settings.code else None
        return settings.values() | {"rule": rule}

    def _changed(self, keywords: dict[str, Any]) -> KohonenMapSettings:
        if "rule" in keywords:
            if callable(rule := keywords.pop("rule")):
                keywords |= {"recipe": OWN_RECIPE, "code": Function.of(rule)}
            elif rule is not None:
                raise RetinaError(tr("A map's rule must be a function."))
            elif self._base.code:
                keywords |= {"recipe": MapSettings().recipe, "code": ""}
        return super()._changed(keywords)

    def adopt(self, result: MapResult) -> Self:
        super().adopt(result)
        self.matches_, self.difference_ = verdict_of(result.map.check, result.map.check_in_words())
        return self


class GrowingMap(AnyMap[GrowingMapSettings], settings=GrowingMapSettings):
    """A network that grows to fit the samples. Its groups are its connected pieces.

    After `fit`: `weights_` (neurons, dimensions), `edges_` (links, 2), `births_` and `deaths_`.
    """

    _run_settings = GrowthSettings

    def adopt(self, result: MapResult) -> Self:
        self.edges_, self.births_, self.deaths_ = result.map.edges, result.map.births, result.map.deaths
        return super().adopt(result)


def map_recipe(name: str, **changes: Any) -> KohonenMap:
    """A Kohonen map with the settings of course, constant, analysis, tour or palette, and any other keywords."""
    return KohonenMap().take_settings(map_settings(name)).set_params(**changes)


def map_of(result: MapResult) -> KohonenMap | GrowingMap:
    """A map that was trained elsewhere, as a script sees it."""
    samples, scaling = result.plan.samples, {}
    if samples.table and samples.columns and samples.usual_columns:
        if not samples.scaling or (samples.table.header and not samples.is_named):  # or it was a scaled array
            scaling["standardise"] = bool(samples.scaling)
        scaling["log_scale"] = bool(samples.columns.logs or not samples.usual_columns.logs or not samples.scaling)
    model = GrowingMap() if result.plan.grows else KohonenMap()
    return model.take_settings(result.plan.settings, **scaling).adopt(result)
