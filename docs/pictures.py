"""Regenerates the manual's pictures from the real window:  python docs/pictures.py"""

import math
import os
import tempfile
from dataclasses import replace
from pathlib import Path

home = tempfile.TemporaryDirectory()
os.environ.update(QT_QPA_PLATFORM="offscreen", XDG_CONFIG_HOME=home.name, XDG_DATA_HOME=home.name)

from PIL import Image, ImageQt  # noqa: E402
from PySide6.QtCore import QEventLoop, QTimer  # noqa: E402
from PySide6.QtWidgets import QApplication  # noqa: E402

from retina_app.analysis.source_settings import SourceSettings  # noqa: E402
from retina_app.gui.app import launch  # noqa: E402
from retina_app.gui.export.figures import Figures  # noqa: E402
from retina_app.gui.export.film import save_film  # noqa: E402
from retina_app.gui.jobs.worker import Worker  # noqa: E402
from retina_app.learning.perceptron.recipes import RECIPES  # noqa: E402

DOCS = Path(__file__).parent
app = QApplication([])
window = launch(language="en")
window.showNormal()
window.resize(1280, 720)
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
    picture.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2, dither=Image.Dither.NONE).save(
        DOCS / name, optimize=True
    )


for name in "constant", "decaying":
    train(workspace.perceptron, training=RECIPES[name])
shaky = document.alphabet.patterns[4].copy()
shaky[1, 0] = shaky[1, 3] = 1
document.draw("", shaky)
shoot("perceptron.png")

train(workspace.perceptron, training=RECIPES["robust"])
window.show_tab("noise")
shoot("noise.png")

window.show_tab("kohonen")
train(workspace.kohonen, source=SourceSettings(kind="alphabet"))
shoot("kohonen.png")

train(workspace.kohonen, source=SourceSettings(count=1200), mapping=replace(document.project.mapping, seed=1))
figures = Figures(document.project)
save_film(document.project.map, figures.scene, DOCS / "unfolding.gif", figures.wait, side=260)
window.close()
