"""What a perceptron's run decides for itself, and what a single step shows."""

from dataclasses import replace

import numpy as np
import pytest

from retina_app import Alphabet, load_alphabet
from retina_app.data import Dataset
from retina_app.learning.perceptron import schedules
from retina_app.learning.perceptron.recipes import RECIPES, TrainingSettings
from retina_app.learning.perceptron.training import Training
from retina_app.learning.warm_up import STAGES
from retina_app.progress import watched


def blank(count, side):
    return Alphabet(np.zeros((count, side, side), np.uint8), ["ab"[k % 2] for k in range(count)])


def test_a_step_shows_the_rule_with_its_real_numbers(digits):
    before, *later = Training.on(digits, TrainingSettings(noise=0.2, max_passes=2)).snapshots(stride=lambda _: 1)
    for after in later:
        step, w = after.presentation, before.network.layers[0]
        x = np.append(step.seen, 1)
        assert step.thresholds == pytest.approx(-w[-1])
        assert step.activations == pytest.approx(x @ w, abs=1e-6)
        assert step.corrections == pytest.approx(0.1 * ((np.arange(10) == step.target) - step.given))
        assert after.network.layers[0] == pytest.approx(w + np.outer(x, step.corrections), abs=1e-6)
        before = after


def test_a_sum_equal_to_its_threshold_does_not_fire_in_training(digits):
    run = Training.on(digits, TrainingSettings())
    start = run.start()
    assert not run.advance(replace(start, weights=0 * start.weights), 1).presentation.given.any()


def test_a_hidden_layer_counts_its_errors_by_the_verdict(digits):
    run = Training.on(digits, TrainingSettings().changed(hidden=8, rate=0.3, max_passes=40))
    steps = [each.presentation for each in run.snapshots(stride=lambda _: 1)][1:]
    wrong = [((step.activations > 0) != (np.arange(10) == step.target)).any() for step in steps]
    assert run.finish().network.errors.tolist() == np.reshape(wrong, (-1, 10)).sum(axis=1).tolist()


def test_hidden_cells_start_far_apart(digits):
    first = Training.on(digits, RECIPES["hidden"]).start().network.layers[0]
    assert np.abs(first).max() == pytest.approx((6 / 31) ** 0.5, rel=0.01)


@pytest.mark.parametrize(("largest", "outcome"), [(900, "pass-limit"), (1100, "diverged")])
def test_weights_beyond_a_thousand_have_diverged(digits, largest, outcome):
    run = Training.on(digits, TrainingSettings().changed(hidden=2, max_passes=1))
    start = run.start()
    assert run.finish(replace(start, weights=np.full_like(start.weights, largest))).network.outcome == outcome


def test_automatic_noise_and_passes_suit_the_alphabet(digits):
    assert [Training.on(blank(count, 2), RECIPES["robust"]).noise for count in (40, 41)] == [0.15, 0.05]
    assert Training.on(digits, RECIPES["robust"]).max_passes == 10_000
    assert Training.on(blank(10_000, 64), RECIPES["robust"]).max_passes == 10


def test_a_lucky_pass_is_not_taken_for_learning():
    xor = load_alphabet("xor")
    network = Training.on(xor, TrainingSettings().changed(temperature=5)).finish().network
    assert 0 in network.errors
    assert network.outcome == "pass-limit"


def test_the_touch_up_barely_moves_the_averaged_weights(digits):
    run = Training.on(digits, RECIPES["robust"].changed(noise=0.25, max_passes=2000))
    last = run.finish()
    (averaged,) = run._layers(last.totals / 1000)
    assert last.network.outcome == "learned"
    assert 0 < np.abs(last.network.layers[0] - averaged[:, :10]).max() < 0.5


def test_the_floor_never_raises_the_rate():
    assert schedules.rates(TrainingSettings(rate=0.001, decay=0.5), np.arange(3)).tolist() == [0.001] * 3


def test_probabilities_follow_the_temperature(digits):
    network = Training.on(digits, TrainingSettings().changed(temperature=3, max_passes=5)).finish().network
    expected = 1 / (1 + np.exp(-network.activations(digits.patterns) / 3))
    assert network.probabilities(digits.patterns) == pytest.approx(expected, abs=1e-6)


def test_each_recipe_is_named_after_itself():
    assert [settings.recipe for settings in RECIPES.values()] == list(RECIPES)


def test_a_long_stride_is_cut_so_that_it_can_be_stopped(digits):
    run, shares = Training.on(digits, TrainingSettings(max_passes=30_000, stop_early=False)), []
    with watched(shares.append):
        steps = [each.step for each in run.snapshots(stride=lambda _: 10**9)]
    assert len(steps) > 2
    assert [share for share in shares if share is not None] == [step / 300_000 for step in steps[:-1]]


@pytest.mark.parametrize("name", RECIPES)
@pytest.mark.parametrize("inputs", [2, 15, 16, 300])
def test_every_run_has_a_stage_that_compiles_it_ahead(name, inputs, digits):
    settings = RECIPES[name]
    table = Dataset(np.eye(3, inputs), ["a", "b", "c"])
    for data in (digits, table) if settings.inputs.can_read(table.columns) else (digits,):
        assert set(Training(data, settings).stages) <= STAGES.keys()
