"""A picture beside its copy in the map's colours."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from ...language import tr, tr_count
from ..look import theme
from ..views.pixels import draw_cells, fitted, image_of_picture, rgb_pixels
from ..views.text import write
from .map_view import MapView


class PictureView(MapView):
    def draw(self, painter: QPainter) -> None:
        scene, picture = self.scene, self.scene.samples.picture
        assert picture is not None
        self.draw_heading_and_footer(painter)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        stage, line = self.stage(), theme.em(1.4)
        halves = [QRectF(k * stage.width() / 2, stage.top(), stage.width() / 2, stage.height()) for k in (0, 1)]
        before, after = (
            fitted(half.adjusted(6, 0, -6, -1.3 * line), picture.shape[1], picture.shape[0], whole=False)
            for half in halves
        )
        painter.drawImage(before, image_of_picture(picture))
        write(painter, QRectF(halves[0].left(), before.bottom(), halves[0].width(), line), tr("Before"))
        if not self.moment.is_trained:
            painter.fillRect(after, QColor(theme.colours.paper))
            return write(painter, after, tr("Its copy in a few colours will appear here."))
        if scene.fit:
            painter.drawImage(after, image_of_picture(scene.repainted))
        count = len(self.neurons.weights)
        caption = QRectF(halves[1].left(), after.bottom(), halves[1].width(), line)
        write(painter, caption, tr_count("After: {n} colour", "After: {n} colours", count))
        palette = QRectF(after.left(), caption.bottom(), after.width(), theme.em(1.1))
        draw_cells(painter, palette, rgb_pixels(self.neurons.weights)[None])
