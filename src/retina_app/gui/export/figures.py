"""Every figure of a project, drawn away from the window: for `retina export` and the report."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypeVar

from PySide6.QtCore import Qt

from ...analysis.noise import fragile_cells
from ...formats.charts.map_chart import REPORT_SIZE
from ...language import number, tr
from ..editor.bars import OutputBars
from ..kohonen.curves import MapCurve
from ..kohonen.grid_view import GridView
from ..kohonen.groups_view import GroupsView
from ..kohonen.map_view import MapView
from ..kohonen.picture_view import PictureView
from ..kohonen.planes import Planes
from ..kohonen.space_view import SpaceView
from ..kohonen.views import VIEWS, heading_of
from ..noise.plots import AccuracyPlot, FragileCells, VerdictPlot
from ..perceptron.figures import NETWORK_FIGURES, NetworkFigure
from ..state.scene import Question, Scene
from ..views.confusion import ConfusionMap
from ..views.figure import Figure
from .subject import FigureData

F = TypeVar("F", bound=Figure)
CONFUSION_LEVEL = 0.1


def sized(figure: F, width: int = 720, height: int = 420) -> F:
    """Lay a figure out without putting it on screen."""
    figure.widget.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    figure.widget.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
    figure.widget.resize(width, height)
    figure.widget.show()
    return figure


def map_view(scene: Scene, view: str, title: str) -> MapView:
    flat = GridView if view != "lattice" and scene.map and scene.map.lattice else SpaceView
    own: dict[str, Callable[[], MapView]] = {"groups": GroupsView, "picture": PictureView}
    figure = own.get(view, flat)()
    figure.heading = heading_of(view, title)
    figure.measure = view if view in ("u-matrix", "hits") else ""
    figure.setAccessibleName(tr(VIEWS[view][0]))
    figure.show_scene(scene)
    return figure


def _network_figure(kind: NetworkFigure) -> "FigureKind":
    def make(subject: FigureData) -> Figure:
        view = kind.view()
        assert isinstance(view, Figure)
        sized(view, height=kind.height).show_scene(subject.network_scene)
        return view

    return FigureKind(lambda subject: kind.applies(subject.network_scene), make)


def _outputs(subject: FigureData) -> Figure:
    (figure := sized(OutputBars(), height=220)).show_answer(subject.network, subject.drawing)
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
    (figure := sized(ConfusionMap())).show_counts(counts, trials.alphabet.classes, subject.network.classes)
    figure.setAccessibleName(f"{figure.accessibleName()} · {tr('Noise')} {number(CONFUSION_LEVEL, '.0%')}")
    return figure


def _fragile(subject: FigureData) -> Figure:
    (figure := sized(FragileCells())).show_pattern(subject.drawing, fragile_cells(subject.network, subject.drawing))
    return figure


def _map(view: str, subject: FigureData) -> Figure:
    return sized(map_view(subject.scene, view, subject.map.title()), height=560)


def _groups(subject: FigureData) -> Figure:
    result = subject.map
    scene = replace(
        subject.scene, grouping=subject.wait(lambda: result.analysis.grouping), question=Question(result.groups)
    )
    return sized(map_view(scene, "groups", result.title()), *REPORT_SIZE)


def _planes(subject: FigureData) -> Figure:
    (figure := sized(Planes())).show_scene(subject.scene)
    figure.heading = heading_of("planes", subject.map.title())
    return figure


def _map_curve(name: str, subject: FigureData) -> Figure:
    figure, result = sized(MapCurve(name, bare=False), height=280), subject.map
    figure.show_run(result.plan.run(), subject.curves, result.map.step, history=subject.project.map_history)
    return figure


class FigureKind(NamedTuple):
    applies: Callable[[FigureData], object]
    make: Callable[[FigureData], Figure]


FIGURES = {
    **{name: _network_figure(kind) for name, kind in NETWORK_FIGURES.items()},
    "outputs": FigureKind(lambda it: it.can_answer, _outputs),
    "noise": FigureKind(lambda it: it.can_answer, _noise),
    "verdicts": FigureKind(lambda it: it.can_answer, _verdicts),
    "confusion": FigureKind(lambda it: it.can_answer, _confusion),
    "fragile": FigureKind(lambda it: it.can_answer, _fragile),
    "groups": FigureKind(lambda it: it.maps, _groups),
    "picture": FigureKind(lambda it: it.maps and "picture" in it.map.plan.samples.kind.views, partial(_map, "picture")),
    "lattice": FigureKind(lambda it: it.maps, partial(_map, "lattice")),
    "neurons": FigureKind(lambda it: it.has_lattice and it.map.plan.samples.kind.is_pictured, partial(_map, "neurons")),
    "u-matrix": FigureKind(lambda it: it.maps, partial(_map, "u-matrix")),
    "hits": FigureKind(lambda it: it.maps, partial(_map, "hits")),
    "planes": FigureKind(lambda it: it.has_lattice, _planes),
    "rate": FigureKind(lambda it: it.has_lattice, partial(_map_curve, "rate")),
    "radius": FigureKind(lambda it: it.has_lattice, partial(_map_curve, "radius")),
    "quantisation": FigureKind(lambda it: it.maps, partial(_map_curve, "quantisation")),
    "topographic": FigureKind(lambda it: it.maps, partial(_map_curve, "topographic")),
}


def figure_names(subject: FigureData) -> list[str]:
    """Those that this subject can show."""
    return [name for name, kind in FIGURES.items() if kind.applies(subject)]
