"""The sidebar beside the plane: the cell or the hidden layer that draws the boundary, and a few sentences."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from ...analysis.plane import grid, hidden_plane
from ...arrays import Floats
from ...language import number, tr, tr_count
from ..look import theme
from ..views.pixels import Scale, fitted
from ..views.text import LEFT, write
from .diagram_links import sign_colour
from .plane_painter import PlanePainter
from .plane_scene import FEW_POINTS, PlaneScene, sample_of

MOST_NAMED = 10  # classes in the key
MOST_THUMBNAILS, THUMBNAIL_SIDE, HIDDEN_SIDE = 36, 20, 60


def draw_cell(painter: QPainter, box: QRectF, scene: PlaneScene) -> None:
    """One cell with two inputs, as handouts draw it: the weights on its links, the threshold inside."""
    assert scene.network
    *weights, bias = scene.layer[:, -1].tolist()
    label, colours, line = scene.network.classes[-1], theme.colours, theme.em(1.2)
    radius, small = theme.em(2.4), theme.em(0.95)
    centre = QPointF(box.right() - radius - theme.em(3.6), box.center().y())
    for index, (weight, y) in enumerate(zip(weights, (box.top() + small + 2, box.bottom() - small - 2), strict=True)):
        start = QPointF(box.left() + small + 1, y)
        share = abs(weight) / max(*map(abs, weights), 1e-9)
        painter.setPen(QPen(QColor(sign_colour(weight > 0)), 1 + 3 * share))
        painter.drawLine(start, centre)
        _disc(painter, start, small, QColor(colours.faint), f"x{index + 1}")
        # The weight goes in the corner that the two discs leave free, however narrow the box is.
        top = box.top() - 2 if index == 0 else box.bottom() - line + 2
        place = QRectF(start.x() + small + theme.em(0.6), top, theme.em(7), line)
        write(painter, place, f"w{index + 1} = {_short(weight)}", colours.text, LEFT)
    colour, end = theme.label_colour(label), QPointF(centre.x() + radius + theme.em(1.2), centre.y())
    painter.setPen(QPen(colour, 2))
    painter.drawLine(centre, end)
    painter.drawPolyline([end + QPointF(-6, -4), end, end + QPointF(-6, 4)])
    _disc(painter, centre, radius, colour, f"θ = {_short(-bias)}")
    write(painter, QRectF(end.x() + 3, end.y() - line / 2, theme.em(2.4), line), label, colour, LEFT, bold=True)


def draw_hidden_space(painter: QPainter, box: QRectF, scene: PlaneScene, size: float) -> None:
    """The same points where the hidden cells move them, with the outputs' straight lines."""
    network, data, line = scene.network, sample_of(scene.learned), theme.em(1.3)
    assert network
    pane = PlanePainter(painter, fitted(box.adjusted(line, line, 0, -line), 1, 1))
    places, sums = hidden_plane(network, data.values, grid(HIDDEN_SIDE))
    activations = np.column_stack([-sums[:, -1], sums[:, -1]]) if len(network.classes) == 2 else sums
    pane.answers(activations, network.classes, graded=False)
    for output in activations.T[-1:] if len(network.classes) == 2 else activations.T:
        pane.contour(output, QColor(theme.colours.text), 2)
    pane.frame()
    pane.points(places, data.targets, data.classes, size, hollow=False)
    title = QRectF(box.left(), pane.area.top() - line, box.width(), line)
    write(painter, title, tr("As the hidden cells redraw it"), theme.colours.text)
    has_two_cells = network.layers[0].shape[1] == 2
    pane.axis_names(*(("h1", "h2") if has_two_cells else (tr("along the output's weights"), "")))
    if len(data) <= FEW_POINTS and scene.is_whole:
        pane.labels(places, data.labels, size)
        _name_points(painter, pane.pixels(places), data.values, size)


