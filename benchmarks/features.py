"""The features that no peer has, through the library, at a usual size and at ten times that."""

import itertools
import runpy

import numpy as np
import openpyxl
from inputs import SCALES, inputs, number_strokes
from PIL import Image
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
from retina_app.analysis.clustering import measure_group_evidence
from retina_app.analysis.columns import Columns
from retina_app.data import Size
from retina_app.formats.pictures.page import load_page
from retina_app.formats.pictures.reader import Reader
from retina_app.formats.pictures.strokes import cut_strokes
from retina_app.labs.marking import load_lab, mark_copies
from retina_app.labs.teacher_points import TeacherPoints
from retina_app.learning.warm_up import STAGES
from retina_app.project.examples import example_network
from retina_app.raster import resized
from retina_app.sources.table import from_table

NOISE_TRIALS = [
    *(("digits", each) for each in ("constant", "annealed", "robust")),
    ("letters", "robust"),
    ("digits-noisy", "robust"),
]


def drawings_and_files(folder, scale):
    """Pairs of a title, for scale 1, and the work."""
    large, small, samples = (
        blurred_classes(6000 * scale),
        blurred_classes(200 * scale, 8),
        curved_sheet(10_000 * scale, 12),
    )
    idx, csv, written = folder / "x-images-idx3-ubyte", folder / "grey.csv", load_alphabet("handwriting")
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
    yield "Weigh the evidence for groups", lambda: measure_group_evidence(rows)
    counts = itertools.count(2)  # a grouping is remembered, and so is the evidence
    yield "Find and describe its groups", lambda: som.groups(next(counts))
    (pictures := folder / "pictures").mkdir()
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


def whole_jobs(folder, scale):
    """From a file to a result. `commands.py` and `window_jobs.py` do the same jobs."""

    def train_on(name, model):
        return lambda: model.fit(load_table(folder / name), "class")

    def describe(name):
        return map_recipe("analysis").fit(load_table(folder / name)).describe()

    def read_page():
        return load_page(folder / "page.jpg").upright(reader).read(reader)

    def read_pad():
        return reader.answers([each.character.ink for line in cut_strokes(strokes, reader) for each in line])

    def mark():
        marking = mark_copies(load_lab(lab), folder / "copies.zip", TeacherPoints.beside(lab), [lab])
        assert len(marking.copies) == 30 * scale

    trained, lab, digits = example_network("handwriting"), folder / "lab.retina", load_alphabet("digits")
    reader, strokes = Reader(trained.network, trained.drawings), [32 * each for each in number_strokes(3 * scale)]
    rule = runpy.run_path(str(folder / "rule.py"))["learn"]
    spirals = recipe("hidden", hidden=16, max_passes=1000, stop_early=False)
    yield "Two spirals, 400 points, 1000 passes", train_on("spirals.csv", spirals)
    yield "Perceptron on a table, 2000×12", train_on("classes.csv", Perceptron(max_passes=100))
    yield "Map with gaps and categories, 2000×14", lambda: describe("gaps.csv")
    yield (
        "A student's rule, 100 passes",
        lambda: Perceptron(rule=rule, max_passes=100 * scale, stop_early=False).fit(digits),
    )
    yield "Mark a zip, 30 copies", mark
    yield "Read a photograph, 30 digits", read_page
    yield "Read the pad, 3 digits", read_pad


def labels(folder, scale):
    """Ten times the labels is a hundred times the work: each of ten times the drawings meets every output."""
    written = load_alphabet("handwriting")
    patterns, names = written.patterns[: 100 * scale], list(map(str, range(100 * scale)))
    yield "Handwriting, one pass, 100 labels", lambda: recipe("handwriting", max_passes=1).fit(patterns, names)


def accuracy_under_noise():
    print("Right answers with 10 % and 20 % of the cells flipped, and the limit of any classifier")
    for name, method in NOISE_TRIALS:
        alphabet = load_alphabet(name)
        sweep = noise_sweep([recipe(method).fit(alphabet)], alphabet, [0.1, 0.2], trials=10_000)
        print(f"  {name:14}{method:10}", np.round(100 * sweep.accuracy[0], 1), np.round(100 * sweep.limit, 1))


def main():
    for warm in STAGES.values():
        warm()
    print(f"{'Through the library':44}{'usual':>10}{'tenfold':>13}")
    for jobs in drawings_and_files, whole_jobs, labels:
        for (title, usual), (_, tenfold) in zip(*(jobs(inputs(scale), scale) for scale in SCALES), strict=True):
            print(
                f"{title:44}{1000 * median_seconds(usual):7.0f} ms{1000 * median_seconds(tenfold):10.0f} ms", flush=True
            )
    print(f"Rate explorer, digits: {median_seconds(lambda: explore_rates(load_alphabet('digits'))):.2f} s")
    accuracy_under_noise()
