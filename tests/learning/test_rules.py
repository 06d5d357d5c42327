"""Every rule on real numbers, against plain Python; and how settings choose a rule."""

import numpy as np
import pytest
from sklearn import datasets

from retina_app import Perceptron, RetinaError, explore_rates, load_alphabet, recipe
from retina_app.analysis.clouds import starting_points
from retina_app.analysis.separability import diagnose
from retina_app.data import Dataset
from retina_app.learning.perceptron import layer
from retina_app.learning.perceptron.recipes import RECIPES, TrainingSettings, recipe_for, recipe_settings
from retina_app.learning.perceptron.training import Training
from retina_app.settings import UnknownSetting

from helpers import oracles

IRIS, SPECIES = datasets.load_iris(return_X_y=True)


def scattered(columns, classes):
    values = np.random.default_rng(columns).normal(size=(12, columns))
    return Dataset(values, [str(row % classes) for row in range(12)])


def sigmoid(a):
    return 1 / (1 + np.exp(-a))


def naive_step(name, layers, x, fires, rate):
    """One presentation, in place. `fires` says which outputs should."""
    if name == "hidden":
        first, second = layers
        h = np.append(sigmoid(x @ first), 1)
        error = fires - sigmoid(h @ second)
        first += rate * np.outer(x, (second @ error * h * (1 - h))[:-1])
        second += rate * np.outer(h, error)
    else:
        a = x @ layers[0]
        layers[0] += rate * np.outer(x, 2 * fires - 1 - a if name == "adaline" else fires - (a > 0))


@pytest.mark.parametrize(("columns", "classes"), [(1, 2), (2, 2), (5, 3), (40, 2), (20, 4)])
@pytest.mark.parametrize("name", ["constant", "adaline", "hidden"])
def test_each_rule_matches_plain_python_on_real_numbers(name, columns, classes):
    data = scattered(columns, classes)
    run = Training.on(data, recipe_settings(name, rate=0.02, noise=0, averaging=0, max_passes=4, stop_early=False))
    layers = [each.astype(float) for each in run.start().network.layers]
    cells = [1] if classes == 2 else np.arange(classes)
    for this_pass in range(4):
        for row in oracles.order(0, this_pass, len(data)):
            naive_step(name, layers, np.append(data.values[row], 1), (data.targets[row] == cells).astype(int), 0.02)
    for found, wanted in zip(run.finish().network.layers, layers, strict=True):
        np.testing.assert_allclose(found, wanted, atol=1e-5)


@pytest.mark.parametrize("data", [scattered(3, 3), load_alphabet("digits")], ids=["numbers", "bits"])
def test_the_fast_arithmetic_is_the_plain_arithmetic(data):
    run = Training.on(data, recipe_settings("adaline", noise=0.2))
    step = (after := run.advance(run.start(), 1)).presentation
    w, x, sums = step.before[0].copy(), np.zeros(data.size.cells + 1), np.zeros(len(data.classes))
    key = np.uint64(oracles.mix(oracles.mix(0, oracles.NOISE), 0)).astype(np.int64)
    with np.errstate(over="ignore"):  # the hash behind the noise wraps around
        layer.read_inputs(data.values[step.index], 0.2, run.examples.spreads, key, x)
    layer.weighted_sums(w, x, sums)
    layer.add_corrections(w, x, step.corrections)
    assert step.inputs == pytest.approx(x[:-1], abs=1e-5)
    assert step.activations == pytest.approx(sums, abs=1e-5)
    assert after.network.layers[0] == pytest.approx(w, abs=1e-5)


def test_training_noise_moves_each_column_by_a_share_of_its_spread():
    data = Dataset(IRIS * [1, 1000, 1, 0], list(map(str, SPECIES)))
    run = Training.on(data, TrainingSettings(noise=0.2, max_passes=3).changed(standardise=True))
    steps = [each.presentation for each in run.snapshots(stride=lambda _: 1)][1:]
    moves = np.array([step.seen - data.values[step.index] for step in steps])
    assert moves.std(axis=0) == pytest.approx(0.2 * data.deviations, rel=0.15)


@pytest.mark.parametrize("name", ["constant", "annealed", "hidden", "adaline"])
def test_strides_never_change_a_run_on_numbers(name):
    run = Training.on(starting_points("ring", 20), recipe_settings(name, max_passes=12))
    straight, (*_, last) = run.finish().network, run.snapshots(stride=lambda now: 1 + now.step % 13)
    assert all(map(np.array_equal, last.network.layers, straight.layers))
    assert np.array_equal(last.network.losses, straight.losses)


