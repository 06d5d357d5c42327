"""A step's heading, and the experiment that it sets up."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np
from msgspec import Meta, Struct

from ..alphabet import Alphabet
from ..analysis.clouds import CLOUDS, starting_points
from ..analysis.columns import Columns
from ..analysis.table_rows import columns_with_class, labelled_rows
from ..errors import RetinaError
from ..formats.examples import EXAMPLES
from ..formats.tables.read import load_table
from ..language import tr
from ..learning.maps.recipes import MAP_RECIPES
from ..learning.own_rule.code import read_code
from ..learning.perceptron.examples import output_labels
from ..learning.perceptron.recipes import RECIPES
from ..project.alphabets import load_alphabet
from ..project.choosing import with_points, with_table
from ..project.examples import example
from ..project.experiment import SETTINGS_FIELDS, Experiment
from ..project.own_rules import MAP_RULE, rule_kind
from ..settings import Spec
from ..sources.alphabet import ALPHABET
from ..sources.catalogue import SOURCE_SPECS, SOURCES
from ..sources.table import TABLE as TABLE_SAMPLES
from ..sources.table import TableSource
from .blocks import Block
from .checker import check_drawing
from .facts import drawing_from
from .step_states import set_by_hand


class Heading(Struct):
    title: str = ""
    tab: Literal["perceptron", "noise", "kohonen"] = "perceptron"
    views: list[str] = []
    alphabet: str = ""
    test: str = ""
    held_out: Annotated[float, Meta(ge=0, lt=1)] = 0
    drawing: list[str] = []
    points: str = ""
    table: str = ""
    columns: list[str] = []
    label: str | None = None
    recipe: str = ""
    starter: str = ""
    weights: list[list[float]] = []
    weights_from: str = ""
    training: dict[str, Any] = {}
    noise: dict[str, Any] = {}
    source: dict[str, Any] = {}
    mapping: dict[str, Any] = {}
    growth: dict[str, Any] | None = None

    @property
    def is_about_maps(self) -> bool:
        return self.tab == "kohonen"


class LabFiles:
    """The files that a lab's steps can name."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._alphabets: dict[str, Alphabet] = {}

    def path(self, name: str) -> Path:
        """The path of a file in the lab's folder.

        A path outside it is refused. Otherwise, packing a colleague's lab could hand out one's own private files.
        """
        path = self._folder / name
        if "\0" in name or not path.resolve().is_relative_to(self._folder.resolve()):
            raise RetinaError(tr("“{name}” is outside the lab's folder.", name=name))
        return path

    def exists(self, name: str) -> bool:
        return (self._folder / name).exists()

    def is_bundled(self, name: str, bundled: Mapping[str, object]) -> bool:
        return name in bundled and not self.exists(name)

    def alphabet(self, name: str) -> Alphabet:
        if name not in self._alphabets:
            alphabet = example(name) if self.is_bundled(name, EXAMPLES) else load_alphabet(self.path(name))
            self._alphabets[name] = alphabet.precomputed()
        return self._alphabets[name]


def setup_of(block: Block, heading: Heading, files: LabFiles) -> Experiment:
    """`block` is the heading's text, whose lines the errors name."""
    setup = Experiment(grow=heading.growth is not None, held_out=heading.held_out)
    for key, bundled in ("alphabet", EXAMPLES), ("test", EXAMPLES), ("points", CLOUDS):
        name = getattr(heading, key)
        if name.replace("-", "").isalpha() and not files.exists(name):  # It looks like a bundled name, not a file's.
            block.require_known(name, bundled, key)
    if heading.alphabet:
        setup = _with_alphabet(block, setup, heading, files)
    elif heading.test or heading.drawing:
        raise block.fault(tr("“{name}” is missing.", name="alphabet"))
    if heading.table:
        with block.errors_at("table"):
            setup = _with_table(setup, heading, files)
    if heading.points:
        with block.errors_at("points"):
            setup = _with_points(setup, heading, files)
    with block.errors_at("test" if heading.test else "held_out"):
        if tested := setup.split[1]:
            tested.require_labels_among(setup.data.classes)
        elif heading.held_out and not len(setup.data):
            raise RetinaError(tr("“{name}” is missing.", name="alphabet"))
        elif heading.held_out:
            raise RetinaError(tr("This needs several different drawings per label."))
    setup = _with_recipe(block, setup, heading)
    for group in SETTINGS_FIELDS.values():
        settings = getattr(setup, group)
        changes = _checked(block, settings.specs(), getattr(heading, group) or {})
        with block.errors_at(group):
            setup = replace(setup, **{group: settings.changed(**changes)})
    setup = _with_source(block, setup, dict(heading.source))
    if heading.is_about_maps and MAP_RULE.is_chosen(setup) and setup.samples().gap_count:
        raise block.fault(tr("A student's rule cannot learn a table that has missing values."), "table")
    if heading.starter:
        with block.errors_at("starter"):
            setup = _with_starter(setup, heading, files)
    if heading.weights:
        with block.errors_at("weights"):
            setup = _with_weights(setup, heading.weights)
    return setup


