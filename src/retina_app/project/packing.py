"""From a project to the entries and arrays of its file."""

from dataclasses import asdict
from typing import Any

import msgspec
import numpy as np

from ..alphabet import Alphabet
from ..analysis.columns import Columns
from ..analysis.samples import Samples
from ..arrays import Array
from ..data import Data
from ..learning.maps.growing_training import GrowingMapSnapshot
from ..learning.own_rule.check import RuleCheck
from ..sources.source import Source
from ..table import Table
from . import schema
from .experiment import Experiment
from .notebook import Lab, LabStep, Notebook, Reply
from .results import MapResult, NetworkResult
from .work import Project


def pack(project: Project) -> tuple[schema.Document, dict[str, Array]]:
    packer = _Packer()
    return packer.document(project), dict(packer.arrays.values())


class _Packer:
    """Data that several results share is written once."""

    def __init__(self) -> None:
        self.arrays: dict[object, tuple[str, Array]] = {}
        self._alphabets: dict[Alphabet, int] = {}
        self._datasets: dict[Data, int] = {}
        self._tables: dict[Table, int] = {}
        self._samples: dict[bytes, tuple[int, schema.Samples]] = {}

    def document(self, project: Project) -> schema.Document:
        work = self._experiment(project)
        lab, notebook = self._lab(project.lab) if project.lab else None, self._notebook(project.notebook)
        return schema.Document(
            **msgspec.structs.asdict(work),
            format=schema.FORMAT,
            version=schema.VERSION,
            alphabets=list(map(self._alphabet, self._alphabets)),
            datasets=list(map(self._dataset, self._datasets)),
            samples=[entry for _, entry in self._samples.values()],
            tables=list(map(self._table, self._tables)),
            label_order=list(project.label_order),
            lab=lab,
            notebook=notebook,
        )

    def _lab(self, lab: Lab) -> schema.Lab:
        steps = list(map(self._step, lab.steps))
        pictures = {name: self._array(np.frombuffer(png, np.uint8)) for name, png in lab.pictures.items()}
        return schema.Lab(lab.title, steps, lab.introduction, lab.personal, lab.feedback, pictures)

    def _step(self, step: LabStep) -> schema.Step:
        setup, parts, views = self._experiment(step.setup), list(step.parts), list(step.views)
        return schema.Step(step.name, step.title, step.tab, setup, parts, views, step.weights_from)

    def _notebook(self, notebook: Notebook) -> schema.Notebook:
        replies = {key: self._reply(reply) for key, reply in notebook.replies.items()}
        step_states = {name: self._experiment(step_state) for name, step_state in notebook.step_states.items()}
        return schema.Notebook(
            notebook.student, notebook.step, replies, step_states, notebook.origin, [*notebook.names], notebook.seed
        )

    def _reply(self, reply: Reply) -> schema.Reply:
        picture = self._array(np.frombuffer(reply.picture, np.uint8)) if reply.picture else None
        evidence = self._experiment(reply.evidence) if reply.evidence else None
        return schema.Reply(reply.value, reply.late, picture, evidence)

    def _experiment(self, project: Experiment) -> schema.Experiment:
        alphabet = self._place_of(project.alphabet)
        test = self._place_of(project.test) if project.test else None
        networks = list(map(self._network, project.network_history.results))
        maps = list(map(self._map, project.map_history.results))
        groups = project.training, project.noise, project.mapping, project.growth
        training, noise, mapping, growth = (each.saved() for each in groups)
        return schema.Experiment(
            alphabet=alphabet,
            alphabet_name=project.alphabet_name,
            test=test,
            drawing=self._optional(project.drawing),
            sources=list(map(self._source, project.sources.values())),
            source=project.source_name,
            settings=schema.Settings(training, noise, mapping, growth, project.grow, project.held_out),
            networks=networks,
            maps=maps,
            chosen_network=project.network_history.chosen,
            chosen_map=project.map_history.chosen,
            data_kind=project.data_kind.name,
            points=self._place_of(project.points) if project.points else None,
            points_name=project.points_name,
            test_rows=self._place_of(project.test_rows) if project.test_rows else None,
            row=self._optional(project.row),
            own_code=dict(project.own_code),
        )

    def _array(self, array: Array, key: object = None) -> str:
        return self.arrays.setdefault(key or id(array), (f"arrays/{len(self.arrays)}.npy", array))[0]

    def _optional(self, array: Array | None) -> str | None:
        return None if array is None else self._array(array)

    def _place_of(self, data: Data) -> int:
        if isinstance(data, Alphabet):
            return self._alphabets.setdefault(data, len(self._alphabets))
        return self._datasets.setdefault(data, len(self._datasets))

    def _dataset(self, data: Data) -> schema.Dataset:
        return schema.Dataset(list(data.columns), data.labels, self._array(data.patterns))

    def _alphabet(self, alphabet: Alphabet) -> schema.Alphabet:
        return schema.Alphabet(*alphabet.size, alphabet.labels, self._array(np.packbits(alphabet.flat, axis=1)))

    def _source(self, source: Source) -> schema.Source:
        data = source.data()
        table, columns = self._place_of_table(data.pop("table", None)), _columns(data.pop("columns", None))
        arrays = {name: self._array(array) for name, array in data.items() if array is not None}
        return schema.Source(source.kind.name, source.name, source.saved(), arrays, table, columns)

    def _place_of_table(self, table: Table | None) -> int | None:
        return self._tables.setdefault(table, len(self._tables)) if table else None

    def _table(self, table: Table) -> schema.Table:
        asides = [(each.kind, each.line, each.text) for each in table.asides]
        return schema.Table(table.header, self._array(table.numbers), table.texts, asides, **asdict(table.notation))

    def _network(self, result: NetworkResult) -> schema.Network:
        network = result.network
        return schema.Network(
            number=result.number,
            source=result.source,
            learned=self._place_of(result.learned) if result.learned else None,
            fingerprint=network.fingerprint,
            settings=network.settings.saved(),
            classes=network.classes,
            size=network.size,
            layers=list(map(self._array, network.layers)),
            start=list(map(self._array, result.start)) if result.start else None,
            test_curve=schema.TestCurve(*result.test_curve) if result.test_curve else None,
            errors=self._array(network.errors),
            outcome=network.outcome,
            step=int(network.step),
            pattern_count=network.pattern_count,
            columns=list(network.columns),
            scaling=self._array(np.array([scaling.means, scaling.spreads])) if (scaling := network.scaling) else None,
            losses=self._optional(network.losses),
            automatic_rate=network.automatic_rate,
            check=_check(network.check),
            label_type=result.label_type,  # type: ignore[arg-type]
        )

    def _map(self, result: MapResult) -> schema.FixedMap | schema.GrowingMap:
        plan = result.plan
        shared: dict[str, Any] = {
            "number": result.number,
            "source": result.source,
            "samples": self._place_of_samples(plan.samples),
            "settings": plan.settings.saved(),
            "curves": [(int(step), float(first), float(second)) for step, first, second in result.curves],
            "groups": result.groups,
            "new_rows": self._place_of_samples(result.new_rows) if result.new_rows else None,
            "label_type": result.label_type,
            "colour_by": result.colour_by,
        }
        if result.growth_state:
            origin = self._growth_state(plan.origin) if plan.origin else None
            return schema.GrowingMap(**shared, state=self._growth_state(result.growth_state), origin=origin)
        weights, class_weights = self._array(result.map.weights), self._optional(result.map.class_weights)
        step, check = int(result.map.step), _check(result.map.check)
        return schema.FixedMap(**shared, step=step, weights=weights, class_weights=class_weights, check=check)

    def _place_of_samples(self, samples: Samples) -> int:
        scaling = samples.scaling
        rows, means, spreads = (
            None if array is None else self._array(array, (array.dtype, array.tobytes()))
            for array in (samples.rows, scaling.means if scaling else None, scaling.spreads if scaling else None)
        )
        values = self._array(samples.values, samples.fingerprint)
        entry = schema.Samples(
            kind=samples.kind.name,
            values=values,
            names=samples.names,
            labels=samples.labels,
            retina=samples.retina,
            rows=rows,
            left_out=samples.left_out,
            means=means,
            spreads=spreads,
            table=self._place_of_table(samples.table),
            columns=_columns(samples.columns),
            picture=self._optional(samples.picture),
            log_units=scaling.log_units if scaling else {},
            categories=[(category.name, category.levels) for category in samples.categories],
        )
        return self._samples.setdefault(msgspec.json.encode(entry), (len(self._samples), entry))[0]

    def _growth_state(self, growth_state: GrowingMapSnapshot) -> schema.GrowthState:
        return schema.GrowthState(
            step=int(growth_state.step),
            done=bool(growth_state.done),
            earlier_steps=int(growth_state.earlier_steps),
            deaths=int(growth_state.deaths),
            weights=self._array(growth_state.weights),
            marks=self._array(growth_state.statistics),
            links=self._array(growth_state.links),
            death_sites=self._array(growth_state.death_sites),
            centre=self._array(growth_state.normalisation.centre),
            scale=float(growth_state.normalisation.scale),
        )


def _check(check: RuleCheck | None) -> schema.Check | None:
    return schema.Check(check.matches, check.difference) if check else None


def _columns(columns: Columns | None) -> schema.Columns | None:
    return msgspec.convert(columns, schema.Columns | None, from_attributes=True)
