"""Public handwriting, from a folder laid out as docs/handwriting.md says. A missing file raises FileNotFoundError."""

import gzip
import io
import zipfile
from functools import cache
from typing import NamedTuple

import numpy as np
from PIL import Image

from retina_app import load_alphabet
from retina_app.learning.handwriting.pen import written

OMNIGLOT_SIDE = 105


class Drawings(NamedTuple):
    patterns: np.ndarray
    labels: np.ndarray

    def where(self, chosen):
        return Drawings(self.patterns[chosen], self.labels[chosen])


def bundled(name):
    alphabet = load_alphabet(name)
    return Drawings(alphabet.patterns, np.array(alphabet.labels))


def from_file(path):
    path.stat()  # says which file is missing
    return bundled(path)


@cache
def mnist(folder):
    greys = gzip.decompress((folder / "mnist/t10k-images-idx3-ubyte.gz").read_bytes())[16:]
    labels = gzip.decompress((folder / "mnist/t10k-labels-idx1-ubyte.gz").read_bytes())[8:]
    patterns = np.frombuffer(greys, np.uint8).reshape(-1, 28, 28) >= 128
    return Drawings(patterns.view(np.uint8), np.frombuffer(labels, np.uint8).astype(str))


@cache
def omniglot(folder):
    """For each alphabet's name: its drawings, labelled by character number, and the drawer of each."""
    found = {}
    with zipfile.ZipFile(folder / "handwriting/omniglot-small1.zip") as archive:
        for name in sorted(name for name in archive.namelist() if name.endswith(".png")):
            ink = ~np.array(Image.open(io.BytesIO(archive.read(name))), bool)
            found.setdefault(name.split("/")[1], []).append((ink.astype(np.uint8), *_character_and_drawer(name)))
    return {alphabet: _columns(rows) for alphabet, rows in found.items()}


@cache
def latin_on_a_pad(folder, side=32, pen=3):
    """Omniglot's Latin pen movements, followed by a round pen; and the drawer of each."""
    return _columns(
        [(written([side * line for line in lines], pen, side), *who) for lines, *who in latin_strokes(folder)]
    )


def latin_strokes(folder):
    """For each letter: its strokes, as x + iy in the unit square, its character number and its drawer."""
    with zipfile.ZipFile(folder / "handwriting/omniglot-latin-strokes.zip") as archive:
        for name in sorted(name for name in archive.namelist() if name.endswith(".txt")):
            strokes = archive.read(name).decode().replace("START", "").split("BREAK")
            lines = [np.loadtxt(stroke.split(), delimiter=",", ndmin=2) for stroke in strokes if stroke.split()]
            yield [(line[:, 0] - 1j * line[:, 1]) / OMNIGLOT_SIDE for line in lines], *_character_and_drawer(name)


def _character_and_drawer(name):
    *_, character, file = name.split("/")
    return int(character.removeprefix("character")), int(file.split(".")[0].split("_")[1])


def _columns(rows):
    patterns, characters, drawers = map(np.array, zip(*rows, strict=True))
    return Drawings(patterns, characters), drawers
