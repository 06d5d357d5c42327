"""Reads a lab from its folder. See docs/labs.md."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from msgspec import Meta, Struct

from ..alphabet import Alphabet, natural_order
from ..analysis.columns import Columns
from ..errors import RetinaError, about_file
from ..formats.disk import read_bytes, text_lines
from ..formats.examples import EXAMPLES
from ..language import current_language, tr
from ..learning.maps.recipes import MAP_RECIPES
from ..learning.perceptron.recipes import RECIPES, recipe_for
from ..progress import report
from ..project.examples import example
from ..project.experiment import SETTINGS_FIELDS, Experiment
from ..project.names import file_title
from ..project.notebook import Lab, Step
from ..project.questions import Prose, Question
from ..project.work import Project
from ..settings import Settings, Spec
from ..sources.alphabet import ALPHABET
from ..sources.catalogue import SOURCE_SPECS, SOURCES
from ..sources.table import TABLE, TableSource
from .blocks import HEADING, PROSE, Block, blocks_of
from .checker import check_drawing, check_question, read_question
from .facts import drawing_from

S = TypeVar("S", bound=Settings)
COVER = "lab.toml"
COURSE = "course"  # stands for the built-in lab, as "digits" does for an alphabet


class Cover(Struct):
    title: str = ""
    introduction: str = ""
    personal: bool = False
    feedback: bool = False


class Heading(Struct):
    title: str = ""
    tab: Literal["perceptron", "noise", "kohonen"] = "perceptron"
    alphabet: str = ""
    test: str = ""
    held_out: Annotated[float, Meta(ge=0, lt=1)] = 0
    drawing: list[str] = []
    table: str = ""
    columns: list[str] = []
    label: str | None = None
    recipe: str = ""
    training: dict[str, Any] = {}
    noise: dict[str, Any] = {}
    source: dict[str, Any] = {}
    mapping: dict[str, Any] = {}
    growth: dict[str, Any] | None = None


class Faults(RetinaError):
    """All that is wrong with a lab, one fault a line."""

    def __init__(self, faults: list[RetinaError]) -> None:
        super().__init__("\n".join(map(str, faults)))
        self.faults = faults

    def __str__(self) -> str:
        return self.cause


def course_folder(language: str) -> Path:
    return Path(str(files("retina_app.resources"))) / COURSE / language


def course(language: str | None = None) -> Lab:
    return _course(language or current_language())


@cache
def _course(language: str) -> Lab:
    return read_lab(course_folder(language))


def lab_of(project: Project) -> Lab:
    """The lab that its notebook answers."""
    return project.lab or course()


def read_lab(folder: Path) -> Lab:
    return _Reader(folder).lab()


class _Reader:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._faults: list[RetinaError] = []
        self._alphabets: dict[str, Alphabet] = {}

    def lab(self) -> Lab:
        with about_file(self._folder):
            paths = [path for path in self._folder.iterdir() if path.suffix.lower() == ".md"]
            paths = [path for path in paths if path.name[0] != "." and path.stem.lower() != "readme"]
            if not paths:
                raise RetinaError(tr("A lab needs at least one step: a file whose name ends in .md."))
        cover, steps = Cover(), []
        if (path := self._folder / COVER).exists():
            with self._noting(path):
                block = Block(HEADING, 1, text_lines(read_bytes(path)))
                cover = block.convert(block.values(), Cover)
        for path in sorted(paths, key=lambda path: natural_order(path.name)):
            report()
            with self._noting(path):
                steps.append(self._step(path))
        if self._faults:
            raise Faults(self._faults)
        title = cover.title or file_title(self._folder)
        return Lab(title, tuple(steps), cover.introduction.strip(), cover.personal, cover.feedback)

    @contextmanager
    def _noting(self, path: Path) -> Iterator[None]:
        """One slip must not hide the next."""
        try:
            with about_file(path):
                yield
        except RetinaError as error:
            self._faults.append(error)

    def _step(self, path: Path) -> Step:
        blocks = list(blocks_of(text_lines(read_bytes(path))))
        top = blocks.pop(0) if blocks[0].kind == HEADING else Block(HEADING, 1, [])
        if "check" in (values := top.values()):
            raise top.fault(tr("Replace “check” with a goal block, and move “success” and “hint” into it."), "check")
        heading, name, known_faults = top.convert(values, Heading), file_title(path), len(self._faults)
        step = Step(name, heading.title or name, heading.tab, self._setup(top, heading), ())
        parts: list[Prose | Question] = []
        for block in filter(lambda block: block.kind != PROSE or block.text.strip(), blocks):
            with self._noting(path):
                parts.append(_prose(block) if block.kind == PROSE else read_question(block, step.is_about_maps))
        step = replace(step, parts=tuple(parts))
        if len(self._faults) == known_faults:
            for key, block in zip(step.questions, (each for each in blocks if each.kind != PROSE), strict=True):
                with self._noting(path):
                    check_question(block, step, key)
        return step

    def _setup(self, block: Block, heading: Heading) -> Experiment:
        project = Experiment(grow=heading.growth is not None)
        if heading.alphabet:
            with _blaming(block, "alphabet"):
                alphabet, name = self._alphabet(heading.alphabet), heading.alphabet
            title = tr(EXAMPLES[name]) if self._is_bundled(name) else Path(name).stem
            check_drawing(block, heading.drawing, alphabet.size.shape)
            drawing = drawing_from(heading.drawing) if heading.drawing else None
            project = replace(
                project, alphabet=alphabet, alphabet_name=title, drawing=drawing, held_out=heading.held_out
            )
        elif heading.test or heading.drawing or heading.held_out:
            raise block.fault(tr("“{name}” is missing.", name="alphabet"))
        with _blaming(block, "test" if heading.test else "held_out"):
            project = replace(project, test=self._alphabet(heading.test) if heading.test else None)
            if tested := project.split[1]:
                tested.require_labels_among(project.alphabet.classes)
            elif heading.held_out:
                raise RetinaError(tr("This needs several different drawings per label."))
        if heading.table:
            from ..formats.tables.read import load_table

            with _blaming(block, "table"):
                table = load_table(self._inside(heading.table))
                columns = Columns.choose(table, heading.columns, heading.label)
            source = TableSource(name=Path(heading.table).stem, table=table, columns=columns)
            project = replace(project, source_name=TABLE.name, **project.changes_for(source))
        elif heading.alphabet and heading.tab == "kohonen":
            project = replace(project, source_name=ALPHABET.name)
        if heading.tab == "kohonen":
            recipe = heading.recipe or project.source.kind.recipe
            block.require_known(recipe, MAP_RECIPES, "recipe")
            project = replace(project, mapping=MAP_RECIPES[recipe])
        elif heading.recipe:
            block.require_known(heading.recipe, RECIPES, "recipe")
            project = replace(project, training=recipe_for(heading.recipe, project.alphabet.size.cells))
        groups = SETTINGS_FIELDS.values()
        changed = {name: _changed(block, getattr(project, name), getattr(heading, name) or {}, name) for name in groups}
        return _with_source(block, replace(project, **changed), dict(heading.source))

    def _is_bundled(self, name: str) -> bool:
        return name in EXAMPLES and not (self._folder / name).exists()

    def _alphabet(self, name: str) -> Alphabet:
        if self._is_bundled(name):
            return example(name).precomputed()
        if name not in self._alphabets:
            from ..project.alphabets import load_alphabet

            self._alphabets[name] = load_alphabet(self._inside(name)).precomputed()
        return self._alphabets[name]

    def _inside(self, name: str) -> Path:
        """Packing a colleague's lab must not hand one's own files to the class."""
        path = self._folder / name
        if "\0" in name or not path.resolve().is_relative_to(self._folder.resolve()):
            raise RetinaError(tr("“{name}” is outside the lab's folder.", name=name))
        return path


@contextmanager
def _blaming(block: Block, key: str) -> Iterator[None]:
    try:
        yield
    except RetinaError as error:
        raise block.fault(str(error), key) from error


def _with_source(block: Block, setup: Experiment, values: dict[str, Any]) -> Experiment:
    name = str(values.pop("kind", setup.source_name))
    block.require_known(name, SOURCES, "kind")
    return replace(setup, source_name=name).with_source_settings(_checked(block, SOURCE_SPECS, values))


def _checked(block: Block, specs: Mapping[str, Spec], values: dict[str, Any]) -> dict[str, Any]:
    checked = {}
    for name, value in values.items():
        block.require_known(name, specs)
        with _blaming(block, name):
            checked[name] = specs[name].check(None if value == "auto" else value)
    return checked


def _changed(block: Block, settings: S, values: dict[str, Any], group: str) -> S:
    changes = _checked(block, settings.specs(), values)
    with _blaming(block, group):
        return settings.changed(**changes)


def _prose(block: Block) -> Prose:
    for number, line in enumerate(block.lines, block.line):
        if re.search(r"!\[.*\]\(", line):
            raise RetinaError(tr("A step cannot show a picture."), number)
    return Prose(text=block.text.strip("\n"))
