"""Reads real photographs, then pages composed from MNIST's digits:  python benchmarks/pages.py DATA [PART…]

The parts are photographs and composed. DATA is a folder that holds, at any depth, MNIST's t10k-images-idx3-ubyte.gz
with its labels, and a folder of photographs laid out as docs/pictures.md says. What it lacks is skipped.
"""

import gzip
import json
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
from inputs import composer
from PIL import Image

from retina_app import RetinaError, load_alphabet, recipe
from retina_app.formats.pictures.page import load_page
from retina_app.formats.pictures.reader import Reader
from retina_app.formats.reading import ReadOptions
from retina_app.project.alphabets import import_sources

Scene, photograph = composer["Scene"], composer["photograph"]

ROWS, COLUMNS, PAGES = 10, 10, 5
SHEET = Scene((1500, 2000), height=90, gaps=(0.25, 0.55), leading=1.6)
SCENES = {
    "Plain, even light": SHEET,
    "Plain, shadow, 3° askew": replace(SHEET, light="shadow", angle=3),
    "Ruled, hard shadow, 5° askew": replace(SHEET, paper="ruled", light="hard shadow", angle=-5, pen="blue"),
    "Seyès, shadow, on a table": replace(SHEET, paper="seyes", light="shadow", angle=2, pen="blue", table="wood"),
    "Squared, pencil, shadow": replace(SHEET, paper="squared", light="shadow", angle=-2, pen="pencil", tilt=0.08),
    "Blackboard, gradient": replace(SHEET, paper="blackboard", light="gradient", angle=1),
    "A printed grid, shadow, 2° askew": replace(SHEET, boxes="grid", pitch=1.2, leading=1.3, light="shadow", angle=2),
    "A dotted grid": replace(SHEET, boxes="dotted", pitch=1.2, leading=1.3, angle=-1),
    "Crowded: many digits touch": replace(SHEET, gaps=(-0.06, 0.2)),
}
BUNDLED = {"digits": "handwriting", "capitals": "handwriting-letters"}


def trained(name, alphabet):
    return recipe(name, seed=0).fit(alphabet.patterns, alphabet.labels).network_, alphabet


def read(page, network, like):
    reader = Reader(network, like)
    return page.upright(reader).read(reader)


def edit_distance(first, second):
    row = list(range(len(second) + 1))
    for count, ours in enumerate(first, 1):
        above, row = row, [count]
        for index, theirs in enumerate(second):
            row.append(min(above[index + 1] + 1, row[-1] + 1, above[index] + (ours != theirs)))
    return row[-1]


def photographs(data):
    if not (path := next(data.rglob("truth.json"), None)):
        print("Photographs: skipped, as there is no truth.json")
        return
    networks = {kind: trained("handwriting", load_alphabet(name)) for kind, name in BUNDLED.items()}
    total = np.zeros(3, int)
    print("| Real photograph | Characters | Errors | Marked with ? |\n|---|---|---|---|")
    for name, truth in json.loads(path.read_text("utf-8")).items():
        wanted = "".join(truth["lines"])
        try:
            reading = read(load_page(path.parent / name), *networks[truth["kind"]])
            found, marked = "".join(reading.text(marked=False)).replace(" ", ""), reading.doubtful
        except RetinaError:
            found, marked = "", 0
        counts = len(wanted), min(edit_distance(found, wanted), len(wanted)), marked
        print(f"| {name} | {counts[0]} | {counts[1]} | {counts[2]} |")
        if len(wanted) > 1:
            total += counts
    print(f"| Those of more than one character | {total[0]} | {total[1]} | {total[2]} |")
    if (folder := path.parent / "crops").is_dir():
        network, like = networks["digits"]
        crops = import_sources([folder], ReadOptions(like=like))[0]
        print(f"\nTight crops: {round(network.accuracy(crops) * len(crops))} of {len(crops)} right")


def right_on_page(page, middles, labels, network, like):
    """A digit counts if exactly one box holds its middle, and is read as it. Each box too many costs one."""
    reading = read(page, network, like)
    guesses = np.array([answer.best for line in reading.answers for answer in line])
    boxes = np.array([character.box for line in reading.lines for character in line])
    inside = ((boxes[:, :2] <= middles[:, None]) & (middles[:, None] < boxes[:, 2:])).all(axis=2)
    right = sum(guesses[holders].tolist() == [label] for holders, label in zip(inside, labels, strict=True))
    return right - max(0, len(boxes) - len(labels))


def composed(data):
    if not (path := next(data.rglob("t10k-images*.gz"), None)):
        print("Composed pages: skipped, as MNIST is missing")
        return
    mnist = load_alphabet(path)
    greys = np.frombuffer(gzip.decompress(path.read_bytes()), np.uint8, offset=16).reshape(-1, 28, 28)
    count = ROWS * COLUMNS * PAGES
    test, learned = mnist.take(range(count)), mnist.take(range(2000, len(mnist)))
    readers = {
        "handwriting, bundled": ("handwriting", load_alphabet("handwriting")),
        "handwriting, MNIST": ("handwriting", learned),
        "robust, MNIST": ("robust", learned),
    }
    networks = [trained(*reader) for reader in readers.values()]

    def show(title, shares):
        print(f"| {title} | " + " | ".join(f"{100 * share:.1f}" for share in shares) + " |", flush=True)

    print(f"| The first {count} digits, % right | " + " | ".join(readers) + " |\n" + "|---" * (len(readers) + 1) + "|")
    show("One by one", [network.accuracy(test) for network, _ in networks])
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{index}.png") for index in range(count)]
        for file, grey in zip(files, greys, strict=False):
            Image.fromarray(255 - grey).resize((280, 280), Image.Resampling.BICUBIC).save(file)
        enlarged = [(net, import_sources(files, ReadOptions(like=like))[0].patterns) for net, like in networks]
        show("Enlarged tenfold", [net.accuracy(replace(test, patterns=patterns)) for net, patterns in enlarged])

        file, drawings = Path(folder, "page.jpg"), greys[:count].reshape(PAGES, ROWS, COLUMNS, 28, 28) / 255
        for title, scene in SCENES.items():
            right = np.zeros(len(networks))
            for seed, (lines, labels) in enumerate(zip(drawings, np.reshape(test.labels, (PAGES, -1)), strict=True)):
                picture, middles = photograph(lines, replace(scene, seed=seed))
                picture.save(file, quality=80)
                page = load_page(file)
                right += [right_on_page(page, middles, labels, *reader) for reader in networks]
            show(title, right / count)

        large = replace(SCENES["Seyès, shadow, on a table"], size=(3024, 4032), height=180)
        photograph(drawings[0], large)[0].save(file, quality=90)
        seconds = []
        for _ in range(5):
            start = time.process_time()
            answers = read(load_page(file), *networks[0]).answers
            seconds.append(time.process_time() - start)
        print(f"\n12 megapixels, {sum(map(len, answers))} digits found and read: {np.median(seconds):.2f} s of CPU")


PARTS = {"photographs": photographs, "composed": composed}


def main(data=None, *parts):
    if not data or not set(parts) <= set(PARTS):
        print(__doc__)
        return
    for part in parts or PARTS:
        PARTS[part](Path(data))
        print()


if __name__ == "__main__":
    main(*sys.argv[1:])
