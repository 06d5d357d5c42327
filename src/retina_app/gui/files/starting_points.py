"""The things that a perceptron can be given to learn, each one click away."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QMenu, QWidget

from ...alphabet import Alphabet
from ...analysis.clouds import CLOUDS, NO_POINTS
from ...formats.examples import EXAMPLES, example_table
from ...language import tr, tr_noop
from ...learning.perceptron.recipes import RECIPES
from ...project.choosing import with_cloud, with_kind, with_points
from ...project.data_kinds import DATA_KINDS, DataKind
from ...project.examples import example_project, new_project
from ...project.work import Project
from ...raster import HANDWRITING_SIZE
from ..controls.waiting import wait_for
from ..controls.widgets import add_action, add_menu
from ..jobs.worker import wait_briefly
from ..state.workspace import Tab, Workspace
from .file_actions import FileActions

TABLES = {"iris": tr_noop("Iris flowers")}


class StartingPoints:
    def __init__(self, window: QWidget, files: FileActions, workspace: Workspace) -> None:
        self._window, self._files, self._workspace, self._document = window, files, workspace, workspace.document

    def fill_menu(self, menu: QMenu) -> None:
        """The project's other data, then the examples."""
        project = self._document.project
        for submenu in menu.findChildren(QMenu):
            submenu.deleteLater()
        menu.clear()
        for kind in DATA_KINDS.values():
            if kind is not project.data_kind and kind.has_data(project):
                add_action(menu, kind.data_title(project).replace("&", "&&"), partial(self._go_back_to, kind))
        menu.addSeparator()
        self.add_examples(menu)
        menu.addSeparator()
        add_action(menu, tr("Teach it your symbols"), self.teach_symbols)
        add_action(menu, tr("Try handwriting"), self.try_handwriting)
        add_action(menu, tr("&Open…"), self._files.choose_files)

    def add_examples(self, menu: QMenu) -> None:
        drawings, points, tables = (add_menu(menu, title) for title in (tr("Drawings"), tr("Points"), tr("Tables")))
        for name, title in EXAMPLES.items():
            if name not in CLOUDS:  # the logic gates are offered as points
                add_action(drawings, tr(title), partial(self._files.open_example, name))
        add_action(points, tr("An empty plane"), self.open_empty_plane)
        for name, cloud in CLOUDS.items():
            add_action(points, tr(cloud.title), partial(self.open_cloud, name))
        for name, title in TABLES.items():
            add_action(tables, tr(title), partial(self.open_table_example, name))
        add_action(tables, tr("Open a table") + "…", partial(self._files.choose_table, Tab.PERCEPTRON))

    def try_handwriting(self) -> None:
        """Open a blank pad, and train a network that reads digits."""

        def load() -> Project:
            project = example_project("handwriting")
            project.alphabet.precomputed()
            return project

        if self._files.open_with_results(wait_briefly(load)):
            self._document.set(drawing=np.zeros_like(self._document.drawing))
            self._workspace.perceptron.train(RECIPES["handwriting"], full_speed=True)
            self._show_pad()

    def teach_symbols(self) -> None:
        """Open an empty pad, and train after each drawing that is named."""
        workspace, project = self._workspace, new_project(Alphabet.empty(HANDWRITING_SIZE), tr("My symbols"))
        if workspace.layout.is_welcoming:  # the first network is kept, so nothing is lost and no question is needed
            if not self._files.open_with_results(project):
                return
            self._document.set(training=project.training)
        elif self._files.may_discard():
            self._document.open(project, project.alphabet_name)
        else:
            return
        workspace.auto_trainer.switch_on()
        self._show_pad()

    def _show_pad(self) -> None:
        self._workspace.stimulus.set_level(0)
        self._workspace.tab_wanted.emit(Tab.PERCEPTRON)
        self._workspace.layout.enlarge_retina(True)

    def open_cloud(self, name: str) -> None:
        self._workspace.learn(tr(CLOUDS[name].title), with_cloud(self._document.project, name))

    def open_empty_plane(self) -> None:
        self._workspace.learn(tr("An empty plane"), with_points(self._document.project, NO_POINTS, tr("My points")))

    def open_table_example(self, name: str) -> None:
        table = wait_for(self._window, tr(TABLES[name]), lambda: example_table(name))
        self._files.take_table(table, tr(TABLES[name]), Tab.PERCEPTRON)

    def _go_back_to(self, kind: DataKind) -> None:
        project = self._document.project
        self._workspace.learn(kind.data_title(project), with_kind(project, kind))
