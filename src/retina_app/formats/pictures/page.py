"""A photographed page of separate characters: finding them, reading them, or making an alphabet of them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from ...alphabet import Alphabet, Size
from ...arrays import Array, Cells
from ...errors import RetinaError, about_file
from ...language import tr
from ...learning.recogniser import Answer, Recogniser
from ...progress import blocks
from ...raster import COARSE_SIDE, cropped, framing_for
from ..disk import read_bytes
from .characters import Piece, spaces
from .decoding import pictures_in
from .likeness import no_writing, oddness
from .lines import lines_of
from .load import HANDWRITING_SIZE
from .marks import ink_at, marks_of
from .paper import find_writing
from .tones import on_paper

LONGEST_SIDE = 2048  # a ballpoint's stroke on a whole A4 sheet is still two or three pixels wide
MOST_MARKS, MOST_ODDNESS = 10_000, 1.2
LEVEL_ENOUGH = math.radians(1.5)  # turning characters by less would only fray them


class Box(NamedTuple):
    """In pixels; the right and the bottom are excluded."""

    left: int
    top: int
    right: int
    bottom: int


@dataclass(frozen=True, eq=False)
class Character:
    box: Box  # in the page's picture
    ink: Array  # true or false for each pixel, cropped and straightened
    after_space: bool


@dataclass(frozen=True, eq=False)
class Page:
    picture: Cells  # (height, width, 3) RGB, upright and reduced
    lines: list[list[Character]]

    @property
    def characters(self) -> list[Character]:
        """In reading order."""
        return [character for line in self.lines for character in line]

    def patterns(self, size: Size, like: Alphabet | None = None) -> Cells:
        """(n, height, width): the characters in reading order, framed as the drawings `like` are."""
        frame, characters = framing_for(size, like), self.characters
        patterns = np.empty((len(characters), *size.shape), np.uint8)
        for block in blocks(len(characters), 50):
            patterns[block] = [frame.place(character.ink) for character in characters[block]]
        return patterns

    def read(self, recogniser: Recogniser, like: Alphabet | None = None) -> list[list[Answer]]:
        """An answer for each character, line by line. `like` is what the recogniser learned."""
        size = like.size if like is not None and recogniser.reads(like.size) else recogniser.size
        if max(size) <= COARSE_SIDE and recogniser.reads(HANDWRITING_SIZE):
            size = HANDWRITING_SIZE  # it reads any size, and a coarse retina would only lose detail
        answers = iter(recogniser.answers(self.patterns(size, like)))
        return [list(islice(answers, len(line))) for line in self.lines]

    def text(self, answers: Sequence[Sequence[Answer]]) -> list[str]:
        """The best guesses of `read`, as a string for each line."""
        return [
            "".join(" " * character.after_space + answer.best for character, answer in zip(*pair, strict=True))
            for pair in zip(self.lines, answers, strict=True)
        ]

    def alphabet(self, labels: Sequence[str], size: Size = HANDWRITING_SIZE, like: Alphabet | None = None) -> Alphabet:
        """Each line's characters, under that line's label."""
        if len(labels) != len(self.lines):
            message = tr(
                "Give one label a line. Labels: {labels}. Lines: {lines} (characters in each: {counts}).",
                labels=len(labels),
                lines=len(self.lines),
                counts=", ".join(str(len(line)) for line in self.lines),
            )
            raise RetinaError(message)
        each = [label for label, line in zip(labels, self.lines, strict=True) for _ in line]
        return Alphabet(self.patterns(size, like), each)


def read_page(path: str | Path, ink: str | None = None) -> Page:
    """Find the lines and the characters of a picture. `ink` is "dark" or "light", or None to find out."""
    with about_file(path):
        if ink not in (None, "dark", "light"):
            raise RetinaError(tr("The ink of a picture is dark or light, not “{ink}”.", ink=ink))
        pictures = list(islice(pictures_in(read_bytes(Path(path)), LONGEST_SIDE), 2))
        if not pictures:
            raise RetinaError(tr("This is not a picture that Retina reads. Save it as JPEG or PNG."))
        if pictures[1:]:
            raise RetinaError(tr("This file holds several pages. Save each one as a picture of its own."))
        picture = on_paper(pictures[0])
        writing = find_writing(picture, ink)
        marks = marks_of(writing)
        if len(marks) > MOST_MARKS or oddness(marks, writing) > MOST_ODDNESS:
            raise no_writing()
        lines, angle = lines_of(marks)
        found = [[_character(*each, angle) for each in zip(line, spaces(line), strict=True)] for line in lines]
        return Page(np.asarray(picture.convert("RGB")), found)


def _character(piece: Piece, after_space: bool, angle: float) -> Character:
    (top, left), (bottom, right) = piece.pixels.min(axis=0).tolist(), (piece.pixels.max(axis=0) + 1).tolist()
    ink = ink_at(piece.pixels)
    if abs(angle) > LEVEL_ENOUGH:
        grey = Image.fromarray(np.pad(ink, 1) * np.uint8(255))
        turned = np.asarray(grey.rotate(math.degrees(angle), Image.Resampling.BILINEAR, expand=True))
        ink = cropped(turned >= 0.45 * turned.max())
    return Character(Box(left, top, right, bottom), ink, after_space)
