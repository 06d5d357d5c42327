"""All that lives on while the views are rebuilt for another language or theme."""

from PySide6.QtCore import QObject, Signal

from ..jobs.compiler import Compiler
from .doctor import Doctor
from .document import Document
from .map_player import MapPlayer
from .network_player import PerceptronPlayer
from .stimulus import Stimulus

TABS = ("perceptron", "noise", "kohonen")


class Workspace(QObject):
    said = Signal(str)  # for the status bar
    tab_wanted = Signal(str)
    table_wanted = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.compiler = Compiler(self)
        self.document = Document(self)
        self.stimulus = Stimulus(self.document)
        self.perceptron = PerceptronPlayer(self.document, self.compiler)
        self.doctor = Doctor(self.perceptron)
        self.kohonen = MapPlayer(self.document, self.compiler)
        self.perceptron.said.connect(self.said)
        self.kohonen.said.connect(self.said)
