from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import datasets, linear_model, neural_network

from retina_app import Alphabet, Perceptron, RetinaError, load_alphabet, recipe
from retina_app.learning.perceptron import schedules
from retina_app.learning.perceptron.recipes import RECIPES, TrainingSettings
from retina_app.learning.perceptron.training import Training

from helpers import oracles

XOR = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]


@pytest.mark.parametrize("name", ["digits", "letters", "wide"])
@pytest.mark.parametrize(
    "options",
    [{}, {"rate": 0.9, "decay": 0.6}, {"temperature": 1, "cooling": 0.9, "noise": 0.1, "stop_early": False}],
)
def test_the_kernel_matches_the_naive_rule(name, options):
    # Wide: more cells than two words of bits hold, and more outputs than are added at once.
    wide = Alphabet(np.random.default_rng(0).random((18, 10, 13)) < 0.3, list(range(18)))
    alphabet = wide if name == "wide" else load_alphabet(name)
    net = Perceptron(seed=3, max_passes=30, **options).fit(alphabet.patterns, alphabet.labels)
    weights, errors = oracles.perceptron(alphabet.flat, alphabet.targets, net.settings)
    assert net.errors_ == errors
    np.testing.assert_allclose(net.network_.layers[0], weights, atol=1e-4)


@pytest.mark.parametrize("name", [name for name in RECIPES if name != "own"])
@settings(max_examples=6)
@given(strides=st.lists(st.integers(1, 70), min_size=1, max_size=6), seed=st.integers(0, 99))
def test_strides_never_change_the_result(digits, name, strides, seed):
    passes = 25 if RECIPES[name].inputs.are_direct else 3  # a pass of handwriting has over a thousand steps
    options = RECIPES[name].changed(seed=seed, max_passes=passes)
    straight = Training.on(digits, options).finish().network
    *_, last = Training.on(digits, options).snapshots(stride=lambda now: strides[now.step % len(strides)])
    assert (last.network.outcome, last.network.errors.tolist()) == (straight.outcome, straight.errors.tolist())
    assert all(map(np.array_equal, last.network.layers, straight.layers))


@pytest.mark.parametrize(("name", "median"), [("constant", 26), ("decaying", 9)])
def test_both_recipes_learn_the_digits_for_200_seeds(digits, name, median):
    nets = [recipe(name, seed=seed).fit(digits.patterns, digits.labels) for seed in range(200)]
    assert {net.outcome_ for net in nets} == {"learned"}
    assert np.median([len(net.errors_) for net in nets]) == pytest.approx(median, rel=0.12)


def test_without_a_floor_some_runs_freeze(digits):
    outcomes = [recipe("decaying", floor=0, seed=seed).fit(digits.flat, digits.labels).outcome_ for seed in range(200)]
    assert 15 < outcomes.count("frozen") == 200 - outcomes.count("learned") < 50


def test_predict_gives_the_values_of_y(digits):
    y = np.arange(10) * -7
    net = Perceptron().fit(digits.patterns, y)
    assert net.predict(digits.flat).tolist() == y.tolist()
    assert net.score(digits.patterns, y) == 1
    assert net.weights_.shape == (10, 30)
    assert repr(recipe("decaying")) == "Perceptron(rate=0.9, decay=0.6)"


def test_passes_can_be_watched(digits):
    seen = [len(network.errors) for network in Perceptron().passes(digits.flat, digits.labels)]
    assert seen == list(range(len(Perceptron().fit(digits.flat, digits.labels).errors_) + 1))


def test_the_three_verdicts(digits):
    network = Perceptron().fit(digits.patterns, digits.labels).network_
    layer = np.zeros((31, 10), np.float32)
    layer[0, 3] = layer[1, 3] = 2
    layer[1, 5] = 1
    answers = replace(network, layers=[layer]).answers(np.eye(3, 30, dtype=np.uint8))
    assert [(each.verdict, each.candidates) for each in answers] == [
        ("recognised", ["3"]),
        ("ambiguous", ["3", "5"]),
        ("unknown", []),  # a sum equal to its threshold does not fire
    ]


