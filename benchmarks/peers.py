"""Retina beside its peers: the same input, public calls, conversions counted, runs interleaved."""

import contextlib
import io
import statistics
import time
import warnings
from importlib.metadata import version
from pathlib import Path
from unittest import mock

import minisom
import numbasom
import numpy as np
import python_som
from scipy.sparse import csr_matrix
from sklearn import datasets, linear_model, neural_network, svm
from workloads import SLOW_SECONDS, blurred_classes, curved_sheet, timed
from writers import mnist

from retina_app import KohonenMap, Perceptron, load_alphabet, map_recipe, noise_sweep, recipe
from retina_app.analysis.clouds import starting_points
from retina_app.analysis.map_fit import measure_fit
from retina_app.learning.maps.lattice import Lattice
from retina_app.learning.maps.map import Map
from retina_app.learning.warm_up import STAGES

ROUNDS = 5


def race(title, judge, runners):
    """The first runners are Retina's. One that takes seconds runs only once."""
    seconds, results = {name: [] for name in runners}, {}
    for _ in range(ROUNDS):
        for name, run in runners.items():
            if not seconds[name] or seconds[name][0] < SLOW_SECONDS:
                time.sleep(0.1)  # lets the last runner's threads fall idle
                taken, results[name] = timed(run)
                seconds[name].append(taken)
    print(title)
    for name, times in seconds.items():
        median = statistics.median(times)
        # Against each of Retina's rows, in order.
        ratios = "".join(f"{median / statistics.median(seconds[own]):7.1f}×" for own in seconds if "Retina" in own)
        lowest = min(theirs / ours for theirs, ours in zip(times, seconds["Retina"], strict=False))
        print(
            f"  {name:28}{1000 * median:10.1f} ms {ratios} (lowest {lowest:.1f}×)  {judge(results[name])}", flush=True
        )


def perceptrons(title, X, y, passes):
    def peer(convert, jobs=None):
        return lambda: linear_model.Perceptron(tol=None, max_iter=passes, n_jobs=jobs).fit(convert(X), y)

    def sparse(X):
        return csr_matrix(X.view(bool)).astype(np.float32)

    ready, jobs = sparse(X), 2 if len(X) > 10_000 else None
    runners = {
        "Retina": lambda: Perceptron(max_passes=passes, stop_early=False).fit(X, y),
        "scikit-learn, dense": peer(lambda X: X.astype(np.float32), jobs),
        "scikit-learn, sparse": peer(sparse, jobs),
        "  given sparse input": peer(lambda _: ready, jobs),
    }
    race(title, lambda model: f"accuracy {model.score(X, y):.3f}", runners)


def real_numbers(title, X, y, passes):
    runners = {
        "Retina": lambda: Perceptron(max_passes=passes, stop_early=False).fit(X, y),
        "scikit-learn": lambda: linear_model.Perceptron(tol=None, max_iter=passes).fit(X, y),
    }
    race(title, lambda model: f"accuracy {model.score(X, y):.3f}", runners)


def spirals():
    learned, fresh = starting_points("spirals"), starting_points("spirals", 4000, seed=1)
    X, y = learned.values, learned.labels

    def peer(**options):
        model = neural_network.MLPClassifier((16,), activation="tanh", max_iter=2000, random_state=0, **options)
        return model.fit(X, y)

    runners = {
        "Retina": lambda: recipe("hidden", hidden=16, max_passes=2000, stop_early=False).fit(X, y),
        "scikit-learn, Adam": lambda: peer(learning_rate_init=0.1, n_iter_no_change=2000),
        "scikit-learn, L-BFGS": lambda: peer(solver="lbfgs"),  # another method, which stops when it has converged
    }
    title = "Two spirals, 16 hidden cells, 2000 passes"
    race(title, lambda model: f"new points {model.score(fresh.values, fresh.labels):.3f}", runners)


def hidden_layers(X, y):
    def peer():
        options = {"activation": "logistic", "solver": "sgd", "momentum": 0, "learning_rate_init": 1, "alpha": 0}
        model = neural_network.MLPClassifier((32,), batch_size=32, max_iter=20, random_state=0, **options)
        return model.fit(X[:1437].astype(np.float32), y[:1437])

    runners = {
        "Retina": lambda: Perceptron(hidden=32, rate=0.2, max_passes=20, stop_early=False).fit(X[:1437], y[:1437]),
        "scikit-learn, batches of 32": peer,
    }
    race("Hidden layer 64-32-10, 20 passes", lambda model: f"held-out {model.score(X[1437:], y[1437:]):.3f}", runners)


def handwriting(folder):
    learn, read = mnist(folder).where(slice(2000, None)), mnist(folder).where(slice(2000))
    flat_learn, flat_read = ((X.reshape(len(X), -1), y) for X, y in (learn, read))
    runners = {
        "Retina": lambda: recipe("handwriting").fit(*learn).score(*read),
        "scikit-learn, SVC(C=10)": lambda: svm.SVC(C=10).fit(*flat_learn).score(*flat_read),
    }
    race("Learn 8000 MNIST digits, read 2000", "accuracy {:.4f}".format, runners)


