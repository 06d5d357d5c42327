"""How good the maps are: `python benchmarks/maps.py [TABLE ...]`.

The tables, whose last column is the class, are standardised; by default they are scikit-learn's iris, wine and digits.
"""

import sys
import warnings
from pathlib import Path

import minisom
import numpy as np
from scipy.spatial.distance import cdist
from sklearn import datasets, metrics, preprocessing

from retina_app import GrowingMap, load_table, map_recipe
from retina_app.analysis.columns import Columns
from retina_app.analysis.samples import from_points
from retina_app.analysis.tour import Tour
from retina_app.sources.cities import CITIES
from retina_app.sources.table import from_table

SEEDS = range(5)


def errors(weights, X):
    """Worked out apart from either library. A neuron touches eight others."""
    distances = cdist(X, weights.reshape(-1, X.shape[1]))
    rows, columns = np.divmod(distances.argsort(axis=1)[:, :2], weights.shape[1])
    return distances.min(axis=1).mean(), np.mean(np.maximum(np.ptp(rows, axis=1), np.ptp(columns, axis=1)) > 1)


def with_minisom(X, rows, columns, seed):
    som = minisom.MiniSom(rows, columns, X.shape[1], sigma=1.5, learning_rate=0.5, random_seed=seed)
    som.pca_weights_init(X)
    som.train(X, 10_000, random_order=True)
    return som.get_weights()


def against_minisom(tables):
    print("Quantisation and topographic errors, mean of 5 seeds (target: at most 1.05× and 0.5× MiniSom's)")
    ratios = {}
    for name, (X, _) in tables.items():
        own = map_recipe("analysis").settings.sized_for(len(X)).shape
        for kind, (rows, columns) in {"automatic": own, "6×9": (6, 9), "10×10": (10, 10)}.items():
            size = {"rows": rows, "columns": columns}
            ours = np.mean([errors(map_recipe("analysis", seed=k, **size).fit(X).weights_, X) for k in SEEDS], axis=0)
            theirs = np.mean([errors(with_minisom(X, rows, columns, k), X) for k in SEEDS], axis=0)
            ratios.setdefault(kind, []).append(ours / theirs)
            print(f"  {name:16}{rows:3}×{columns:<3} Retina {ours.round(3)}  MiniSom {theirs.round(3)}", flush=True)
    for kind, each in ratios.items():
        print(f"  mean ratios, {kind}: {np.mean(each, axis=0).round(2)}")


def uses(name, X, y):
    torn = [
        map_recipe(recipe, rows=10, columns=10, batch_passes=20).fit(X).topographic_error()
        for recipe in ("course", "analysis")
    ]
    som = map_recipe("analysis").fit(X, y)
    groups = som.clusters(min(len(set(y)), 10))[tuple(som.predict(X).T)]
    held_out = map_recipe("analysis").fit(X[::2], y[::2]).score(X[1::2], y[1::2])
    print(
        f"  {name:16} batch tears {torn[0]:.1%} → {torn[1]:.1%}; groups against classes (adjusted Rand)"
        f" {metrics.adjusted_rand_score(y, groups):.2f}, {som.clusters().max()} proposed; held-out {held_out:.1%};"
        f" growing map {len(GrowingMap().fit(X).weights_)} of {min(60, max(len(X) // 10, 16))} neurons"
    )


def two_opt(cities):
    """The length of a tour that no reversal shortens."""
    gaps, order = cdist(cities, cities), np.arange(len(cities))
    while True:
        after = np.roll(order, -1)
        legs = gaps[order, after]
        gains = np.triu(legs[:, None] + legs - gaps[np.ix_(order, order)] - gaps[np.ix_(after, after)], 2)
        first, last = np.unravel_index(gains.argmax(), gains.shape)
        if gains[first, last] < 1e-12:
            return legs.sum()
        order[first + 1 : last + 1] = order[last:first:-1].copy()


def tours():
    for count in 10, 30, 100:
        ratios = []
        for seed in SEEDS:
            cities = np.random.default_rng(seed).random((count, 2))
            tour = Tour.of(map_recipe("tour").fit(cities).map_, from_points(CITIES, cities))
            ratios.append(tour.length / two_opt(cities))
        print(f"Tour of {count} cities: {np.mean(ratios):.3f}× the length that 2-opt finds")


def read(path):
    table = load_table(path)
    samples = from_table(table, Columns.choose(table, label="last"))
    return samples.values, samples.targets


def main(paths=()):
    warnings.simplefilter("ignore")
    tables = {Path(path).stem: read(path) for path in paths}
    for name in [] if paths else ["iris", "wine", "digits"]:
        X, y = getattr(datasets, f"load_{name}")(return_X_y=True)
        tables[name] = preprocessing.scale(X), y
    against_minisom(tables)
    print("Batch maps (course → analysis), groups, labelled maps and growing maps")
    for name, (X, y) in tables.items():
        uses(name, X, y)
    tours()


if __name__ == "__main__":
    main(sys.argv[1:])
