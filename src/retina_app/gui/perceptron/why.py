"""Why this answer? Its sum, the choice of a rival, and the nearest learned drawings."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from ...alphabet import Alphabet
from ...language import tr
from ..controls.view_stack import ViewStack
from ..controls.widgets import choice, column, holder, label, row
from ..jobs.background_value import BackgroundValue
from ..look import theme
from ..state.workspace import Workspace
from ..views.tiles import Tiles
from .scene import NetworkScene
from .sums import SumView, sum_view

NEAREST = 4


class WhyPanel(QWidget):
    _scene: NetworkScene

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._views = ViewStack[SumView]()
        self.rival = choice(tr("Compare with"), tr("The other output whose sum is shown."), {})
        self.nearest, self._nearest_title = Tiles(tr("Nearest learned")), label(tr("Nearest learned"), "muted", True)
        self.nearest.compact = True
        self.nearest.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        rival_title = label(tr("Compare with"), "muted")
        self._side = holder(column(rival_title, self.rival, self._nearest_title, (self.nearest, 9), None, gap=3))
        self._side.setFixedWidth(theme.em(8.6))
        self.setLayout(row((self._views, 1), self._side))
        self.rival.activated.connect(self._draw)
        self._search = BackgroundValue[Alphabet](self)
        self._search.arrived.connect(self._show_nearest)
        self._outputs: list[str] = []

    @property
    def view(self) -> SumView:
        return self._views.view

    def show_scene(self, scene: NetworkScene) -> None:
        network, drawing, result = scene.network, scene.pattern, scene.project.network_history.current
        assert network
        if network.outputs != self._outputs:
            self._outputs = network.outputs
            self.rival.clear()
            self.rival.addItems([tr("Next best"), *network.outputs])
        self._side.setVisible(len(network.outputs) > 1)
        for widget in self.nearest, self._nearest_title:
            widget.setHidden(bool(network.columns))
        self._scene, settings = scene, network.settings
        self._draw()
        learned = result.learned if result else None
        if isinstance(learned, Alphabet) and drawing.any() and network.reads(learned.size):
            self._search.follow(
                (learned, settings, drawing.tobytes()),
                lambda: learned.take(settings.inputs.nearest(learned, drawing, NEAREST).tolist()),
            )
        else:
            self._search.clear()
            self._show_nearest(Alphabet.empty())

    def _show_nearest(self, found: Alphabet) -> None:
        self.nearest.show_patterns(found.patterns, found.labels)

    def _draw(self) -> None:
        self._views.show_view(sum_view(self._scene)).show_scene(self._scene, self.rival.currentIndex() - 1)
