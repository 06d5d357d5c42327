"""The results at one level of noise: the accuracy, the confusion matrix, and the drawings behind one of its cells."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtWidgets import QWidget

from ...analysis.noise import Sweep, Trials, noise_sweep
from ...arrays import Cells, Indices
from ...language import tr
from ...learning.recogniser import Recogniser
from ...project.comparison import Comparison, Tested
from ..controls.widgets import ElidedLabel, column, holder, row
from ..jobs.background_value import BackgroundValue
from ..state.workspace import Workspace
from ..views.heat_map import ConfusionMap
from ..views.tiles import Tiles


@dataclass(frozen=True, eq=False)
class NoiseScene:
    """One recogniser, measured at one level of noise."""

    recogniser: Recogniser
    level: float
    sweep: Sweep  # of this level alone
    confusion: Indices
    is_test: bool  # it was measured on the test patterns

    @classmethod
    def measure(cls, comparison: Comparison, result: Tested, level: float) -> "NoiseScene":
        """Measure a result at one level. This is slow, because the recogniser answers every noisy sample."""
        whole, recogniser = comparison.detailed(result)[0], result.recogniser
        trials, is_test = whole.trials, whole is comparison.tested
        sweep = noise_sweep([recogniser], trials.data, [level], limit=not is_test, **trials.settings.values())
        return cls(recogniser, level, sweep, sweep.trials.confusion(recogniser, level), is_test)

    @property
    def trials(self) -> Trials:
        return self.sweep.trials

    def headline(self) -> str:
        share = self.sweep.accuracy[0, 0]
        if self.is_test:
            return tr("Test accuracy: {share:.1%}", share=share)
        text = tr("Accuracy: {share:.1%}", share=share)
        if self.sweep.limit is not None:
            text += " · " + tr("limit {share:.1%}", share=self.sweep.limit[0])
        return text

    def explanation(self) -> str:
        """Why the accuracy is above the curve of right verdicts."""
        return tr(
            "Accuracy counts best guesses: the strongest output is the right one. The verdict “right” asks more: "
            "that output must fire, and fire alone. Here that happens {share:.1%} of the time.",
            share=self.sweep.shares["right"][0, 0],
        )


class ConfusionPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._scene: NoiseScene | None = None
        self._label = ""  # of the drawings on show
        self.map, self.examples, self.title = ConfusionMap(), Tiles(tr("Failing drawings")), ElidedLabel("heading")
        self.examples.hint = tr("This never happened.")
        self.search = BackgroundValue[Cells](self)
        self._drawings = holder(column(self.title, (self.examples, 1), gap=4))
        self.setLayout(row((self.map, 2), (self._drawings, 1), gap=14))
        self.search.arrived.connect(self._show_examples)
        self.map.chosen.connect(self._find_examples)
        for signal in self.examples.clicked, self.examples.activated:
            signal.connect(lambda index: self._put_on_retina(index.row()))

    def show_scene(self, scene: NoiseScene | None) -> None:
        earlier, self._scene = self._scene, scene
        if not scene:
            return self.map.say(tr("Testing…"))
        if scene is earlier:
            return
        labels, guesses = scene.trials.data.classes, scene.recogniser.classes
        self.map.show_counts(scene.confusion, labels, guesses)
        self._drawings.setHidden(bool(scene.trials.data.columns))
        # Open the commonest confusion, so that there is something to look at.
        mistakes = np.where(np.array(labels)[:, None] != np.array(guesses), scene.confusion, -1)
        row, column = map(int, np.unravel_index(mistakes.argmax(), mistakes.shape))
        self.map.current = row, column
        self._find_examples(row, column)

    def _find_examples(self, row: int, column: int) -> None:
        if (scene := self._scene) and not self._drawings.isHidden():
            self._label, guess = scene.trials.data.classes[row], scene.recogniser.classes[column]
            self.title.setText(tr("“{label}” read as “{guess}”", label=self._label, guess=guess))
            self.search.follow(
                (scene, row, column), lambda: scene.trials.examples(scene.recogniser, scene.level, row, column)
            )

    def _show_examples(self, found: Cells) -> None:
        self.examples.show_patterns(found, [self._label] * len(found))

    def _put_on_retina(self, row: int) -> None:
        if self.examples.patterns.shape[1:] == self._workspace.document.drawing.shape:
            self._workspace.document.draw(tr("Choose a pattern"), self.examples.patterns[row])
            self._workspace.stimulus.keep_noise_off_drawing()
