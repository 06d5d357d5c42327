"""The files that the library, the commands and the window are all given, at a usual size and at ten times that."""

import csv
import runpy
import struct
import tempfile
from functools import cache
from pathlib import Path

import numpy as np
from copies import write_copies
from workloads import blurred_classes, curved_sheet

from retina_app.analysis.clouds import starting_points

SCALES = 1, 10
DELTA_RULE = """import numpy as np

def learn(w, x, t, rate):
    return w + rate * np.outer(t - (w @ x > 0), x)
"""
composer = runpy.run_path(str(Path(__file__).parent.parent / "tests" / "helpers" / "pages.py"))
_scratch = tempfile.TemporaryDirectory()


@cache
def inputs(scale):
    """The folder that holds them."""
    (folder := Path(_scratch.name, str(scale))).mkdir()
    spirals, random = starting_points("spirals", 400 * scale), np.random.default_rng(0)
    _write_table(folder / "spirals.csv", spirals.values, {"class": spirals.labels})

    values = curved_sheet(2000 * scale, 12)
    kinds = np.array(["low", "middle", "high"])[np.digitize(values[:, :3], [0.3, 0.7])]
    _write_table(folder / "classes.csv", values, {"class": kinds[:, 0]})
    gappy = np.where(random.random(values.shape) < 0.1, np.nan, values)
    _write_table(folder / "gaps.csv", gappy, {"size": kinds[:, 1], "price": kinds[:, 2], "class": kinds[:, 0]})
    _write_table(folder / "wide.csv", curved_sheet(800 * scale, 73), {})
    _write_table(folder / "small.csv", curved_sheet(178 * scale, 13), {})

    (folder / "rule.py").write_text(DELTA_RULE)
    _write_page(folder / "page.jpg", scale)
    write_copies(folder, 30 * scale)
    write_mnist_like(folder, 6000 * scale)
    return folder


def number_strokes(count):
    """The pen strokes of this many digits, in lines of at most ten, as x + iy in the unit square."""
    height = 0.9 / min(count, 10)
    return [
        np.array([0.05 + 0.2j + height * complex(x + place % 10, y + 2 * (place // 10)) for x, y in stroke])
        for place in range(count)
        for stroke in composer["STROKES"]["407"[place % 3]]
    ]


def write_mnist_like(folder, count):
    """Grey 28×28 pictures, as an IDX pair and as CSV."""
    alphabet = blurred_classes(count)
    grey = alphabet.flat * np.random.default_rng(0).integers(128, 256, alphabet.flat.shape, np.uint8)
    (folder / "x-images-idx3-ubyte").write_bytes(struct.pack(">4I", 2051, count, 28, 28) + grey.tobytes())
    (folder / "x-labels-idx1-ubyte").write_bytes(
        struct.pack(">2I", 2049, count) + alphabet.targets.astype(np.uint8).tobytes()
    )
    header = ",".join(["label", *(f"pixel{k}" for k in range(784))])
    rows = np.column_stack([alphabet.targets.astype(np.uint8), grey])
    np.savetxt(folder / "grey.csv", rows, "%d", ",", header=header, comments="")


def _write_table(path, values, texts):
    """`values` is (rows, columns), and `texts` gives further columns by name."""
    numbers = np.where(np.isnan(values), "", values.round(4).astype(str))
    with path.open("w", newline="") as file:
        header = [*(f"x{index + 1}" for index in range(values.shape[1])), *texts]
        csv.writer(file).writerows([header, *np.column_stack([numbers, *texts.values()]).tolist()])


def _write_page(path, scale):
    """A photograph of ruled paper: 1.2 megapixels and 30 digits, times the scale."""
    zoom = scale**0.5
    lines = ["0145701457" * round(zoom)] * round(3 * scale / round(zoom))
    scene = composer["Scene"]((round(1270 * zoom), round(950 * zoom)), paper="ruled", light="shadow", angle=2)
    composer["photograph"](composer["written"](*lines), scene)[0].save(path, quality=90)