def test_adaline_records_the_mean_squared_error_of_each_pass(digits):
    run = Training.on(digits, recipe_settings("adaline", max_passes=3))
    _, *later = run.snapshots(stride=lambda _: 1)
    squares = [np.square(each.presentation.wanted - each.presentation.activations).mean() for each in later]
    assert later[-1].network.losses == pytest.approx(np.reshape(squares, (3, -1)).mean(axis=1), rel=1e-5)


def test_adaline_reaches_the_least_squares():
    x = np.column_stack([IRIS, np.ones(150)])
    least = np.linalg.lstsq(x, np.where(SPECIES[:, None] == np.arange(3), 1, -1))[1].mean() / 150
    net = recipe("adaline", standardise=True).fit(IRIS, SPECIES)
    assert net.losses_[-1] == pytest.approx(least, rel=0.05)


@pytest.mark.parametrize(
    "X", [IRIS, IRIS * 1e9, IRIS * 1e-9, np.ones((150, 32, 32))], ids=["cm", "huge", "tiny", "ink"]
)
def test_adalines_automatic_rate_is_stable_on_any_data(X):
    net = recipe("adaline", max_passes=30).fit(X, SPECIES)
    assert net.outcome_ == "pass-limit"
    assert net.losses_[-1] < 1.05


@pytest.mark.parametrize("rate", [0.3, 1e9])
def test_a_diverging_adaline_says_so_and_keeps_finite_numbers(digits, rate):
    network = recipe("adaline", rate=rate).fit(digits).network_
    assert network.conclusion().startswith("Diverged")
    assert np.isfinite(network.activations(digits.patterns)).all()
    assert np.isfinite(network.losses).all()


def test_adaline_may_fail_where_a_plane_exists_and_then_advises_the_delta_rule():
    data = Dataset(np.array([[0], [1], [2], [3], [4], [200]]), list("aabbbb"))
    network = Training.on(data, recipe_settings("adaline", stop_early=False)).finish().network
    advice = diagnose(network, data).advice(data.labels, network.settings.rule)
    assert network.outcome == "pass-limit"
    assert "least squared error" in advice.text
    assert Training.on(data, network.settings.remedied(advice.remedy, data, 1000)).finish().network.outcome == "learned"


def test_the_rate_explorer_tries_the_chosen_rule(digits):
    found = explore_rates(digits, RECIPES["adaline"], rates=[0.02, 0.9], decays=[1], seeds=2)
    assert found.learned.tolist() == [[1, 0]]
    assert found.diverged.tolist() == [[0, 1]]
    assert found.settings_at(0, 0).describe() == "Adaline, learning rate 0.02"


def test_xor_learns_for_95_seeds_in_100_with_the_windows_settings():
    xor, settings = load_alphabet("xor"), recipe_for("hidden", 2)
    outcomes = [Training.on(xor, settings.changed(seed=seed)).finish().network.outcome for seed in range(100)]
    assert outcomes.count("learned") >= 95


def test_sixteen_hidden_cells_part_two_spirals():
    spirals, fresh = starting_points("spirals"), starting_points("spirals", 2000, seed=1)
    scores = [recipe("hidden", hidden=16, max_passes=2000, seed=seed).fit(spirals).score(fresh) for seed in range(10)]
    assert sorted(scores)[1] >= 0.98


@pytest.mark.parametrize("name", RECIPES)
def test_settings_are_read_back_from_what_is_saved(name):
    assert TrainingSettings.of(RECIPES[name].saved()) == RECIPES[name]
    assert TrainingSettings.of(RECIPES[name].values()) == RECIPES[name]


@pytest.mark.parametrize("key", ["recipe", "rule", "inputs", "momentum"])
def test_an_unknown_name_is_an_unknown_setting(key):
    with pytest.raises(UnknownSetting):
        TrainingSettings.of({key: "hebb"})


def test_handwriting_keeps_its_name_and_its_form_with_every_stage_off(digits):
    plain = RECIPES["handwriting"].changed(centring=False, stroke_cells=False, distortion=0, scribbles=0)
    assert plain.recipe == "handwriting"
    assert plain.inputs.are_direct
    assert "centring" in plain.offered(digits)


def test_hidden_cells_bring_their_rule_and_its_recipe(digits):
    settings = RECIPES["annealed"].changed(hidden=3)
    assert (settings.recipe, settings.rule.name) == ("hidden", "back-propagation")
    assert "temperature" not in settings.offered(digits)
    assert settings.changed(hidden=0).rule.name == "delta"


def test_the_handwriting_stages_refuse_other_rules_and_numbers(digits):
    with pytest.raises(RetinaError, match="need the delta rule"):
        recipe("handwriting", rule="adaline").fit(digits)
    with pytest.raises(RetinaError, match="not columns of numbers"):
        Perceptron(centring=True).fit(starting_points("ring"))