def thumbnail_boxes(box: QRectF, count: int) -> list[QRectF]:
    """Squares for the first hidden cells, as large as they fit under a title."""
    count, box = min(count, MOST_THUMBNAILS), box.adjusted(0, theme.em(1.4), 0, 0)

    def pitch(across: int) -> float:
        return min(box.width() / across, box.height() / math.ceil(count / across), theme.em(7))

    across = max(range(count, 0, -1), key=pitch)
    side = pitch(across)
    return [
        QRectF(box.left() + k % across * side, box.top() + k // across * side, side - 4, side - 4) for k in range(count)
    ]


def draw_thumbnails(painter: QPainter, box: QRectF, scene: PlaneScene, pointed: int | None) -> None:
    """Each hidden cell's answer over the plane."""
    boxes = thumbnail_boxes(box, scene.layer.shape[1])
    assert scene.network
    answers = scene.plane.restrict(scene.network).hidden_answers(grid(THUMBNAIL_SIDE))[:, : len(boxes)]
    pixels = Scale(0, 1, (theme.colours.paper, theme.colours.muted)).pixels(answers.T)
    for index, area in enumerate(boxes):
        PlanePainter(painter, area).picture(pixels[index].reshape(THUMBNAIL_SIDE, -1))
        if index == pointed:
            painter.setPen(QPen(QColor(theme.colours.accent), 2))
            painter.drawPolygon([area.topLeft(), area.topRight(), area.bottomRight(), area.bottomLeft()])
    title = tr("What each hidden cell answers")
    write(painter, QRectF(box.left(), box.top(), box.width(), theme.em(1.2)), title, theme.colours.text, LEFT)


def draw_key(painter: QPainter, box: QRectF, classes: list[str]) -> float:
    """Names each colour, from the top of `box`. Returns the height that it took."""
    line, left, top = theme.em(1.25), box.left(), box.top()
    for name in classes[:MOST_NAMED]:
        width = min(painter.fontMetrics().horizontalAdvance(f"● {name}") + 2, box.width())
        if left + width > box.right() + 1:
            left, top = box.left(), top + line
        write(painter, QRectF(left, top, width, line), f"● {name}", theme.label_colour(name), LEFT)
        left += width + theme.em(0.7)
    if len(classes) > MOST_NAMED:
        write(painter, QRectF(left, top, line, line), "…", align=LEFT)
    return top + line - box.top()


def score(scene: PlaneScene) -> str:
    if scene.wrong is None:
        return ""
    total = len(sample_of(scene.learned))
    return tr_count("{n} error in {total}", "{n} errors in {total}", len(scene.wrong), total=total)


def notes(scene: PlaneScene) -> list[str]:
    network, found = scene.network, []
    assert network
    if scene.line and scene.is_whole:
        first, second, bias = scene.layer[:, -1].tolist()
        rule = f"{_short(first)}·x1 {'−' if second < 0 else '+'} {_short(abs(second))}·x2 > {_short(-bias)}"
        found.append(tr("“{label}” fires on its side of the line, where", label=network.classes[1]) + f"\n{rule}")
        if scene.names != ("x1", "x2"):
            found.append(f"x1 = {scene.names[0]}\nx2 = {scene.names[1]}")
    if scene.line and len(network.outputs) == 2 and _first_output_errs_alone(scene):
        found.append(tr("“{label}” has a line of its own, not drawn, and still errs.", label=network.classes[0]))
    if scene.margin:
        found.append(tr("Margin: {width:.2g}, from the line to the nearest point.", width=scene.margin.distance))
    if len(network.classes) > 2 and scene.wrong is not None and len(scene.wrong):
        share = network.accuracy(sample_of(scene.learned))
        found.append(tr("One wrong output makes an error. The best guess is right for {share:.1%}.", share=share))
    if len(network.classes) > 2:
        found.append(tr("Pale: no output fires, or several do."))
    if not scene.is_whole:
        found.append(tr("The network also reads the other columns. The colours assume likely values for them."))
    if len(sample_of(scene.learned)) < len(scene.learned):
        found.append(
            tr("{n} of the {total} rows are drawn.", n=len(sample_of(scene.learned)), total=len(scene.learned))
        )
    if scene.jittered:
        found.append(
            tr("Small dots are noisy copies: {share:.1%} of them are right.", share=network.accuracy(scene.jittered))
        )
    if scene.tested and network.fingerprint == scene.learned.fingerprint:
        share = network.accuracy(sample_of(scene.tested))
        found.append(tr("Hollow points are held out: {share:.1%} of them are right.", share=share))
    return found


def _first_output_errs_alone(scene: PlaneScene) -> bool:
    if scene.network is None or scene.wrong is None:
        return False
    data = sample_of(scene.learned)
    fires = scene.network.activations(data.patterns[scene.wrong])[:, -1] > 0
    return bool((fires == (data.targets[scene.wrong] == 1)).any())


def _name_points(painter: QPainter, centres: Floats, values: Floats, size: float) -> None:
    """Writes where each point came from. Points that land together share one caption."""
    names = [f"({'; '.join(number(value, '.2g') for value in row)})" for row in values.tolist()]
    for index, (x, y) in enumerate(centres.tolist()):
        together = np.flatnonzero(np.abs(centres - (x, y)).sum(axis=1) < 1.5 * size)
        if together[0] == index:
            box = QRectF(x - theme.em(4), y - 1.4 * size, theme.em(8), size)
            write(painter, box, " ".join(names[k] for k in together), theme.colours.text)


def _disc(painter: QPainter, centre: QPointF, radius: float, edge: QColor, text: str) -> None:
    painter.setPen(QPen(edge, 2))
    painter.setBrush(QColor(theme.colours.card))
    painter.drawEllipse(centre, radius, radius)
    box = QRectF(centre.x() - radius + 2, centre.y() - radius, 2 * radius - 4, 2 * radius)
    write(painter, box, text, theme.colours.text)


def _short(value: float) -> str:
    return number(value, ".2f" if 0.01 <= abs(value) < 100 or not value else ".2g")
