"""Figures, films and reports of a project, for the window and for `retina export` alike."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from ...errors import RetinaError, about_file
from ...formats.disk import write_text
from ...formats.save import unknown_ending
from ...language import tr
from ...project.work import Project
from ..look import theme
from .figures import FIGURES, figure_names
from .film import save_film
from .pdf import save_pdf
from .report import report_html
from .subject import FigureData, Waiter


def export_project(
    project: Project, title: str, path: Path, figure: str | None = None, wait: Waiter[Any] = lambda work: work()
) -> None:
    """The ending of `path` says what to make."""
    if not QApplication.instance():
        qInstallMessageHandler(lambda *_: None)  # Qt would warn about windows that are never shown
        QApplication([])
        theme.apply("light")
    theme.name_labels([*project.label_order, *project.data.classes])
    subject, ending = FigureData(project, wait), path.suffix.lower()
    figure = figure or ("lattice" if subject.maps and not project.networks else "errors")
    with about_file(path):
        if ending in (".html", ".pdf"):
            page = report_html(project, title, wait)
            wait(lambda: save_pdf(page, path) if ending == ".pdf" else write_text(path, [page]))
        elif ending == ".gif":
            if not subject.maps:
                raise RetinaError(tr("Train a map first."))
            save_film(subject.map, subject.scene, path, wait)
        elif ending not in (".png", ".svg", ".csv"):
            raise unknown_ending([".png", ".svg", ".csv", ".gif", ".html", ".pdf"])
        elif figure in figure_names(subject) or (figure in FIGURES and FIGURES[figure].on_request(subject)):
            wait(FIGURES[figure].make(subject).saver(path))
        else:
            raise RetinaError(tr("Choose a figure with --figure: {names}.", names=", ".join(figure_names(subject))))
