"""Every other feature, at a usual size and at ten times that."""

import itertools
import struct
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import openpyxl
from PIL import Image
from sklearn.datasets import load_wine
from workloads import blurred_classes, curved_sheet, median_seconds

from retina_app import (
    GrowingMap,
    Perceptron,
    explore_rates,
    load_alphabet,
    load_table,
    map_recipe,
    noise_sweep,
    recipe,
    save_alphabet,
    separability,
)
from retina_app.analysis.clustering import weigh_groups
from retina_app.analysis.columns import Columns
from retina_app.data import Size
from retina_app.learning.warm_up import STAGES
from retina_app.raster import resized
from retina_app.sources.table import from_table


def write_mnist_like(folder, count):
    """Grey 28×28 pictures, as an IDX pair and as CSV. Returns both paths."""
    alphabet = blurred_classes(count)
    grey = alphabet.flat * np.random.default_rng(0).integers(128, 256, alphabet.flat.shape, np.uint8)
    idx, csv = folder / "x-images-idx3-ubyte", folder / "grey.csv"
    idx.write_bytes(struct.pack(">4I", 2051, count, 28, 28) + grey.tobytes())
    (folder / "x-labels-idx1-ubyte").write_bytes(
        struct.pack(">2I", 2049, count) + alphabet.targets.astype(np.uint8).tobytes()
    )
    header = ",".join(["label", *(f"pixel{k}" for k in range(784))])
    np.savetxt(csv, np.column_stack([alphabet.targets.astype(np.uint8), grey]), "%d", ",", header=header, comments="")
    return idx, csv


def jobs(folder, scale):
    """Pairs of a title, for scale 1, and the work."""
    large, small, samples = (
        blurred_classes(6000 * scale),
        blurred_classes(200 * scale, 8),
        curved_sheet(10_000 * scale, 12),
    )
    (idx, csv), written = write_mnist_like(folder, len(large)), load_alphabet("handwriting")
    yield "Open IDX, 6000 of 28×28", lambda: load_alphabet(idx)
    yield "Open grey CSV, 6000 of 28×28", lambda: load_alphabet(csv)
    for ending in "txt", "csv", "retina":
        path = folder / f"a.{ending}"
        yield f"Save .{ending}, 6000 of 28×28", lambda path=path: save_alphabet(large, path)
        yield f"Open .{ending}, 6000 of 28×28", lambda path=path: load_alphabet(path)
    typed, some = folder / "typed.txt", large.take(range(1000 * scale))
    save_alphabet(some, typed)
    typed.write_text(typed.read_text().split("\n", 1)[1])
    yield "Open typed grids, 1000 of 28×28", lambda: load_alphabet(typed)
    table = folder / "table.csv"
    np.savetxt(table, samples, "%.4f", ";")
    table.write_text(table.read_text().replace(".", ","))
    yield "Open a French CSV, 10000×12", lambda: load_table(table)
    workbook = openpyxl.Workbook(write_only=True)
    sheet = workbook.create_sheet()
    for row in samples.round(4).tolist():
        sheet.append(row)
    workbook.save(folder / "table.xlsx")
    yield "Open a workbook, 10000×12", lambda: load_table(folder / "table.xlsx")
    opened = load_table(table)
    yield "Map that table, analysis recipe", lambda: map_recipe("analysis").fit(opened)
    som = map_recipe("analysis").fit(opened)
    rows = from_table(opened, Columns.choose(opened)).values
    yield "Weigh the evidence for groups", lambda: weigh_groups(rows)
    counts = itertools.count(2)  # a grouping is remembered, and so is the evidence
    yield "Find and describe its groups", lambda: som.groups(next(counts))
    (pictures := folder / f"pictures{scale}").mkdir()
    for index in range(300 * scale):
        drawing = Image.fromarray(255 - 255 * written.patterns[index % len(written)]).resize((200, 200))
        drawing.save(pictures / f"{written.labels[index % len(written)]}_{index}.png")
    yield "Open a folder, 300 pictures of 200×200", lambda: load_alphabet(pictures)
    yield "Resize, 1000 of 28×28", lambda: resized(some, Size(8, 8))
    yield "Edit or undo, 6000 of 28×28", lambda: large.spliced([5], large.take([9]), [7])
    yield "PNG sheet, 200 of 8×8", lambda: save_alphabet(small, folder / "a.png")
    net = Perceptron(max_passes=20).fit(small.patterns, small.labels)
    yield "Noise sweep with its limit, 200 of 8×8", lambda: noise_sweep([net], small)
    yield "Separability, 200 of 8×8", lambda: separability(small.patterns, small.labels)
    yield "Robust recipe, 200 of 8×8", lambda: recipe("robust").fit(small.patterns, small.labels)
    yield "Growing map, 60 neurons, 10000×12", lambda: GrowingMap(max_neurons=60 * scale).fit(samples)


def main():
    for warm in STAGES.values():
        warm()
    with tempfile.TemporaryDirectory() as folder:
        usual, tenfold = (
            {title: median_seconds(work) for title, work in jobs(Path(folder), scale)} for scale in (1, 10)
        )
    print(f"{'Feature':42}{'usual':>10}{'tenfold':>13}")
    for title in usual:
        print(f"{title:42}{1000 * usual[title]:7.0f} ms{1000 * tenfold[title]:10.0f} ms")
    print(f"Rate explorer, digits: {median_seconds(lambda: explore_rates(load_alphabet('digits'))):.2f} s")
    command = Path(sys.executable).with_name("retina")
    with tempfile.TemporaryDirectory() as folder:
        np.savetxt(Path(folder, "wines.csv"), load_wine().data, "%g", ",")
        for words in ["--help"], ["train", "digits"], ["map", "wines.csv", "--figure", "wines.png", "--force"]:
            run = partial(subprocess.run, [command, *words], capture_output=True, check=True, cwd=folder)
            print(f"retina {' '.join(words)}: {median_seconds(run, 5):.2f} s")
