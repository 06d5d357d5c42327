"""The tools that paint, erase and move samples with the mouse."""

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QWidget

from ...analysis.samples import SampleKind
from ...arrays import Floats
from ...language import tr, tr_noop
from ...project.choosing import with_source
from ...sources.painting import Painting
from ..controls.widgets import row, tool
from ..state.document import Document, strokes

MOST_PAINTED = 20_000
DOTS_PER_SPOT = 12  # A stroke of the brush is a row of round spots.
BRUSH_RADIUS = 0.06  # as a share of the square's side
POINTER, TOGGLE = "point", "city"  # The first changes nothing. The second adds or removes one sample at a click.
TOOL_TITLES = {
    POINTER: tr_noop("Look at a neuron"),
    "paint": tr_noop("Paint samples"),
    "erase": tr_noop("Erase samples"),
    "move": tr_noop("Move samples"),
}
TOOL_RADII = {"paint": BRUSH_RADIUS, "erase": BRUSH_RADIUS, "move": 3 * BRUSH_RADIUS, TOGGLE: 0.3 * BRUSH_RADIUS}


class ToolBar(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.buttons = {name: tool(name, tr(title), self.changed.emit) for name, title in TOOL_TITLES.items()}
        self._kind: SampleKind | None = None
        group = QButtonGroup(self)
        for button in self.buttons.values():
            button.setCheckable(True)
            group.addButton(button)
        self.buttons[POINTER].setChecked(True)
        self.setLayout(row(*self.buttons.values(), gap=2))

    def tool_for(self, kind: SampleKind) -> str:
        """The tool in use. Each new kind of samples starts with its own."""
        chosen = next(name for name, button in self.buttons.items() if button.isChecked())
        if kind is not self._kind:
            # Painting over a shape turns it into painted samples, which must not change the tool.
            if kind.tool != "paint" or chosen == POINTER:
                chosen = kind.tool if kind.tool in self.buttons else POINTER
                self.buttons[chosen].setChecked(True)
            self._kind = kind
        return chosen if kind.can_be_painted else kind.tool


class Brush:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._stroke = 0
        self._random = np.random.default_rng(0)
        self._held = np.zeros(0, bool)  # the samples being moved

    def drag(self, tool: str, points: Floats, start: Floats | None, end: Floats) -> None:
        """Change the (n, 2) `points`, which become painted samples. `start` is None as a stroke begins."""
        if tool == TOGGLE:
            if start is None:
                self._toggle(end)
            return
        if start is None:
            self._stroke, start = next(strokes), end
            self._held = np.linalg.norm(points - end, axis=1) < TOOL_RADII["move"]
        spots = np.linspace(end, start, 1 + int(np.linalg.norm(end - start) / (BRUSH_RADIUS / 2)), endpoint=False)
        if tool == "paint":
            points = np.vstack([points, self._dots_around(spots)])[:MOST_PAINTED]
        elif tool == "erase":
            points = points[np.linalg.norm(points[:, None] - spots, axis=2).min(axis=1) > BRUSH_RADIUS]
        elif len(self._held) == len(points) and self._held.any():
            held, points = points[self._held], points.copy()
            points[self._held] += np.clip(end - start, -held.min(axis=0), 1 - held.max(axis=0))
        changes = with_source(self._document.project, Painting(points=points))
        self._document.edit(tr("Paint samples"), self._stroke, **changes)

    def _dots_around(self, spots: Floats) -> Floats:
        centres = spots.repeat(DOTS_PER_SPOT, axis=0)
        turn, reach = self._random.random((2, len(centres)))
        dots = centres + (BRUSH_RADIUS * np.sqrt(reach) * [np.cos(2 * np.pi * turn), np.sin(2 * np.pi * turn)]).T
        return dots[((dots >= 0) & (dots <= 1)).all(axis=1)]

    def _toggle(self, place: Floats) -> None:
        project = self._document.project
        before = project.source
        if (after := before.toggled(place)) is not before:
            is_added = len(after.samples(project)) > len(before.samples(project))
            self._document.edit(tr("Add a sample") if is_added else tr("Remove a sample"), **project.changes_for(after))
