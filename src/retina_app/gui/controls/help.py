"""The Help menu's two dialogs."""

import math

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialogButtonBox, QGridLayout, QMainWindow, QMenu, QMessageBox

from ...language import tr
from ..look.icons import application_icon
from .widgets import Dialog, label, message

COLUMNS = 3


def shortcuts(window: QMainWindow) -> list[tuple[str, str]]:
    """What each key does: those of the menus, then those of the views."""
    menus = (menu for each in window.menuBar().actions() if isinstance(menu := each.menu(), QMenu))
    actions = (action for menu in menus for action in menu.actions() if not action.shortcut().isEmpty())
    native = QKeySequence.SequenceFormat.NativeText
    return [(action.iconText(), action.shortcut().toString(native)) for action in actions] + [
        (tr("Next control"), "Tab"),
        (tr("Move on the retina or a map"), "← ↑ → ↓"),
        (tr("Draw on the retina"), tr("Space")),
        (tr("Turn a 3-D view"), tr("Shift + arrows")),
    ]


def show_shortcuts(window: QMainWindow) -> None:
    entries, grid = shortcuts(window), QGridLayout()
    grid.setHorizontalSpacing(16)
    height = math.ceil(len(entries) / COLUMNS)
    for index, (text, keys) in enumerate(entries):
        column, row = divmod(index, height)
        grid.addWidget(label(text), row, 2 * column)
        grid.addWidget(label(keys + "   ", "muted"), row, 2 * column + 1)
    dialog = Dialog(window, tr("Keyboard shortcuts"), grid)
    dialog.buttons.setStandardButtons(QDialogButtonBox.StandardButton.Close)
    dialog.ask()


def show_about(window: QMainWindow) -> None:
    from importlib.metadata import version

    text = tr("Draw patterns, train a perceptron, and watch a Kohonen map unfold.")
    box = message(window, f"Retina {version('retina-app')}\n\n{text}", QMessageBox.Icon.NoIcon)
    box.setIconPixmap(application_icon().pixmap(64))
    box.exec()
    box.deleteLater()
