"""Writing on a large retina. The strokes are kept as lines, and cut into characters each time the pen lifts.

One character is selected. It is the document's drawing, framed at its own scale, so the verdict, Why? and Add
treat it like any other drawing. Points are x + y·i, in cells from the retina's top left corner.
"""

from dataclasses import dataclass, replace
from importlib import import_module
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QObject, Signal

from ...alphabet import Alphabet
from ...arrays import Array, Cells, frozen
from ...data import Size
from ...language import tr
from ...learning.recogniser import Answer, Recogniser
from ...raster import framing_for
from ..jobs.worker import Task
from .auto_trainer import AutoTrainer
from .network_player import NetworkPlayer

if TYPE_CHECKING:
    from ...formats.pictures.reader import Reader

PAD_SIDE = 12  # From this many cells a side, the retina is written on rather than filled in.
# These are shares of the pad's side.
STEP = 0.008  # the greatest distance between two points of a stroke
DRAG = 0.01  # A shorter move is a click.
ERASER = 0.05  # its radius


def is_pad(size: Size) -> bool:
    return min(size) >= PAD_SIDE


@dataclass(frozen=True, eq=False)
class PadCharacter:
    top_left: complex
    bottom_right: complex
    pattern: Cells  # (height, width), as the network sees it
    after_space: bool

    def holds(self, points: Array) -> Array:
        """Whether each point is in the character's box."""
        offsets, size = points - self.top_left, self.bottom_right - self.top_left
        return (offsets.real >= 0) & (offsets.real <= size.real) & (offsets.imag >= 0) & (offsets.imag <= size.imag)


@dataclass(frozen=True, eq=False)
class Writing:
    strokes: tuple[Array, ...] = ()  # each is (points,)
    characters: tuple[PadCharacter, ...] = ()  # in reading order
    is_one: bool = False  # The user has said that it is one character.


