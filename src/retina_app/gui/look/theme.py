"""The light and the dark look. Plots and pictures read `theme.colours` when they draw."""

from dataclasses import asdict, dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication

RESOURCES = Path(str(files("retina_app.resources")))
PROJECTOR_ZOOM = 1.3


@dataclass(frozen=True)
class Colours:
    window: str
    card: str
    text: str
    muted: str
    faint: str
    line: str
    edge: str
    accent: str
    on_accent: str
    wash: str
    paper: str  # a blank cell
    ink: str
    good: str
    warning: str
    warning_wash: str
    bad: str
    positive: str  # a link's sign
    negative: str
    series: tuple[str, ...]  # for curves and labels; the first ones stay distinct to colour-blind eyes
    diverging: tuple[str, ...]
    sequential: tuple[str, ...] = ("#440154", "#414487", "#2a788e", "#22a884", "#7ad151", "#fde725")  # viridis


LIGHT = Colours(
    window="#f2f4f8", card="#ffffff", text="#1c2333", muted="#5b6579", faint="#9aa3b4", line="#e2e6ee",
    edge="#cbd2de", accent="#3558d4", on_accent="#ffffff", wash="#e8edfd", paper="#edf0f6", ink="#222b40",
    good="#13795b", warning="#c26a00", warning_wash="#fff5e5", bad="#c4314b",
    positive="#d9690a", negative="#2470b8",
    series=("#0072b2", "#d98200", "#009e73", "#c2589a", "#5f6f81", "#d1480f", "#7a5bc7", "#8a8a00",
            "#8c564b", "#3b9fd9", "#00868b", "#b3243f", "#5a9a1f"),
    diverging=("#17508f", "#6aaad2", "#f0f1f4", "#f0a05c", "#a63a06"),
)  # fmt: skip
DARK = Colours(
    window="#14171f", card="#1e222d", text="#e6e9f0", muted="#a0a9bb", faint="#687184", line="#2d3341",
    edge="#414a5d", accent="#86a2ff", on_accent="#10142a", wash="#2b3558", paper="#2b303e", ink="#e9edf7",
    good="#4fd1a1", warning="#ffb454", warning_wash="#382c18", bad="#ff8095",
    positive="#ffa850", negative="#62b4f5",
    series=("#5aaef0", "#f5ad3d", "#3fcfa0", "#ec8fc6", "#a5b4c6", "#ff8a5c", "#b39cf5", "#d9d65a",
            "#cf9f8f", "#9ad8ff", "#4fd0d6", "#ff7089", "#9bd45e"),
    diverging=("#8fd0ff", "#3577b5", "#2b303e", "#bd6425", "#ffc37d"),
)  # fmt: skip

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
    _em = (
        1.2 * font.pointSizeF() * app.primaryScreen().logicalDotsPerInchY() / 72
    )  # a point is 1 pixel on a Mac, else 4/3
    app.setPalette(_palette())
    style = Template((RESOURCES / "style.qss").read_text("utf-8"))
    app.setStyleSheet(style.substitute(asdict(colours), resources=RESOURCES.as_posix()))


def name_labels(labels: list[str], afresh: bool = False) -> None:
    """Give colours to these labels, in order. A label then keeps its colour in every view."""
    if afresh:
        _label_slots.clear()
    for label in labels:
        _label_slots.setdefault(label, len(_label_slots))


def label_colour(label: str) -> QColor:
    return series_colour(_label_slots.setdefault(label, len(_label_slots)))


def result_colour(number: int) -> QColor:
    """A network or a map keeps its colour in every plot."""
    return series_colour(number - 1)


def series_colour(index: int) -> QColor:
    return QColor(colours.series[index % len(colours.series)])


def faded(colour: QColor | str, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def em(count: float = 1) -> int:
    """A length in text heights, so that layouts grow with the type."""
    return round(count * _em)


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
