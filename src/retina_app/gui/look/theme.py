"""The light and the dark look. Plots and pictures read `theme.colours` when they draw."""

import html
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, astuple
from functools import cache
from importlib.resources import files
from pathlib import Path
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication

from ...colours import DARK
from ...colours import LIGHT as LIGHT
from ...colours import Colours as Colours

RESOURCES = Path(str(files("retina_app.resources")))
PROJECTOR_ZOOM = 1.3

colours = LIGHT
_em = 14.4
_label_slots: dict[str, int] = {}


def apply(name: str, projector: bool = False) -> None:
    """`name` is light, dark or system."""
    global colours, _em
    system_is_dark = QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    colours = DARK if name == "dark" or (name == "system" and system_is_dark) else LIGHT
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    font = QFont(_system_font())
    font.setPointSizeF(font.pointSizeF() * (PROJECTOR_ZOOM if projector else 1))
    app.setFont(font)
    pixels_per_point = app.primaryScreen().logicalDotsPerInchY() / 72  # 1 on a Mac, else 4/3
    _em = 1.2 * font.pointSizeF() * pixels_per_point
    app.setPalette(_palette())
    style = Template((RESOURCES / "style.qss").read_text("utf-8"))
    app.setStyleSheet(style.substitute(asdict(colours), resources=RESOURCES.as_posix()))


@contextmanager
def printing() -> Iterator[None]:
    """Figures that are drawn inside this block use the light colours."""
    global colours
    on_screen, colours = colours, LIGHT
    try:
        yield
    finally:
        colours = on_screen


def adapted(colour: QColor | str) -> QColor:
    """A stored colour, ready to draw. Inside `printing`, a colour of the dark theme becomes the matching light one."""
    result = QColor(colour)
    if colours is LIGHT and (light := _light_equivalents().get(result.name())):
        return faded(light, result.alphaF())
    return result


@cache
def _light_equivalents() -> dict[str, str]:
    equivalents: dict[str, str] = {}
    for dark, light in zip(astuple(DARK), astuple(LIGHT), strict=True):
        equivalents |= {dark: light} if isinstance(dark, str) else dict(zip(dark, light, strict=True))
    return equivalents


def name_labels(labels: list[str], restart: bool = False) -> None:
    """Give colours to these labels, in order. A label then keeps its colour in every view."""
    if restart:
        _label_slots.clear()
    for label in labels:
        _label_slots.setdefault(label, len(_label_slots))


def label_order() -> tuple[str, ...]:
    """What `name_labels` needs to give the same colours again."""
    return tuple(_label_slots)


def label_colour(label: str) -> QColor:
    return series_colour(_label_slots.setdefault(label, len(_label_slots)))


def result_colour(number: int) -> QColor:
    """A network or a map keeps its colour in every plot."""
    return series_colour(number - 1)


def series_colour(index: int) -> QColor:
    return QColor(colours.nth(index))


def faded(colour: QColor | str, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def em(count: float = 1) -> int:
    """A length in text heights, so that layouts grow with the font."""
    return round(count * _em)


def plain_tip(text: str) -> str:
    """Keeps the text as it is. Qt reads a tooltip as HTML if it looks like HTML, and only then wraps it."""
    return f"<qt>{html.escape(text)}</qt>" if text else ""


@cache
def _system_font() -> QFont:
    QApplication.setStyle("Fusion")  # the one style that honours a palette on every system
    return QApplication.font()


def _palette() -> QPalette:
    palette, role = QPalette(QColor(colours.card), QColor(colours.window)), QPalette.ColorRole
    for name, roles in {
        "text": [role.WindowText, role.Text, role.ButtonText, role.ToolTipText],
        "card": [role.Base, role.Button, role.ToolTipBase],
        "window": [role.Window, role.AlternateBase],
        "accent": [role.Highlight, role.Link, role.Accent],
        "on_accent": [role.HighlightedText],
        "faint": [role.PlaceholderText],
    }.items():
        for each in roles:
            palette.setColor(each, QColor(getattr(colours, name)))
    for each in role.WindowText, role.Text, role.ButtonText:
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(colours.faint))
    return palette
