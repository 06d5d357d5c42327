"""How a network of numbers does on the held-out rows: its score, and which classes it takes for which."""

import numpy as np
from PySide6.QtWidgets import QWidget

from ...arrays import Indices
from ...data import Data
from ...language import tr
from ...learning.perceptron.network import Network
from ..controls.widgets import column
from ..jobs.background_value import BackgroundValue
from ..state.workspace import Workspace
from ..views.heat_map import ConfusionMap
from .plane_scene import FEW_POINTS
from .scene import NetworkScene

QUICK_VALUES = 100_000  # a table this small is scored at each frame


def has_scores(scene: NetworkScene) -> bool:
    return scene.can_answer and bool(scene.data.columns) and len(scene.data) > FEW_POINTS


class ScoreMap(ConfusionMap):
    def show_scene(self, scene: NetworkScene) -> None:
        network, data, _ = _examined(scene)
        self.show_score(scene, scene.wait(lambda: _confusion(network, data)))

    def show_score(self, scene: NetworkScene, counts: Indices) -> None:
        network, data, is_test = _examined(scene)
        right = int(counts[np.array(data.classes)[:, None] == np.array(network.classes)].sum())
        values = {"right": right, "total": len(data), "share": right / len(data)}
        if is_test:
            self.setAccessibleName(tr("Held-out rows: {right} right in {total} ({share:.1%})", **values))
        else:
            self.setAccessibleName(tr("All the rows: {right} right in {total} ({share:.1%})", **values))
        self.show_counts(counts, data.classes, network.classes, as_shares=False)


class ScorePanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.view = ScoreMap()
        self._counts = BackgroundValue[tuple[NetworkScene, Indices]](self)
        self._counts.arrived.connect(lambda found: self.view.show_score(*found))
        self.setLayout(column(self.view))

    def show_scene(self, scene: NetworkScene) -> None:
        network, data, _ = _examined(scene)
        follow = self._counts.follow_at_once if data.patterns.size <= QUICK_VALUES else self._counts.follow
        follow((network, data), lambda: (scene, _confusion(network, data)))


def _examined(scene: NetworkScene) -> tuple[Network, Data, bool]:
    """The held-out rows are only used if the network was trained without them."""
    network, (learned, tested) = scene.network, scene.project.split
    assert network
    if tested and network.fingerprint == learned.fingerprint:
        return network, tested, True
    return network, scene.data, False


def _confusion(network: Network, data: Data) -> Indices:
    """(the data's classes, the network's classes): how often each is the best guess for each."""
    counts = np.zeros((len(data.classes), len(network.classes)), int)
    np.add.at(counts, (data.targets, network.verdicts(data.patterns).best), 1)
    return counts
