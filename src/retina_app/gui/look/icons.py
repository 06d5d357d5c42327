"""Small line icons, drawn in the theme's colours."""

from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from . import theme

# SVG paths on a 24 × 24 grid.
_FILLED = {
    "play": "M8 5l11 7-11 7z",
    "pause": "M7 5h3v14H7zM14 5h3v14h-3z",
    "dot": "M12 3.5a8.5 8.5 0 1 0 .01 0z",
    "stop": "M7 7h10v10H7z",
    "step": "M6 6l8 6-8 6zM18 6v12",
    "pass": "M3 7l6 5-6 5zM11 7l6 5-6 5zM21 7v10",
}
_OUTLINED = {
    "reset": "M5 12a7 7 0 1 0 2.2-5.1L5 9M5 4v5h5",
    "dice": "M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3zM8.5 8.5h.1M12 12h.1M15.5 15.5h.1",
    "enlarge": "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
    "shrink": "M9 4v5H4M15 4v5h5M9 20v-5H4M15 20v-5h5",
    "settings": "M4 8h16M4 16h16M9 5v6M15 13v6",
    "curve": "M4 4v16h16M8 7c2 7 5 9 11 9",
    "code": "M8 7l-5 5 5 5M16 7l5 5-5 5M13.5 5l-3 14",
    "open": "M3 6h6l2 2h10v11H3z",
    "save": "M12 4v11M8 11l4 4 4-4M5 19h14",
    "test": "M9 4h6M10 4v6l-5 8a1.3 1.3 0 0 0 1 2h12a1.3 1.3 0 0 0 1-2l-5-8V4M7.5 15h9",
    "close": "M6 6l12 12M18 6L6 18",
    "left": "M14 6l-6 6 6 6",
    "right": "M10 6l6 6-6 6",
    "down": "M6 10l6 6 6-6",
    "book": "M12 7c-2-2-5-2-9-2v13c4 0 7 0 9 2 2-2 5-2 9-2V5c-4 0-7 0-9 2zM12 7v13",
    "star": "M12 3.5l2.6 5.6 6 .8-4.4 4.2 1.1 6-5.3-2.9-5.3 2.9 1.1-6L3.4 9.9l6-.8z",
    "clear": "M5 7h14M10 4h4M7 7l1 13h8l1-13",
    "point": "M6 4l12 8-6 1.5-3 5.5z",
    "paint": "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
    "erase": "M9 19l-5-5L14 4l7 7-8 8zM8 10l7 7M9 19h11",
    "move": "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
}


def icon(name: str, colour: str | None = None) -> QIcon:
    return _drawn(name, colour or theme.colours.text, theme.colours.faint)


@cache
def _drawn(name: str, enabled: str, disabled: str) -> QIcon:
    result = QIcon()
    for mode, ink in (QIcon.Mode.Normal, enabled), (QIcon.Mode.Disabled, disabled):
        drawing = (
            f'<svg viewBox="0 0 24 24"><path d="{(_FILLED | _OUTLINED)[name]}" stroke="{ink}" stroke-width="2"'
            f' fill="{ink if name in _FILLED else "none"}" stroke-linecap="round" stroke-linejoin="round"/></svg>'
        )
        pixmap = QPixmap(64, 64)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            QSvgRenderer(drawing.encode()).render(painter)
        result.addPixmap(pixmap, mode)
    return result


def application_icon() -> QIcon:
    return QIcon(str(theme.RESOURCES / "icon.svg"))
