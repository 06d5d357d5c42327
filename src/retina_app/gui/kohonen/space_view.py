"""The neurons and their links, drawn among the samples."""

from collections.abc import Iterator

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter, QPen, QResizeEvent

from ...arrays import Floats
from ...language import tr, tr_count
from ...learning.maps.map import WeightUpdate
from ..look import theme
from ..state.scene import MapMoment, MapScene
from ..views.figure import ARROWS
from ..views.legend import Entry, Legend, row_height
from ..views.pixels import draw_pattern, fitted, rgb_pixels
from ..views.shapes import draw_coloured_dots, draw_dots, draw_lines, draw_rings
from ..views.text import centred_box, write, write_over, write_paragraph
from .brush import POINTER, TOGGLE, TOOL_RADII
from .map_view import MapView, Shader, class_colours

KEY_STEP = 0.025  # how far an arrow key moves the tool, as a share of the square's side
EASING = 0.12  # At each frame, the neurons are drawn this share of the way closer to their true places.
SMOOTH_LENGTH = 60_000  # Qt can antialias this many pixels of thin lines in the time of one frame.
THICK_LENGTH = 16_000  # The same for thick lines, which are much slower.
MARGIN_WIDTH = 14  # text heights: the room that the legend needs beside the samples
MOST_MAGNIFIED = 400  # links; more would fill the lens
MOST_NAMED = 60  # samples whose names are written


