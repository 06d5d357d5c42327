"""File dialogs, and reading what they return."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from ...alphabet import Alphabet, Size
from ...analysis.columns import Columns
from ...errors import Ambiguous, about_file
from ...formats.reading import ReadOptions
from ...language import tr
from ...table import Table
from ..look import preferences
from .import_dialog import read_asking
from .waiting import wait_for
from .widgets import Dialog, choice, label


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


def ask_patterns(parent: QWidget, title: str, retina: Size) -> Alphabet | None:
    """Patterns from files of the user's choice, to go with an alphabet of this size."""
    from ...project.alphabets import read_sources

    if paths := ask_files(parent, title):
        return read_asking(parent, title, lambda options: read_sources(paths, options)[0], ReadOptions(retina=retina))
    return None


def read_table(parent: QWidget, path: Path) -> tuple[Table, Columns] | None:
    """A table and its likeliest columns, asking about the decimal mark if need be."""
    from ...formats.tables.read import load_table

    def read(decimal: str | None) -> tuple[Table, Columns]:
        table = load_table(path, decimal)
        with about_file(path):
            return table, Columns.choose(table)

    try:
        return wait_for(parent, path.name, lambda: read(None))
    except Ambiguous as doubt:
        marks = choice(
            tr("Decimal mark"), "", {"comma": tr("1,234 is a little over 1"), "point": tr("1,234 is over a thousand")}
        )
        if Dialog(parent, path.name, label(doubt.cause), marks).ask():
            decimal = marks.currentData()
            return wait_for(parent, path.name, lambda: read(decimal))
    return None
