"""Writes a new lab's folder, for the teacher to edit."""

import json
import shutil
from dataclasses import replace
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Any

from ..errors import RetinaError, about_file
from ..formats.disk import write_csv, write_text
from ..formats.map_csv import typed_rows
from ..language import current_language, tr
from ..learning.maps.recipes import MAP_RECIPES
from ..project.alphabets import save_alphabet
from ..project.choosing import with_kind
from ..project.data_kinds import DRAWINGS, POINTS, TABLE
from ..project.examples import example_project
from ..project.work import Project, file_title
from ..settings import Settings
from ..sources.catalogue import SOURCES
from .folder import LAB_FILE, course_folder


def start_lab(folder: Path, project: Project | None = None) -> None:
    """Write one step for the project's data and settings, and one for its map if it has one."""
    project = project or example_project("digits")
    has_table_for_map = project.source.kind.has_columns and not project.data_kind.learns_from(project.source)
    _make_empty(folder)
    _write_from_template(folder, LAB_FILE, title=_toml(file_title(folder)))
    if len(project.data):
        _write_from_template(folder, "1-perceptron.md", setup=_perceptron_setup(project, folder))
    if project.map_history.results or has_table_for_map or not len(project.data):
        _write_from_template(folder, "2-kohonen.md", setup=_map_setup(project, folder))


def copy_course(folder: Path) -> None:
    _make_empty(folder)
    with about_file(folder):
        for path in course_folder(current_language()).iterdir():
            shutil.copyfile(path, folder / path.name)


def _make_empty(folder: Path) -> None:
    with about_file(folder):
        if folder.is_file() or (folder.exists() and any(path.name[0] != "." for path in folder.iterdir())):
            raise RetinaError(tr("A new lab needs a new or empty folder."))
        folder.mkdir(parents=True, exist_ok=True)


def _write_from_template(folder: Path, name: str, **values: str) -> None:
    model = files("retina_app.resources") / "new-lab" / current_language() / name
    write_text(folder / name, [Template(model.read_text("utf-8")).substitute(values)])


def _perceptron_setup(project: Project, folder: Path) -> str:
    training, lines = project.training, _DATA_WRITERS[project.data_kind](project, folder)
    usual = replace(project, **with_kind(project, project.data_kind)).training
    recipe = usual.changed(seed=0).with_recipe(training.recipe, project.data)
    if project.held_out and not project.test_data:
        lines.append(f"held_out = {project.held_out}")
    lines += [
        f'recipe = "{training.recipe}"',
        *_changes_section("training", training, recipe),
        *_changes_section("noise", project.noise),
    ]
    return "\n".join(lines)


def _write_alphabet(project: Project, folder: Path) -> list[str]:
    """Like the two functions below, it writes a file and returns the lines of the heading that name it."""
    save_alphabet(project.alphabet, folder / "alphabet.txt", "text")
    if not project.test:
        return ['alphabet = "alphabet.txt"']
    save_alphabet(project.test, folder / "test.txt", "text")
    return ['alphabet = "alphabet.txt"', 'test = "test.txt"']


def _write_points(project: Project, folder: Path) -> list[str]:
    points = project.points
    rows = ([*values, label] for values, label in zip(points.values.tolist(), points.labels, strict=True))
    write_csv(folder / "points.csv", [[*points.columns, "class"], *rows])
    return ['points = "points.csv"']


def _write_table(project: Project, folder: Path) -> list[str]:
    table, columns = project.table_source.table, project.table_source.columns
    if not table or not columns:
        return []
    write_csv(folder / "table.csv", typed_rows(table))
    label = "none" if columns.label is None else table.names[columns.label]
    measures = [table.names[index] for index in columns.learned]
    return ['table = "table.csv"', f"columns = {_toml(measures)}", f"label = {_toml(label)}"]


_DATA_WRITERS = {DRAWINGS: _write_alphabet, POINTS: _write_points, TABLE: _write_table}


def _map_setup(project: Project, folder: Path) -> str:
    lines = []
    if project.source.kind.has_columns:
        lines = _write_table(project, folder)
    elif project.source.kind.uses_retina and len(project.alphabet):
        lines = _write_alphabet(project, folder)
    recipe = project.mapping.recipe
    learner = _changes_section("mapping", project.mapping, MAP_RECIPES[recipe])
    learner = _section("growth", project.growth.changes()) if project.grow else learner
    source = {"kind": project.source_name} | project.source.changes(SOURCES[project.source_name])
    return "\n".join([*lines, f'recipe = "{recipe}"', *_section("source", source), *learner])


def _changes_section(name: str, settings: Settings, base: Settings | None = None) -> list[str]:
    changes = settings.changes(base)
    return _section(name, changes) if changes else []


def _section(name: str, values: dict[str, Any]) -> list[str]:
    return ["", f"[{name}]", *(f"{key} = {_toml(value)}" for key, value in values.items())]


def _toml(value: object) -> str:
    """TOML writes these simple values as JSON does."""
    return json.dumps("auto" if value is None else value, ensure_ascii=False)
