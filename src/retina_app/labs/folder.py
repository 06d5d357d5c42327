"""Reads a lab from its folder. See docs/labs.md."""

import io
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import numpy as np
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
from ..project.notebook import PICTURE_SIDE, Lab, Step
from ..project.questions import Prose, Question
from ..project.work import Project
from ..settings import Settings, Spec
from ..sources.alphabet import ALPHABET
from ..sources.catalogue import SOURCE_SPECS, SOURCES
from ..sources.table import TABLE, TableSource
from .blocks import HEADING, PROSE, Block, blocks_of
from .checker import check_drawing, check_question, check_views, read_question
from .facts import drawing_from
from .markdown import COMMENT, WEB_LINK, address, inline_tokens, parse
from .step_states import set_by_hand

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
    views: list[str] = []
    alphabet: str = ""
    test: str = ""
    held_out: Annotated[float, Meta(ge=0, lt=1)] = 0
    drawing: list[str] = []
    table: str = ""
    columns: list[str] = []
    label: str | None = None
    recipe: str = ""
    weights: list[list[float]] = []
    weights_from: str = ""
    training: dict[str, Any] = {}
    noise: dict[str, Any] = {}
    source: dict[str, Any] = {}
    mapping: dict[str, Any] = {}
    growth: dict[str, Any] | None = None


class Faults(RetinaError):
    """Every fault of a lab, one on each line."""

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
    """The lab that the project's notebook answers."""
    return project.lab or course()


def read_lab(folder: Path) -> Lab:
    return _Reader(folder).lab()


class _Reader:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._faults: list[RetinaError] = []
        self._alphabets: dict[str, Alphabet] = {}
        self._pictures: dict[str, bytes] = {}
        self._names: list[str] = []  # of the steps read so far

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
                with _blaming(block, "introduction"):
                    cover.introduction = self._prose(Block(PROSE, 0, cover.introduction.split("\n"))).text
        for path in sorted(paths, key=lambda path: natural_order(path.name)):
            report()
            with self._noting(path):
                steps.append(self._step(path))
            self._names.append(file_title(path))
        if self._faults:
            raise Faults(self._faults)
        title = cover.title or file_title(self._folder)
        return Lab(title, tuple(steps), cover.introduction.strip(), cover.personal, cover.feedback, self._pictures)

    @contextmanager
    def _noting(self, path: Path) -> Iterator[None]:
        """Note an error and carry on, so that the teacher sees every fault at once."""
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
        check_views(top, heading.views)
        if heading.weights_from and heading.weights_from not in self._names:
            raise top.fault(tr("“weights_from” takes the name of an earlier step's file, without .md."), "weights_from")
        setup = _with_weights(top, self._setup(top, heading), heading.weights)
        step = Step(name, heading.title or name, heading.tab, setup, (), tuple(heading.views), heading.weights_from)
        parts: list[Prose | Question] = []
        for block in filter(lambda block: block.kind != PROSE or block.text.strip(), blocks):
            with self._noting(path):
                is_prose = block.kind == PROSE
                parts.append(self._prose(block) if is_prose else read_question(block, step.is_about_maps))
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

    def _prose(self, block: Block) -> Prose:
        """Its pictures are read too. Comments are taken out, because students can read all that is handed out."""
        text, tokens = block.text, parse(block.text)
        pieces = list(inline_tokens(tokens))
        for line, token in pieces:
            try:
                if token.type == "image":
                    self._read_picture(address(token))
                elif token.type == "link_open" and not WEB_LINK.match(address(token)):
                    raise RetinaError(tr("A link must begin with https://, http:// or mailto:."))
            except RetinaError as error:
                raise RetinaError(str(error), block.line and block.line + line) from error
        for token in [*tokens, *(token for _, token in pieces)]:
            if token.type in ("html_block", "html_inline"):
                for comment in COMMENT.findall(token.content):
                    text = re.sub(r"[\s>]+".join(map(re.escape, comment.split())), "", text, count=1)
        return Prose(text=text.strip("\n"))

    def _read_picture(self, name: str) -> None:
        from ..formats.pictures.decoding import pictures_in

        if WEB_LINK.match(name):
            raise RetinaError(tr("A picture must be a file in the lab's folder."))
        path = self._inside(name)
        with about_file(name):
            if not (picture := next(pictures_in(read_bytes(path), PICTURE_SIDE), None)):
                raise RetinaError(tr("This is not a picture that Retina reads. Save it as PNG or JPEG."))
        picture.thumbnail((PICTURE_SIDE, PICTURE_SIDE))
        picture.save(buffer := io.BytesIO(), "PNG")
        self._pictures[name] = buffer.getvalue()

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
        """A path outside the folder is refused, or packing a colleague's lab could hand out one's own files."""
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


def _with_weights(block: Block, setup: Experiment, rows: list[list[float]]) -> Experiment:
    """`rows` has, for each label, one weight for each cell and then the threshold."""
    if not rows:
        return setup
    learned = setup.split[0]
    if not len(learned):
        raise block.fault(tr("“{name}” is missing.", name="alphabet"), "weights")
    if len(rows) == 1 and len(learned.classes) == 2:  # The row is the second label's. The first gets its opposite.
        rows = [[-value for value in rows[0]], rows[0]]
    shape = len(learned.classes), learned.size.cells + 1
    if [len(row) for row in rows] != [shape[1]] * shape[0]:
        cause = tr(
            "“weights” takes {rows} rows of {n} numbers: the weights, then the threshold.", rows=shape[0], n=shape[1]
        )
        raise block.fault(cause, "weights")
    layer = np.array(rows, np.float32).T
    layer[-1] *= -1
    if not (result := set_by_hand(setup, [layer])):
        raise block.fault(
            tr("Starting weights need a perceptron with one layer, on the retina's own cells."), "weights"
        )
    return replace(setup, network_history=setup.network_history.with_result(result))
