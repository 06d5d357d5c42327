"""Takes the manual's pictures from the real window, in one language:  python docs/pictures.py en   (or fr)"""

import math
import os
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

home = tempfile.TemporaryDirectory()
os.environ.update(QT_QPA_PLATFORM="offscreen", XDG_CONFIG_HOME=home.name, XDG_DATA_HOME=home.name)

import numpy as np  # noqa: E402
from PIL import Image, ImageQt  # noqa: E402
from PySide6.QtCore import QEventLoop, QPointF, Qt, QTimer  # noqa: E402
from PySide6.QtTest import QTest  # noqa: E402
from PySide6.QtWidgets import QApplication  # noqa: E402
from scipy.interpolate import CubicSpline  # noqa: E402

from retina_app.gui.app import launch  # noqa: E402
from retina_app.gui.export.film import save_film  # noqa: E402
from retina_app.gui.export.subject import FigureData  # noqa: E402
from retina_app.gui.jobs.worker import Worker  # noqa: E402
from retina_app.gui.state.workspace import Tab  # noqa: E402
from retina_app.learning.perceptron.recipes import RECIPES  # noqa: E402

(LANGUAGE,) = sys.argv[1:]
FOLDER = Path(__file__).parent / "images"
NAMES = {"en": ["moon", "wave", "arrow", "heart"], "fr": ["lune", "vague", "flèche", "cœur"]}
SYMBOLS = {  # each stroke goes through these points of the unit square
    "moon": [
        [(0.62, 0.15), (0.28, 0.3), (0.28, 0.7), (0.62, 0.85)],
        [(0.62, 0.15), (0.48, 0.5), (0.62, 0.85)],
    ],
    "wave": [[(0.12, 0.55), (0.3, 0.35), (0.5, 0.5), (0.7, 0.65), (0.88, 0.45)]],
    "arrow": [[(0.15, 0.5), (0.85, 0.5)], [(0.6, 0.25), (0.85, 0.5)], [(0.6, 0.75), (0.85, 0.5)]],
    "heart": [
        [(0.5, 0.36), (0.32, 0.2), (0.16, 0.38), (0.5, 0.84)],
        [(0.5, 0.36), (0.68, 0.2), (0.84, 0.38), (0.5, 0.84)],
    ],
}
NUMBER = [  # 427
    [(0.22, 0.32), (0.15, 0.45), (0.08, 0.56)],
    [(0.08, 0.56), (0.31, 0.55)],
    [(0.25, 0.44), (0.24, 0.68)],
    [(0.41, 0.39), (0.49, 0.32), (0.58, 0.38), (0.52, 0.54), (0.4, 0.67)],
    [(0.4, 0.67), (0.5, 0.66), (0.61, 0.67)],
    [(0.7, 0.34), (0.8, 0.34), (0.91, 0.33)],
    [(0.91, 0.33), (0.83, 0.5), (0.77, 0.68)],
]
app = QApplication([])
window = launch(language=LANGUAGE)
window.showNormal()
window.resize(1200, 690)
window.files.may_discard = lambda: True
workspace, document = window.workspace, window.workspace.document


def settle():
    for _ in range(3):
        while True:
            loop = QEventLoop()
            QTimer.singleShot(60, loop.quit)
            loop.exec()
            if not Worker.alive:
                break


def train(player, **settings):
    document.set(**settings)
    settle()
    player.speed = math.inf
    player.toggle()
    settle()


def shoot(name):
    settle()
    picture = ImageQt.fromqimage(window.grab().toImage()).convert("RGB")
    picture.quantize(128, Image.Quantize.MAXCOVERAGE, kmeans=2, dither=Image.Dither.NONE).save(
        FOLDER / f"{name}-{LANGUAGE}.png", optimize=True
    )


def write(*points):
    """Drag the mouse over the pad, along a curve through these points of the unit square."""
    pad, left = window.frame.editor.retina, Qt.MouseButton.LeftButton
    curve = CubicSpline(np.linspace(0, 1, len(points)), points)(np.linspace(0, 1, 80)) * pad.area().width()
    places = [(pad.area().topLeft() + QPointF(*place)).toPoint() for place in curve]
    QTest.mousePress(pad, left, pos=places[0])
    for place in places:
        QTest.mouseMove(pad, place)
    QTest.mouseRelease(pad, left, pos=places[-1])


while not workspace.compiler.has_loaded("handwriting") or window.frame.compiling.text():
    settle()

train(workspace.perceptron)
shoot("train")

shaky = document.alphabet.patterns[4].copy()
shaky[1, 0] = shaky[1, 3] = 1
document.draw("", shaky)
workspace.layout.welcome(False)
workspace.layout.show_figure("why")
shoot("why")

train(workspace.perceptron, training=RECIPES["robust"])
window.frame.show_tab(Tab.NOISE)
workspace.stimulus.set_level(0.1)
shoot("noise")
workspace.stimulus.set_level(0)

window.frame.show_tab(Tab.KOHONEN)
train(
    workspace.kohonen,
    sources=document.project.with_source_settings({"count": 1200}).sources,
    mapping=replace(document.project.mapping, seed=1),
)
if LANGUAGE == "en":  # the film has no words
    subject = FigureData(document.project)
    save_film(subject.map, subject.scene, FOLDER / "unfolding.gif", subject.wait, side=200)

window.files.open_map_example("islands")
train(workspace.kohonen, mapping=replace(document.project.mapping, seed=0))
shoot("groups")

window.starts.open_cloud("spirals")
train(workspace.perceptron, training=document.project.training.with_recipe("hidden", document.project.data))
shoot("points")

window.files.open_example("digits")
window.starts.teach_symbols()
settle()
for name, strokes in zip(NAMES[LANGUAGE], SYMBOLS.values(), strict=True):
    for stroke in strokes:
        write(*stroke)
    window.frame.editor.label.setText(name)
    window.frame.editor.collect()
    settle()
for stroke in SYMBOLS["heart"]:
    write(*((0.12 + 0.8 * x + 0.06 * y, 0.08 + 0.85 * y) for x, y in stroke))
shoot("symbols")

window.starts.try_handwriting()
settle()
for stroke in NUMBER:
    write(*stroke)
shoot("handwriting")
window.close()
