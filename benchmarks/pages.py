"""Real digits read from photographed pages, beside the same digits given one by one:  python benchmarks/pages.py DATA

DATA is a folder that holds MNIST's t10k-images-idx3-ubyte.gz and its labels, at any depth.
"""

import gzip
import runpy
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image

from retina_app import load_alphabet, recipe
from retina_app.formats.pictures.page import read_page
from retina_app.formats.reading import ReadOptions
from retina_app.project.alphabets import import_sources

composer = runpy.run_path(str(Path(__file__).parent.parent / "tests" / "helpers" / "pages.py"))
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
}


def right_on_page(page, middles, labels, network, like):
    """A digit counts if exactly one box holds its middle, and is read as it. Each box too many costs one."""
    guesses = np.array([answer.best for line in page.read(network, like) for answer in line])
    boxes = np.array([character.box for character in page.characters])
    inside = ((boxes[:, :2] <= middles[:, None]) & (middles[:, None] < boxes[:, 2:])).all(axis=2)
    right = sum(guesses[holders].tolist() == [label] for holders, label in zip(inside, labels, strict=True))
    return right - max(0, len(boxes) - len(labels))


def main(data=None):
    if not (path := next(Path(data).rglob("t10k-images*.gz"), None) if data else None):
        print(__doc__)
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
    networks = [
        (recipe(name, seed=0).fit(like.patterns, like.labels).network_, like) for name, like in readers.values()
    ]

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
                page = read_page(file)
                right += [right_on_page(page, middles, labels, *reader) for reader in networks]
            show(title, right / count)

        large = replace(SCENES["Seyès, shadow, on a table"], size=(3024, 4032), height=180)
        photograph(drawings[0], large)[0].save(file, quality=90)
        seconds = []
        for _ in range(5):
            start = time.process_time()
            answers = read_page(file).read(*networks[0])
            seconds.append(time.process_time() - start)
        print(f"\n12 megapixels, {sum(map(len, answers))} digits found and read: {np.median(seconds):.2f} s of CPU")


if __name__ == "__main__":
    main(*sys.argv[1:2])