@pytest.mark.parametrize("options", [{"rate": -1}, {"rate": float("nan")}, {"decay": 2}, {"max_passes": 0.5}])
def test_wrong_settings_are_refused(options):
    with pytest.raises(RetinaError, match="must be"):
        Perceptron(**options).fit(*XOR)


@pytest.mark.parametrize(
    ("X", "y"), [([[0, np.nan]], [0]), ([[0, 1e16]], [0]), ([[0, 1]], [0, 1]), ([0, 1], [0, 1]), (np.zeros((0, 3)), [])]
)
def test_wrong_patterns_are_refused(X, y):
    with pytest.raises(RetinaError):
        Perceptron().fit(X, y)


def test_boltzmann_gives_the_courses_value():
    assert schedules.boltzmann(np.array(0.8), 1) == pytest.approx(0.69, abs=0.005)


def test_a_cold_cell_is_the_deterministic_cell(digits):
    cold, plain = (Perceptron(temperature=t).fit(digits.flat, digits.labels) for t in (1e-12, 0))
    assert np.array_equal(cold.weights_, plain.weights_)


def test_reheating_returns_to_a_share_of_the_last_peak():
    options = TrainingSettings().changed(temperature=2, cooling=0.5, reheat_every=4, reheat=0.5)
    assert options.rule.temperatures(np.arange(9)).tolist() == [2, 1, 0.5, 0.25, 1, 0.5, 0.25, 0.125, 0.5]


def test_averaging_is_the_mean_of_the_last_passes():
    options = TrainingSettings(max_passes=10, averaging=0.5)
    run = Training.on(load_alphabet("xor"), options)  # it cannot be learned, so nothing is touched up
    snapshots = list(run.snapshots(stride=lambda _: 4))
    mean = np.mean([each.weights for each in snapshots[-5:]], axis=0).reshape(3, -1)[:, :2]
    np.testing.assert_allclose(snapshots[-1].network.layers[0], mean, atol=1e-6)


def test_back_propagation_follows_the_numerical_gradient(digits):
    run = Training.on(digits, TrainingSettings().changed(hidden=5, rate=0.5))
    before = run.start()
    after = run.advance(before, 1)
    x, wanted = digits.flat[after.presentation.index], np.arange(10) == after.presentation.target
    layers = [layer.astype(float) for layer in before.network.layers]

    def loss():
        signal = x
        for layer in layers:
            signal = 1 / (1 + np.exp(-np.append(signal, 1) @ layer))
        return -np.log(np.where(wanted, signal, 1 - signal)).sum()

    for layer, moved in zip(layers, after.network.layers, strict=True):
        gradient, base = np.zeros_like(layer), loss()
        for place in np.ndindex(layer.shape):
            layer[place] += 1e-6
            gradient[place] = (loss() - base) / 1e-6
            layer[place] -= 1e-6
        np.testing.assert_allclose(moved - layer, -0.5 * gradient, atol=1e-5)


def test_only_the_hidden_layer_learns_xor_and_the_brackets():
    assert Perceptron().fit(*XOR).outcome_ == "pass-limit"
    assert sum(recipe("hidden", seed=seed).fit(*XOR).outcome_ == "learned" for seed in range(100)) >= 98
    brackets = load_alphabet("brackets")
    outcomes = [recipe(name).fit(brackets.flat, brackets.labels).outcome_ for name in ("constant", "hidden")]
    assert outcomes == ["pass-limit", "learned"]


def test_a_diverging_run_stops(digits):
    net = recipe("hidden", rate=1e6).fit(digits.flat, digits.labels)
    assert (net.outcome_, len(net.errors_)) == ("diverged", 1)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_held_out_accuracy_rivals_scikit_learn():
    X, y = datasets.load_digits(return_X_y=True)
    X, rows = X >= 8, np.random.default_rng(11).permutation(len(y))

    def score(model):
        return model.fit(X[rows[:1300]], y[rows[:1300]]).score(X[rows[1300:]], y[rows[1300:]])

    assert score(recipe("robust")) > score(linear_model.Perceptron())
    assert score(recipe("hidden")) > score(neural_network.MLPClassifier(random_state=0)) - 0.01
