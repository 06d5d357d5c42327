"""The neurons and their links, drawn among the samples."""

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter, QPen

from ...arrays import Floats
from ...language import tr
from ...learning.maps.map import WeightUpdate
from ..look import theme
from ..state.scene import Scene
from ..views.figure import LEFT, write
from ..views.heat_map import ARROWS
from ..views.pixels import draw_pattern, fitted, rgb_pixels
from ..views.strokes import draw_coloured_dots, draw_dots, draw_lines
from .map_view import MapView, class_colours

BRUSH_RADIUS = 0.06
KEY_STEP = 0.025  # of the square's side
EASING = 0.12  # of the remaining way, at each frame
SMOOTH_LENGTH = 60_000  # pixels of line that can be smoothed within a frame


class SpaceView(MapView):
    dragged = Signal(object, object)  # from and to, in the unit square; from is None as a stroke begins
    released = Signal()

    def __init__(self) -> None:
        super().__init__(tr("Lattice"))
        self.backdrop: Scene | None = None  # samples to draw in place of the map's own
        self.tool = "point"
        self.turn = np.array([0.6, 1.0])  # around the vertical, and down from above
        self._eased: Floats = np.zeros((0, 2))
        self._pressed: QPointF | None = None
        self._pointer: QPointF | None = None
        self._picture: tuple[object, QImage] | None = None

    def show_scene(self, scene: Scene) -> None:
        """Between two frames the neurons jump many times; gliding towards them shows the trend instead."""
        if scene.map and (scene is not self.scene or self.detailed):
            glides = not self.detailed and scene.map.lattice and self.scene and self.scene.map and scene.map.step
            alike = self._eased.shape == scene.places.shape
            self._eased = self._eased + EASING * (scene.places - self._eased) if glides and alike else scene.places
        super().show_scene(scene)

    def area(self) -> QRectF:
        return fitted(self.stage().adjusted(8, 8, -8, -8), 1, 1)

    def on_screen(self, projected: Floats) -> Floats:
        area = self.area()
        if projected.shape[1] == 3:
            (sin, tilt_sin), (cos, tilt_cos) = np.sin(self.turn), np.cos(self.turn)
            projected = 0.64 * projected @ np.array([[cos, sin * tilt_cos], [-sin, cos * tilt_cos], [0, tilt_sin]])
        return projected * [area.width(), -area.height()] + [area.center().x(), area.center().y()]

    def neuron_at(self, x: float, y: float) -> int | None:
        if not self.scene or not self.scene.map:
            return None
        gaps = np.linalg.norm(self.on_screen(self.scene.places) - [x, y], axis=1)
        return int(gaps.argmin()) if gaps.min() < theme.em(1.5) else None

    def draw(self, painter: QPainter) -> None:
        if not (scene := self.scene):
            return
        if painter.paintEngine().type() == painter.paintEngine().Type.Raster:
            painter.drawImage(0, 0, self._samples_image(painter.device().devicePixelRatio()))
        else:
            self._draw_samples(painter)
        if scene.map:
            self._draw_map(painter, self.on_screen(self._eased))
        if scene.tour and not self.backdrop:
            stops = self.on_screen(scene.projection(scene.samples.values[scene.tour.order]))
            painter.setPen(QPen(theme.faded(theme.colours.warning, 0.8), 2))
            draw_lines(painter, np.stack([stops, np.roll(stops, 1, axis=0)], axis=1))
        if scene.samples.kind.is_toured:
            cities = self.on_screen((self.backdrop or scene).projection.cloud)
            draw_dots(painter, cities, QColor(theme.colours.text), 9 if len(cities) < 100 else 5)
        if len(scene.samples) <= 60 and (names := scene.samples.row_names or scene.samples.labels):
            self._name_samples(painter, names, self.on_screen(scene.projection.cloud))
        if scene.samples.has_classes and len(scene.samples.classes) <= self.stage().height() / theme.em(1.2) - 1:
            for index, (label, ink) in enumerate(zip(scene.samples.classes, class_colours(scene.samples), strict=True)):
                box = QRectF(0, theme.em(1.2 * index + 1.5), max(self.area().left(), theme.em(5)), theme.em(1.2))
                write(painter, box, f"● {label}", ink, LEFT)
        if self._pointer and self.tool != "point":
            painter.setPen(QPen(QColor(theme.colours.muted), 1, Qt.PenStyle.DashLine))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            radius = BRUSH_RADIUS * self.area().width() * {"move": 3, "city": 0.3}.get(self.tool, 1)
            painter.drawEllipse(self._pointer, radius, radius)
        kind = (self.backdrop or scene).samples.kind
        if not len(scene.samples):
            write(painter, self.area(), tr(kind.when_empty))
        note = tr("Click to add a city, or to remove one.") if kind.is_toured and self.tool == "city" else ""
        if kind.is_toured and self.backdrop:
            note = "⚠ " + tr("The samples have changed: this map is out of date.")
        elif scene.tour and not self.backdrop:
            note = f"{scene.tour.summary()} {note}"
        self.draw_footer(painter, note or scene.projection.note, self.shading())

    def _samples_image(self, zoom: float) -> QImage:
        """The samples do not move from frame to frame, so they are drawn once."""
        assert self.scene
        key = (self.backdrop or self.scene).projection, self.size().toTuple(), tuple(self.turn), zoom, self.stage()
        if not self._picture or self._picture[0] != key:
            image = QImage(self.size() * zoom, QImage.Format.Format_RGB32)
            image.setDevicePixelRatio(zoom)
            image.fill(QColor(theme.colours.card))
            with QPainter(image) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setFont(self.font())
                self._draw_samples(painter)
            self._picture = key, image
        return self._picture[1]

    def _draw_samples(self, painter: QPainter) -> None:
        assert self.scene
        shown = self.backdrop or self.scene
        samples, projection = shown.samples, shown.projection
        painter.setPen(QPen(QColor(theme.colours.line), 1))
        if projection.spatial:
            corners = np.array(list(np.ndindex(2, 2, 2))) - 0.5
            pairs = [(a, b) for a in range(8) for b in range(a) if (a ^ b) in (1, 2, 4)]
            draw_lines(painter, self.on_screen(corners)[pairs])
        elif samples.kind.in_unit_square:
            painter.drawRoundedRect(self.area().adjusted(-5, -5, 5, 5), 6, 6)
        points, size = self.on_screen(projection.cloud), 7 if len(samples) < 60 else 5 if len(samples) < 500 else 3
        if samples.kind.is_pictured and not samples.retina:
            draw_coloured_dots(painter, points, rgb_pixels((samples.values[projection.rows] * 4).round() / 4), 3, 0.55)
        elif samples.has_classes:
            inks = np.array([colour.rgba() for colour in class_colours(samples)])
            draw_coloured_dots(painter, points, inks[samples.targets[projection.rows]], size, 0.9 if size > 3 else 0.5)
        else:
            draw_dots(painter, points, theme.faded(theme.colours.faint, 0.9 if size > 3 else 0.6), size)

    def _name_samples(self, painter: QPainter, labels: list[str], points: Floats) -> None:
        assert self.scene
        taken: list[QRectF] = []
        samples, inks = self.scene.samples, [QColor(theme.colours.text)] * len(labels)
        if samples.has_classes:
            inks = list(map(class_colours(samples).__getitem__, samples.targets))
        for label, ink, (x, y) in zip(labels, inks, points.tolist(), strict=True):
            width = min(painter.fontMetrics().horizontalAdvance(label) + 4, theme.em(8))
            box = QRectF(x - width / 2, y + 4, width, theme.em())
            box.moveLeft(min(max(box.left(), 0), self.width() - width))
            if any(map(box.intersects, taken)):
                box.moveBottom(y - 4)
            if any(map(box.intersects, taken)):  # any further from its dot, it would name another
                continue
            taken.append(box)
            painter.fillRect(box, theme.faded(theme.colours.card, 0.8))
            write(painter, box, label, ink)

    def _draw_map(self, painter: QPainter, places: Floats) -> None:
        scene, colours = self.scene, theme.colours
        assert scene
        assert scene.map
        lines = places[scene.map.edges]
        painter.setPen(QPen(QColor(colours.accent), 1 / painter.device().devicePixelRatio()))  # any wider is far slower
        painter.setRenderHint(
            QPainter.RenderHint.Antialiasing, bool(np.abs(lines[:, 0] - lines[:, 1]).sum() < SMOOTH_LENGTH)
        )
        draw_lines(painter, lines)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        size = float(np.clip(self.area().width() / np.sqrt(len(places)) / 5.5, 2, 9))
        if scene.samples.kind.is_toured:
            size = 3
        if shading := self.shading():
            draw_coloured_dots(painter, places, shading[1].pixels(shading[0]), 1.9 * size)
        elif scene.samples.retina and not scene.map.lattice and len(places) <= 200:
            for (x, y), weights in zip(places.tolist(), scene.map.weights, strict=True):
                draw_pattern(painter, QRectF(x - 12, y - 12, 24, 24), weights.reshape(scene.samples.retina.shape))
        elif len(places) <= 900:
            draw_dots(painter, places, QColor(colours.accent), size)
        if scene.map.newborn is not None and scene.map.death_sites is not None and not scene.map.done:
            self._ring(painter, places[scene.map.newborn], colours.good, size)
            painter.setPen(QPen(QColor(colours.bad), 2.5))
            death_sites = self.on_screen(scene.projection(scene.map.death_sites))
            for arm in (6, 6), (6, -6):
                draw_lines(painter, np.stack([death_sites - arm, death_sites + arm], axis=1))
        if scene.map.update and self.detailed and not self.backdrop:
            self._draw_move(painter, places, scene.map.update, size)
        for neuron, ink in (self.winner, colours.warning), (self.selected, colours.text):
            if neuron is not None and neuron < len(places):
                self._ring(painter, places[[neuron]], ink, size + 8)

    def _draw_move(self, painter: QPainter, places: Floats, move: WeightUpdate, size: float) -> None:
        scene, colours = self.scene, theme.colours
        assert scene
        sample = self.on_screen(scene.projection(scene.samples.values[[move.sample]]))
        painter.setPen(QPen(QColor(colours.warning), 1))
        before = self.on_screen(scene.projection(move.before))
        draw_lines(painter, np.stack([before, places[move.neighbours]], axis=1))
        draw_dots(painter, before, theme.faded(colours.warning, 0.35), 0.7 * size)
        draw_dots(painter, places[move.neighbours], QColor(colours.warning), size + 1)
        painter.setPen(QPen(QColor(colours.bad), 1, Qt.PenStyle.DashLine))
        draw_lines(painter, np.stack([sample, places[[move.winner]]], axis=1))
        draw_dots(painter, sample, QColor(colours.bad), 11)
        self._ring(painter, places[[move.winner]], colours.text, size)
        for (x, y), name, ink, side in (
            (sample[0], tr("sample"), colours.bad, -1),
            (places[move.winner], tr("winner"), colours.text, 1),
        ):
            side *= 1 if sample[0, 1] < places[move.winner, 1] else -1
            box = QRectF(0, 0, painter.fontMetrics().horizontalAdvance(name) * 1.2 + 6, theme.em(1.1))
            box.moveCenter(QPointF(x, y + side * theme.em(1.3)))
            painter.fillRect(box, theme.faded(colours.card, 0.85))
            write(painter, box, name, ink, bold=True)

    def _ring(self, painter: QPainter, places: Floats, colour: str, size: float) -> None:
        painter.setPen(QPen(QColor(colour), 2))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for x, y in places.tolist():
            painter.drawEllipse(QPointF(x, y), size / 2 + 4, size / 2 + 4)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pressed = self._pointer = event.position()
            if self.tool != "point":
                self.dragged.emit(None, self._in_square(event.position()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        last, self._pointer = self._pointer, event.position()
        if not (self._pressed and last):
            super().mouseMoveEvent(event)
        elif self.tool != "point":
            self.dragged.emit(self._in_square(last), self._in_square(self._pointer))
        else:
            self._turn_by(*(self._pointer - last).toTuple())
        if self._pressed or self.tool != "point":
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed = self._pressed, None
        self.released.emit()
        if pressed and self.tool == "point" and (event.position() - pressed).manhattanLength() < 4:
            self.choose(self.neuron_at(event.position().x(), event.position().y()))

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """With a tool in hand, the arrows move it and Space is the mouse's button."""
        move, pointer = ARROWS.get(Qt.Key(event.key())), self._pointer or self.area().center()
        if move and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._turn_by(10 * move[1], 10 * move[0])
        elif move and self.tool != "point":
            self._pointer = pointer + QPointF(move[1], move[0]) * KEY_STEP * self.area().width()
            if self._pressed:
                self.dragged.emit(self._in_square(pointer), self._in_square(self._pointer))
        elif event.key() == Qt.Key.Key_Space and self.tool != "point":
            if not event.isAutoRepeat():
                self._pressed = self._pointer = pointer
                self.dragged.emit(None, self._in_square(pointer))
        else:
            super().keyPressEvent(event)
        self.update()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and not event.isAutoRepeat():
            self._pressed = None
            self.released.emit()

    def _turn_by(self, across: float, down: float) -> None:
        if self.scene and self.scene.projection.spatial:
            self.turn = np.array([self.turn[0] + across / 100, np.clip(self.turn[1] - down / 100, 0, np.pi)])

    def _in_square(self, point: QPointF) -> Floats:
        area = self.area()
        return np.array([point.x() - area.left(), area.bottom() - point.y()]) / area.width()
