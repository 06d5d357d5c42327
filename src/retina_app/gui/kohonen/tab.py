"""The Kohonen tab: lays out its views and keeps them on the player's moment."""

from itertools import cycle

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QButtonGroup, QStackedWidget, QTabBar

from ...analysis.samples import SampleKind
from ...arrays import Floats
from ...language import tr, tr_count, tr_noop
from ..controls.results import Results
from ..controls.run_actions import RunActions
from ..controls.run_controls import RunControls, Timeline
from ..controls.widgets import ElidedLabel, TabContent, card, column, holder, row, scrolling, settings_card, tool
from ..look import theme
from ..state.scene import Scene
from ..state.workspace import Workspace
from .banner import MapBanner
from .brush import Brush
from .curves import TITLES, MapCurve
from .grid_view import GridView
from .group_bar import GroupBar
from .groups_view import GroupsView
from .map_view import MapView
from .neuron_card import NeuronCard
from .picture_view import PictureView
from .planes import Planes
from .source_panel import SourcePanel
from .space_view import SpaceView
from .views import VIEWS, heading_of, views_for

TOOLS = {
    "point": tr_noop("Look at a neuron"),
    "paint": tr_noop("Paint samples"),
    "erase": tr_noop("Erase samples"),
    "move": tr_noop("Move samples"),
}
SLOW_MOTION = 0.2  # at this speed or less, each step is shown in detail


