"""File dialogs, and reading what they return."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from ...alphabet import Alphabet
from ...analysis.columns import Columns
from ...errors import about_file
from ...formats.reading import Imported, ReadOptions
from ...table import Table
from ..look import preferences
from .import_dialog import read_asking


def ask_files(parent: QWidget, title: str) -> list[Path]:
    return list(map(Path, QFileDialog.getOpenFileNames(parent, title, preferences.text("folder"))[0]))


def ask_destination(parent: QWidget, title: str, name: str, kinds: dict[str, str]) -> Path | None:
    """`kinds` maps each ending to its description; the first is offered."""
    filters = {f"{description} (*{ending})": ending for ending, description in kinds.items()}
    stem = "".join("-" if mark in '<>:"/\\|?*' else mark for mark in name)
    dialog = QFileDialog(parent, title, preferences.text("folder"), ";;".join(filters))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    # The dialog adds the ending itself, so that it asks before replacing the real file.
    dialog.setDefaultSuffix(next(iter(kinds)))
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(filters[chosen]))
    dialog.selectFile(stem + next(iter(kinds)))
    accepted = dialog.exec()
    dialog.deleteLater()
    return Path(dialog.selectedFiles()[0]) if accepted else None


def ask_patterns(parent: QWidget, title: str, like: Alphabet) -> Imported | None:
    """Patterns from files of the user's choice, to go with this alphabet."""
    from ...project.alphabets import import_sources

    if not (paths := ask_files(parent, title)):
        return None
    return read_asking(parent, title, partial(import_sources, paths), ReadOptions(retina=like.size, like=like))


def read_table(parent: QWidget, path: Path) -> tuple[Table, Columns] | None:
    """A table and its default columns. The user is asked if the file can be read in several ways."""
    from ...formats.tables.read import read_table

    if (table := read_asking(parent, path.name, partial(read_table, path), ReadOptions(as_table=True))) is None:
        return None
    with about_file(path):
        return table, Columns.choose(table)
