"""A photographed page of separate characters: finds them, reads them, or makes an alphabet of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import chain, islice
from pathlib import Path

import numpy as np
from PIL import Image

from ...alphabet import Alphabet
from ...arrays import Array, Cells
from ...data import Size
from ...errors import RetinaError, about_file
from ...language import tr, tr_noop
from ...learning.recogniser import Answer
from ...raster import HANDWRITING_SIZE, framing_for, ink_at
from ..disk import read_bytes
from .characters import Piece
from .decoding import FULL_SIZE, SHEET_KEY, on_paper, pictures_in
from .lines import Character, PixelBox, as_characters, lines_of
from .marks import MOST_ODDNESS, Mark, NoWriting, marks_of, oddness
from .paper import find_writing
from .reader import Reader

LONGEST_SIDE = 2048  # At this size, a ballpoint's stroke on a whole A4 sheet is still two or three pixels wide.
MOST_MARKS = 10_000
SMALLEST_PAGE = 200  # A picture with fewer pixels a side is taken for one drawing.


@dataclass(frozen=True, eq=False)
class Page:
    picture: Cells  # (height, width, 3) RGB, reduced and turned
    marks: list[Mark]
    full_size: tuple[int, int]  # the width and height of the user's picture
    turn: int = 0  # quarter turns anticlockwise, from the user's picture

    @cached_property
    def lines(self) -> list[list[Character]]:
        """The characters as they are cut without a network."""
        return [as_characters(line) for line in self._pieces]

    @cached_property
    def _pieces(self) -> list[list[Piece]]:
        return lines_of(self.marks)

    @property
    def inks(self) -> list[Array]:
        return [piece.ink for line in self._pieces for piece in line]

    def turned(self, quarters: int) -> "Page":
        """The page after so many quarter turns anticlockwise."""
        page = self
        for _ in range(quarters % 4):
            last_column = page.picture.shape[1] - 1
            marks = [replace(mark, pixels=mark.pixels[:, ::-1] * [-1, 1] + [last_column, 0]) for mark in page.marks]
            page = Page(np.rot90(page.picture), marks, page.full_size, (page.turn + 1) % 4)
        return page

    def upright(self, reader: Reader) -> "Page":
        """The page turned the way that the network reads best."""
        turned = cache(self.turned)  # so that the chosen page is not cut into characters again
        return turned(reader.best_turn(lambda turn: list(chain(*turned(turn)._pieces))))

    def read(self, reader: Reader) -> "Reading":
        """Reads the page without turning it."""
        lines = [as_characters(reader.recut(line)) for line in self._pieces]
        return Reading(lines, [reader.answers([character.ink for character in line]) for line in lines])

    def is_one_character(self, reader: Reader) -> bool:
        """Whether all the ink reads better as one character, made of several parts, than as a text."""
        whole = ink_at(np.concatenate([mark.pixels for mark in self.marks]))
        return reader.prefers_whole(whole, self.inks)

    def in_full_picture(self, box: PixelBox) -> PixelBox:
        """The same box in the pixels of the user's picture, which is neither reduced nor turned."""
        left, top, right, bottom = (np.array(box) / np.tile(self.picture.shape[1::-1], 2)).tolist()
        for _ in range(self.turn):
            left, top, right, bottom = 1 - bottom, left, 1 - top, right
        width, height = self.full_size
        return PixelBox(round(left * width), round(top * height), round(right * width), round(bottom * height))


@dataclass(frozen=True, eq=False)
class Reading:
    lines: list[list[Character]]
    answers: list[list[Answer]]  # one for each character

    @property
    def doubtful(self) -> int:
        """How many characters were not recognised."""
        return sum(answer.verdict != "recognised" for line in self.answers for answer in line)

    def text(self, *, marked: bool = True) -> list[str]:
        """The best guesses, as a string for each line. If `marked`, a ? follows each guess that was not recognised."""
        lines = []
        for characters, answers in zip(self.lines, self.answers, strict=True):
            line = ""
            for character, answer in zip(characters, answers, strict=True):
                if character.after_space:
                    line += " "
                line += answer.marked if marked else answer.best
            lines.append(line)
        return lines


def describe_turn(turn: int) -> str:
    """Tells the user how a page was turned, if it was."""
    if turn == 0:
        return ""
    if turn == 2:
        return tr("The page was upside down, and has been turned.")
    return tr("The page was on its side, and has been turned.")


def alphabet_of(
    lines: Sequence[Sequence[Character]],
    labels: Sequence[str],
    size: Size = HANDWRITING_SIZE,
    like: Alphabet | None = None,
) -> Alphabet:
    """Each line's characters under that line's label, framed as the drawings of `like` are."""
    if len(labels) != len(lines):
        counts = ", ".join(str(len(line)) for line in lines)
        message = tr_noop("Give one label a line. Labels: {labels}. Lines: {lines} (characters in each: {counts}).")
        raise RetinaError(tr(message, labels=len(labels), lines=len(lines), counts=counts))
    patterns = framing_for(size, like).place_all([character.ink for line in lines for character in line])
    return Alphabet(patterns, [label for label, line in zip(labels, lines, strict=True) for _ in line])


def load_pages(path: str | Path, ink: str | None = None) -> Iterator[Page | None]:
    """Yields each page of the file, or None for a blank one. `ink` is "dark", "light", or None to find out."""
    with about_file(path):
        if ink not in (None, "dark", "light"):
            raise RetinaError(tr("The ink of a picture is dark or light, not “{ink}”.", ink=ink))
        is_picture = has_writing = False
        for picture in pictures_in(read_bytes(Path(path)), LONGEST_SIDE):
            page = _page_in(picture, ink)
            is_picture, has_writing = True, has_writing or page is not None
            yield page
        if not is_picture:
            raise RetinaError(tr("This is not a picture that Retina reads. Save it as JPEG or PNG."))
        if not has_writing:
            raise NoWriting


def load_page(path: str | Path, ink: str | None = None) -> Page:
    """The only page of the file that has writing."""
    page, *others = islice(filter(None, load_pages(path, ink)), 2)
    if others:
        with about_file(path):
            raise RetinaError(tr("This file holds several pages. Save each one as a picture of its own."))
    return page


def pages_if_written(path: Path) -> list[Page]:
    """The file's pages if the first shows several characters. For one drawing or an exported sheet, none."""
    with about_file(path):
        pictures = pictures_in(read_bytes(path), LONGEST_SIDE)
        first = next(pictures, None)
        if first is None or SHEET_KEY in first.info or max(first.size) < SMALLEST_PAGE:
            return []
        page = _page_in(first, None)
        if page is None or len(page.inks) < 2:
            return []
        return [page, *filter(None, (_page_in(picture, None) for picture in pictures))]


def _page_in(picture: Image.Image, ink: str | None) -> Page | None:
    opaque = on_paper(picture)
    writing = find_writing(opaque, ink)
    marks = marks_of(writing)
    if len(marks) > MOST_MARKS or oddness(marks, writing) > MOST_ODDNESS:
        return None
    return Page(np.asarray(opaque.convert("RGB")), marks, picture.info[FULL_SIZE])
