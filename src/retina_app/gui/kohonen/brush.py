"""Painting, erasing and moving samples with the mouse."""

import numpy as np

from ...arrays import Floats
from ...language import tr
from ...project.sampling import sampling
from ...sources.cities import Cities
from ...sources.painting import Painting
from ..state.document import Document, strokes
from .space_view import BRUSH_RADIUS

MOST_PAINTED = 20_000
DOTS_PER_DAB = 12


class Brush:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._stroke = 0
        self._random = np.random.default_rng(0)
        self._held = np.zeros(0, bool)  # the samples being moved

    def drag(self, tool: str, points: Floats, start: Floats | None, end: Floats) -> None:
        """Change `points`, whatever their source, which become painted samples. A stroke is one undo step."""
        if start is None:
            self._stroke, start = next(strokes), end
            self._held = np.linalg.norm(points - end, axis=1) < 3 * BRUSH_RADIUS
        dabs = np.linspace(end, start, 1 + int(np.linalg.norm(end - start) / (BRUSH_RADIUS / 2)), endpoint=False)
        if tool == "paint":
            centres = dabs.repeat(DOTS_PER_DAB, axis=0)
            turn, reach = self._random.random((2, len(centres)))
            fresh = centres + (BRUSH_RADIUS * np.sqrt(reach) * [np.cos(2 * np.pi * turn), np.sin(2 * np.pi * turn)]).T
            points = np.vstack([points, fresh[((fresh >= 0) & (fresh <= 1)).all(axis=1)]])[:MOST_PAINTED]
        elif tool == "erase":
            points = points[np.linalg.norm(points[:, None] - dabs, axis=2).min(axis=1) > BRUSH_RADIUS]
        elif len(self._held) == len(points) and self._held.any():
            held = points[self._held]
            points = points + self._held[:, None] * np.clip(end - start, -held.min(axis=0), 1 - held.max(axis=0))
        self._document.edit(
            tr("Paint samples"), self._stroke, **sampling(self._document.project, Painting(points=points))
        )

    def toggle_city(self, place: Floats) -> None:
        """Remove the city at this place, or else put one there."""
        project = self._document.project
        before = project.settings(Cities)
        if (after := before.toggled(place)) is not before:
            is_added = len(after.samples(project)) > len(before.samples(project))
            self._document.edit(tr("Add a city") if is_added else tr("Remove a city"), **project.changes_for(after))
