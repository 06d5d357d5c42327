"""The handwriting recipe on other people's writing:  python benchmarks/handwriting.py FOLDER [PART…]

The parts are accuracy, stages, specks, verdict and time. What FOLDER lacks is skipped.
"""

import sys
import time
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import numpy as np
from workloads import median_seconds, timed
from writers import Drawings, bundled, from_file, latin_on_a_pad, mnist, omniglot

from retina_app import recipe
from retina_app.data import Size
from retina_app.raster import fit


def mnist_split(folder):
    return [(mnist(folder).where(slice(2000, None)), mnist(folder).where(slice(2000)))]


def optdigits_split(folder):
    return [tuple(from_file(folder / f"optdigits/optdigits-orig.{part}") for part in ("tra", "cv"))]


def capitals_split(folder):
    capitals = from_file(folder / "handwriting/capitals.txt")
    first = np.array([np.sum(capitals.labels[:k] == label) < 5 for k, label in enumerate(capitals.labels)])
    return [(capitals.where(first), capitals.where(~first))]


def one_example_splits(folder):
    return [
        (drawings.where((drawings.labels <= 20) & (by == 1)), drawings.where((drawings.labels <= 20) & (by > 1)))
        for drawings, by in omniglot(folder).values()
    ]


def pad_split(folder):
    drawings, by = latin_on_a_pad(folder)
    return [(drawings.where(by <= 5), drawings.where((by > 5) & (by <= 10)))]


def from_bundled(name, file):
    return lambda folder: [(bundled(name), from_file(folder / file))]


# Title, target, and the pairs of drawings to learn and to read.
TRIALS = [
    ("MNIST t10k: last 8000 → first 2000", 98.5, mnist_split),
    ("optdigits-orig: .tra → .cv", 99.5, optdigits_split),
    ("Capitals: 5 of each → the other 15", 89, capitals_split),
    ("Omniglot: drawer 1 → drawers 2–20", 87, one_example_splits),
    ("Latin on the pad: 5 drawers → 5 others", 90, pad_split),
    ("The course's digits → natural 5×6", 90, from_bundled("digits", "handwriting/natural-5x6.txt")),
    ("handwriting → MNIST t10k", 96, lambda folder: [(bundled("handwriting"), mnist(folder))]),
    ("handwriting → optdigits-orig.cv", 96, from_bundled("handwriting", "optdigits/optdigits-orig.cv")),
    ("handwriting-letters → Capitals", 92, from_bundled("handwriting-letters", "handwriting/capitals.txt")),
]


@contextmanager
def unless_missing(title):
    try:
        yield
    except FileNotFoundError as error:
        print(f"{title:42}skipped: no {Path(error.filename).name}")


def row(title, *cells):
    print(f"{title:42}", *(f"{cell:>10}" if isinstance(cell, str) else f"{cell:10.2f}" for cell in cells), flush=True)


def score(splits, **changes):
    return 100 * np.mean([recipe("handwriting", **changes).fit(*learn).score(*read) for learn, read in splits])


def on_cells(make, splits):
    """The score of a model that needs one retina: where sizes differ, both sides are fitted to 32×32."""
    scores = []
    for learn, read in splits:
        if learn.patterns.shape[1:] != read.patterns.shape[1:] or learn.patterns.shape[1] > 64:
            size = Size(32, 32)
            learn, read = (Drawings(np.array([fit(ink, size) for ink in X]), y) for X, y in (learn, read))
        learn, read = ((X.reshape(len(X), -1), y) for X, y in (learn, read))
        scores.append(make().fit(*learn).score(*read))
    return 100 * np.mean(scores)


def peer():
    from sklearn.svm import SVC

    return SVC(C=10)


@cache
def bundled_network():
    return recipe("handwriting").fit(*bundled("handwriting"))


def accuracy(folder):
    row("Best guess, %", "robust", "SVC(C=10)", "handwriting", "target")
    for title, target, make_splits in TRIALS:
        with unless_missing(title):
            splits = make_splits(folder)
            row(title, on_cells(lambda: recipe("robust"), splits), on_cells(peer, splits), score(splits), target)


def stages(folder):
    names = ["centring", "stroke_cells", "distortion", "scribbles"]
    row("Best guess, %, without…", "nothing", *names)
    for title, _, make_splits in TRIALS[0], TRIALS[3], TRIALS[4], TRIALS[6]:
        with unless_missing(title):
            splits = make_splits(folder)
            row(title, score(splits), *(score(splits, **{name: 0}) for name in names))


def specks(folder):
    shares = 0, 0.01, 0.05, 0.1
    row("MNIST's first 2000, cells flipped", *(f"{share:.0%}" for share in shares))
    with unless_missing("Specks"):
        ((learn, read),) = mnist_split(folder)
        chance = np.random.default_rng(0).random(read.patterns.shape)
        for title, network in ("handwriting", bundled_network()), ("the last 8000", recipe("handwriting").fit(*learn)):
            scores = [100 * network.score(read.patterns ^ (chance < share), read.labels) for share in shares]
            row(f"Trained on {title}", *scores)


def verdict(folder):
    row("“Recognised” by the bundled digits, %", "measured", "target")
    network = bundled_network().network_
    with unless_missing("MNIST"):
        patterns, labels = mnist(folder)
        _, rightly, wrongly, *_ = network.verdicts(patterns).tally(labels.astype(int))
        row("MNIST, rightly", 100 * rightly / len(labels), "≥ 85")
        row("MNIST, wrongly", 100 * wrongly / len(labels), "≤ 1.5")
    with unless_missing("Korean and Balinese"):
        letters = np.concatenate([omniglot(folder)[name][0].patterns for name in ("Korean", "Balinese")])
        row("Korean and Balinese letters", 100 * np.mean(network.verdicts(letters).firing == 1), "≤ 15")


def times(folder):
    def training(title, make, drawings, repeats=3):
        started = time.process_time()
        seconds = np.median([timed(lambda: make().fit(*drawings))[0] for _ in range(repeats)])
        row(title, seconds, (time.process_time() - started) / repeats)

    network, digits = bundled_network(), bundled("handwriting")
    row("Training, s", "elapsed", "processor")
    training("Five symbols, three drawings each", lambda: recipe("handwriting"), digits.where(_first(digits, 5, 3)))
    for name in "handwriting", "handwriting-letters":
        training(name, lambda: recipe("handwriting"), bundled(name))
    row("Loading handwriting, s", timed(lambda: bundled("handwriting"))[0])
    row("One answer, ms", 1000 * median_seconds(lambda: network.recognise(digits.patterns[:1]), 201))


def _first(drawings, labels, copies):
    return np.concatenate([np.flatnonzero(drawings.labels == str(label))[:copies] for label in range(labels)])


PARTS = {"accuracy": accuracy, "stages": stages, "specks": specks, "verdict": verdict, "time": times}


def main(folder, *parts):
    for part in parts or PARTS:
        PARTS[part](Path(folder))
        print()


if __name__ == "__main__":
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(PARTS):
        sys.exit(__doc__)
    main(*sys.argv[1:])
