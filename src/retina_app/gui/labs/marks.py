"""The marks of a folder of copies, to read and to save."""

from collections.abc import Callable

from PySide6.QtWidgets import QTableWidget, QTableWidgetItem, QWidget

from ...formats.disk import write_text
from ...labs.marking import Marking
from ...labs.sheets import answers_page, save_spreadsheet, summary_rows
from ...language import tr
from ..controls.opening import ask_destination
from ..controls.waiting import reporting, wait_for
from ..controls.widgets import Dialog, confirm, described, label
from ..look import theme
from ..look.text import plain_tip


class MarksDialog(Dialog):
    def __init__(self, parent: QWidget, marking: Marking, say: Callable[[str], object]) -> None:
        header, *rows = summary_rows(marking)
        grid = described(QTableWidget(len(rows), len(header)), tr("Marks"))
        note = label(tr("Saving writes a spreadsheet, and beside it a page of the written answers."), "muted")
        super().__init__(parent, marking.lab.title, grid, note)
        self.grid, self._marking, self._say = grid, marking, say
        grid.setHorizontalHeaderLabels(header)
        grid.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        grid.setTabKeyNavigation(False)
        grid.verticalHeader().hide()
        for place, texts in enumerate(rows):
            for column, text in enumerate(texts):
                grid.setItem(place, column, item := QTableWidgetItem(text))
                item.setToolTip(plain_tip(text))
        for column in range(len(header) - 1):
            grid.resizeColumnToContents(column)
            grid.setColumnWidth(column, min(grid.columnWidth(column), theme.em(16)))
        grid.horizontalHeader().setStretchLastSection(True)
        self.resize(theme.em(62), theme.em(32))
        self.ok.setText(tr("Save the marks…"))

    def accept(self) -> None:
        """It stays open until they are saved."""
        marking, name = self._marking, tr("{title} (marks)", title=self._marking.lab.title)
        if not (sheet := ask_destination(self, tr("Marks"), name, {".csv": tr("Spreadsheet")})):
            return
        page = sheet.with_name(sheet.name.removesuffix(".csv") + ".html")
        if page.exists() and not confirm(self, tr("“{name}” exists too.", name=page.name), tr("Replace it")):
            return
        with reporting(self):
            wait_for(self, sheet.name, lambda: save_spreadsheet(marking, sheet))
            wait_for(self, page.name, lambda: write_text(page, [answers_page(marking)]))
            self._say(tr("Saved {sheet} and {page}.", sheet=sheet.name, page=page.name))
            super().accept()
