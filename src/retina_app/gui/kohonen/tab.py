"""The Kohonen tab: one figure of the map, which follows the player."""

from dataclasses import replace

from PySide6.QtGui import QHideEvent, QShowEvent

from ...analysis.samples import SampleKind
from ...arrays import Floats
from ...language import tr
from ..controls.figure_bar import FigureBar
from ..controls.results import Results
from ..controls.run_controls import RunActions, RunControls, Timeline
from ..controls.view_stack import ViewStack
from ..controls.widgets import (
    TabContent,
    card,
    column,
    label,
    row,
    settings_card,
    show_text,
    titled_tool,
    with_larger_type,
)
from ..state.scene import MapMoment
from ..state.workspace import Workspace
from .banner import MapBanner
from .brush import POINTER, Brush, ToolBar
from .details import Details
from .figures import MAP_FIGURES, MomentView
from .group_bar import GroupBar
from .map_view import MapView
from .source_panel import SourceBar, SourcePanel
from .space_view import SpaceView

FIRST_FIGURE = "lattice"  # It applies to any samples, even before training.


class KohonenTab(TabContent):
    def __init__(self, workspace: Workspace, actions: RunActions) -> None:
        super().__init__()
        self._workspace, self._layout = workspace, workspace.layout
        self.player = player = workspace.kohonen
        self.current = FIRST_FIGURE  # the name of the figure on show
        self.selected: int | None = None  # a neuron
        self._brush = Brush(workspace.document)

        self.source, self.panel = SourceBar(workspace), SourcePanel(workspace)
        self.run_controls = RunControls(actions, tr("Present one sample and show who moves (F6)."), self.source)
        self.timeline, self.banner, self.results = Timeline(player), MapBanner(player), Results(player, tr("Maps"))
        self.tools, self.details, self.group_bar = ToolBar(), Details(), GroupBar(workspace)
        self.plots_button = titled_tool(
            "curve", tr("Curves"), self._refresh, tr("The rate, the radius and the two errors, beside the map.")
        )
        self.plots_button.setCheckable(True)
        self.bar = FigureBar(self._layout, self.plots_button, self.tools)
        self.guide, self.notice = with_larger_type(label(wrap=True), 1.1), label(role="muted", wrap=True)
        self.guide.setContentsMargins(8, 2, 0, 2)
        self.stack: ViewStack[MomentView] = ViewStack()
        self.stack.built.connect(self._connect_view)
        first = MAP_FIGURES[FIRST_FIGURE]
        space = self.stack.show_view(first.view, tr(first.title))
        assert isinstance(space, SpaceView)
        self.space = space

        figure = row((self.stack, 1), self.details)
        stage = card(self.bar, self.guide, (figure, 1), self.group_bar, self.notice, self.timeline, margin=8, gap=4)
        self.setLayout(column(self.run_controls, self.banner, (stage, 1)))
        self.side = settings_card(self.panel, self.results)

        self.bar.chosen.connect(self.choose)
        self.details.enlarged.connect(self.choose)
        self.details.closed.connect(self._select)
        self.space.dragged.connect(self._paint)
        self.space.released.connect(self._lift_brush)
        for signal in player.moved, player.changed, workspace.stimulus.changed, self._layout.changed:
            signal.connect(self._refresh)
        self.tools.changed.connect(self._refresh)

    def choose(self, name: str) -> None:
        """The choice is remembered. If the figure does not apply yet, it is shown as soon as it does."""
        if name in MAP_FIGURES:
            self.player.chosen_figures[self._kind, self._layout.views] = name
            self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.player.set_on_show(True)

    def hideEvent(self, event: QHideEvent) -> None:
        self.player.set_on_show(False)

    @property
    def _kind(self) -> SampleKind:
        scene = self.player.backdrop or self.player.scene
        return scene.samples.kind if scene else self._workspace.document.project.source.kind

    def _select(self, neuron: int | None = None) -> None:
        self.selected = neuron
        self._refresh()

    def _paint(self, start: Floats | None, end: Floats) -> None:
        self.banner.is_frozen = True
        if scene := self.player.backdrop or self.player.scene:
            self._brush.drag(self.space.tool, scene.samples.values, start, end)

    def _lift_brush(self) -> None:
        self.banner.is_frozen = False
        self.banner.refresh()
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        player, moment = self.player, self._moment()
        self.current = self._offer_figures(moment)
        figure = MAP_FIGURES[self.current]
        has_drawings = bool(moment and moment.scene.samples.retina)
        player.wants_fit = figure.needs_winners or has_drawings or self.selected is not None
        player.want_groups(figure.needs_groups)

        self._show_tools()
        view = self.stack.show_view(figure.view_for(moment) if moment else figure.view, tr(figure.title))
        if moment:
            view.show_moment(moment)
        else:
            self.space.say(player.sampler.problem or tr("Preparing the samples…"))
        if not self.banner.is_frozen:
            self.guide.setText(figure.guide(moment) or tr(figure.help) if moment else "")
        self.guide.setVisible(not self._layout.figure_only and not self._layout.views)
        self.group_bar.setVisible(figure.needs_groups and not self._layout.figure_only)
        self.group_bar.refresh(figure.is_coloured_by_column)
        show_text(self.notice, self._notice(moment))
        self._show_details(moment)

    def _notice(self, moment: MapMoment | None) -> str:
        if self.player.has_other_settings:
            return "⚠ " + tr("The settings have changed: they apply to the next run.")
        if moment and not moment.is_trained and self.guide.isVisible():
            return " ".join(moment.scene.samples.describe_columns())
        return ""

    def _moment(self) -> MapMoment | None:
        moment = self.player.moment()
        neurons = moment.scene.map if moment and moment.is_trained else None
        if not neurons or not neurons.step or (self.selected or 0) >= len(neurons.weights):
            self.selected = None
        if not moment or not neurons:
            return moment
        return replace(moment, selected=self.selected, winner=moment.scene.winner_of(self._workspace.stimulus.seen))

    def _offer_figures(self, moment: MapMoment | None) -> str:
        """List the figures that apply, and return the one to show."""
        first = self._layout.figures[0] if self._layout.figures else self._kind.first_view
        wanted = self.player.chosen_figures.get((self._kind, self._layout.views), first)
        figures = {FIRST_FIGURE: MAP_FIGURES[FIRST_FIGURE]}
        if moment:
            figures = {
                name: figure
                for name, figure in MAP_FIGURES.items()
                if figure.applies(moment) and (not figure.series or name in (wanted, *self._layout.figures))
            }
        titles = {name: tr(figure.title) for name, figure in figures.items()}
        return self.bar.offer(titles, wanted, {name: tr(figure.help) for name, figure in figures.items()})

    def _connect_view(self, view: MomentView) -> None:
        if isinstance(view, MapView):
            view.chosen.connect(self._select)

    def _show_tools(self) -> None:
        kind = self._kind
        can_edit = kind.can_be_painted or kind is self._workspace.document.project.source.kind
        self.space.tool = self.tools.tool_for(kind) if can_edit else POINTER
        self.tools.setVisible(kind.can_be_painted and self.current == FIRST_FIGURE)

    def _show_details(self, moment: MapMoment | None) -> None:
        has_plots = bool(moment and moment.is_trained) and not self._layout.is_filled
        are_plots_unfolded = has_plots and self.plots_button.isChecked()
        self.plots_button.setVisible(has_plots)
        self.details.setVisible(are_plots_unfolded or self.selected is not None)
        if moment and self.selected is not None:
            self.details.show_neuron(moment, self.selected)
        elif moment and are_plots_unfolded:
            self.details.show_plots(moment, self.player.playing)
