"""The curves of the Perceptron tab."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ...arrays import Array, Cells
from ...language import tr
from ...learning.perceptron import schedules
from ...learning.perceptron.network import Network
from ..look import theme
from ..views.plot import Curve, Plot

DASHES = ("solid", "dashed", "dash-dot", "dotted")


class ErrorPlot(Plot):
    def __init__(self) -> None:
        super().__init__(tr("Errors per pass"), tr("pass"), whole="xy")
        self.hint = tr("Press Train and watch the errors fall.")
        self.last_pass = 10

    def show_runs(
        self,
        networks: Sequence[Network],
        current: Network | None,
        moment: float | None = None,
        test: tuple[Array, Array] | None = None,
    ) -> None:
        """`test` gives passes, and the share of test patterns that were wrong then."""
        fingerprint = (current or networks[-1]).fingerprint if networks else ""
        curves = []
        for each in networks:
            name = each.settings.describe() if each is current else run_name(each, fingerprint)
            curves.append(_error_curve(each, name, each is current, theme.colours))
        if current and test and len(test[0]):
            name = tr("test patterns, to the same scale")
            curves.append(Curve(name, test[0], test[1] * current.pattern_count, curves[-1].colour, style="dotted"))
        # The axis follows the run on show; a far longer earlier one runs off to the right.
        longest = max((len(network.errors) for network in networks), default=0)
        wanted = min(longest, max(4 * len(current.errors), 60)) if current else longest
        self.last_pass = max(wanted, 10)
        highest = max((network.pattern_count for network in networks if network.pattern_count <= 100), default=0)
        top = max([highest, *(np.max(curve.y, initial=1) for curve in curves)]) if curves else 10
        self.show_curves(curves, (0, self.last_pass * 1.02), (0, 1.05 * top), moment)


def run_name(network: Network, fingerprint: str) -> str:
    return network.describe() + f" ({tr('out of date')})" * (network.fingerprint != fingerprint)


@lru_cache(maxsize=9)
def _error_curve(network: Network, name: str, current: bool, _: theme.Colours) -> Curve:
    """Cached, so that an earlier run is not worked over at each frame."""
    slot, passes = theme.run_slot(network.run), np.arange(1, len(network.errors) + 1, dtype=np.int32)
    if current:
        return Curve(name, passes, network.errors, theme.series_colour(slot), 2.4)
    return Curve(name, passes, network.errors, theme.faded(theme.series_colour(slot), 0.6), 1.5, DASHES[slot % 4])


class SchedulePlot(Plot):
    def __init__(self, bare: bool = True) -> None:
        super().__init__(tr("Rate and temperature"), tr("pass"), whole="x", bare=bare)

    def show_run(self, network: Network, last_pass: int, moment: float | None = None) -> None:
        settings = network.settings
        passes = np.unique(np.linspace(0, max(len(network.errors) - 1, 0), 400).astype(int))
        curves = [Curve(tr("rate η"), passes + 1, schedules.rates(settings, passes), theme.series_colour(2))]
        if settings.temperature:
            heat = schedules.temperatures(settings, passes)
            curves.append(Curve(tr("temperature T"), passes + 1, heat, theme.series_colour(5), style="dashed"))
        self.show_curves(curves, (0, last_pass * 1.02), moment=moment)


class BoltzmannPlot(Plot):
    def __init__(self) -> None:
        super().__init__(tr("Chance of firing"), tr("sum − threshold"), legend="left")

    def show_temperature(self, temperature: float, network: Network | None, pattern: Cells) -> None:
        usable = network and network.size.shape == pattern.shape
        sums = np.nan_to_num(network.activations(pattern[None])[0]) if network and usable else np.zeros(0)
        reach = max(4, float(np.ceil(1.1 * np.abs(sums).max(initial=0))))
        sweep = np.linspace(-reach, reach, 241)
        chance = schedules.boltzmann(sweep, temperature)
        curves = [Curve("B(a)", sweep, chance, theme.faded(theme.colours.text, 1))]
        if temperature > 0:
            slope = chance * (1 - chance) / temperature
            curves.append(Curve(tr("slope B·(1 − B) / T"), sweep, slope, theme.series_colour(5), 1.5, "dashed"))
        for output in np.argsort(-sums)[:12] if network else ():
            label, place = network.classes[output], sums[output : output + 1]  # type: ignore[union-attr]
            height = schedules.boltzmann(place, temperature)
            curves.append(Curve(label, place, height, theme.label_colour(label), style="points", listed=False))
        self.show_curves(curves, (-reach, reach), (0, 1.15))
