"""The Export menu."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QWidget

from ...analysis.map_analysis import MapAnalysis
from ...language import tr
from ...project.own_rules import code_of
from ..controls.opening import ask_destination
from ..controls.waiting import Wait, reporting
from ..controls.widgets import finish_typing
from ..state.workspace import Workspace
from ..views.figure import Figure


class ExportMenu(QMenu):
    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        super().__init__(tr("&Export"), window)
        self._window, self._workspace, self._document = window, workspace, workspace.document
        self.aboutToShow.connect(self.fill)

    def fill(self) -> None:
        """List what there is to export now."""
        self.clear()
        finish_typing()
        sections = [self._offer_report, self._offer_alphabet, self._offer_map, self._offer_figures]
        if self._workspace.kohonen.is_on_show:
            sections = [self._offer_figures, self._offer_map, self._offer_report, self._offer_alphabet]
        for offer in sections:
            offer()
            self.addSeparator()

    def _offer_report(self) -> None:
        self.addAction(tr("Report (PDF or HTML)…"), self.report)

    def _offer_alphabet(self) -> None:
        project = self._document.project
        kind = project.source.kind if self._workspace.kohonen.is_on_show else project.data_kind
        if not kind.uses_retina:
            return
        for title, layout, ending in [
            (tr("Alphabet as text"), "text", ".txt"),
            (tr("Alphabet as the course's block, without labels"), "block", ".txt"),
            (tr("Alphabet as CSV"), "csv", ".csv"),
            (tr("Alphabet as a picture"), "sheet", ".png"),
        ]:
            action = self.addAction(f"{title}…", partial(self._alphabet, title, layout, ending))
            action.setEnabled(len(self._document.alphabet) > 0)

    def _offer_figures(self) -> None:
        for widget in self._window.findChildren(QWidget):
            if isinstance(widget, Figure) and widget.isVisible() and not widget.blank:
                self.addAction(tr("Figure: {name}…", name=widget.accessibleName()), partial(self.figure, widget))

    def _offer_map(self) -> None:
        from ...formats.map_csv import save_filled, save_links, save_means, save_rows, save_weights, save_winners

        result, new = self._document.project.map, self._workspace.kohonen.new_rows
        parts: dict[str, tuple[str, Callable[[MapAnalysis, Path], None]]] = {
            "rows": (tr("Rows with their groups (CSV)…"), save_rows)
        }
        if new:
            parts["new rows"] = tr("New rows with their groups (CSV)…"), partial(save_rows, new=new)
            parts["new rows filled"] = tr("New rows with their gaps filled (CSV)…"), partial(save_filled, new=new)
        if result and result.plan.samples.gap_count:
            parts["filled"] = tr("Rows with their gaps filled (CSV)…"), save_filled
        parts["means"] = tr("Means by group (CSV)…"), save_means
        parts["weights"] = tr("Map weights (CSV)…"), save_weights
        parts["winners"] = tr("Map winners (CSV)…"), save_winners
        if result and result.plan.grows:
            parts["links"] = tr("Map links (CSV)…"), save_links
        actions = [self.addAction(text, partial(self._map, part, save)) for part, (text, save) in parts.items()]
        actions.append(self.addAction(tr("Unfolding map (GIF)…"), lambda: self._project({".gif": tr("Animation")})))
        for action in actions:
            action.setEnabled(result is not None)
        actions[-1].setVisible(not code_of(result))  # A film would run the student's code.

    def report(self) -> None:
        self._project({".pdf": tr("Report, to print"), ".html": tr("Report, as a web page")})

    def offer(self, figure: Figure, where: QPoint) -> None:
        menu = QMenu(self._window)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(tr("Export this figure…"), partial(self.figure, figure))
        menu.popup(where)

    def figure(self, figure: Figure) -> None:
        kinds = {".png": tr("Picture"), ".svg": tr("Vector drawing"), ".csv": tr("Numbers")}
        self._export(figure.widget.accessibleName(), kinds, lambda path, wait: wait(figure.saver(path)))

    def _alphabet(self, title: str, layout: str, ending: str) -> None:
        from ...project.alphabets import save_alphabet

        alphabet = self._document.alphabet
        self._export(
            self._document.name, {ending: title}, lambda path, wait: wait(lambda: save_alphabet(alphabet, path, layout))
        )

    def _map(self, part: str, save: Callable[[MapAnalysis, Path], None]) -> None:
        if result := self._workspace.kohonen.shown:
            self._export(
                " ".join(filter(None, [result.source, part, result.progress()])),
                {".csv": tr("Numbers")},
                lambda path, wait: wait(lambda: save(result.analysis, path)),
            )

    def _project(self, kinds: dict[str, str]) -> None:
        from .project import export_project

        project, name = self._document.project, self._document.title
        self._export(name, kinds, lambda path, wait: export_project(project, name, path, wait=wait))

    def _export(self, name: str, kinds: dict[str, str], write: Callable[[Path, Wait], None]) -> None:
        if path := ask_destination(self._window, tr("Export"), name, kinds):
            with reporting(self._window), closing(Wait(self._window, tr("Exporting…"))) as wait:
                write(path, wait)
                self._workspace.said.emit(tr("Saved {name}.", name=path.name))
