"""Replays Omniglot's recorded pen strokes as if written on the pad:  python benchmarks/pad.py FOLDER [SEED]

Drawers 1 to 5 teach the 26 Latin letters. The other 15 write letters, large and small, and words of three letters.
"""

import sys
import time
from pathlib import Path

import numpy as np
from writers import latin_strokes

from retina_app import Alphabet, recipe
from retina_app.formats.pictures.reader import Reader
from retina_app.formats.pictures.strokes import cut_strokes
from retina_app.raster import HANDWRITING_SIZE, framing_for

PAD = 400  # pixels; a mouse only gives whole ones
TEACHERS, WORDS = 5, 500
GAPS = 0.1, 0.5  # between the letters of a word, as shares of their height


def placed(strokes, size, left=0):
    """The strokes with this longer side, starting at `left` and centred on the pad's middle row."""
    points = np.concatenate(strokes)
    zoom = size / max(np.ptp(points.real), np.ptp(points.imag))
    start = complex(points.real.min(), (points.imag.min() + points.imag.max()) / 2)
    return [np.round((stroke - start) * zoom + complex(left, PAD / 2)) for stroke in strokes]


def read(strokes, reader):
    found = [each for line in cut_strokes(strokes, reader) for each in line]
    return found, [answer.best for answer in reader.answers([each.character.ink for each in found])]


def word_of(letters, random):
    """The strokes of a word, and the left and right edges of each letter."""
    strokes, edges, left = [], [], 0
    for lines, _ in letters:
        letter = placed(lines, PAD / 5 * random.uniform(0.85, 1.15), left)
        strokes += letter
        edges.append((left, np.concatenate(letter).real.max()))
        left = edges[-1][1] + PAD / 5 * random.uniform(*GAPS)
    return strokes, edges


def main(folder, seed=0):
    drawers = {}
    for lines, character, drawer in latin_strokes(Path(folder)):
        drawers.setdefault(drawer, []).append((lines, chr(ord("a") + character - 1)))
    taught = [letter for drawer, letters in drawers.items() if drawer <= TEACHERS for letter in letters]
    others = [letters for drawer, letters in drawers.items() if drawer > TEACHERS]
    inks = [cut_strokes(placed(lines, 0.8 * PAD), None)[0][0].character.ink for lines, _ in taught]
    alphabet = Alphabet(framing_for(HANDWRITING_SIZE).place_all(inks), [label for _, label in taught])
    reader = Reader(recipe("handwriting", seed=0).fit(alphabet.patterns, alphabet.labels).network_, alphabet)

    print("| On the pad | % |\n|---|---|")
    for title, size in ("Letters read, at full size", 0.8), ("Letters read, at a fifth of the height", 0.2):
        right = [read(placed(lines, size * PAD), reader)[1] == [label] for each in others for lines, label in each]
        print(f"| {title} | {100 * np.mean(right):.1f} |")

    random, results = np.random.default_rng(int(seed)), []
    for _ in range(WORDS):
        hand = others[random.integers(len(others))]
        letters = [hand[index] for index in random.integers(len(hand), size=3)]
        strokes, edges = word_of(letters, random)
        start = time.process_time()
        found, guesses = read(strokes, reader)
        seconds = time.process_time() - start
        boxes = [(each.top_left.real, each.bottom_right.real) for each in found]
        is_cut = len(boxes) == len(edges) and np.allclose(boxes, edges, atol=PAD / 50)
        results.append((is_cut, guesses == [label for _, label in letters], seconds))
    cut, whole, seconds = np.transpose(results)
    print(f"| Words of three letters cut rightly | {100 * cut.mean():.1f} |")
    print(f"| Words read without a mistake | {100 * whole.mean():.1f} |")
    print(f"\nOne word takes {1000 * np.median(seconds):.0f} ms, and {1000 * seconds.max():.0f} ms at worst")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(*sys.argv[1:])
