"""Writes the bundled handwriting alphabets from skeletons, each drawing in a different handwriting."""

from collections.abc import Mapping

import numpy as np

from retina_app.alphabet import Alphabet
from retina_app.arrays import Array, Cells
from retina_app.learning.handwriting.pen import curve, fitted, written

from .skeletons import CAPITALS, DIGITS

SIDE = 32
TIDY_COPIES = 16  # The first copy of a character is neat. The copies get less neat until this one.
TREMOR = 0.38  # how far a point strays, on the skeletons' grid
SLIP = 0.15  # how far two strokes miss a point that they share
PROPORTION = 0.5  # how unevenly the two halves of a character share its height, or its width
SLANT = 0.08, 0.18  # the mean and the deviation, in columns for each row
TILT = 0.07  # the deviation, in rows for each column
PENS = 1.7, 5.0  # the finest and the broadest, in cells
LENGTHS = 20, 26  # of a drawing's longer side, in cells


def digits(seed: int = 0) -> Alphabet:
    return write_alphabet(DIGITS, copies=200, width=0.72, spread=0.25, seed=seed)


def capitals(seed: int = 0) -> Alphabet:
    return write_alphabet(CAPITALS, copies=80, width=0.8, seed=seed)


def write_alphabet(
    skeletons: Mapping[str, list[str]], copies: int, width: float, seed: int, spread: float = 0.2
) -> Alphabet:
    """Writes so many copies of each character, one label after another.

    `width` is their usual width as a share of their height, and `spread` is the deviation of its logarithm.
    """
    random = np.random.default_rng(seed)
    drawings = [
        _write(ways[k % len(ways)], width, spread, min(k / TIDY_COPIES, 1), random)
        for ways in skeletons.values()
        for k in range(copies)
    ]
    return Alphabet(np.array(drawings), [label for label in skeletons for _ in range(copies)])


def _write(skeleton: str, width: float, spread: float, haste: float, random: np.random.Generator) -> Cells:
    grid = np.linspace(0, 1, 10)
    columns, rows = (9 * (grid + haste * random.uniform(-PROPORTION, PROPORTION) * grid * (1 - grid)) for _ in range(2))
    places = columns[:, None] + 1j * rows + random.normal(0, haste * TREMOR, (10, 20)).view(complex)
    lines = [line for stroke in skeleton.split(",") for line in _lines(stroke, places, random)]
    width *= np.exp(random.normal(0, haste * spread))
    slant, tilt = haste * random.normal(*SLANT), haste * random.normal(0, TILT)
    lines = [line.real * width * (1 + 1j * tilt) + line.imag * (1j - slant) for line in lines]
    pen = np.exp(np.log(PENS).mean() + haste * random.uniform(-0.5, 0.5) * np.ptp(np.log(PENS)))
    return written(fitted(lines, random.uniform(*LENGTHS), SIDE), pen, SIDE)


def _lines(stroke: str, places: Array, random: np.random.Generator) -> list[Array]:
    """One curve from each corner to the next."""
    pieces: list[list[complex]] = [[]]
    for word in stroke.split():
        point = places[int(word[0]), int(word[1])] + complex(*random.normal(0, SLIP, 2))
        pieces[-1].append(point)
        if word.endswith("!"):
            pieces.append([point])
    return [curve(np.array(piece)) for piece in pieces]