class KohonenTab(TabContent):
    def __init__(self, workspace: Workspace, actions: RunActions) -> None:
        super().__init__()
        self._workspace, self._document = workspace, workspace.document
        self.player = player = workspace.kohonen
        self.selected: int | None = None
        self._brush = Brush(self._document)
        self._kind: SampleKind | None = None
        self.run_controls = RunControls(actions, tr("Present one sample and show who moves (F6)."))
        self.timeline, self.panel = Timeline(player), SourcePanel(workspace)
        self.banner, self.results = MapBanner(player), Results(player, tr("Maps"))
        self.space, self.grid, self.planes = SpaceView(), GridView(), Planes()
        self.groups, self.picture, self.group_bar = GroupsView(), PictureView(), GroupBar(workspace)
        self.stack, self._planes_page = QStackedWidget(), scrolling(self.planes)
        for view in self.space, self.grid, self.groups, self.picture, self._planes_page:
            self.stack.addWidget(view)
        self.views = QTabBar(expanding=False, usesScrollButtons=False, elideMode=Qt.TextElideMode.ElideRight)
        self.views.setAccessibleName(tr("View"))
        for title, help in VIEWS.values():
            self.views.setTabToolTip(self.views.addTab(tr(title)), tr(help))
        self.tools = {name: tool(name, tr(title), self._show_moment) for name, title in TOOLS.items()}
        group = QButtonGroup(self)
        for each in self.tools.values():
            each.setCheckable(True)
            group.addButton(each)
        self.neuron_count = ElidedLabel("muted")
        self.neuron_count.setAlignment(Qt.AlignmentFlag.AlignCenter)

        self.curves = {name: MapCurve(name) for name in TITLES}
        self._next_curve = cycle(self.curves.values())
        self.neuron = NeuronCard(lambda: self._select(None))
        self.below = QStackedWidget()
        shares = zip(self.curves.values(), (4, 3, 6, 5), strict=True)
        self.below.addWidget(holder(row(*shares, gap=0)))
        self.below.addWidget(self.neuron)
        self.below.setFixedHeight(theme.em(6.2))
        heading = row(self.views, None, *self.tools.values(), gap=2)
        stage = card(heading, (self.stack, 1), self.group_bar, self.neuron_count, self.timeline, gap=3)
        self._below = card(self.below, margin=8)
        self.setLayout(column(self.run_controls, self.banner, (stage, 1), self._below))
        self.side = settings_card(self.panel, self.results)

        self.views.currentChanged.connect(self._show_moment)
        self.space.dragged.connect(self._paint)
        self.space.released.connect(self._lift_brush)
        for view in self.space, self.grid, self.groups:
            view.chosen.connect(self._select)
        player.moved.connect(self._show_moment)
        player.changed.connect(self._show_moment)
        workspace.stimulus.changed.connect(self._show_moment)

    @property
    def view(self) -> str:
        return list(VIEWS)[self.views.currentIndex()]

    def showEvent(self, event: QShowEvent) -> None:
        self.player.sampler.watch()
        self.player.is_on_show = True
        self.player.moved.emit()

    def hideEvent(self, event: QHideEvent) -> None:
        self.player.is_on_show = False
        self.player.moved.emit()

    def _select(self, neuron: int | None) -> None:
        self.selected = neuron
        self._show_moment()

    def _paint(self, start: Floats | None, end: Floats) -> None:
        self.banner.held = True
        if self.space.tool == "city":
            if start is None:
                self._brush.toggle_city(end)
        elif scene := self.player.backdrop or self.player.scene:
            self._brush.drag(self.space.tool, scene.samples.values, start, end)

    def _lift_brush(self) -> None:
        self.banner.held = False
        self.banner.refresh()

    def _show_moment(self) -> None:
        if not self.isVisible():
            return
        player, scene = self.player, self.player.scene
        self._offer_views()
        if not scene or not scene.map or not player.step or (self.selected or 0) >= len(scene.map.weights):
            self.selected = None
        wants_winners = bool(scene and scene.samples.retina) or self.selected is not None
        player.wants_fit = wants_winners or self.view not in ("lattice", "planes")
        player.want_groups(self.view == "groups")
        self.group_bar.setVisible(self.view == "groups" and bool(scene and scene.map))
        self.group_bar.refresh()
        if scene:
            self._draw(scene)
        else:
            self.stack.setCurrentWidget(self.space)
            self.space.scene = None
            self.space.say(player.sampler.problem or tr("Preparing the samples…"))
        growing = scene and scene.map and not scene.map.lattice
        dated = player.has_other_settings
        self.neuron_count.setVisible(bool(growing or dated))
        if dated:
            self.neuron_count.setText("⚠ " + tr("The settings have changed: they apply to the next run."))
        elif scene and scene.map and growing:
            neurons = tr_count("{n} neuron", "{n} neurons", len(scene.map.weights))
            self.neuron_count.setText(
                f"{neurons} · "
                + tr("○ {births} born · × {deaths} dead", births=scene.map.births, deaths=scene.map.deaths)
            )
        self._below.setVisible(self.view not in ("groups", "picture") or self.selected is not None)
        self.below.setCurrentIndex(self.selected is not None)
        if scene and self.selected is not None:
            self.neuron.show_neuron(scene, self.selected)
            return
        for name in "rate", "radius":
            self.curves[name].setVisible(not growing)
        # While playing, one small plot per frame is often enough, and spares the frame rate.
        for curve in [next(self._next_curve)] if player.playing else self.curves.values():
            curve.show_run(player.run, player.curves, player.step, scene.fit if scene else None, player.history)

    def _offer_views(self) -> None:
        """Show the views and tools that suit the samples, and start on the best one."""
        project, plan = self._document.project, self.player.plan
        kind, grows = (plan.samples.kind, plan.grows) if plan else (project.source.kind, project.grow)
        kind, names = self.player.backdrop.samples.kind if self.player.backdrop else kind, list(VIEWS)
        offered = views_for(kind, grows)
        with QSignalBlocker(self.views):
            shown = self.view if self.view in offered and kind == self._kind else offered[0]
            for index, name in enumerate(names):
                if self.views.isTabVisible(index) != (name in offered):
                    self.views.setTabVisible(index, name in offered)
            self.views.setCurrentIndex(names.index(shown))
            if kind != self._kind:
                if kind.tool != "paint" or self.space.tool == "point":  # painting over a shape keeps the tool in hand
                    self.tools.get(kind.tool, self.tools["point"]).setChecked(True)
                self._kind = kind
        self.space.tool = next(name for name, each in self.tools.items() if each.isChecked())
        if kind.tool not in self.tools and kind is project.source.kind:
            self.space.tool = kind.tool
        for each in self.tools.values():
            each.setVisible(kind.can_be_painted and self.view == "lattice")

    def _draw(self, scene: Scene) -> None:
        result, name = self.player.shown, self.view
        heading = heading_of(name, result.title() if result and scene.map else self._document.project.samples_title)
        flat = bool(scene.map and scene.map.lattice) and name != "lattice"
        if flat and name == "planes":
            self.planes.heading = heading
            self.stack.setCurrentWidget(self._planes_page)
            return self.planes.show_scene(scene)
        own: dict[str, MapView] = {"groups": self.groups, "picture": self.picture}
        view = own.get(name, self.grid if flat else self.space) if scene.map or name == "picture" else self.space
        self.stack.setCurrentWidget(view)
        view.heading = heading
        view.measure = self.view if self.view in ("u-matrix", "hits") else ""
        view.selected, view.winner = self.selected, scene.winner_of(self._workspace.stimulus.seen)
        view.detailed = not self.player.playing or self.player.speed <= SLOW_MOTION
        self.space.backdrop = self.player.backdrop
        view.show_scene(scene)
        if not len(scene.samples) and not scene.samples.kind.in_unit_square:
            view.say(tr(scene.samples.kind.when_empty))
        elif not scene.map and name not in ("lattice", "groups", "picture"):
            view.say(tr("Press Train to watch the map unfold."))
