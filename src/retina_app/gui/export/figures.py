"""Every figure of a project, drawn away from the window: for `retina export` and the report."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple, TypeVar

from PySide6.QtCore import Qt

from ...analysis.noise import fragile_cells
from ...language import number, tr
from ..editor.bars import OutputBars
from ..kohonen.figures import MAP_FIGURES, MapFigure
from ..noise.plots import AccuracyPlot, FragileCells, VerdictPlot, noise_figures
from ..perceptron.figures import NETWORK_FIGURES, NetworkFigure
from ..state.scene import MapChoices, MapMoment
from ..views.figure import Figure
from ..views.heat_map import ConfusionMap
from .subject import FigureData

F = TypeVar("F", bound=Figure)
CONFUSION_LEVEL = 0.1


def sized(figure: F, width: int = 720, height: int = 420) -> F:
    """Lays a figure out without putting it on screen."""
    figure.widget.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    figure.widget.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
    figure.widget.resize(width, height)
    figure.widget.show()
    return figure


def _network_figure(kind: NetworkFigure) -> "FigureKind":
    def make(subject: FigureData) -> Figure:
        view = kind.view_for(subject.network_scene)()
        assert isinstance(view, Figure)
        sized(view, height=kind.height).show_scene(subject.network_scene)
        return view

    return FigureKind(
        lambda subject: kind.applies(subject.network_scene),
        make,
        kind.in_report,
        lambda subject: kind.on_request(subject.network_scene),
    )


def _outputs(subject: FigureData) -> Figure:
    (figure := sized(OutputBars(), height=220)).show_answer(subject.network, subject.pattern)
    return figure


def _noise(subject: FigureData) -> Figure:
    (figure := sized(AccuracyPlot())).show_comparison(subject.comparison, subject.project)
    return figure


def _verdicts(subject: FigureData) -> Figure:
    (figure := sized(VerdictPlot())).show_sweep(*subject.comparison.detailed(subject.result))
    return figure


def _confusion(subject: FigureData) -> Figure:
    trials = subject.comparison.detailed(subject.result)[0].trials
    counts = subject.wait(lambda: trials.confusion(subject.network, CONFUSION_LEVEL))
    (figure := sized(ConfusionMap())).show_counts(counts, trials.data.classes, subject.network.classes)
    figure.setAccessibleName(f"{figure.accessibleName()} · {tr('Noise')} {number(CONFUSION_LEVEL, '.0%')}")
    return figure


def _fragile(subject: FigureData) -> Figure:
    (figure := sized(FragileCells())).show_pattern(subject.pattern, fragile_cells(subject.network, subject.pattern))
    return figure


def _map_moment(subject: FigureData) -> MapMoment:
    result, history = subject.map, subject.project.map_history
    return MapMoment(subject.scene, result.title(), curves=lambda: subject.curves, history=history)


def _map_figure(kind: MapFigure) -> "FigureKind":
    def make(subject: FigureData) -> Figure:
        moment, result = _map_moment(subject), subject.map
        if kind.needs_groups:
            choices = MapChoices.about(result)
            moment = replace(moment, scene=subject.wait(lambda: subject.scene.with_choices(choices)))
        if kind.series:
            moment = replace(moment, run=subject.wait(result.plan.run))
        view = kind.view_for(moment)(tr(kind.title))
        assert isinstance(view, Figure)
        sized(view, *kind.size).show_moment(moment)
        return view

    return FigureKind(
        lambda subject: subject.maps and kind.applies(_map_moment(subject)),
        make,
        kind.in_report,
        lambda subject: subject.maps and kind.on_request(_map_moment(subject)),
    )


class FigureKind(NamedTuple):
    applies: Callable[[FigureData], object]
    make: Callable[[FigureData], Figure]
    in_report: bool = False
    on_request: Callable[[FigureData], object] = lambda _: False  # when else `--figure` can ask for it


def _noise_figure(name: str, make: Callable[[FigureData], Figure], in_report: bool = True) -> FigureKind:
    return FigureKind(lambda subject: subject.can_answer and name in noise_figures(subject.project), make, in_report)


OF_NETWORKS = {
    **{name: _network_figure(kind) for name, kind in NETWORK_FIGURES.items()},
    "outputs": FigureKind(lambda it: it.can_answer, _outputs),
    "noise": _noise_figure("accuracy", _noise),
    "verdicts": _noise_figure("verdicts", _verdicts),
    "confusion": _noise_figure("confusion", _confusion),
    "fragile": _noise_figure("fragile", _fragile, in_report=False),
}
OF_MAPS = {name: _map_figure(kind) for name, kind in MAP_FIGURES.items() if kind.is_exported}
FIGURES = OF_NETWORKS | OF_MAPS


def figure_names(subject: FigureData) -> list[str]:
    """Those that this subject can show."""
    return [name for name, kind in FIGURES.items() if kind.applies(subject)]
