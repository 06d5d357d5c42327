"""What stands beside the plane: the cell or the hidden layer that draws the boundary, and a few sentences."""

import math
from collections.abc import Iterator

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from ...analysis.plane import grid, hidden_plane
from ...arrays import Floats
from ...language import number, tr, tr_count
from ...learning.perceptron.network import Network
from ..look import theme
from ..views.legend import Entry, Legend, row_height
from ..views.pixels import Scale, fitted
from ..views.text import LEFT, scale_font, write, write_paragraph
from .diagram_links import sign_colour
from .plane_painter import PlanePainter
from .plane_scene import PlaneScene
from .wording import presented_label

FEW_HIDDEN_CELLS = 3
LEGEND_ROWS = 4
SCORE_HEIGHT, TITLE_HEIGHT = 2, 1.4  # text heights
PICTURE_ROOM = 13  # text heights; a lower sidebar has only the score and the notes
MOST_THUMBNAILS, THUMBNAIL_SIDE, HIDDEN_SIDE = 36, 20, 60


def draw_score_and_picture(painter: QPainter, room: QRectF, shown: PlaneScene, pointed: int | None) -> QRectF:
    """Returns the room that is left under them. `pointed` is the hidden cell under the mouse."""
    network, colours, box = shown.network, theme.colours, room.adjusted(0, theme.em(SCORE_HEIGHT), 0, 0)
    if shown.wrong is not None:
        score = tr_count("{n} error in {total}", "{n} errors in {total}", len(shown.wrong), total=len(shown.drawn))
        heading = QRectF(room.left(), room.top(), room.width(), theme.em(TITLE_HEIGHT))
        write(painter, heading, score, colours.text if len(shown.wrong) else colours.good, LEFT, bold=True)
    if room.height() < theme.em(PICTURE_ROOM):
        box.setHeight(0)
    elif network and (thumbnails := thumbnail_boxes(room, shown)):
        box.setBottom(thumbnails[-1].bottom() + 5)
        _draw_thumbnails(painter, box, thumbnails, shown.plane.restrict(network), pointed)
    elif network and network.has_hidden_layer:
        box.setHeight(min(room.width(), room.height() - theme.em(7)))
        _draw_hidden_space(painter, box, shown, network)
    elif network and shown.line and shown.is_whole:
        box.setSize(QSizeF(min(room.width(), theme.em(17)), theme.em(7)))
        _draw_cell(painter, box, shown.layer[:, -1], network.classes[-1])
    else:
        box.setHeight(0)
    return QRectF(box.left(), box.bottom() + theme.em(0.4), box.width(), 0)


def draw_notes(painter: QPainter, room: QRectF, shown: PlaneScene, advice: str, has_legend: bool) -> None:
    text = QRectF(room.left(), room.top(), room.width(), LEGEND_ROWS * row_height())
    if has_legend and not shown.has_few_points:
        entries = [Entry(name, theme.label_colour(name)) for name in shown.learned.classes]
        (legend := Legend(entries, painter.fontMetrics(), text)).draw(painter)
        text.moveTop(legend.bottom + theme.em(0.4))
    notes = list(_notes(shown, shown.network)) if shown.network else []
    needed = painter.boundingRect(text, Qt.TextFlag.TextWordWrap, "\n".join([*notes, advice])).height()
    excess = (needed + len(notes) * theme.em(0.4)) / max(room.bottom() - text.top(), 1)
    if excess > 1:  # Smaller type needs both fewer lines and lower lines, hence the square root.
        scale_font(painter, 1 / min(1.05 * excess**0.5, 1.4))
    for note in notes:
        write_paragraph(painter, text, note, theme.colours.text)
    write_paragraph(painter, text, advice, theme.colours.muted)


def _draw_cell(painter: QPainter, box: QRectF, cell: Floats, label: str) -> None:
    """One cell with two inputs, as handouts draw it: the weights on its links, the threshold inside. `cell` is (3,)."""
    (*weights, bias), colours, line = cell.tolist(), theme.colours, theme.em(1.2)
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


def _draw_hidden_space(painter: QPainter, box: QRectF, shown: PlaneScene, network: Network) -> None:
    """The same points where the hidden cells move them, with the outputs' straight lines."""
    data, size, line = shown.drawn, shown.point_size, theme.em(1.3)
    pane = PlanePainter(painter, fitted(box.adjusted(line, line, 0, -line), 1, 1))
    places, sums = hidden_plane(network, data.values, grid(HIDDEN_SIDE))
    activations = np.column_stack([-sums[:, -1], sums[:, -1]]) if len(network.classes) == 2 else sums
    pane.answers(activations, network.classes, graded=False)
    for output in activations.T[-1:] if len(network.classes) == 2 else activations.T:
        pane.contour(output, QColor(theme.colours.text), 2)
    pane.frame()
    pane.points(places, data.targets, data.classes, size)
    title = QRectF(box.left(), pane.area.top() - line, box.width(), line)
    write(painter, title, tr("As the hidden cells redraw it"), theme.colours.text)
    has_two_cells = network.layers[0].shape[1] == 2
    pane.axis_names(*(("h1", "h2") if has_two_cells else (tr("along the output's weights"), "")))
    if shown.has_few_points and shown.is_whole:
        pane.labels(places, data.labels, size)
        _name_points(painter, pane.pixels(places), data.values, size)


