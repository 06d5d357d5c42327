"""The menu bar: every action, with its shortcut."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMainWindow, QMenu, QMenuBar

from ..language import LANGUAGES, current_language, tr
from ..project.choosing_samples import MAP_EXAMPLES
from .controls.help import show_about, show_shortcuts
from .controls.opening import ask_patterns
from .controls.widgets import Key, action
from .files.file_actions import FileActions
from .files.starting_points import StartingPoints
from .frame import Frame
from .labs.teacher import Teacher
from .look import preferences
from .state.workspace import Workspace
from .tabs import TABS


@dataclass(frozen=True)
class MenuTargets:
    """What the menus work on."""

    window: QMainWindow
    workspace: Workspace
    files: FileActions
    starts: StartingPoints
    teacher: Teacher
    frame: Frame
    export_menu: QMenu
    prefer: Callable[[str, str], None]


def build_menus(targets: MenuTargets) -> QMenuBar:
    bar = QMenuBar(targets.window)

    def add(title: str, fill: Callable[[QMenu, MenuTargets], None]) -> None:
        bar.addMenu(menu := QMenu(title, bar))
        fill(menu, targets)

    add(tr("&File"), _file)
    add(tr("&Edit"), _edit)
    add(tr("&Pattern"), _pattern)
    add(tr("E&xamples"), _examples)
    bar.addMenu(targets.frame.run_menu)
    add(tr("&View"), _view)
    add(tr("&Help"), _help)
    return bar


def _add(menu: QMenu, text: str, slot: Callable[[], object], keys: Key | str = "", fallback: str = "") -> QAction:
    menu.addAction(added := action(menu, text, slot, keys, fallback))
    return added


def _submenu(menu: QMenu, title: str) -> QMenu:
    submenu = QMenu(title, menu)
    menu.addMenu(submenu)
    return submenu


def _file(menu: QMenu, targets: MenuTargets) -> None:
    files = targets.files
    _add(menu, tr("Teach it your symbols"), targets.starts.teach_symbols, Key.New)
    _add(menu, tr("&New alphabet…"), files.new, "Ctrl+Shift+N")
    _add(menu, tr("&Open…"), files.choose_files, Key.Open)
    _add(menu, tr("Open a &folder…"), files.choose_folder, "Ctrl+Shift+O")
    _add(menu, tr("Open a &table…"), files.choose_table, "Ctrl+T")
    _add(menu, tr("Read a photographed &page…"), files.choose_page, "Ctrl+Shift+P")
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
    menu.addMenu(targets.export_menu)
    targets.teacher.fill(_submenu(menu, tr("&Labs")))
    menu.addSeparator()
    _add(menu, tr("&Quit"), targets.window.close, Key.Quit, "Ctrl+Q")


def _edit(menu: QMenu, targets: MenuTargets) -> None:
    undo, editor, drawing = targets.workspace.document.undo, targets.frame.editor, targets.frame.editor.drawing
    for step, keys in (undo.createUndoAction(menu), Key.Undo), (undo.createRedoAction(menu), Key.Redo):
        step.setShortcuts(keys)
        menu.addAction(step)
    menu.addSeparator()
    on_retina = QActionGroup(menu)
    targets.frame.retina_applies.connect(on_retina.setEnabled)
    edits: list[tuple[str, Callable[[], object], str]] = [
        (tr("&Copy"), editor.copy, "Ctrl+C"),
        (tr("&Paste"), editor.paste, "Ctrl+V"),
        (tr("Clear the retina"), editor.wipe, "Ctrl+L"),
        (tr("Invert"), drawing.invert, "Ctrl+I"),
        (tr("Flip left to right"), partial(drawing.flip, 1), "Ctrl+F"),
        (tr("Flip upside down"), partial(drawing.flip, 0), "Ctrl+Shift+F"),
        (tr("Shift left"), partial(drawing.shift, 0, -1), "Alt+Left"),
        (tr("Shift right"), partial(drawing.shift, 0, 1), "Alt+Right"),
        (tr("Shift up"), partial(drawing.shift, -1, 0), "Alt+Up"),
        (tr("Shift down"), partial(drawing.shift, 1, 0), "Alt+Down"),
    ]
    for edit in edits:
        on_retina.addAction(_add(menu, *edit))
    menu.addSeparator()
    _add(menu, tr("Roll the noise again"), targets.workspace.stimulus.roll, "Ctrl+R")


def _pattern(menu: QMenu, targets: MenuTargets) -> None:
    editor, alphabet = targets.frame.editor, targets.frame.editor.alphabet
    targets.frame.retina_applies.connect(menu.menuAction().setVisible)

    def merge_files() -> None:
        if imported := ask_patterns(targets.window, tr("Add from files"), targets.workspace.document.alphabet):
            editor.merge(tr("Add"), imported)

    _add(menu, tr("Add"), editor.add_drawing, "Ctrl+Return")
    _add(menu, tr("Add as test"), editor.add_test, "Ctrl+Shift+Return")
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


def _examples(menu: QMenu, targets: MenuTargets) -> None:
    _add(menu, tr("Try handwriting"), targets.starts.try_handwriting, "Ctrl+Shift+H")
    menu.addSeparator()
    targets.starts.add_examples(menu)
    menu.addSeparator()
    for name, title in MAP_EXAMPLES.items():
        _add(menu, tr(title), partial(targets.files.open_map_example, name))


def _view(menu: QMenu, targets: MenuTargets) -> None:
    for index, name in enumerate(TABS):
        _add(menu, tr(TABS[name].title), partial(targets.workspace.tab_wanted.emit, name), f"Ctrl+{index + 1}")
    menu.addSeparator()
    layout = targets.workspace.layout
    _add(menu, tr("Settings"), targets.frame.toggle_settings, "F4")
    _add(menu, tr("Fill the window"), lambda: layout.fill_window(not layout.is_filled), "Ctrl+E")
    menu.addSeparator()
    themes = {"system": tr("As the system"), "light": tr("Light"), "dark": tr("Dark")}
    for title, key, titles, current in [
        (tr("Theme"), "theme", themes, preferences.text("theme", "system")),
        (tr("Language"), "language", LANGUAGES, current_language()),
    ]:
        submenu = _submenu(menu, title)
        group = QActionGroup(submenu)
        for value, text in titles.items():
            option = group.addAction(_add(submenu, text, partial(targets.prefer, key, value)))
            option.setCheckable(True)
            option.setChecked(value == current)
    large = preferences.text("projector") == "on"
    projector = _add(menu, tr("Projector mode"), partial(targets.prefer, "projector", "off" if large else "on"), "F9")
    projector.setCheckable(True)
    projector.setChecked(large)
    _add(menu, tr("Full screen"), partial(_toggle_full_screen, targets.window), Key.FullScreen, "F11")


def _toggle_full_screen(window: QMainWindow) -> None:
    window.setWindowState(window.windowState() ^ Qt.WindowState.WindowFullScreen)


def _help(menu: QMenu, targets: MenuTargets) -> None:
    _add(menu, tr("Course"), targets.frame.toggle_course, "F1")
    _add(menu, tr("Keyboard shortcuts"), partial(show_shortcuts, targets.window))
    _add(menu, tr("About Retina"), partial(show_about, targets.window))
