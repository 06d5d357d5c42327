"""The course's three phases: how the rate and the radius shrink."""

import math
from dataclasses import dataclass

import numpy as np

from ...arrays import Floats, Indices
from ...language import tr_noop
from .lattice import Lattice
from .settings import MapSettings

PHASE_TITLES = [tr_noop("ordering"), tr_noop("refinement"), tr_noop("fine tuning")]
# A large map fits its samples closely anyway and tears more easily, so it ends with a wider neighbourhood.
LAST_RADIUS_BY_SIDE = (18, 20, 30), (0.72, 1.05, 1.5)


@dataclass(frozen=True)
class Phases:
    settings: MapSettings
    lattice: Lattice

    @property
    def total(self) -> int:
        """Steps, or passes in batch."""
        return self.settings.batch_passes or self.settings.steps or max(20_000, 50 * len(self.lattice))

    @property
    def starts(self) -> tuple[int, int, int]:
        """The first step of each phase. A constant schedule never leaves the first."""
        if self.settings.schedule == "constant":
            return 0, self.total, self.total
        refining = round(self.settings.ordering * self.total)
        tuning = int(self.settings.tuning * self.total)
        if self.settings.batch_passes and self.settings.tuning_radius == 0:
            # One pass with the winners alone fits the samples. More would disorder the lattice.
            tuning = min(tuning, 1)
        return 0, refining, max(refining, self.total - tuning)

    def rates(self, steps: Indices) -> Floats:
        """(n,): η at each of the (n,) steps."""
        settings = self.settings
        if settings.schedule == "constant":
            return np.full(len(steps), settings.rate)
        at_starts = [settings.rate, settings.refining_rate, settings.tuning_rate, settings.tuning_rate / 4]
        return np.interp(steps, [*self.starts, self.total], at_starts)

    def radii(self, steps: Indices) -> Floats:
        """(n,): the radius at each of the (n,) steps.

        It is rounded, so that many steps share one neighbourhood table.
        """
        settings = self.settings
        side = max(self.lattice.rows, self.lattice.columns) / (2 if self.lattice.wraps else 1)
        first = max(0.6 * side, 1) if settings.radius is None else settings.radius
        if settings.schedule == "constant":
            return np.full(len(steps), first)
        second = min(first, max(side / 5, 1)) if settings.refining_radius is None else settings.refining_radius
        last = settings.tuning_radius
        if last is None:
            last = float(np.interp(math.sqrt(len(self.lattice)), *LAST_RADIUS_BY_SIDE))
        at_starts = np.log1p([first, second, max(min(second, 0.6), last)])
        radii = np.expm1(np.interp(steps, self.starts, at_starts))
        divisions = 1 if settings.neighbourhood == "uniform" else 8
        return np.where(steps < self.starts[2], np.round(radii * divisions) / divisions, last)