def _with_alphabet(block: Block, setup: Experiment, heading: Heading, files: LabFiles) -> Experiment:
    name = heading.alphabet
    with block.errors_at("alphabet"):
        alphabet = files.alphabet(name)
    with block.errors_at("test"):
        test = files.alphabet(heading.test) if heading.test else None
    check_drawing(block, heading.drawing, alphabet.size.shape)
    return replace(
        setup,
        alphabet=alphabet,
        alphabet_name=EXAMPLES[name] if files.is_bundled(name, EXAMPLES) else Path(name).stem,
        drawing=drawing_from(heading.drawing) if heading.drawing else None,
        test=test,
        source_name=ALPHABET.name if heading.is_about_maps else setup.source_name,
    )


def _with_table(setup: Experiment, heading: Heading, files: LabFiles) -> Experiment:
    """The perceptron learns the table, unless the step is about a map or gives it other data."""
    table, name = load_table(files.path(heading.table)), Path(heading.table).stem
    setup = replace(setup, source_name=TABLE_SAMPLES.name)
    if heading.is_about_maps or heading.alphabet or heading.points:
        columns = Columns.choose(table, heading.columns, heading.label)
        return replace(setup, **setup.changes_for(TableSource(name=name, table=table, columns=columns)))
    columns = columns_with_class(table, heading.columns, heading.label)
    labelled_rows(table, columns)  # This raises an error that says why, if the rows cannot be learned.
    return replace(setup, **with_table(setup, table, name, columns))


def _with_points(setup: Experiment, heading: Heading, files: LabFiles) -> Experiment:
    name = heading.points
    if heading.is_about_maps or heading.alphabet:
        raise RetinaError(tr("“points” are for the perceptron, in place of an alphabet."))
    if files.is_bundled(name, CLOUDS):
        return replace(setup, **with_points(setup, starting_points(name), CLOUDS[name].title))
    table = load_table(files.path(name))
    points = labelled_rows(table, columns_with_class(table)).data
    if len(points.columns) != 2 or len(points) != len(table.numbers):
        raise RetinaError(tr("Each point needs two numbers and a class."))
    return replace(setup, **with_points(setup, points, Path(name).stem))


def _with_recipe(block: Block, setup: Experiment, heading: Heading) -> Experiment:
    if heading.is_about_maps:
        recipe = heading.recipe or setup.source.kind.recipe
        block.require_known(recipe, MAP_RECIPES, "recipe")
        return replace(setup, mapping=MAP_RECIPES[recipe])
    if not heading.recipe:
        return setup
    block.require_known(heading.recipe, RECIPES, "recipe")
    return replace(setup, training=setup.training.with_recipe(heading.recipe, setup.data))


def _with_starter(setup: Experiment, heading: Heading, files: LabFiles) -> Experiment:
    """The file is only read here. It runs once a student has seen it and agreed."""
    kind = rule_kind(heading.is_about_maps)
    if not kind.is_chosen(setup):
        raise RetinaError(tr('This needs recipe = "own" in the heading of the step.'))
    return replace(setup, **kind.writing(setup, read_code(files.path(heading.starter))))


def _with_weights(setup: Experiment, rows: list[list[float]]) -> Experiment:
    """`rows` has, for each output, one weight for each input and then the threshold."""
    learned = setup.split[0]
    if not len(learned):
        raise RetinaError(tr("“{name}” is missing.", name="alphabet"))
    outputs, length = len(output_labels(learned.classes, learned.columns)), learned.size.cells + 1
    if len(rows) == 1 and outputs == 2:  # The row is the second label's. The first label gets its opposite.
        rows = [[-value for value in rows[0]], rows[0]]
    if [len(row) for row in rows] != [length] * outputs:
        cause = tr(
            "“weights” takes {rows} rows of {n} numbers: the weights, then the threshold.", rows=outputs, n=length
        )
        raise RetinaError(cause)
    layer = np.array(rows, np.float32).T
    layer[-1] *= -1  # A network holds minus the thresholds.
    if not (result := set_by_hand(setup, [layer])):
        raise RetinaError(tr("Starting weights need a perceptron with one layer, joined directly to its inputs."))
    return replace(setup, network_history=setup.network_history.with_result(result))


def _with_source(block: Block, setup: Experiment, values: dict[str, Any]) -> Experiment:
    name = str(values.pop("kind", setup.source_name))
    block.require_known(name, SOURCES, "kind")
    return replace(setup, source_name=name).with_source_settings(_checked(block, SOURCE_SPECS, values))


def _checked(block: Block, specs: Mapping[str, Spec], values: dict[str, Any]) -> dict[str, Any]:
    checked = {}
    for name, value in values.items():
        block.require_known(name, specs)
        with block.errors_at(name):
            checked[name] = specs[name].check(None if value == "auto" else value)
    return checked
