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
from sklearn.model_selection import StratifiedKFold, cross_val_score

from retina_app import GrowingMap, load_table, map_recipe
from retina_app.analysis.columns import Columns
from retina_app.analysis.map_analysis import Tour
from retina_app.analysis.samples import from_points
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


def supervised(name, X, y):
    """Five-fold accuracy with and without the class, on complete rows and with a tenth of the values missing."""
    rows, columns = (4, 5) if len(X) < 500 else (8, 8)
    gappy = np.where(np.random.default_rng(0).random(X.shape) < 0.1, np.nan, X)
    scores = []
    for values, is_supervised in (X, False), (X, True), (gappy, True):
        folds = [
            cross_val_score(
                map_recipe("analysis", rows=rows, columns=columns, supervised=is_supervised, seed=seed),
                values,
                y,
                cv=StratifiedKFold(5, shuffle=True, random_state=seed),
            )
            for seed in (range(20) if len(X) < 500 else SEEDS)
        ]
        scores.append(np.mean(folds))
    print(f"  {name:16} unsupervised {scores[0]:.1%}, supervised {scores[1]:.1%}, with more gaps {scores[2]:.1%}")


def long_tails():
    """Two kinds of customer, whose spending on six goods is log-normal."""
    random, kinds = np.random.default_rng(0), np.arange(440) % 3 == 0
    X = np.exp(random.normal(np.outer(kinds, [0, 1.5, 1.5, 0, 2.5, 0]) + 7, 1))
    for log_scale in True, False:
        som = map_recipe("analysis", standardise=True, log_scale=log_scale).fit(X)
        score = metrics.adjusted_rand_score(kinds, som.clusters(2)[tuple(som.predict(X).T)])
        print(f"Long tails, log_scale={log_scale}: two groups against the kinds (adjusted Rand) {score:.2f}")


def proposals():
    print("Groups proposed for ten draws of the data and ten seeds")
    wine, centres = datasets.load_wine().data, [(7 * i, 7 * j) for i in range(4) for j in range(3)]
    makers = {
        "wine (3)": lambda seed: wine,
        "twelve blobs (12)": lambda seed: datasets.make_blobs(600, centers=centres, random_state=seed)[0],
        "Gaussian noise (1)": lambda seed: np.random.default_rng(seed).normal(size=(400, 5)),
        "uniform noise (1)": lambda seed: np.random.default_rng(seed).random((400, 2)),
    }
    for name, make in makers.items():
        maps = (map_recipe("analysis", standardise=True, seed=seed).fit(make(seed)) for seed in range(10))
        print(f"  {name:20}", *(len(som.groups()) for som in maps))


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
    against_minisom({name: (X, y) for name, (X, y) in tables.items() if not np.isnan(X).any()})
    print("Batch maps (course → analysis), groups, labelled maps and growing maps")
    for name, (X, y) in tables.items():
        uses(name, X, y)
    print("Five-fold accuracy, under 500 rows on 4×5 with 20 seeds, else on 8×8 with 5")
    for name, (X, y) in tables.items():
        supervised(name, X, y)
    long_tails()
    proposals()
    tours()


if __name__ == "__main__":
    main(sys.argv[1:])
