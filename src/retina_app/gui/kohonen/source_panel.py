"""Chooses what the map learns and how."""

from typing import Any

from PySide6.QtWidgets import QCheckBox, QWidget

from ...analysis.source_settings import OWN_SOURCES, SHAPES, USED_BY_SOURCE, USUAL_RECIPES, SourceSettings
from ...formats.map_sources import load_colours
from ...language import tr
from ...learning.maps.recipes import MAP_RECIPE_TITLES, map_settings, nearest_recipe
from ...learning.maps.settings import GrowthSettings, MapSettings
from ...project.names import file_title
from ...project.sampling import sampling
from ..controls.forms import SettingsForm
from ..controls.opening import ask_files
from ..controls.waiting import reporting, wait_for
from ..controls.widgets import ElidedLabel, button, choice, column, described, holder, label, row
from ..look import theme
from ..state.workspace import Workspace
from .table_panel import TablePanel


class SourcePanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._document = workspace, workspace.document
        document = workspace.document
        titles = {kind: tr(title) for kind, title in (SHAPES | OWN_SOURCES).items()}
        self.kind = choice(tr("Samples"), tr("What the map learns."), titles)
        self.kind.insertSeparator(len(SHAPES))
        self.source = SettingsForm(document, SourceSettings, without=["kind"], folded=False)
        self.wipe = button(tr("Clear"), tr("Remove all the samples placed by hand."), self._wipe)
        self.file, self.table = ElidedLabel(), TablePanel(document)
        self.open = button(tr("Open…"), tr("Choose the file to map."), self._open)
        self._file = holder(row((self.file, 1), self.open))
        self.summary = label(role="muted", wrap=True)
        self.grow = described(QCheckBox(tr("Dynamic mode")), tr("Dynamic mode"), tr("Let neurons be born and die."))
        self.recipe = choice(
            tr("Recipe"),
            tr("Course has the course's three phases. Analysis sizes the map for the data, and keeps it from tearing."),
            {name: tr(title) for name, title in MAP_RECIPE_TITLES.items()},
        )
        self.recipe.setFixedWidth(theme.em(7.6))
        self._recipe = holder(row((label(tr("Recipe")), 1), self.recipe))
        self.mapping, self.growth = SettingsForm(document, MapSettings), SettingsForm(document, GrowthSettings)
        heading = label(tr("Map"), "heading")
        heading.setContentsMargins(0, 4, 0, 0)
        self.setLayout(
            column(
                label(tr("Samples"), "heading"),
                *(self.kind, self._file, self.table, self.source, self.wipe, self.summary),
                heading,
                *(self.grow, self._recipe, self.mapping, self.growth),
                gap=5,
            )
        )
        self.kind.activated.connect(self._choose_kind)
        self.recipe.activated.connect(self._choose_recipe)
        self.grow.clicked.connect(lambda: document.set(grow=self.grow.isChecked()))
        document.settings_changed.connect(self._follow)
        document.samples_changed.connect(self._follow)
        workspace.kohonen.sampler.changed.connect(self._summarise)
        self._follow()

    def _choose_kind(self) -> None:
        project, kind = self._document.project, self.kind.currentData()
        if kind != project.source.kind:
            self._document.edit(tr("Samples"), **sampling(project, kind))
        if (kind == "table" and not project.table) or (kind == "picture" and project.picture is None):
            self._open()

    def _choose_recipe(self) -> None:
        self._document.set(mapping=map_settings(self.recipe.currentData(), seed=self._document.project.mapping.seed))

    def _open(self) -> None:
        if self._document.project.source.kind == "table":
            self._workspace.table_wanted.emit()
        elif paths := ask_files(self, tr("Open a picture")):
            with reporting(self):
                picture = wait_for(self, paths[0].name, lambda: load_colours(paths[0]))
                self._document.edit(tr("Open a picture"), picture=picture, picture_name=file_title(paths[0]))

    def _wipe(self) -> None:
        emptied: dict[str, Any] = {self._document.project.source.kind: None}
        self._document.edit(tr("Clear"), **emptied)

    def _summarise(self) -> None:
        scene = self._workspace.kohonen.sampler.scene
        self.summary.setText(scene.samples.summary() if scene and len(scene.samples) else "")

    def _follow(self) -> None:
        project = self._document.project
        kind, mapping = project.source.kind, project.mapping
        self.kind.setCurrentIndex(self.kind.findData(kind))
        self.source.show_only(USED_BY_SOURCE.get(kind, ["count"]))
        self.wipe.setVisible(kind in ("painted", "cities"))
        self._file.setVisible(kind in ("table", "picture"))
        self.file.setText(project.table_name if kind == "table" else project.picture_name)
        self.table.setVisible(kind == "table" and project.table is not None)
        self.grow.setChecked(project.grow)
        self.recipe.setCurrentIndex(self.recipe.findData(recipe := nearest_recipe(mapping)))
        self._recipe.setVisible(not project.grow and (kind in USUAL_RECIPES or recipe != "course"))
        idle = ["lattice", *["rows"] * (mapping.rows == 1)] if mapping.is_line else []
        idle += [] if mapping.batch_passes else ["glimpse"]
        self.mapping.show_only([name for name in MapSettings.specs() if name not in idle])
        self.mapping.setVisible(not project.grow)
        self.growth.setVisible(project.grow)
        self._summarise()
