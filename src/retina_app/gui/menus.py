"""The menu bar: every action, with its shortcut."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from ..formats.examples import EXAMPLES
from ..language import LANGUAGES, current_language, tr
from .controls.help import show_about, show_shortcuts
from .controls.opening import ask_patterns
from .look import preferences
from .state.workspace import TABS

if TYPE_CHECKING:
    from .window import MainWindow

Key = QKeySequence.StandardKey


def build_menus(window: "MainWindow") -> QMenuBar:
    bar = QMenuBar(window)
    for title, fill in [
        (tr("&File"), _file),
        (tr("&Edit"), _edit),
        (tr("&Pattern"), _pattern),
        (tr("E&xamples"), _examples),
        (tr("&Run"), _run),
        (tr("&View"), _view),
        (tr("&Help"), _help),
    ]:
        menu = QMenu(title, bar)
        bar.addMenu(menu)
        fill(menu, window)
    return bar


def _add(menu: QMenu, text: str, slot: Callable[[], object], keys: Key | str = "", fallback: str = "") -> QAction:
    """`fallback` serves on platforms where a standard key has no binding."""
    action = QAction(text, menu)
    action.setShortcut(QKeySequence(keys) if not QKeySequence(keys).isEmpty() else QKeySequence(fallback))
    action.triggered.connect(lambda: slot())
    menu.addAction(action)
    return action


def _submenu(menu: QMenu, title: str) -> QMenu:
    submenu = QMenu(title, menu)
    menu.addMenu(submenu)
    return submenu


def _file(menu: QMenu, window: "MainWindow") -> None:
    files = window.files
    _add(menu, tr("&New…"), files.new, Key.New)
    _add(menu, tr("&Open…"), files.choose_files, Key.Open)
    _add(menu, tr("Open a &folder…"), files.choose_folder, "Ctrl+Shift+O")
    _add(menu, tr("Open a &table…"), files.choose_table, "Ctrl+T")
    recent = _submenu(menu, tr("&Recent files"))

    def list_recent() -> None:
        recent.clear()
        for name in preferences.recent_files():
            _add(recent, name.replace("&", "&&"), partial(files.open, [Path(name)]))
        recent.setEnabled(not recent.isEmpty())

    menu.aboutToShow.connect(list_recent)
    menu.addSeparator()
    _add(menu, tr("&Save"), files.save, Key.Save)
    _add(menu, tr("Save &as…"), files.save_as, Key.SaveAs, "Ctrl+Shift+S")
    menu.addMenu(window.exports)
    menu.addSeparator()
    _add(menu, tr("&Quit"), window.close, Key.Quit, "Ctrl+Q")


def _edit(menu: QMenu, window: "MainWindow") -> None:
    undo, drawing = window.workspace.document.undo, window.editor.drawing
    for action, keys in (undo.createUndoAction(menu), Key.Undo), (undo.createRedoAction(menu), Key.Redo):
        action.setShortcuts(keys)
        menu.addAction(action)
    menu.addSeparator()
    _add(menu, tr("&Copy"), window.editor.copy, Key.Copy)
    _add(menu, tr("&Paste"), window.editor.paste, Key.Paste)
    menu.addSeparator()
    _add(menu, tr("Clear the retina"), drawing.clear, "Ctrl+L")
    _add(menu, tr("Invert"), drawing.invert, "Ctrl+I")
    _add(menu, tr("Flip left to right"), lambda: drawing.flip(1), "Ctrl+F")
    _add(menu, tr("Flip upside down"), lambda: drawing.flip(0), "Ctrl+Shift+F")
    _add(menu, tr("Shift left"), lambda: drawing.shift(0, -1), "Alt+Left")
    _add(menu, tr("Shift right"), lambda: drawing.shift(0, 1), "Alt+Right")
    _add(menu, tr("Shift up"), lambda: drawing.shift(-1, 0), "Alt+Up")
    _add(menu, tr("Shift down"), lambda: drawing.shift(1, 0), "Alt+Down")
    menu.addSeparator()
    _add(menu, tr("Roll the noise again"), window.workspace.stimulus.roll, "Ctrl+R")


def _pattern(menu: QMenu, window: "MainWindow") -> None:
    editor, alphabet = window.editor, window.editor.alphabet

    def merge_files() -> None:
        if patterns := ask_patterns(window, tr("Add from files"), window.workspace.document.alphabet.size):
            editor.merge(tr("Add"), patterns)

    _add(menu, tr("Add"), editor.add_drawing, "Ctrl+Return")
    on_selection = [
        _add(menu, tr("Update"), editor.update_pattern, "Ctrl+U"),
        _add(menu, tr("Relabel") + "…", editor.relabel, "F2"),
        _add(menu, tr("Duplicate"), lambda: editor.on_selection(alphabet.duplicate), "Ctrl+D"),
        _add(menu, tr("Move earlier"), lambda: editor.nudge(-1), "Ctrl+PgUp"),
        _add(menu, tr("Move later"), lambda: editor.nudge(1), "Ctrl+PgDown"),
        _add(menu, tr("Delete"), lambda: editor.on_selection(alphabet.delete), Key.Delete),
    ]
    editor.gallery.offer(on_selection)
    menu.addSeparator()
    _add(menu, tr("Add from files") + "…", merge_files, "Ctrl+Shift+A")
    _add(menu, tr("Letters from a font") + "…", editor.add_font)
    _add(menu, tr("Resize the alphabet…"), editor.resize_alphabet)


def _examples(menu: QMenu, window: "MainWindow") -> None:
    for name, title in EXAMPLES.items():
        _add(menu, tr(title), partial(window.files.open_example, name))


def _run(menu: QMenu, window: "MainWindow") -> None:
    for text, name, keys in [
        (tr("Train or pause"), "play", "F5"),
        (tr("Step"), "step", "F6"),
        (tr("Pass"), "lap", "F7"),
        (tr("Stop"), "stop", "Shift+F5"),
        (tr("Reset"), "reset", "F8"),
    ]:
        _add(menu, text, partial(window.press, name), keys)


def _view(menu: QMenu, window: "MainWindow") -> None:
    for index, name in enumerate(TABS):
        _add(menu, window.tabs.tabText(index), partial(window.show_tab, name), f"Ctrl+{index + 1}")
    menu.addSeparator()
    themes = {"system": tr("As the system"), "light": tr("Light"), "dark": tr("Dark")}
    for title, key, titles, current in [
        (tr("Theme"), "theme", themes, preferences.text("theme", "system")),
        (tr("Language"), "language", LANGUAGES, current_language()),
    ]:
        submenu = _submenu(menu, title)
        group = QActionGroup(submenu)
        for value, text in titles.items():
            action = group.addAction(_add(submenu, text, partial(window.prefer, key, value)))
            action.setCheckable(True)
            action.setChecked(value == current)
    large = preferences.text("projector") == "on"
    projector = _add(menu, tr("Projector mode"), partial(window.prefer, "projector", "off" if large else "on"), "F9")
    projector.setCheckable(True)
    projector.setChecked(large)
    _add(menu, tr("Full screen"), window.toggle_full_screen, Key.FullScreen, "F11")


def _help(menu: QMenu, window: "MainWindow") -> None:
    _add(menu, tr("Lessons"), window.toggle_lessons, Key.HelpContents, "F1")
    _add(menu, tr("Keyboard shortcuts"), partial(show_shortcuts, window))
    _add(menu, tr("About Retina"), partial(show_about, window))
