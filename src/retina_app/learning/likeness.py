"""How a drawing compares, cell by cell, with those that a network learned."""

from functools import lru_cache

import numpy as np

from ..alphabet import Alphabet
from ..arrays import Cells, Floats, Words, as_words

FAR = 0.2  # for comparison, a 1 moved by one column differs by 1, and one wrong cell by less than 0.1
PROBES = 40  # drawings that are measured, to estimate how much an alphabet varies
MOST_COMPARED = 8000  # the most drawings that each of those is compared with
TINY = 4  # cells: on so small a retina, every drawing is as near as any other


def differing_cells(alphabet: Alphabet, drawing: Cells) -> Floats:
    """(n,): the number of cells in which each of the alphabet's drawings differs from this one."""
    words, _ = _packed(alphabet)
    return np.bitwise_count(words ^ as_words(drawing.reshape(1, -1))).sum(axis=1, dtype=np.float32)


def unlikeness(alphabet: Alphabet, drawing: Cells) -> Floats:
    """(n,): the share of the two drawings' ink that they do not have in common."""
    _, ink = _packed(alphabet)
    return differing_cells(alphabet, drawing) / np.maximum(ink + np.float32(drawing.sum()), 1)


def is_far(alphabet: Alphabet, drawing: Cells) -> bool:
    """Whether the drawing is too unlike all of the alphabet for a network that compares cells with cells."""
    if drawing.size <= TINY or drawing.size != alphabet.size.cells or not drawing.any():
        return False
    return bool(unlikeness(alphabet, drawing).min() >= _reach(alphabet))


@lru_cache(maxsize=2)
def _reach(alphabet: Alphabet) -> float:
    """How unlike a drawing may be. If many people wrote the alphabet, its own drawings are far apart too."""
    if len(alphabet) > MOST_COMPARED:
        alphabet = alphabet.take(range(0, len(alphabet), len(alphabet) // MOST_COMPARED + 1))
    varied = np.flatnonzero(np.bincount(alphabet.targets)[alphabet.targets] > 1)
    if len(varied) < PROBES:
        return FAR
    probes = varied[np.linspace(0, len(varied) - 1, PROBES).astype(int)]
    return max(FAR, *(float(np.partition(unlikeness(alphabet, alphabet.patterns[row]), 1)[1]) for row in probes))


@lru_cache(maxsize=3)
def _packed(alphabet: Alphabet) -> tuple[Words, Floats]:
    words = as_words(alphabet.flat)
    return words, np.bitwise_count(words).sum(axis=1, dtype=np.float32)