class SpaceView(MapView):
    dragged = Signal(object, object)  # from and to, in the unit square; from is None as a stroke begins
    released = Signal()

    def __init__(self, title: str, shader: Shader | None = None) -> None:
        super().__init__(title, shader)
        self.tool = POINTER
        self.turn = np.array([0.6, 1.0])  # two angles: around the vertical, and down from above
        self._eased: Floats = np.zeros((0, 2))
        self._legend_height = 0.0  # when the legend is under the map
        self._pressed: QPointF | None = None
        self._pointer: QPointF | None = None
        self._picture: tuple[object, QImage] | None = None

    @property
    def _samples_scene(self) -> MapScene:
        """The scene whose samples are drawn. While they are being edited, it is not that of the map."""
        return self.moment.backdrop or self.scene

    def show_moment(self, moment: MapMoment) -> None:
        """The neurons move many times between two frames. They are drawn moving smoothly towards their places."""
        scene, earlier = moment.scene, None if self.blank else self.scene
        if scene.map and (scene is not earlier or moment.is_detailed):
            glides = not moment.is_detailed and scene.map.lattice and earlier and earlier.map and scene.map.step
            alike = self._eased.shape == scene.places.shape
            self._eased = self._eased + EASING * (scene.places - self._eased) if glides and alike else scene.places
        super().show_moment(moment)
        self._legend_height = self._legend_under(0).bottom

    def resizeEvent(self, event: QResizeEvent) -> None:
        if not self.blank:
            self._legend_height = self._legend_under(0).bottom

    @property
    def _has_margin(self) -> bool:
        """In a wide view the texts stand at the right, which leaves the whole height to the map."""
        return not self.shader and self.width() - self.height() > theme.em(MARGIN_WIDTH)

    def _margin(self) -> QRectF:
        left = min(self.area().right(), self.stage().right() - 8) + theme.em(1.5)
        return QRectF(left, 6, min(self.width() - left - 2, theme.em(20)), self.height() - 6)

    @property
    def _ink(self) -> str:
        """The colour of the map. It must differ from those of the classes."""
        return theme.colours.muted if self.scene.samples.has_classes else theme.colours.accent

    def stage(self) -> QRectF:
        if self._has_margin:
            return QRectF(self.rect()).adjusted(0, 0, -theme.em(MARGIN_WIDTH), 0)
        return super().stage().adjusted(0, 0, 0, -self._legend_height)

    def area(self) -> QRectF:
        """Where the unit square is drawn. For a table, it may overflow where the samples leave it empty."""
        stage, scene = self.stage().adjusted(8, 8, -8, -8), self.scene
        if scene.samples.kind.dimensions or scene.projection.spatial or not len(scene.samples):
            return fitted(stage, 1, 1)
        across, down = np.maximum(np.ptp(scene.projection.cloud, axis=0), 0.5)
        side = min((stage.width() - theme.em(3)) / across, (stage.height() - theme.em(2)) / down)
        return QRectF(stage.center().x() - side / 2, stage.center().y() - side / 2, side, side)

    def on_screen(self, projected: Floats) -> Floats:
        """(n, 2) positions in the widget, for (n, 2) or (n, 3) projected points."""
        area = self.area()
        if projected.shape[1] == 3:
            (sin, tilt_sin), (cos, tilt_cos) = np.sin(self.turn), np.cos(self.turn)
            projected = 0.64 * projected @ np.array([[cos, sin * tilt_cos], [-sin, cos * tilt_cos], [0, tilt_sin]])
        return projected * [area.width(), -area.height()] + [area.center().x(), area.center().y()]

    def neuron_at(self, x: float, y: float) -> int | None:
        if not self.scene.map:
            return None
        gaps = np.linalg.norm(self.on_screen(self.scene.places) - [x, y], axis=1)
        return int(gaps.argmin()) if gaps.min() < theme.em(1.5) else None

    def draw(self, painter: QPainter) -> None:
        scene = self.scene
        if painter.paintEngine().type() == painter.paintEngine().Type.Raster:
            painter.drawImage(0, 0, self._samples_image(painter.device().devicePixelRatio()))
        else:
            self._draw_samples(painter)
        if scene.map:
            self._draw_map(painter, self.on_screen(self._eased))
        if scene.map and not scene.map.step and scene.is_knot and self._has_margin:
            self._magnify_knot(painter, self.on_screen(self._eased)[scene.map.edges])
        if scene.tour and not self.moment.backdrop:
            stops = self.on_screen(scene.projection(scene.samples.values[scene.tour.order]))
            painter.setPen(QPen(theme.faded(theme.colours.warning, 0.8), 2))
            draw_lines(painter, np.stack([stops, np.roll(stops, 1, axis=0)], axis=1))
        if scene.samples.kind.is_toured:
            cities = self.on_screen(self._samples_scene.projection.cloud)
            draw_dots(painter, cities, QColor(theme.colours.text), 9 if len(cities) < 100 else 5)
        if len(scene.samples) <= MOST_NAMED and (names := scene.samples.row_names or scene.samples.labels):
            self._name_samples(painter, names, self.on_screen(scene.projection.cloud))
        if self._pointer and self.tool != POINTER:
            painter.setPen(QPen(QColor(theme.colours.muted), 1, Qt.PenStyle.DashLine))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            radius = TOOL_RADII[self.tool] * self.area().width()
            painter.drawEllipse(self._pointer, radius, radius)
        if not len(scene.samples):
            write(painter, self.area(), tr(scene.samples.kind.when_empty))
        self._draw_texts(painter)

    def _legend_entries(self) -> list[Entry]:
        samples, neurons, colours = self._samples_scene.samples, self.scene.map, theme.colours
        entries = []
        if neurons:
            entries.append(Entry(tr_count("{n} neuron", "{n} neurons", len(neurons.weights)), self._ink))
        if neurons and neurons.update and self._shows_update and self._has_margin:
            entries.append(Entry(tr("moved at this step"), colours.warning))
        if neurons and not neurons.lattice:
            entries.append(Entry(tr("{n} born", n=neurons.births), colours.good, "○"))
            entries.append(Entry(tr("{n} dead", n=neurons.deaths), colours.bad, "×"))
        if samples.has_classes:
            return entries + list(map(Entry, samples.classes, class_colours(samples)))
        ink = colours.text if samples.kind.is_toured else colours.faint
        return [Entry(tr_count("{n} sample", "{n} samples", len(samples)), ink), *entries]

    def _legend_under(self, top: float) -> Legend:
        room = QRectF(0, top, self.width(), row_height() * (3 if self.scene.samples.has_classes else 1))
        return Legend(self._legend_entries(), self.fontMetrics(), room, align=0.5)

    @property
    def _shows_update(self) -> bool:
        return self.moment.is_detailed and not self.moment.backdrop

    def _notes(self) -> Iterator[str]:
        scene, backdrop = self.scene, self.moment.backdrop
        if scene.projection.note:
            yield scene.projection.note
        if backdrop and backdrop.samples.kind.is_toured:
            yield "⚠ " + tr("The samples have changed: this map is out of date.")
        if scene.tour and not backdrop:
            yield scene.tour.summary()
        if self.tool == TOGGLE and not backdrop:
            yield tr("Click to add a city, or to remove one.")

    def _draw_texts(self, painter: QPainter) -> None:
        if not self._has_margin:
            self._legend_under(self.stage().bottom()).draw(painter)
            return self.draw_heading_and_footer(painter, " ".join(self._notes()), self.shading())
        box = self._margin()
        box.setHeight(0.6 * box.height())
        write_paragraph(painter, box, self.heading, theme.colours.text, bold=True)
        (legend := Legend(self._legend_entries(), self.fontMetrics(), box, in_column=True)).draw(painter)
        box.moveTop(legend.bottom + theme.em(0.7))
        if winner := self.winner_note():
            write_paragraph(painter, box, winner, theme.colours.warning, bold=True)
        for note in self._notes():
            write_paragraph(painter, box, note, theme.colours.muted)

    def _samples_image(self, zoom: float) -> QImage:
        """The samples do not move from frame to frame, so they are drawn once."""
        key = self._samples_scene.projection, self.size().toTuple(), tuple(self.turn), zoom, self.stage(), theme.colours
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
        samples, projection = self._samples_scene.samples, self._samples_scene.projection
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
            if any(map(box.intersects, taken)):  # Further from its dot, it would seem to name another dot.
                continue
            taken.append(box)
            write_over(painter, box, label, ink)

    def _draw_map(self, painter: QPainter, places: Floats) -> None:
        moment, scene, colours = self.moment, self.scene, theme.colours
        assert scene.map
        lines = places[scene.map.edges]
        length = float(np.abs(lines[:, 0] - lines[:, 1]).sum())
        thickness = 1.6 if length < THICK_LENGTH and not scene.is_knot else 1 / painter.device().devicePixelRatio()
        painter.setPen(QPen(QColor(self._ink), thickness))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, length < SMOOTH_LENGTH)
        draw_lines(painter, lines)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        size = float(np.clip(self.area().width() / np.sqrt(len(places)) / 5.5, 2, 9))
        if scene.samples.kind.is_toured:
            size = 3
        elif scene.map.lattice:  # In a knot, large dots would hide the links.
            size = min(size, max(3, 15 * float(np.ptp(self._eased, axis=0).max())))
        if shading := self.shading():
            draw_coloured_dots(painter, places, shading.pixels, 1.9 * size)
        elif scene.samples.retina and not scene.map.lattice and len(places) <= 200:
            for (x, y), weights in zip(places.tolist(), scene.map.weights, strict=True):
                draw_pattern(painter, QRectF(x - 12, y - 12, 24, 24), weights.reshape(scene.samples.retina.shape))
        elif len(places) <= 900:
            draw_dots(painter, places, QColor(self._ink), size)
        if scene.map.newborn is not None and scene.map.death_sites is not None and not scene.map.done:
            draw_rings(painter, places[scene.map.newborn], size + 8, colours.good, 2)
            painter.setPen(QPen(QColor(colours.bad), 2.5))
            death_sites = self.on_screen(scene.projection(scene.map.death_sites))
            for arm in (6, 6), (6, -6):
                draw_lines(painter, np.stack([death_sites - arm, death_sites + arm], axis=1))
        if scene.map.update and self._shows_update:
            self._draw_update(painter, places, scene.map.update, size)
        for neuron, ink in (moment.winner, colours.warning), (moment.selected, colours.text):
            if neuron is not None and neuron < len(places):
                draw_rings(painter, places[[neuron]], size + 16, ink, 2)

    def _magnify_knot(self, painter: QPainter, links: Floats) -> None:
        """Draw the (n, 2, 2) links again in the margin, large enough to be told apart."""
        margin, colours = self._margin(), theme.colours
        links = links[:MOST_MAGNIFIED]
        centre = (links.min(axis=(0, 1)) + links.max(axis=(0, 1))) / 2
        radius = float(np.linalg.norm(links - centre, axis=2).max()) + 2
        lens_radius = min(margin.width(), 0.5 * margin.height()) / 2 - 2
        lens = np.array([margin.left() + lens_radius, margin.bottom() - lens_radius - theme.em(2)])
        direction = (lens - centre) / np.linalg.norm(lens - centre)
        draw_rings(painter, centre[None], 2 * radius, colours.muted, 1.2)
        draw_rings(painter, lens[None], 2 * lens_radius, colours.muted, 1.2)
        draw_lines(painter, np.array([[centre + radius * direction, lens - lens_radius * direction]]))
        magnified = lens + (links - centre) * lens_radius / radius
        painter.setPen(QPen(theme.faded(self._ink, 0.5), 1 / painter.device().devicePixelRatio()))
        draw_lines(painter, magnified)
        draw_dots(painter, magnified.reshape(-1, 2), QColor(self._ink), 5)
        caption = QRectF(margin.left(), lens[1] + lens_radius + 2, 2 * lens_radius, theme.em(1.4))
        write(painter, caption, tr("The knot, magnified"))

    def _draw_update(self, painter: QPainter, places: Floats, move: WeightUpdate, size: float) -> None:
        scene, colours = self.scene, theme.colours
        sample = self.on_screen(scene.projection(scene.samples.values[[move.sample]]))
        painter.setPen(QPen(QColor(colours.warning), 1))
        before = self.on_screen(scene.projection(move.before))
        draw_lines(painter, np.stack([before, places[move.neighbours]], axis=1))
        draw_dots(painter, before, theme.faded(colours.warning, 0.35), 0.7 * size)
        draw_dots(painter, places[move.neighbours], QColor(colours.warning), size + 1)
        painter.setPen(QPen(QColor(colours.bad), 1, Qt.PenStyle.DashLine))
        draw_lines(painter, np.stack([sample, places[[move.winner]]], axis=1))
        draw_dots(painter, sample, QColor(colours.bad), 11)
        draw_rings(painter, places[[move.winner]], size + 8, colours.text, 2)
        # Each name is written on the side that is away from the other.
        away = np.array([0, theme.em(1.3 if sample[0, 1] < places[move.winner, 1] else -1.3)])
        for centre, name, ink in (
            (sample[0] - away, tr("sample"), colours.bad),
            (places[move.winner] + away, tr("winner"), colours.text),
        ):
            width = 1.2 * painter.fontMetrics().horizontalAdvance(name) + 6
            write_over(painter, centred_box(centre, width, theme.em(1.1)), name, ink, bold=True)

    def click_at(self, x: float, y: float) -> None:
        self._pressed = self._pointer = QPointF(x, y)
        if self.tool != POINTER:
            self.dragged.emit(None, self._in_square(self._pointer))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        last, self._pointer = self._pointer, event.position()
        if not (self._pressed and last):
            super().mouseMoveEvent(event)
        elif self.tool != POINTER:
            self.dragged.emit(self._in_square(last), self._in_square(self._pointer))
        else:
            self._turn_by(*(self._pointer - last).toTuple())
        if self._pressed or self.tool != POINTER:
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed = self._pressed, None
        self.released.emit()
        if pressed and self.tool == POINTER and (event.position() - pressed).manhattanLength() < 4:
            self.chosen.emit(self.neuron_at(*event.position().toTuple()))

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """With a painting tool, the arrows move the pointer and Space acts as the mouse's button."""
        if self.blank:
            return super().keyPressEvent(event)
        move, pointer = ARROWS.get(Qt.Key(event.key())), self._pointer or self.area().center()
        if move and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._turn_by(10 * move[1], 10 * move[0])
        elif move and self.tool != POINTER:
            self._pointer = pointer + QPointF(move[1], move[0]) * KEY_STEP * self.area().width()
            if self._pressed:
                self.dragged.emit(self._in_square(pointer), self._in_square(self._pointer))
        elif event.key() == Qt.Key.Key_Space and self.tool != POINTER:
            if not event.isAutoRepeat():
                self.click_at(*pointer.toTuple())
        else:
            super().keyPressEvent(event)
        self.update()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and not event.isAutoRepeat():
            self._pressed = None
            self.released.emit()

    def _turn_by(self, across: float, down: float) -> None:
        if self.scene.projection.spatial:
            self.turn = np.array([self.turn[0] + across / 100, np.clip(self.turn[1] - down / 100, 0, np.pi)])

    def _in_square(self, point: QPointF) -> Floats:
        area = self.area()
        return np.array([point.x() - area.left(), area.bottom() - point.y()]) / area.width()
