"""Small tables to map, and readers for what a map exports."""

import csv
from pathlib import Path
from xml.etree import ElementTree

import numpy as np

from retina_app import load_table

CENTRES = {"wet": (900, 10, 5), "hot": (300, 30, 5), "high": (300, 10, 50)}


def write_towns(path="towns.csv", count=60):
    """Three kinds of town, each high in one column."""
    random, lines = np.random.default_rng(0), ["town,kind,rain,heat,height"]
    for k in range(count):
        kind = list(CENTRES)[k % 3]
        lines.append(f"t{k},{kind}," + ",".join(f"{x:.1f}" for x in random.normal(CENTRES[kind], (30, 1, 2))))
    Path(path).write_text("\n".join(lines) + "\n")
    return load_table(path)


def rows_of(path):
    with Path(path).open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def texts_of(svg):
    return [each.text for each in ElementTree.fromstring(svg).iterfind(".//{*}text")]


NEWCOMERS = "town,rain,heat,height\nPeak,300,10,50\nGap,300,,\nEverest,300,-30,8800\n"


def write_villages():
    rows = [f"V{k};{'' if k == 1 else 100 + k * k};{k % 7 - 3},5;{(40 - k) * 1000 + k % 3:05}" for k in range(40)]
    Path("v.csv").write_text("\n".join(["village;height;heat;postcode", *rows]))
    return rows
