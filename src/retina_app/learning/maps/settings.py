"""The settings of the Kohonen map and of the growing map."""

import math
from dataclasses import dataclass, replace
from typing import Any, Self

from ...errors import RetinaError
from ...language import tr, tr_noop
from ...limits import MAX_MAP_SIDE
from ...settings import Settings, seed_setting, setting
from ..own_rule.code import checked_code

LINES = "chain", "ring"
PHASE_SETTINGS = "ordering", "refining_radius", "refining_rate", "tuning", "tuning_radius", "tuning_rate"
MOST_AUTOMATIC_NEURONS = 600
NEURONS_PER_CITY = 4
USUAL_ASPECT = 1.5  # columns to a row


def _side_setting(title: str, help: str, high: int) -> Any:
    return setting(10, title, help, low=1, high=high, automatic=True, basic=True)


def _steps_setting() -> Any:
    return setting(
        None,
        tr_noop("Steps"),
        tr_noop("How many samples are presented. Automatic grows with the number of neurons."),
        kind=int,
        low=1,
        high=100_000_000,
        automatic=True,
    )


def _supervised_setting() -> Any:
    help = tr_noop("Learn the class too, as further columns. It counts as unknown when a sample is placed.")
    return setting(False, tr_noop("Supervised"), help)


@dataclass(frozen=True, kw_only=True)
class MapSettings(Settings):
    recipe: str = "course"  # the one that these settings started from
    code: str = ""  # the student's rule, with the recipe for that
    rows: int | None = _side_setting(
        tr_noop("Rows"), tr_noop("The height of the map. Automatic follows the number of samples."), MAX_MAP_SIDE
    )
    columns: int | None = _side_setting(
        tr_noop("Columns"), tr_noop("The width of the map, or the neurons of a chain or a ring."), MAX_MAP_SIDE**2
    )
    topology: str = setting(
        "sheet",
        tr_noop("Topology"),
        tr_noop("A torus joins opposite edges. A chain or a ring lines all the neurons up in one row."),
        choices={
            "sheet": tr_noop("Sheet"),
            "torus": tr_noop("Torus"),
            "chain": tr_noop("Chain"),
            "ring": tr_noop("Ring"),
        },
        basic=True,
    )
    lattice: str = setting(
        "rectangular",
        tr_noop("Lattice"),
        tr_noop("A neuron touches eight others on a rectangular lattice, six on a hexagonal one."),
        choices={"rectangular": tr_noop("Rectangular"), "hexagonal": tr_noop("Hexagonal")},
    )
    neighbourhood: str = setting(
        "uniform",
        tr_noop("Neighbourhood"),
        tr_noop("Uniform moves all the winner's neighbours alike; Gaussian fades with distance."),
        choices={"uniform": tr_noop("Uniform"), "gaussian": tr_noop("Gaussian")},
    )
    start: str = setting(
        "automatic",
        tr_noop("Start"),
        tr_noop(
            "Small random weights, or a flat sheet along the principal components. Automatic takes the sheet in batch."
        ),
        choices={"automatic": tr_noop("Automatic"), "random": tr_noop("Random"), "pca": tr_noop("Principal axes")},
    )
    steps: int | None = _steps_setting()
    batch_passes: int = setting(
        0,
        tr_noop("Batch passes"),
        tr_noop("Above 0, learn from all the samples at once, this many times. Suits large tables."),
        high=10_000,
    )
    glimpse: int = setting(
        0,
        tr_noop("Samples per neuron"),
        tr_noop("Above 0, batch passes before phase 3 draw only this many samples for each neuron, which is quicker."),
        high=1_000_000,
    )
    seed: int = seed_setting()
    supervised: bool = _supervised_setting()
    schedule: str = setting(
        "phases",
        tr_noop("Schedule"),
        tr_noop("The rate and the radius shrink in three phases, or keep their first values to the end."),
        choices={"phases": tr_noop("Three phases"), "constant": tr_noop("Constant")},
    )
    radius: float | None = setting(
        None,
        tr_noop("Radius"),
        tr_noop("The neighbourhood at the start. Automatic is a little over half the map."),
        kind=float,
        high=10_000,
        automatic=True,
    )
    rate: float = setting(
        0.3, tr_noop("Rate"), tr_noop("η at the start. The rates of phases 2 and 3 follow it in proportion.")
    )
    ordering: float = setting(0.1, tr_noop("Phase 1 length"), tr_noop("The share of the run spent on rough ordering."))
    refining_radius: float | None = setting(
        None,
        tr_noop("Phase 2 radius"),
        tr_noop("The neighbourhood when refinement begins. Automatic is a fifth of the map."),
        kind=float,
        high=10_000,
        automatic=True,
    )
    refining_rate: float = setting(0.12, tr_noop("Phase 2 rate"), tr_noop("η at the start of refinement."))
    tuning: float = setting(0.3, tr_noop("Phase 3 length"), tr_noop("The share of the run spent on fine tuning."))
    tuning_radius: float | None = setting(
        0.0,
        tr_noop("Phase 3 radius"),
        tr_noop("At 0 the winner moves alone. Automatic is about 1, which keeps a Gaussian lattice from tearing."),
        high=10_000,
        automatic=True,
    )
    tuning_rate: float = setting(0.02, tr_noop("Phase 3 rate"), tr_noop("η at the start of fine tuning."))

    def __post_init__(self) -> None:
        super().__post_init__()
        checked_code(self.code)
        if self.ordering + self.tuning > 1:
            raise RetinaError(tr("Phases 1 and 3 together cannot be longer than the run."))
        rows, columns = self.rows or 1, self.columns or 1
        if self.topology == "torus" and self.lattice == "hexagonal" and rows % 2 and rows > 1:
            raise RetinaError(tr("A hexagonal torus needs an even number of rows."))
        if columns > (most := MAX_MAP_SIDE**2 // rows if self.is_line else MAX_MAP_SIDE):
            replace(self.specs()["columns"], high=most).check(columns)

    def saved(self) -> dict[str, Any]:
        return {"recipe": self.recipe} | ({"code": self.code} if self.code else {}) | self.values()

    @property
    def is_line(self) -> bool:
        return self.topology in LINES

    @property
    def shape(self) -> tuple[int, int]:
        """The lattice's rows and columns, once `sized_for` has settled them."""
        assert self.rows
        assert self.columns
        return (1, self.rows * self.columns) if self.is_line else (self.rows, self.columns)

    def changed(self, **values: Any) -> Self:
        """The later rates follow the first, unless they are given too.

        A chain or a ring is sized by one number, and a change of topology keeps about as many neurons.
        """
        if "rate" in values and (rate := self.specs()["rate"].check(values["rate"])) != self.rate:
            model = self if self.rate else MapSettings()  # the later rates cannot be scaled from a rate of 0
            for name in "refining_rate", "tuning_rate":
                values.setdefault(name, min(float(f"{getattr(model, name) * rate / model.rate:.6g}"), 1))
        given = {name: self.specs()[name].check(values[name]) for name in ("rows", "columns") if name in values}
        neurons = self.rows and self.columns and self.rows * self.columns
        if values.get("topology", self.topology) not in LINES:
            side = neurons and math.isqrt(neurons)
            values = ({"rows": side, "columns": side} if self.is_line else {}) | values
        elif given.get("rows") != 1 or "columns" not in given:
            sizes = list(filter(None, given.values()))
            values |= {"rows": 1, "columns": math.prod(sizes) if sizes else None if given else neurons}
        return super().changed(**values)

    @property
    def has_phases(self) -> bool:
        return self.schedule != "constant"

    def without_effect(self) -> dict[str, str]:
        """The settings that have no effect now. Each has a reason, which ends the sentence "It does not apply…"."""
        reasons: dict[str, str] = {}
        if self.schedule == "constant":
            reasons |= dict.fromkeys(PHASE_SETTINGS, tr("to a constant schedule"))
        if self.batch_passes:
            reasons |= dict.fromkeys(["steps", "rate", "refining_rate", "tuning_rate"], tr("in batch"))
        else:
            reasons["glimpse"] = tr("without {flag}", flag="--batch-passes")
        if self.is_line:
            reasons["lattice"] = tr("to a chain or a ring")
        return reasons

    def sized_for(self, sample_count: int) -> Self:
        """Replace an automatic size: about 5·√n neurons for n samples, or a few for each on a ring."""
        if self.rows and self.columns:
            return self
        wanted = NEURONS_PER_CITY * sample_count if self.topology == "ring" else 5 * math.sqrt(sample_count)
        neurons = min(max(wanted, 4), MOST_AUTOMATIC_NEURONS * (5 if self.topology == "ring" else 1))
        if self.is_line:
            return replace(self, rows=1, columns=self.columns or round(neurons))
        rows = self.rows or round(neurons / self.columns if self.columns else math.sqrt(neurons / USUAL_ASPECT))
        rows = min(max(rows, 1), MAX_MAP_SIDE)
        rows += rows % 2 if self.topology == "torus" and not self.rows else 0
        return replace(self, rows=rows, columns=self.columns or min(max(round(neurons / rows), 2), MAX_MAP_SIDE))


@dataclass(frozen=True, kw_only=True)
class GrowthSettings(Settings):
    max_neurons: int = setting(
        60,
        tr_noop("Most neurons"),
        tr_noop("The network stops growing at this size, or sooner when there are few samples."),
        low=2,
        high=2000,
        basic=True,
    )
    steps: int | None = _steps_setting()
    seed: int = seed_setting()
    supervised: bool = _supervised_setting()
    birth_every: int = setting(200, tr_noop("Birth every"), tr_noop("Steps between two births."), low=1, high=1_000_000)
    rate: float = setting(0.05, tr_noop("Winner's rate"), tr_noop("How far the winner moves towards the sample."))
    neighbour_rate: float = setting(
        0.002, tr_noop("Neighbours' rate"), tr_noop("How far the neurons linked to the winner move.")
    )
    max_age: int = setting(
        100,
        tr_noop("Link lifetime"),
        tr_noop("A link breaks when its neurons have won this often without using it."),
        low=1,
        high=30_000,
    )
    patience: float = setting(
        6.0,
        tr_noop("Patience"),
        tr_noop("A neuron dies when the largest error is this many times its own usefulness."),
        low=0.1,
        high=1e9,
    )
    lenient: bool = setting(
        True,
        tr_noop("Lenient"),
        tr_noop("Beyond three dimensions every neuron seems of little use: be more patient there."),
    )