def map_judge(samples, side):
    def judge(weights):
        lattice = Lattice(side, side)
        found = measure_fit(
            Map(np.reshape(weights, (side * side, -1)), lattice.edges, lattice, 0, True), samples, 10_000
        )
        return f"quantisation {found.quantisation_error:.4f}, topographic {found.topographic_error:.4f}"

    return judge


def online_maps(samples, side, steps):
    def with_numbasom(steps=steps):
        with contextlib.redirect_stdout(io.StringIO()):
            return numbasom.SOM((side, side)).train(samples, steps)

    def with_minisom():
        decays = {"decay_function": "linear_decay_to_zero", "sigma_decay_function": "linear_decay_to_one"}
        som = minisom.MiniSom(side, side, samples.shape[1], sigma=side / 2, random_seed=0, **decays)
        som.random_weights_init(samples)
        som.train(samples, steps, random_order=True)
        return som.get_weights()

    with_numbasom(2)
    runners = {
        "Retina": lambda: KohonenMap(rows=side, columns=side, steps=steps).fit(samples).weights_,
        "Retina, analysis": lambda: map_recipe("analysis", rows=side, columns=side, steps=steps).fit(samples).weights_,
        "numbasom": with_numbasom,
    }
    if samples.shape[1] == 2:  # it is never the fastest peer, and takes minutes on the larger maps
        runners["MiniSom"] = with_minisom
    race(f"Online map {side}×{side}, {samples.shape[1]}-D, {steps} steps", map_judge(samples, side), runners)


def batch_maps(samples, side):
    def with_python_som():
        def shrink(radius, step, steps):
            return radius + step * (1 - radius) / (steps - 1)

        som = python_som.SOM(
            side, side, samples.shape[1], neighborhood_radius=side / 2, neighborhood_radius_decay=shrink, random_seed=0
        )
        with mock.patch("python_som._som.bmu_kernel", lambda: None):  # it is faster without its Numba kernel
            som.train(samples, 10, mode="batch")
        return som.get_weights()

    runners = {
        "Retina": lambda: KohonenMap(rows=side, columns=side, batch_passes=10).fit(samples).weights_,
        "Retina, analysis": lambda: (
            map_recipe("analysis", rows=side, columns=side, batch_passes=10).fit(samples).weights_
        ),
        "python-som": with_python_som,
    }
    race(f"Batch map {side}×{side}, {len(samples)}×{samples.shape[1]}, 10 passes", map_judge(samples, side), runners)


def sweeps():
    letters, levels = load_alphabet("letters"), np.linspace(0, 0.5, 16).tolist()
    ours = Perceptron().fit(letters.flat, letters.labels)
    theirs = linear_model.Perceptron(tol=None, max_iter=100).fit(letters.flat.astype(np.float32), letters.targets)

    def peer():
        random, X, y = np.random.default_rng(0), letters.flat.repeat(1000, axis=0), letters.targets.repeat(1000)
        return [np.mean(theirs.predict(np.float32(X ^ (random.random(X.shape, np.float32) < p))) == y) for p in levels]

    runners = {
        "Retina": lambda: noise_sweep([ours], letters, levels, trials=1000, limit=False).accuracy,
        "scikit-learn": peer,
    }
    race(
        "Noise sweep, 26 letters × 16 levels × 1000", lambda accuracy: f"mean accuracy {np.mean(accuracy):.3f}", runners
    )


def main(data=None):
    warnings.simplefilter("ignore")
    print(
        ", ".join(
            f"{name} {version(name)}"
            for name in ("numpy", "numba", "scikit-learn", "numbasom", "python-som", "minisom")
        )
    )
    for warm in STAGES.values():
        warm()
    grey, y = datasets.load_digits(return_X_y=True)
    order = np.random.default_rng(0).permutation(len(y))
    X, y = (grey[order] >= 8).astype(np.uint8), y[order]
    large, letters = blurred_classes(60_000), load_alphabet("letters")
    perceptrons("Perceptron 26×30, 100 passes", letters.flat, letters.targets, 100)
    perceptrons("Perceptron 1797×64, 20 passes", X, y, 20)
    perceptrons("Perceptron 60000×784, 5 passes", large.flat, large.targets, 5)
    real_numbers("Real numbers 150×4, 100 passes", *datasets.load_iris(return_X_y=True), 100)
    real_numbers("Real numbers 1797×64, 20 passes", grey[order], y, 20)
    real_numbers("Real numbers 100000×50, 10 passes", *datasets.make_classification(100_000, 50, random_state=0), 10)
    hidden_layers(X, y)
    spirals()
    sweeps()
    if data:
        handwriting(Path(data))
    batch_maps(curved_sheet(100_000, 16), 30)
    batch_maps(curved_sheet(20_000, 784), 20)
    online_maps(np.random.default_rng(0).random((10_000, 2)), 20, 100_000)
    online_maps(grey / 16, 20, 50_000)
    online_maps(curved_sheet(5000, 784), 40, 10_000)