def thumbnail_boxes(room: QRectF, shown: PlaneScene) -> list[QRectF]:
    """A square for each of the first hidden cells, in the top half of the sidebar. A small network has none."""
    if not shown.has_hidden_layer or shown.layer.shape[1] <= FEW_HIDDEN_CELLS or shown.has_few_points:
        return []
    if room.height() < theme.em(PICTURE_ROOM):
        return []
    count, top = min(shown.layer.shape[1], MOST_THUMBNAILS), room.top() + theme.em(SCORE_HEIGHT + TITLE_HEIGHT)
    box = QRectF(room.left(), top, room.width(), room.height() / 2 - theme.em(TITLE_HEIGHT))

    def pitch(across: int) -> float:
        return min(box.width() / across, box.height() / math.ceil(count / across), theme.em(7))

    across = max(range(count, 0, -1), key=pitch)
    side = pitch(across)
    return [
        QRectF(box.left() + k % across * side, box.top() + k // across * side, side - 4, side - 4) for k in range(count)
    ]


def _draw_thumbnails(
    painter: QPainter, box: QRectF, boxes: list[QRectF], network: Network, pointed: int | None
) -> None:
    """Each hidden cell's answer over the plane. `network` takes places of the plane as its inputs."""
    answers = network.hidden_answers(grid(THUMBNAIL_SIDE))[:, : len(boxes)]
    pixels = Scale(0, 1, (theme.colours.paper, theme.colours.muted)).pixels(answers.T)
    for index, area in enumerate(boxes):
        PlanePainter(painter, area).picture(pixels[index].reshape(THUMBNAIL_SIDE, -1))
        if index == pointed:
            painter.setPen(QPen(QColor(theme.colours.accent), 2))
            painter.drawPolygon([area.topLeft(), area.topRight(), area.bottomRight(), area.bottomLeft()])
    title = tr("What each hidden cell answers")
    write(painter, QRectF(box.left(), box.top(), box.width(), theme.em(1.2)), title, theme.colours.text, LEFT)


def _notes(shown: PlaneScene, network: Network) -> Iterator[str]:
    if step := shown.scene.step:
        label = presented_label(network, step)
        if step.corrections.any():
            yield tr("The circled “{label}” was presented, and the weights were corrected.", label=label)
        else:
            yield tr("The circled “{label}” was presented. It was right, so nothing changed.", label=label)
    elif shown.scene.is_asked:
        yield tr("At the cross: {answer}", answer=network.answers(shown.scene.pattern[None])[0])
    if shown.line and shown.is_whole:
        first, second, bias = shown.layer[:, -1].tolist()
        rule = f"{_short(first)}·x1 {'−' if second < 0 else '+'} {_short(abs(second))}·x2 > {_short(-bias)}"
        yield tr("“{label}” fires on its side of the line, where", label=network.classes[1]) + f"\n{rule}"
        if shown.names != ("x1", "x2"):
            yield f"x1 = {shown.names[0]}\nx2 = {shown.names[1]}"
    if shown.line and len(network.outputs) == 2 and shown.wrong is not None:
        fires = network.activations(shown.drawn.patterns[shown.wrong])[:, -1] > 0
        if (fires == (shown.drawn.targets[shown.wrong] == 1)).any():  # The output that is drawn gets this point right.
            yield tr("“{label}” has a line of its own, not drawn, and still errs.", label=network.classes[0])
    if shown.margin:
        yield tr("Margin: {width:.2g}, from the line to the nearest point.", width=shown.margin.distance)
    if len(network.classes) > 2 and shown.wrong is not None and len(shown.wrong):
        share = network.accuracy(shown.drawn)
        yield tr("One wrong output makes an error. The best guess is right for {share:.1%}.", share=share)
    if len(network.classes) > 2:
        yield tr("Pale: no output fires, or several do.")
    if not shown.is_whole:
        yield tr("The network also reads the other columns. The colours assume likely values for them.")
    if len(shown.drawn) < len(shown.learned):
        yield tr("{n} of the {total} rows are drawn.", n=len(shown.drawn), total=len(shown.learned))
    if shown.jittered:
        yield tr("Small dots are noisy copies: {share:.1%} of them are right.", share=network.accuracy(shown.jittered))
    if shown.tested and network.fingerprint == shown.learned.fingerprint:
        yield tr("Hollow points are held out: {share:.1%} of them are right.", share=network.accuracy(shown.tested))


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
