"""From a file's entries and arrays to a project. Every array is checked, since kernels check no index."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import fields, replace
from typing import Any, TypeVar

import msgspec
import numpy as np

from ..alphabet import Alphabet, as_cells
from ..analysis.clouds import NO_POINTS
from ..analysis.columns import Columns
from ..analysis.encoding import numbered_categories
from ..analysis.map_plan import MapPlan
from ..analysis.noise import NoiseSettings
from ..analysis.samples import Samples
from ..arrays import Array, frozen
from ..asides import Aside
from ..data import Data, Dataset, Scaling, Size
from ..learning.maps.growing_training import DEATH_SITES_KEPT, GrowingMapSnapshot
from ..learning.maps.lattice import Lattice
from ..learning.maps.map import Map
from ..learning.maps.recipes import MAP_RECIPES
from ..learning.maps.settings import GrowthSettings, MapSettings
from ..learning.maps.space import Normalisation, as_samples, has_gaps
from ..learning.own_rule.check import Difference, RuleCheck
from ..learning.own_rule.code import checked_code
from ..learning.perceptron.examples import output_labels
from ..learning.perceptron.network import Network, layer_shapes
from ..learning.perceptron.recipes import TrainingSettings
from ..settings import UnknownSetting
from ..sources.catalogue import SOURCES
from ..sources.picture import PICTURE
from ..sources.source import ANY, Source
from ..table import Notation, Table
from . import schema
from .data_kinds import DATA_KINDS
from .experiment import Experiment
from .notebook import PICTURE_SIDE, Lab, LabStep, Notebook, Reply, png_size
from .results import MapResult, NetworkResult, Result, ResultHistory, TestCurve
from .work import Project

R = TypeVar("R", bound=Result)


def unpack(document: schema.Document, arrays: Mapping[str, Array]) -> Project:
    """Raise ValueError, naming the faulty part, unless all is consistent."""
    return _Unpacker(document, arrays).project()


class _Unpacker:
    def __init__(self, document: schema.Document, arrays: Mapping[str, Array]) -> None:
        self._document, self._arrays = document, arrays
        self._tables = list(map(self._table, document.tables))
        self._alphabets = list(map(self._alphabet, document.alphabets))
        self._datasets = list(map(self._dataset, document.datasets))
        self._samples = list(map(self._samples_of, document.samples))

    def project(self) -> Project:
        document = self._document
        lab = self._lab(document.lab) if document.lab else None
        notebook = self._notebook(document.notebook) if document.notebook else Notebook()
        experiment = self._experiment(document)
        return Project(**vars(experiment), lab=lab, notebook=notebook, label_order=tuple(document.label_order))

    def _lab(self, entry: schema.Lab) -> Lab:
        steps = tuple(map(self._step, entry.steps))
        require(len({step.name for step in steps}) == len(steps), "steps")
        pictures = {name: self._png(member) for name, member in entry.pictures.items()}
        return Lab(entry.title, steps, entry.introduction, entry.personal, entry.feedback, pictures)

    def _step(self, entry: schema.Step) -> LabStep:
        setup, parts, views = self._experiment(entry.setup), tuple(entry.parts), tuple(entry.views)
        return LabStep(entry.name, entry.title, entry.tab, setup, parts, views, entry.weights_from)

    def _notebook(self, entry: schema.Notebook) -> Notebook:
        replies = {key: self._reply(reply) for key, reply in entry.replies.items()}
        step_states = {name: self._experiment(step_state) for name, step_state in entry.step_states.items()}
        return Notebook(entry.student, entry.step, replies, step_states, entry.origin, tuple(entry.names), entry.seed)

    def _png(self, name: str) -> bytes:
        picture = self._array(name, ANY, kinds="u").tobytes()
        require(0 < min(png_size(picture)) <= max(png_size(picture)) <= PICTURE_SIDE, "picture")
        return picture

    def _reply(self, entry: schema.Reply) -> Reply:
        picture = None if entry.picture is None else self._png(entry.picture)
        return Reply(entry.value, entry.late, picture, self._experiment(entry.evidence) if entry.evidence else None)

    def _experiment(self, document: schema.Experiment) -> Experiment:
        settings = document.settings
        alphabet = self._alphabets[document.alphabet]
        test = None if document.test is None else self._alphabets[document.test]
        drawing = document.drawing
        _require_known([document.data_kind], DATA_KINDS)
        points = NO_POINTS if document.points is None else self._datasets[document.points]
        require(len(points.columns) == 2, "points")
        return Experiment(
            alphabet=alphabet,
            alphabet_name=document.alphabet_name,
            drawing=None if drawing is None else as_cells(self._array(drawing, *alphabet.size.shape)),
            test=test,
            held_out=settings.held_out,
            data_kind=DATA_KINDS[document.data_kind],
            points=points,
            points_name=document.points_name,
            own_code={name: checked_code(code) for name, code in document.own_code.items()},
            test_rows=None if document.test_rows is None else self._datasets[document.test_rows],
            row=None if document.row is None else self._finite(document.row, ANY),
            sources={entry.kind: self._source(entry) for entry in document.sources},
            source_name=_empty_source(document.source).kind.name,
            training=TrainingSettings.of(settings.training),
            noise=NoiseSettings.of(settings.noise),
            grow=settings.grow,
            mapping=_map_settings(settings.mapping),
            growth=GrowthSettings.of(settings.growth),
            network_history=_history(list(map(self._network, document.networks)), document.chosen_network),
            map_history=_history(list(map(self._map, document.maps)), document.chosen_map),
        )

    def _array(self, name: str, *shape: int, kinds: str = "uif") -> Array:
        array = self._arrays[name]
        fits = array.ndim == len(shape) and all(want in (ANY, n) for want, n in zip(shape, array.shape, strict=True))
        require(fits and array.dtype.kind in kinds, name)
        return frozen(array)

    def _finite(self, name: str, *shape: int) -> Array:
        array = self._array(name, *shape)
        require(not array.size or not has_gaps(as_samples(array)), name)
        return array

    def _indices(self, name: str, *shape: int) -> Array:
        array = self._array(name, *shape, kinds="ui")
        require(array.min(initial=0) >= 0, name)
        return array

    def _alphabet(self, entry: schema.Alphabet) -> Alphabet:
        size = Size(entry.width, entry.height)
        bits = self._array(entry.cells, len(entry.labels), -(-size.cells // 8), kinds="u")
        cells = np.unpackbits(bits, axis=1, count=size.cells)
        return Alphabet(cells.reshape(-1, *size.shape), entry.labels).precomputed()

    def _dataset(self, entry: schema.Dataset) -> Dataset:
        data = Dataset(self._array(entry.values, len(entry.labels), len(entry.names)), entry.labels, entry.names)
        data.check_labels()
        return data.precomputed()

    def _source(self, entry: schema.Source) -> Source:
        source = _empty_source(entry.kind)
        declared = {each.name: each.metadata for each in fields(source)}
        _require_known(entry.settings, source.specs())
        _require_known(entry.arrays, source.data())
        data: dict[str, Any] = {}
        for name, member in entry.arrays.items():
            data[name] = self._finite(member, *declared[name]["shape"]).astype(declared[name]["dtype"], copy=False)
        if entry.table is not None:
            data["table"], data["columns"] = self._table_and_columns(entry)
        return source.changed(name=entry.name, **entry.settings, **data)

    def _table_and_columns(self, entry: schema.Source | schema.Samples) -> tuple[Table | None, Columns | None]:
        if entry.table is None or entry.columns is None:
            return None, None
        table, columns = self._tables[entry.table], msgspec.convert(entry.columns, Columns, from_attributes=True)
        places = [*columns.learned, *columns.logs, columns.label or 0, columns.name or 0]
        require(max(places) < table.numbers.shape[1], "columns")
        return table, columns

    def _table(self, entry: schema.Table) -> Table:
        numbers = self._array(entry.numbers, ANY, ANY if entry.header is None else len(entry.header), kinds="f")
        rows, width = numbers.shape
        require(rows > 0 and all(len(text) == rows for text in entry.texts.values()), "table")
        require(all(0 <= index < width for index in (*entry.texts, *entry.digits)), "table")
        notation = Notation(entry.decimal_comma, entry.digits)
        return Table(entry.header, numbers, entry.texts, tuple(Aside(*each) for each in entry.asides), notation)

    def _picture(self, name: str | None) -> Array | None:
        picture = None if name is None else self._array(name, ANY, ANY, 3)
        require(picture is None or (picture.dtype == np.uint8 and picture.size > 0), "picture")
        return picture

    def _network(self, entry: schema.Network) -> NetworkResult:
        settings, size = TrainingSettings.of(entry.settings), Size(*entry.size)
        columns = tuple(entry.columns)
        require(not columns or (size == (len(columns), 1) and settings.inputs.can_read(columns)), "columns")
        shapes = layer_shapes(settings, size, len(output_labels(entry.classes, columns)))
        layers, start = self._layers(entry.layers, shapes), self._layers(entry.start, shapes) if entry.start else None
        errors = self._indices(entry.errors, ANY)
        kept: Sequence[Data] = self._datasets if columns else self._alphabets
        learned = None if entry.learned is None else kept[entry.learned]
        described = entry.fingerprint, size, entry.classes, columns
        if learned:
            require((learned.fingerprint, learned.size, learned.classes, learned.columns) == described, "learned")
        scaling = None if entry.scaling is None else Scaling(*self._finite(entry.scaling, 2, size.cells))
        require(bool(scaling) == settings.is_standardised, "scaling")
        require(not scaling or bool(scaling.spreads.min() > 0), "scaling")
        losses = None if entry.losses is None else self._finite(entry.losses, len(errors))
        require(len(set(entry.classes)) == len(entry.classes), "classes")
        network = Network(
            settings, entry.classes, size, layers, errors, entry.outcome, entry.step, entry.pattern_count,
            entry.fingerprint, columns, scaling, losses, entry.automatic_rate, _check(entry.check),
        )  # fmt: skip
        if found := network.check and network.check.difference:
            require(max(found.shown, found.unit) < len(network.outputs) and found.input < shapes[0][0], "check")
        require(len(errors) == network.step // network.steps_per_pass, entry.errors)
        test_curve = TestCurve(entry.test_curve.fingerprint, entry.test_curve.points) if entry.test_curve else None
        return NetworkResult(
            network, learned, entry.label_type, start, test_curve=test_curve, source=entry.source, number=entry.number
        )

    def _layers(self, names: list[str], shapes: list[tuple[int, int]]) -> list[Array]:
        layers = [self._array(name, *shape, kinds="f") for name, shape in zip(names, shapes, strict=True)]
        require(all(np.isfinite(layer).all() for layer in layers), "layers")
        return layers

    def _samples_of(self, entry: schema.Samples) -> Samples:
        dimensions, retina = len(entry.names), Size(*entry.retina) if entry.retina else None
        values = as_samples(self._array(entry.values, len(entry.labels) if entry.labels else ANY, dimensions))
        require(len(values) > 0 and (retina is None or retina.cells == dimensions), "samples")
        require((entry.means is None) == (entry.spreads is None), "means")
        rows = None if entry.rows is None else self._indices(entry.rows, len(values))
        scaling = None
        if entry.means is not None and entry.spreads is not None:
            require(all(0 <= dimension < dimensions for dimension in entry.log_units), "log_units")
            means, spreads = self._finite(entry.means, dimensions), self._finite(entry.spreads, dimensions)
            scaling = Scaling(means, spreads, entry.log_units)
        kind = _empty_source(entry.kind).kind
        require(kind.dimensions in (None, dimensions), "kind")
        require(retina is not None or kind.dimensions is not None or not kind.is_pictured, "retina")
        table, columns = self._table_and_columns(entry)
        last_row, row_count = len(values) - 1 if rows is None else rows.max(), len(values) + entry.left_out
        require(last_row < row_count and (not table or len(table.numbers) == row_count), "rows")
        categories = numbered_categories(entry.categories, len(columns.measures) if columns else dimensions)
        require(len(categories) == (len(columns.categories) if columns else 0), "categories")
        levels = sum(len(category.levels) for category in categories)
        require(not columns or len(columns.measures) + levels == dimensions, "table")
        require(kind.has_columns or not has_gaps(values), "samples")
        require((kind is PICTURE) == (entry.picture is not None), "picture")
        return Samples(
            kind, values, entry.names, entry.labels, retina, rows, entry.left_out, scaling, table, columns,
            self._picture(entry.picture), categories,
        ).precomputed()  # fmt: skip

    def _map(self, entry: schema.FixedMap | schema.GrowingMap) -> MapResult:
        samples, growth_state = self._samples[entry.samples], None
        if isinstance(entry, schema.GrowingMap):
            plan = MapPlan(samples, GrowthSettings.of(entry.settings))
            plan = replace(plan, origin=self._growth_state(entry.origin, plan.inputs) if entry.origin else None)
            run, growth_state = plan.run(), self._growth_state(entry.state, plan.inputs)
            neurons = run.map(growth_state)
        else:
            settings = _map_settings(entry.settings).sized_for(len(samples))
            plan, lattice = MapPlan(samples, settings), Lattice.of(settings)
            run, weights = plan.run(), self._finite(entry.weights, len(lattice), samples.dimensions)
            is_done, check = entry.step == run.total_steps, _check(entry.check)
            neurons = Map(weights, lattice.edges, lattice, entry.step, is_done, check=check)
            if settings.supervised:
                class_weights = self._finite(entry.class_weights or "", len(lattice), plan.inputs - samples.dimensions)
                neurons = replace(neurons, class_weights=class_weights)
        column_count = len(samples.table.names) if samples.table else 0
        require(entry.colour_by is None or entry.colour_by < column_count, "colour")
        require(max([neurons.step, *(step for step, _, _ in entry.curves)]) <= run.total_steps, "step")
        new_rows = None if entry.new_rows is None else self._samples[entry.new_rows]
        require(new_rows is None or new_rows.dimensions == samples.dimensions, "new_rows")
        return MapResult(
            plan,
            neurons,
            entry.curves,
            growth_state,
            entry.groups,
            entry.label_type,
            new_rows,
            entry.colour_by,
            source=entry.source,
            number=entry.number,
        )

    def _growth_state(self, entry: schema.GrowthState, dimensions: int) -> GrowingMapSnapshot:
        weights = self._finite(entry.weights, dimensions, ANY)
        count, links = weights.shape[1], self._indices(entry.links, ANY, 3)
        require(2 <= count <= GrowthSettings.specs()["max_neurons"].high, entry.weights)
        require(links[:, :2].max(initial=0) < count, entry.links)
        normalisation = Normalisation(self._finite(entry.centre, dimensions), entry.scale)
        statistics = self._finite(entry.marks, 3, count)
        death_sites = self._finite(entry.death_sites, DEATH_SITES_KEPT, dimensions + 1).astype(float)
        arrays = weights, statistics, links, death_sites
        return GrowingMapSnapshot(entry.step, entry.done, normalisation, *arrays, entry.deaths, entry.earlier_steps)


def _check(entry: schema.Check | None) -> RuleCheck | None:
    return RuleCheck(entry.matches, Difference(*entry.difference) if entry.difference else None) if entry else None


def _empty_source(kind: str) -> Source:
    _require_known([kind], SOURCES)
    return SOURCES[kind]


def _map_settings(values: schema.Values) -> MapSettings:
    settings = MapSettings.of(values)
    _require_known([settings.recipe], MAP_RECIPES)
    return settings


def _require_known(names: Iterable[str], known: Container[str]) -> None:
    for name in names:
        if name not in known:
            raise UnknownSetting(name)


def _history(results: Sequence[R], chosen: int | None) -> ResultHistory[R]:
    numbers = [each.number for each in results]
    require(numbers == sorted(set(numbers)) and chosen in (None, *numbers), "number")
    return ResultHistory(tuple(results), chosen, max(numbers, default=0))


def require(condition: bool, part: str) -> None:
    """Refuse the file as damaged, naming this part, unless the condition is true."""
    if not condition:
        raise ValueError(part)
