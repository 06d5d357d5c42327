"""The commands, from the start of the process to its exit, at a usual size and at ten times that."""

import subprocess
import sys
from functools import partial

from inputs import SCALES, inputs
from workloads import median_seconds

from retina_app import load_alphabet, recipe


def jobs(scale):
    hidden = "--recipe hidden --hidden 16"
    return {
        "Two spirals, 400 points, 1000 passes": f"train spirals.csv {hidden} --passes 1000 --no-stop-early",
        "Perceptron on a table, 2000×12": "train classes.csv --passes 100",
        "Map with gaps and categories, 2000×14": "map gaps.csv",
        "Map to a PNG, 178×13": "map small.csv --figure small.png --force",
        "A student's rule, 100 passes": f"train digits --rule rule.py --passes {100 * scale} --no-stop-early",
        "Mark a zip, 30 copies": "mark lab.retina copies.zip --out marks.csv --force",
        "Read a photograph, 30 digits": "read reader.retina page.jpg",
    }


def seconds(line, scale=1):
    command = [sys.executable, "-m", "retina_app", *line.split()]
    return median_seconds(partial(subprocess.run, command, capture_output=True, check=True, cwd=inputs(scale)))


def main():
    reader = recipe("handwriting").fit(load_alphabet("handwriting"))
    for scale in SCALES:
        reader.save(inputs(scale) / "reader.retina")
    print(f"{'By command':44}{'usual':>10}{'tenfold':>10}")
    for title in jobs(1):
        print(f"{title:44}", *(f"{seconds(jobs(scale)[title], scale):7.2f} s" for scale in SCALES), flush=True)
    for line in "--help", "train digits":
        print(f"retina {line}: {seconds(line):.2f} s")
