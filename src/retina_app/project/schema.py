"""Project format 3: what `project.json` holds. See docs/projects.md.

These names are the file's, whatever the program calls things. Once a version is released they never
change: tests/samples/schema-3.json pins them.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from ..limits import MAX_SIDE
from ..table import LONGEST_CODE
from .questions import Prose, Question

FORMAT, VERSION = "retina-project", 3

ArrayName = str  # a .npy member of the zip
Count = Annotated[int, Meta(ge=0, le=2**62)]
Place = Count  # in one of the document's lists
Number = Annotated[int, Meta(ge=1, le=2**62)]
Side = Annotated[int, Meta(ge=1, le=MAX_SIDE)]
Values = dict[str, bool | int | float | str | None]  # settings, by their library names; a missing one has its default


class Entry(Struct, forbid_unknown_fields=True):
    pass


class Alphabet(Entry):
    width: Side
    height: Side
    labels: list[str]
    cells: ArrayName  # (labels, bytes): each drawing row by row, eight cells a byte, the first in the top bit


class Dataset(Entry):
    names: Annotated[list[str], Meta(min_length=1)]  # of the columns
    labels: list[str]
    values: ArrayName  # (labels, names)


class Table(Entry):
    header: list[str] | None
    numbers: ArrayName  # (rows, columns)
    texts: dict[int, list[str]]  # by column
    asides: list[tuple[str, Count | None, str]]  # what its file held besides: the kind, the line and the text
    decimal_comma: bool = False  # for exporting its rows, as are the digits
    digits: dict[int, Annotated[int, Meta(ge=1, le=LONGEST_CODE)]] = {}  # of the columns padded with zeros


class Columns(Entry):
    measures: list[Count]
    label: Count | None
    name: Count | None = field(name="naming")  # the column of the rows' names, if it is not the label
    categories: list[Count] = []  # the columns that are learned as categories
    logs: list[Count] = []  # the columns on a log scale
    whole_rows: bool = False  # rows with a gap are left out


class Source(Entry):
    """Each source names its own settings and arrays, so a new one changes nothing here."""

    kind: str
    name: str
    settings: Values
    arrays: dict[str, ArrayName]
    table: Place | None
    columns: Columns | None


class Settings(Entry):
    training: Values
    noise: Values
    mapping: Values
    growth: Values
    grow: bool
    held_out: Annotated[float, Meta(ge=0, lt=1)]


class TestCurve(Entry):
    fingerprint: str  # of the test patterns
    points: list[tuple[Count, float]]  # a step, and the share of those patterns that were wrong


class Check(Entry):
    """How a student's rule compared with the course's. The code itself is among the settings."""

    matches: bool
    # The step, what was shown, the output or neuron, the input; the weight before, wanted and given;
    # the kind of mistake.
    difference: tuple[Count, Annotated[int, Meta(ge=-1)], Count, Count, float, float, float, str] | None


class Network(Entry):
    number: Number
    source: str
    learned: Place | None  # among the alphabets
    fingerprint: str
    settings: Values
    classes: Annotated[list[str], Meta(min_length=1)]
    size: tuple[Number, Number]  # width, height
    layers: list[ArrayName]  # each (inputs + 1, outputs); the last row is minus the thresholds
    errors: ArrayName  # (passes,)
    outcome: Literal["learned", "pass-limit", "frozen", "diverged"] | None
    step: Count
    pattern_count: Number
    label_type: Literal["str", "int", "float", "bool"]  # what a script gave, and is given back
    start: list[ArrayName] | None  # the layers that it started from, if they were set by hand
    test_curve: TestCurve | None = None
    columns: list[str] = []  # if it learned numbers; `learned` is then among the datasets
    scaling: ArrayName | None = None  # (2, inputs): the means and the spreads, if it standardises them
    losses: ArrayName | None = None  # (passes,), if its rule measures a loss
    automatic_rate: Annotated[float, Meta(gt=0)] | None = None  # the starting rate, if its rule chose it
    check: Check | None = None


class Samples(Entry):
    kind: str
    values: ArrayName  # (n, dimensions); NaN is an unknown value
    names: Annotated[list[str], Meta(min_length=1)]
    labels: list[str] | None
    retina: tuple[Side, Side] | None
    rows: ArrayName | None  # (n,)
    left_out: Count
    means: ArrayName | None  # (dimensions,), as are the spreads
    spreads: ArrayName | None
    table: Place | None = None  # the one that they come from
    columns: Columns | None = None
    picture: ArrayName | None = None  # (height, width, 3), if they are some of its pixels
    log_units: dict[int, Annotated[float, Meta(gt=0)]] = {}  # by dimension: x became log(1 + x / unit)
    categories: list[tuple[str, Annotated[list[str], Meta(min_length=1)]]] = []  # name and levels; the last dimensions


class GrowthState(Entry):
    step: Count
    done: bool
    earlier_steps: Count
    deaths: Count
    centre: ArrayName  # (dimensions,)
    scale: Annotated[float, Meta(gt=0)]
    weights: ArrayName  # (dimensions, neurons), centred and scaled
    marks: ArrayName  # (3, neurons): error, utility, step of birth
    links: ArrayName  # (links, 3): neuron, neuron, age
    death_sites: ArrayName  # (16, dimensions + 1): the place, then the step


class Map(Entry, tag_field="kind"):
    number: Number
    source: str
    samples: Place
    settings: Values
    curves: list[tuple[Count, float, float]]  # step, quantisation error, topographic error
    groups: Number | None  # how many the user asked for
    new_rows: Place | None  # among the samples: rows placed afterwards
    label_type: Literal["str", "int", "float", "bool"]


class FixedMap(Map, tag="fixed"):
    step: Count
    weights: ArrayName  # (neurons, dimensions), row by row
    check: Check | None = None
    class_weights: ArrayName | None = None  # (neurons, classes), if it is supervised
    colour_by: Count | None = None  # a column of its table


class GrowingMap(Map, tag="growing"):
    state: GrowthState
    origin: GrowthState | None  # the network from which it carried on
    colour_by: Count | None = None  # a column of its table


class Experiment(Entry):
    """Data, settings and results: the project's own, a step's set-up, or the evidence for a goal."""

    alphabet: Place
    alphabet_name: str
    test: Place | None
    drawing: ArrayName | None  # (height, width)
    sources: list[Source]  # those that the user has touched
    source: str  # the kind that a map learns
    settings: Settings
    networks: list[Network]
    maps: list[FixedMap | GrowingMap]
    chosen_network: Number | None
    chosen_map: Number | None
    data_kind: str = "drawings"  # what the perceptron learns: drawings, points or table
    points: Place | None = None  # among the datasets, as are the test rows
    points_name: str = ""
    test_rows: Place | None = None
    row: ArrayName | None = None  # (columns,): the point or row that is asked about
    own_code: dict[str, str] = {}  # the text in each editor of “My rule”


class Step(Entry):
    name: Annotated[str, Meta(min_length=1)]
    title: str
    tab: Literal["perceptron", "noise", "kohonen"]
    setup: Experiment
    parts: list[Prose | Question]
    views: list[str] = []
    weights_from: str = ""


class Lab(Entry):
    title: str
    steps: Annotated[list[Step], Meta(min_length=1)]
    introduction: str
    personal: bool
    feedback: bool
    pictures: dict[str, ArrayName] = {}  # the bytes of a PNG, by the name that the prose gives it


class Reply(Entry):
    value: float | str | None
    late: bool
    picture: ArrayName | None  # the bytes of a PNG
    evidence: Experiment | None


class Notebook(Entry):
    student: str
    step: str
    replies: dict[str, Reply]  # by the step's name, a slash, and the question's number in it
    step_states: dict[str, Experiment]  # by the step's name
    origin: str = ""
    names: list[str] = []
    seed: Annotated[int, Meta(ge=0, lt=2**32)] | None = None


class Document(Experiment, kw_only=True):
    format: str
    version: int
    alphabets: list[Alphabet]
    samples: list[Samples]
    tables: list[Table]
    datasets: list[Dataset] = []
    label_order: list[str] = []  # gives each label its colour
    lab: Lab | None = None
    notebook: Notebook | None = None
