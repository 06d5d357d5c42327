"""The menu bar: every action, with its shortcut."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMainWindow, QMenu, QMenuBar

from ..language import LANGUAGES, current_language, tr
from ..project.choosing import MAP_EXAMPLES
from .controls.help import show_about, show_shortcuts
from .controls.widgets import Key, add_action, add_menu
from .files.file_actions import FileActions
from .files.starting_points import StartingPoints
from .frame import TAB_TITLES, Frame
from .labs.teacher import Teacher
from .look import preferences
from .state.workspace import Workspace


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
    _file(add_menu(bar, tr("&File")), targets)
    _edit(add_menu(bar, tr("&Edit")), targets)
    _pattern(add_menu(bar, tr("&Pattern")), targets)
    _examples(add_menu(bar, tr("E&xamples")), targets)
    bar.addMenu(targets.frame.run_menu)
    _view(add_menu(bar, tr("&View")), targets)
    _help(add_menu(bar, tr("&Help")), targets)
    return bar


def _file(menu: QMenu, targets: MenuTargets) -> None:
    files = targets.files
    add_action(menu, tr("Teach it your symbols"), targets.starts.teach_symbols, Key.New)
    add_action(menu, tr("&New alphabet…"), files.new, "Ctrl+Shift+N")
    add_action(menu, tr("&Open…"), files.choose_files, Key.Open)
    add_action(menu, tr("Open a &folder…"), files.choose_folder, "Ctrl+Shift+O")
    add_action(menu, tr("Open a &table…"), files.choose_table, "Ctrl+T")
    add_action(menu, tr("Read a photographed &page…"), files.choose_page, "Ctrl+Shift+P")
    recent = add_menu(menu, tr("&Recent files"))

    def list_recent() -> None:
        recent.clear()
        for name in preferences.recent_files():
            add_action(recent, name.replace("&", "&&"), partial(files.open, [Path(name)]))
        recent.setEnabled(not recent.isEmpty())

    menu.aboutToShow.connect(list_recent)
    menu.addSeparator()
    add_action(menu, tr("&Save"), files.save, Key.Save)
    add_action(menu, tr("Save &as…"), files.save_as, Key.SaveAs, "Ctrl+Shift+S")
    menu.addMenu(targets.export_menu)
    targets.teacher.fill(add_menu(menu, tr("&Labs")))
    menu.addSeparator()
    add_action(menu, tr("&Quit"), targets.window.close, Key.Quit, "Ctrl+Q")


def _edit(menu: QMenu, targets: MenuTargets) -> None:
    document, editor = targets.workspace.document, targets.frame.editor
    for step, keys in (
        (document.undo.createUndoAction(menu), Key.Undo),
        (document.undo.createRedoAction(menu), Key.Redo),
    ):
        step.setShortcuts(keys)
        menu.addAction(step)
    menu.addSeparator()
    on_retina = QActionGroup(menu)
    targets.frame.retina_applies.connect(on_retina.setEnabled)
    edits: list[tuple[str, Callable[[], object], str]] = [
        (tr("&Copy"), editor.edits.copy, "Ctrl+C"),
        (tr("&Paste"), editor.edits.paste, "Ctrl+V"),
        (tr("Clear the retina"), editor.wipe, "Ctrl+L"),
        (tr("Invert"), lambda: document.draw(tr("Invert"), 1 - document.drawing), "Ctrl+I"),
        (tr("Flip left to right"), lambda: document.draw(tr("Flip"), document.drawing[:, ::-1]), "Ctrl+F"),
        (tr("Flip upside down"), lambda: document.draw(tr("Flip"), document.drawing[::-1]), "Ctrl+Shift+F"),
        (tr("Shift left"), partial(document.shift_drawing, 0, -1), "Alt+Left"),
        (tr("Shift right"), partial(document.shift_drawing, 0, 1), "Alt+Right"),
        (tr("Shift up"), partial(document.shift_drawing, -1, 0), "Alt+Up"),
        (tr("Shift down"), partial(document.shift_drawing, 1, 0), "Alt+Down"),
    ]
    for edit in edits:
        on_retina.addAction(add_action(menu, *edit))
    menu.addSeparator()
    add_action(menu, tr("Roll the noise again"), targets.workspace.stimulus.roll, "Ctrl+R")


def _pattern(menu: QMenu, targets: MenuTargets) -> None:
    editor, edits = targets.frame.editor, targets.frame.editor.edits
    targets.frame.retina_applies.connect(menu.menuAction().setVisible)
    add_action(menu, tr("Add"), editor.add_drawing, "Ctrl+Return")
    add_action(menu, tr("Add as test"), editor.add_test, "Ctrl+Shift+Return")
    on_selection = [
        add_action(menu, tr("Update"), editor.update_pattern, "Ctrl+U"),
        add_action(menu, tr("Relabel") + "…", edits.relabel, "F2"),
        add_action(menu, tr("Duplicate"), edits.duplicate, "Ctrl+D"),
        add_action(menu, tr("Move earlier"), partial(edits.move_by, -1), "Ctrl+PgUp"),
        add_action(menu, tr("Move later"), partial(edits.move_by, 1), "Ctrl+PgDown"),
        add_action(menu, tr("Delete"), edits.delete, Key.Delete),
    ]
    editor.gallery.offer(on_selection)
    menu.addSeparator()
    add_action(menu, tr("Add from files") + "…", edits.add_files, "Ctrl+Shift+A")
    add_action(menu, tr("Letters from a font") + "…", edits.add_font)
    add_action(menu, tr("Resize the alphabet…"), edits.resize)


def _examples(menu: QMenu, targets: MenuTargets) -> None:
    add_action(menu, tr("Try handwriting"), targets.starts.try_handwriting, "Ctrl+Shift+H")
    menu.addSeparator()
    targets.starts.add_examples(menu)
    menu.addSeparator()
    for name, title in MAP_EXAMPLES.items():
        add_action(menu, tr(title), partial(targets.files.open_map_example, name))


def _view(menu: QMenu, targets: MenuTargets) -> None:
    for index, (name, title) in enumerate(TAB_TITLES.items()):
        add_action(menu, tr(title), partial(targets.frame.choose_tab, name), f"Ctrl+{index + 1}")
    menu.addSeparator()
    add_action(menu, tr("Settings"), targets.frame.toggle_settings, "F4")
    add_action(menu, tr("Fill the window"), targets.workspace.layout.toggle_filled, "Ctrl+E")
    menu.addSeparator()
    themes = {"system": tr("As the system"), "light": tr("Light"), "dark": tr("Dark")}
    for title, key, titles, current in [
        (tr("Theme"), "theme", themes, preferences.text("theme", "system")),
        (tr("Language"), "language", LANGUAGES, current_language()),
    ]:
        submenu = add_menu(menu, title)
        group = QActionGroup(submenu)
        for value, text in titles.items():
            option = group.addAction(add_action(submenu, text, partial(targets.prefer, key, value)))
            option.setCheckable(True)
            option.setChecked(value == current)
    large = preferences.text("projector") == "on"
    projector = add_action(
        menu, tr("Projector mode"), partial(targets.prefer, "projector", "off" if large else "on"), "F9"
    )
    projector.setCheckable(True)
    projector.setChecked(large)
    add_action(menu, tr("Full screen"), partial(_toggle_full_screen, targets.window), Key.FullScreen, "F11")


def _toggle_full_screen(window: QMainWindow) -> None:
    window.setWindowState(window.windowState() ^ Qt.WindowState.WindowFullScreen)


def _help(menu: QMenu, targets: MenuTargets) -> None:
    add_action(menu, tr("Course"), targets.frame.toggle_course, "F1")
    add_action(menu, tr("Keyboard shortcuts"), partial(show_shortcuts, targets.window))
    add_action(menu, tr("About Retina"), partial(show_about, targets.window))
