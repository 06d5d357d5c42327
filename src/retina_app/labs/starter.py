"""Writes a new lab's folder, for the teacher to edit."""

import json
import shutil
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Any

from ..errors import RetinaError, about_file
from ..formats.disk import write_csv, write_text
from ..language import current_language, tr
from ..learning.maps.recipes import MAP_RECIPES
from ..learning.perceptron.recipes import recipe_for
from ..project.alphabets import save_alphabet
from ..project.examples import example_project
from ..project.names import file_title
from ..project.work import Project
from ..settings import Settings
from ..sources.catalogue import SOURCES
from .folder import COVER, course_folder


def start_lab(folder: Path, project: Project | None = None) -> None:
    """Write one step for the project's alphabet and settings, and one for its map if it has one."""
    project = project or example_project("digits")
    has_map = project.map_history.results or project.source.kind.has_columns or not len(project.alphabet)
    _make_empty(folder)
    _fill(folder, COVER, title=_toml(file_title(folder)))
    if len(project.alphabet):
        save_alphabet(project.alphabet, folder / "alphabet.txt", "text")
        _fill(folder, "1-perceptron.md", setup=_perceptron_setup(project, folder))
    if has_map:
        _fill(folder, "2-kohonen.md", setup=_map_setup(project, folder))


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


def _fill(folder: Path, name: str, **values: str) -> None:
    model = files("retina_app.resources") / "new-lab" / current_language() / name
    write_text(folder / name, [Template(model.read_text("utf-8")).substitute(values)])


def _perceptron_setup(project: Project, folder: Path) -> str:
    recipe = project.training.recipe
    lines = ['alphabet = "alphabet.txt"', f'recipe = "{recipe}"']
    if project.test:
        save_alphabet(project.test, folder / "test.txt", "text")
        lines.append('test = "test.txt"')
    elif project.held_out:
        lines.append(f"held_out = {project.held_out}")
    return "\n".join(
        [
            *lines,
            *_group("training", project.training, recipe_for(recipe, project.alphabet.size.cells)),
            *_group("noise", project.noise),
        ]
    )


def _map_setup(project: Project, folder: Path) -> str:
    lines, table, columns = [], project.table_source.table, project.table_source.columns
    if project.source.kind.has_columns and table and columns:
        cells = zip(*map(table.text, range(len(table.names))), strict=True)
        write_csv(folder / "table.csv", [table.names, *(_typed(each, table.texts) for each in cells)])
        label = "none" if columns.label is None else table.names[columns.label]
        measures = [table.names[index] for index in columns.measures]
        lines = ['table = "table.csv"', f"columns = {_toml(measures)}", f"label = {_toml(label)}"]
    elif project.source.kind.uses_retina and len(project.alphabet):
        lines = ['alphabet = "alphabet.txt"']
    recipe = project.mapping.recipe
    learner = _group("mapping", project.mapping, MAP_RECIPES[recipe])
    learner = _section("growth", project.growth.changes()) if project.grow else learner
    source = {"kind": project.source_name} | project.source.changes(SOURCES[project.source_name])
    return "\n".join([*lines, f'recipe = "{recipe}"', *_section("source", source), *learner])


def _typed(cells: tuple[str, ...], texts: dict[int, list[str]]) -> list[object]:
    """Numbers are written as numbers. As text, one with a minus sign would be escaped like a formula."""
    return [cell if index in texts or not cell else float(cell) for index, cell in enumerate(cells)]


def _group(name: str, settings: Settings, base: Settings | None = None) -> list[str]:
    changes = settings.changes(base)
    return _section(name, changes) if changes else []


def _section(name: str, values: dict[str, Any]) -> list[str]:
    return ["", f"[{name}]", *(f"{key} = {_toml(value)}" for key, value in values.items())]


def _toml(value: object) -> str:
    """TOML writes these simple values as JSON does."""
    return json.dumps("auto" if value is None else value, ensure_ascii=False)
