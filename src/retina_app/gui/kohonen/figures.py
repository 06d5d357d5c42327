"""The table of a map's figures, for the window, `retina export` and the report.

To add a figure, write a view that has `show_moment`, and give it a line here.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from ...formats.charts.map_chart import REPORT_SIZE
from ...language import tr_noop
from ..state.scene import MapMoment
from . import curves
from .grid_view import GridView
from .groups_view import GroupsView
from .guide import lattice_guide
from .map_view import Shader, shade_hits, shade_u_matrix
from .picture_view import PictureView
from .planes import Planes
from .space_view import SpaceView
from .table_views import MeansView, NewRowsView, RowsView


class MomentView(Protocol):
    def show_moment(self, moment: MapMoment) -> None: ...


ViewMaker = Callable[[str], MomentView]  # takes the figure's title


@dataclass(frozen=True)
class MapFigure:
    title: str
    help: str
    applies: Callable[[MapMoment], object]
    view: ViewMaker
    view_without_lattice: ViewMaker | None = None  # for a growing map, if it needs another view
    guide: Callable[[MapMoment], str] = lambda _: ""  # a sentence that follows the run, shown instead of `help`
    needs_winners: bool = True
    needs_groups: bool = False
    is_coloured_by_column: bool = False
    series: curves.Series | None = None  # what it plots, if it is one of the small plots beside the map
    is_exported: bool = True
    in_report: bool = True
    size: tuple[int, int] = (720, 560)  # in pixels, when exported
    on_request: Callable[[MapMoment], object] = lambda _: False  # when else `--figure` can ask for it

    def view_for(self, moment: MapMoment) -> ViewMaker:
        return self.view_without_lattice if self.view_without_lattice and moment.grows else self.view


def _is_trained(moment: MapMoment) -> bool:
    return moment.is_trained


def _is_analysed(moment: MapMoment) -> bool:
    """A tour has several neurons for each city, so it has no groups to look for."""
    return moment.is_trained and not moment.scene.samples.kind.is_toured


def _has_pictured_neurons(moment: MapMoment) -> bool:
    return bool(moment.scene.map) and not moment.grows and moment.scene.samples.kind.is_pictured


def _text_table(
    title: str, help: str, applies: Callable[[MapMoment], object], view: ViewMaker, needs_groups: bool = True
) -> MapFigure:
    """A figure that is a table of text. It is exported as a CSV file, not as a picture."""
    return MapFigure(
        title, help, applies, view, needs_winners=False, needs_groups=needs_groups, is_exported=False, in_report=False
    )


def _shaded(title: str, help: str, shader: Shader) -> MapFigure:
    """The map, with a colour for each neuron."""
    return MapFigure(
        title,
        help,
        _is_analysed,
        lambda name: GridView(name, shader),
        lambda name: SpaceView(name, shader),
        on_request=_is_trained,
    )


def _curve(title: str, help: str, series: curves.Series) -> MapFigure:
    return MapFigure(
        title,
        help,
        lambda moment: moment.is_trained and (series.is_error or not moment.grows),
        partial(curves.MapCurve, series=series),
        needs_winners=False,
        series=series,
        in_report=series.is_error,
        size=(720, 280),
    )


MAP_FIGURES = {
    "picture": MapFigure(
        tr_noop("Before and after"),
        tr_noop("Each neuron learns one colour. Each pixel then takes the colour of its nearest neuron."),
        lambda moment: moment.scene.samples.picture is not None,
        PictureView,
    ),
    "neurons": MapFigure(
        tr_noop("Neurons"),
        tr_noop("Each cell shows the weights of one neuron. In training they come to look like the samples."),
        _has_pictured_neurons,
        GridView,
    ),
    "lattice": MapFigure(
        tr_noop("Lattice"),
        tr_noop("The neurons and their links, among the samples."),
        lambda moment: True,
        SpaceView,
        guide=lattice_guide,
        needs_winners=False,
    ),
    "groups": MapFigure(
        tr_noop("Groups"),
        tr_noop("Similar samples fall on neighbouring cells. Thick lines separate the groups."),
        _is_analysed,
        GroupsView,
        needs_groups=True,
        is_coloured_by_column=True,
        size=REPORT_SIZE,
        on_request=_is_trained,
    ),
    "u-matrix": _shaded(
        tr_noop("U-matrix"),
        tr_noop("How far each neuron is from its neighbours. Bright ridges separate the clusters."),
        shade_u_matrix,
    ),
    "hits": _shaded(tr_noop("Hits"), tr_noop("How many samples each neuron wins, and their labels."), shade_hits),
    "planes": MapFigure(
        tr_noop("Planes"),
        tr_noop("The map coloured by each dimension in turn. Dimensions with similar planes go together."),
        lambda moment: _is_analysed(moment) and not moment.grows,
        Planes,
        needs_winners=False,
        needs_groups=True,
        size=(960, 560),
        on_request=lambda moment: moment.is_trained and not moment.grows,
    ),
    "means": _text_table(
        tr_noop("Means"),
        tr_noop("The mean of each column in each group. Orange is above the mean of all the samples, and blue below."),
        lambda moment: _is_analysed(moment) and moment.scene.samples.kind.has_columns,
        MeansView,
    ),
    "new-rows": _text_table(
        tr_noop("New rows"),
        tr_noop("Where each new row falls. A missing value is read from the row's winner, and marked ≈."),
        lambda moment: moment.history.current and moment.history.current.new_rows,
        NewRowsView,
    ),
    "table": _text_table(
        tr_noop("Table"),
        tr_noop("Each row is a sample, and each column a dimension. What is grey is not learned."),
        lambda moment: moment.scene.samples.table,
        RowsView,
        needs_groups=False,
    ),
    "rate": _curve(
        tr_noop("Rate"), tr_noop("η: the share of the way that a neuron moves towards the sample."), curves.RATE
    ),
    "radius": _curve(
        tr_noop("Radius"), tr_noop("How far from the winner, on the lattice, neurons still move."), curves.RADIUS
    ),
    "quantisation": _curve(
        tr_noop("Quantisation error"), tr_noop("The mean distance from a sample to its winner."), curves.QUANTISATION
    ),
    "topographic": _curve(
        tr_noop("Topographic error"),
        tr_noop("The share of samples whose two nearest neurons are not neighbours."),
        curves.TOPOGRAPHIC,
    ),
}
