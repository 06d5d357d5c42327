"""Saves an SVG as it is or as a PNG. It loads none of the window, so that a command which draws a chart is quick."""

from pathlib import Path

from ...formats.disk import replacing, write_text

ZOOM = 2  # pixels for each unit of the SVG


def save_svg_or_png(svg: str, path: Path) -> None:
    """With no window, call `work_offscreen` before asking for a PNG."""
    if path.suffix.lower() == ".svg":
        return write_text(path, [svg])
    from PIL import Image
    from PySide6.QtGui import QImage, QPainter
    from PySide6.QtSvg import QSvgRenderer
    from PySide6.QtWidgets import QApplication

    if not QApplication.instance():
        QApplication([])
    renderer = QSvgRenderer(svg.encode())
    image = QImage(renderer.defaultSize() * ZOOM, QImage.Format.Format_RGB32)
    image.fill(0xFFFFFFFF)
    painter = QPainter(image)
    renderer.render(painter)
    painter.end()
    with replacing(path) as file:
        picture = Image.frombuffer("RGB", (image.width(), image.height()), bytes(image.constBits()), "raw", "BGRX")
        picture.save(file, "PNG", compress_level=3)