class Pad(QObject):
    changed = Signal()

    def __init__(self, player: NetworkPlayer, auto_trainer: AutoTrainer) -> None:
        super().__init__(player)
        self._player, self._document, self._auto_trainer = player, player.document, auto_trainer
        self._writing = Writing()
        self._reader: tuple[Recogniser, Reader] | None = None
        self._path: list[complex] = []  # of the pen or the eraser, while it is down
        self._erases = False
        self._preparation = Task(self)
        player.changed.connect(self._cut_again)
        self._document.opened.connect(self._prepare)

    @property
    def writing(self) -> Writing:
        """It is empty once something else has replaced the drawing, and comes back if that is undone."""
        return Writing() if self.selected is None else self._writing

    @property
    def selected(self) -> PadCharacter | None:
        drawing = self._document.project.drawing
        return next((each for each in self._writing.characters if each.pattern is drawing), None)

    @property
    def has_several(self) -> bool:
        return len(self.writing.characters) > 1

    @property
    def takes_strokes(self) -> bool:
        """False for a small retina, and for a drawing that only exists as cells, such as a chosen pattern."""
        return is_pad(self._document.alphabet.size) and (self.selected is not None or not self._document.drawing.any())

    @property
    def strokes(self) -> tuple[Array, ...]:
        """The strokes to show, with the effect of the pen or the eraser that is down."""
        strokes, path = self.writing.strokes, np.array(self._path)
        if not self._path:
            return strokes
        if self._erases:
            return tuple(part for stroke in strokes for part in _outside(stroke, path, ERASER * self._side))
        return (*strokes, path)

    def answers(self) -> list[Answer]:
        """The answer for each character, or none if the network cannot be asked now."""
        characters, network = self.writing.characters, self._player.network
        if not (characters and network and self._player.can_answer):
            return []
        return network.answers(np.array([each.pattern for each in characters]))

    def press(self, point: complex, erases: bool) -> None:
        if point == self._inside(point):
            self._path, self._erases = [point], erases

    def move(self, point: complex) -> None:
        if self._path and (self._path[1:] or abs(point - self._path[0]) >= DRAG * self._side):
            start, end = self._path[-1], self._inside(point)
            self._path += np.linspace(start, end, int(abs(end - start) / (STEP * self._side)) + 2)[1:].tolist()

    def release(self) -> None:
        strokes, path, self._path = self.strokes, np.array(self._path), []
        if not len(path):
            return
        is_click = len(path) == 1 and not self._erases
        if is_click and self.has_several and (clicked := self._character_at(self.writing, path)):
            self._document.set(drawing=clicked.pattern)
        elif sum(map(len, strokes)) != sum(map(len, self.writing.strokes)):
            self._edit(tr("Erase") if self._erases else tr("Draw"), replace(self.writing, strokes=strokes), path)

    def join(self) -> None:
        self._edit(tr("Read it as one character"), replace(self.writing, is_one=True), np.zeros(0))

    def remove_selected(self) -> None:
        if selected := self.selected:
            others = tuple(stroke for stroke in self.strokes if selected.holds(stroke).mean() < 0.9)
            self._edit(tr("Clear"), Writing(others), np.zeros(0))

    def as_alphabet(self, labels: list[str]) -> Alphabet:
        return Alphabet(np.array([each.pattern for each in self.writing.characters]), labels)

    def _edit(self, text: str, writing: Writing, touched: Array) -> None:
        """Make one undo step, and select the character that was touched, or else the last."""
        before, after = (self._writing, self._document.project.drawing), self._cut(writing)
        drawing = self._drawing_for(after, touched)
        self._document.push(text, lambda: self._show(after, drawing), lambda: self._show(*before))

    def _show(self, writing: Writing, drawing: Cells | None) -> None:
        self._writing = writing
        self._document.set(drawing=drawing)
        self.changed.emit()

    def _cut_again(self) -> None:
        """Another network may cut the same strokes in other places."""
        selected, known = self.selected, self._reader and self._reader[0]
        if selected and self._player.can_answer and not self._player.playing and self._player.network is not known:
            writing = self._cut(self._writing)
            if _boxes(writing) != _boxes(self._writing):
                middle = np.array([(selected.top_left + selected.bottom_right) / 2])
                self._show(writing, self._drawing_for(writing, middle))

    def _cut(self, writing: Writing) -> Writing:
        from ...formats.pictures.strokes import cut_strokes

        if not writing.strokes:
            return Writing()
        alphabet = self._document.alphabet
        framing = framing_for(alphabet.size, alphabet)
        characters: list[PadCharacter] = []
        # A new symbol must stay whole, even if its parts look like symbols that the network knows.
        is_one = writing.is_one or self._auto_trainer.is_on
        for line in cut_strokes(writing.strokes, None if is_one else self._present_reader()):
            for place, (character, top_left, bottom_right) in enumerate(line):
                after_space = character.after_space or (place == 0 and bool(characters))
                pattern = frozen(framing.place(character.ink))
                characters.append(PadCharacter(top_left, bottom_right, pattern, after_space))
        return replace(writing, characters=tuple(characters))

    def _present_reader(self) -> "Reader | None":
        from ...formats.pictures.reader import Reader

        network = self._player.network
        if not network or not self._player.can_answer:
            return None
        if not self._reader or self._reader[0] is not network:
            result = self._player.history.current
            self._reader = network, Reader(network, result.drawings if result else self._document.alphabet)
        return self._reader[1]

    def _prepare(self) -> None:
        """Import SciPy in the background, so that the first stroke does not freeze the window."""
        if is_pad(self._document.alphabet.size):
            self._preparation.call(lambda: import_module("retina_app.formats.pictures.strokes"), lambda _: None)

    def _drawing_for(self, writing: Writing, touched: Array) -> Cells:
        if not writing.characters:
            return np.zeros_like(self._document.drawing)
        return (self._character_at(writing, touched) or writing.characters[-1]).pattern

    def _character_at(self, writing: Writing, points: Array) -> PadCharacter | None:
        """The character whose box holds the most of these points, if any does."""
        margin = 2 * DRAG * self._side * (1 + 1j)  # The digit 1 would otherwise be too thin to click.
        counts = [
            replace(each, top_left=each.top_left - margin, bottom_right=each.bottom_right + margin).holds(points).sum()
            for each in writing.characters
        ]
        return writing.characters[int(np.argmax(counts))] if any(counts) else None

    def _inside(self, point: complex) -> complex:
        width, height = self._document.alphabet.size
        return complex(min(max(point.real, 0), width), min(max(point.imag, 0), height))

    @property
    def _side(self) -> int:
        return min(self._document.alphabet.size)


def _boxes(writing: Writing) -> list[tuple[complex, complex]]:
    return [(each.top_left, each.bottom_right) for each in writing.characters]


def _outside(stroke: Array, path: Array, radius: float) -> list[Array]:
    """The parts of a stroke that are farther than `radius` from the path."""
    kept = np.flatnonzero(abs(stroke[:, None] - path[::2]).min(axis=1) > radius)
    return [stroke[run] for run in np.split(kept, np.flatnonzero(np.diff(kept) > 1) + 1) if len(run)]
