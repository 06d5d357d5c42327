"""Chooses what the map learns and how."""

from dataclasses import replace

from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from ...language import tr
from ...learning.maps.recipes import MAP_RECIPE_TITLES, map_settings
from ...learning.maps.settings import GrowthSettings, MapSettings
from ...project.choosing import with_source
from ...project.work import file_title
from ...sources.catalogue import SOURCES
from ...sources.shapes import SHAPES
from ..controls.forms import SettingsForm
from ..controls.opening import ask_files
from ..controls.table_panel import MapTablePanel
from ..controls.waiting import reporting, wait_for
from ..controls.widgets import ElidedLabel, button, choice, column, described, holder, label, refresh_on, row, show_text
from ..look import theme
from ..state.workspace import Workspace


class SourceBar(QWidget):
    """In the run bar: the choice of samples."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._document = workspace, workspace.document
        titles = {name: tr(source.kind.title) for name, source in SOURCES.items()}
        self.kind = choice(tr("Samples"), tr("What the map learns."), titles)
        self.kind.insertSeparator(len(SHAPES))
        self.kind.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.clear = button(tr("Clear"), tr("Remove all the samples placed by hand."), self._clear)
        self.open = button(tr("Open…"), tr("Choose the file to map."), self._open)
        self.setLayout(row(label(tr("Samples"), "muted"), self.kind, self.open, self.clear, gap=6))
        self.kind.activated.connect(self._choose_kind)
        refresh_on(self._refresh, self._document.samples_changed)

    def _choose_kind(self) -> None:
        project = self._document.project
        source = project.source_named(self.kind.currentData())
        if source.kind is not project.source.kind:
            self._document.edit(tr("Samples"), **with_source(project, source))
        if source.is_read_from_a_file and not source.has_data:
            self._open()

    def _open(self) -> None:
        project = self._document.project
        if project.source.kind.has_columns:  # A table may need the import dialog, which the window owns.
            self._workspace.table_wanted.emit()
        elif paths := ask_files(self, tr(project.source.kind.title)):
            with reporting(self):
                source = wait_for(self, paths[0].name, lambda: project.source.with_file(paths[0]))
                self._document.edit(tr("Samples"), **project.changes_for(replace(source, name=file_title(paths[0]))))

    def _clear(self) -> None:
        project = self._document.project
        self._document.edit(tr("Clear"), **project.changes_for(project.source.without_data()))

    def _refresh(self) -> None:
        project = self._document.project
        self.kind.setCurrentIndex(self.kind.findData(project.source_name))
        self.clear.setVisible(bool(project.source.data()) and not project.source.is_read_from_a_file)
        self.open.setVisible(project.source.is_read_from_a_file)


class SourcePanel(QWidget):
    """The folded settings: those of the samples, then those of the map."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._document = workspace, workspace.document
        document = workspace.document
        self._has_classes = False
        self.forms = {
            kind: SettingsForm(document, kind, folded=False) for kind in dict.fromkeys(map(type, SOURCES.values()))
        }
        self.file, self.table = ElidedLabel(), MapTablePanel(document)
        self.summary = label(role="muted", wrap=True)
        self.grow = described(QCheckBox(tr("Dynamic mode")), tr("Dynamic mode"), tr("Let neurons be born and die."))
        recipes = {name: tr(title) for name, title in MAP_RECIPE_TITLES.items()}
        self.recipe = choice(tr("Recipe"), tr("A set of settings to start from."), recipes)
        self.recipe.setFixedWidth(theme.em(11))
        self._recipe = holder(row((label(tr("Recipe")), 1), self.recipe))
        self.mapping, self.growth = SettingsForm(document, MapSettings), SettingsForm(document, GrowthSettings)
        heading = label(tr("Map"), "heading")
        heading.setContentsMargins(0, 4, 0, 0)
        of_samples = label(tr("Samples"), "heading"), self.file, self.table, *self.forms.values(), self.summary
        of_map = heading, self.grow, self._recipe, self.mapping, self.growth
        self.setLayout(column(*of_samples, *of_map, gap=5))
        self.recipe.activated.connect(self._choose_recipe)
        self.grow.clicked.connect(lambda: document.set(grow=self.grow.isChecked()))
        workspace.kohonen.sampler.changed.connect(self._follow_samples)
        refresh_on(self._refresh, document.settings_changed, document.samples_changed)

    def _choose_recipe(self) -> None:
        self._document.set(mapping=map_settings(self.recipe.currentData(), seed=self._document.project.mapping.seed))

    def _refresh(self) -> None:
        project = self._document.project
        source, mapping = project.source, project.mapping
        for kind, form in self.forms.items():
            form.setVisible(isinstance(source, kind) and bool(source.specs()))
        show_text(self.file, source.name)
        self.table.setVisible(source.kind.has_columns and source.has_data)
        self.grow.setChecked(project.grow)
        self.recipe.setCurrentIndex(self.recipe.findData(mapping.recipe))
        self._recipe.setVisible(not project.grow)
        self.mapping.setVisible(not project.grow)
        self.growth.setVisible(project.grow)
        self._follow_samples()

    def _follow_samples(self) -> None:
        """Summarise the samples, and offer only the settings that have an effect on them."""
        project, sampler = self._document.project, self._workspace.kohonen.sampler
        if sampler.value:  # While other samples are being made, the form stays as it is.
            self._has_classes = sampler.value.samples.has_classes
        self.summary.setText(sampler.value.samples.summary() if sampler.value and len(sampler.value.samples) else "")
        hidden = set(project.mapping.without_effect())
        if project.mapping.is_line and project.mapping.rows == 1:
            hidden.add("rows")
        if not self._has_classes:
            hidden.add("supervised")
        self.mapping.show_only(MapSettings.specs().keys() - hidden)
        self.mapping.highlight({"supervised"} if project.mapping.has_phases else {"supervised", "rate", "radius"})
        self.growth.show_only(GrowthSettings.specs().keys() - (hidden & {"supervised"}))
        self.growth.highlight({"supervised"})
