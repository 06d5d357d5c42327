"""Reads a lab from its folder. See docs/labs.md."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from importlib.resources import files
from pathlib import Path

from msgspec import Struct

from ..data import natural_order
from ..errors import RetinaError, about_file
from ..formats.disk import read_bytes, text_lines
from ..language import current_language, tr
from ..progress import report
from ..project.notebook import PICTURE_SIDE, Lab, LabStep
from ..project.questions import Prose, Question
from ..project.work import Project, file_title
from .blocks import HEADING, PROSE, Block, blocks_of
from .checker import check_question, check_views, read_question
from .heading import Heading, LabFiles, setup_of
from .markdown import WEB_LINK, address, inline_tokens, parse, without_comments

LAB_FILE = "lab.toml"
COURSE = "course"  # stands for the built-in lab, as "digits" does for an alphabet


class LabOptions(Struct):
    """What `lab.toml` can set."""

    title: str = ""
    introduction: str = ""
    personal: bool = False
    feedback: bool = False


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
    return _read_once(course_folder(language or current_language()))


def lab_of(project: Project) -> Lab:
    """The lab that the project's notebook answers."""
    return project.lab or course()


def read_lab(folder: Path) -> Lab:
    return _Reader(folder).lab()


_read_once = cache(read_lab)


class _Reader:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._faults: list[RetinaError] = []
        self._files = LabFiles(folder)
        self._pictures: dict[str, bytes] = {}
        self._names: list[str] = []  # of the steps read so far

    def lab(self) -> Lab:
        with about_file(self._folder):
            if self._folder.is_file():
                raise RetinaError(tr("This is a file. Give the folder that holds the lab's steps."))
            paths = [path for path in self._folder.iterdir() if path.name[0] != "."]
            for path in paths:
                # Notepad adds this ending, and Windows hides it. The step would be left out without a word.
                if path.name.lower().endswith((".md.txt", ".toml.txt")) and not path.with_suffix("").exists():
                    raise RetinaError(tr("Remove “.txt” from the end of “{name}”.", name=path.name))
            paths = [path for path in paths if path.suffix.lower() == ".md" and path.stem.lower() != "readme"]
            if not paths:
                raise RetinaError(tr("A lab needs at least one step: a file whose name ends in .md."))
        options, steps = LabOptions(), []
        if (path := self._folder / LAB_FILE).exists():
            with self._collecting_errors(path):
                block = Block(HEADING, 1, text_lines(read_bytes(path)))
                options = block.convert(block.values(), LabOptions)
                with block.errors_at("introduction"):
                    options.introduction = self._prose(Block(PROSE, 0, options.introduction.split("\n"))).text
        for path in sorted(paths, key=lambda path: natural_order(path.name)):
            report()
            with self._collecting_errors(path):
                steps.append(self._step(path))
            self._names.append(file_title(path))
        if self._faults:
            raise Faults(self._faults)
        title = options.title or file_title(self._folder)
        return Lab(
            title, tuple(steps), options.introduction.strip(), options.personal, options.feedback, self._pictures
        )

    @contextmanager
    def _collecting_errors(self, path: Path) -> Iterator[None]:
        """Note an error and carry on, so that the teacher sees every fault at once."""
        try:
            with about_file(path):
                yield
        except RetinaError as error:
            self._faults.append(error)

    def _step(self, path: Path) -> LabStep:
        blocks = list(blocks_of(text_lines(read_bytes(path))))
        top = blocks.pop(0) if blocks[0].kind == HEADING else Block(HEADING, 1, [])
        if "check" in (values := top.values()):
            raise top.fault(tr("Replace “check” with a goal block, and move “success” and “hint” into it."), "check")
        heading, name, known_faults = top.convert(values, Heading), file_title(path), len(self._faults)
        check_views(top, heading.views)
        if heading.weights_from and heading.weights_from not in self._names:
            raise top.fault(tr("“weights_from” takes the name of an earlier step's file, without .md."), "weights_from")
        setup = setup_of(top, heading, self._files)
        step = LabStep(name, heading.title or name, heading.tab, setup, (), tuple(heading.views), heading.weights_from)
        parts: list[Prose | Question] = []
        for block in filter(lambda block: block.kind != PROSE or block.text.strip(), blocks):
            with self._collecting_errors(path):
                is_prose = block.kind == PROSE
                parts.append(self._prose(block) if is_prose else read_question(block, step.is_about_maps))
        step = replace(step, parts=tuple(parts))
        if len(self._faults) == known_faults:
            for key, block in zip(step.questions, (each for each in blocks if each.kind != PROSE), strict=True):
                with self._collecting_errors(path):
                    check_question(block, step, key)
        return step

    def _prose(self, block: Block) -> Prose:
        """Its pictures are read too. Comments are taken out, because students can read all that is handed out."""
        for line, token in inline_tokens(parse(block.text)):
            try:
                if token.type == "image":
                    self._read_picture(address(token))
                elif token.type == "link_open" and not WEB_LINK.match(address(token)):
                    raise RetinaError(tr("A link must begin with https://, http:// or mailto:."))
            except RetinaError as error:
                raise RetinaError(str(error), block.line and block.line + line) from error
        return Prose(text=without_comments(block.text).strip("\n"))

    def _read_picture(self, name: str) -> None:
        from ..formats.pictures.decoding import pictures_in

        if WEB_LINK.match(name):
            raise RetinaError(tr("A picture must be a file in the lab's folder."))
        path = self._files.path(name)
        with about_file(name):
            if not (picture := next(pictures_in(read_bytes(path), PICTURE_SIDE), None)):
                raise RetinaError(tr("This is not a picture that Retina reads. Save it as PNG or JPEG."))
        picture.thumbnail((PICTURE_SIDE, PICTURE_SIDE))
        picture.save(buffer := io.BytesIO(), "PNG")
        self._pictures[name] = buffer.getvalue()
