import itertools
import tracemalloc

import highspy
import numpy as np
import pytest
from scipy.stats import binomtest

from retina_app import (
    Alphabet,
    Perceptron,
    RetinaError,
    explore_rates,
    load_alphabet,
    noise_sweep,
    recipe,
    separability,
)
from retina_app.analysis.holdout import hold_out
from retina_app.analysis.noise import fragile_cells
from retina_app.analysis.noise_kinds import DRAWING_NOISES, shifted
from retina_app.analysis.projection import project
from retina_app.analysis.rates import rate_maps
from retina_app.analysis.samples import Samples
from retina_app.analysis.separability import diagnose
from retina_app.learning.perceptron.recipes import TrainingSettings
from retina_app.learning.recogniser import Verdicts
from retina_app.progress import Cancelled, watched
from retina_app.sources.table import TABLE


def random_alphabet(count, per_label=1, shape=(6, 5), seed=5):
    patterns = np.random.default_rng(seed).random((count * per_label, *shape)) < 0.45
    return Alphabet(patterns, [str(index % count) for index in range(len(patterns))])


@pytest.mark.parametrize("name", ["digits", "letters", "random"])
def test_robust_comes_close_to_the_limit(name):
    alphabet = random_alphabet(30) if name == "random" else load_alphabet(name)
    net = recipe("robust").fit(alphabet.patterns, alphabet.labels)
    sweep = noise_sweep([net], alphabet, [0.1, 0.2])
    assert (sweep.limit - sweep.accuracy[0] < [0.01, 0.03]).all()
    assert [answer.candidates for answer in net.recognise(alphabet.patterns)] == [[each] for each in alphabet.labels]


def test_the_courses_figures_under_noise(digits):
    names = ["constant"] * 10 + ["annealed"]
    nets = [recipe(name, seed=seed).fit(digits.patterns, digits.labels) for seed, name in enumerate(names)]
    sweep = noise_sweep(nets, digits, [0.1, 0.2], trials=4000)
    assert sweep.limit == pytest.approx([0.919, 0.793], abs=0.005)
    assert sweep.accuracy[:-1, 0].mean() == pytest.approx(0.76, abs=0.025)
    assert sweep.accuracy[-1, 0] > 0.89
    assert sum(sweep.shares.values()) == pytest.approx(1)
    low, high = sweep.band
    assert (low < sweep.accuracy).all()
    assert (sweep.accuracy < high).all()


def test_the_limit_with_several_drawings_per_label_is_the_exact_bayes_rate():
    alphabet = random_alphabet(3, per_label=3, shape=(2, 4))
    every = np.array(list(itertools.product([0, 1], repeat=8)))
    flips = (every[:, None] != alphabet.flat).sum(axis=2)
    joint = 0.15**flips * 0.85 ** (8 - flips) @ np.eye(3)[alphabet.targets] / 9
    limit = noise_sweep([], alphabet, [0.15], trials=5000).limit
    assert limit == pytest.approx(joint.max(axis=1).sum(), abs=0.006)


def test_confusions_and_their_examples_agree_with_the_sweep(digits):
    network = Perceptron().fit(digits.patterns, digits.labels).network_
    sweep = noise_sweep([network], digits, [0.2], trials=50)
    counts = sweep.trials.confusion(network, 0.2)
    assert np.trace(counts) / 500 == sweep.accuracy[0, 0]
    examples = sweep.trials.examples(network, 0.2, 5, 1)
    assert len(examples) == counts[5, 1] > 0
    assert {answer.best for answer in network.answers(examples)} == {"1"}


def test_each_kind_of_noise_does_what_it_says(digits):
    clean = digits.patterns.repeat(100, axis=0)
    chance = np.random.default_rng(0).random(clean.shape)
    flips, erased, inked, moved = (
        DRAWING_NOISES[kind].add(clean, 0.3, chance) for kind in ("flips", "erasures", "ink", "shifts")
    )
    assert np.mean(flips != clean) == pytest.approx(0.3, abs=0.02)
    assert np.array_equal(erased, clean & flips)
    assert np.array_equal(inked, clean | flips)
    assert (moved != clean).any(axis=(1, 2)).mean() == pytest.approx(0.3, abs=0.05)
    assert shifted(np.eye(2, dtype=np.uint8), 0, 1).tolist() == [[0, 1], [0, 0]]


def test_fragile_cells_are_those_that_change_the_answer(digits):
    network, nine = Perceptron().fit(digits.patterns, digits.labels).network_, digits.patterns[9]
    fragile = fragile_cells(network, nine)
    for cell in np.ndindex(nine.shape):
        flipped = nine.copy()
        flipped[cell] ^= 1
        assert fragile[cell] == (network.answers(flipped[None]) != network.answers(nine[None]))
    assert fragile[1, 0]  # without it, a 9 is a 3


def test_twelve_of_the_fourteen_boolean_functions_are_separable():
    corners = list(itertools.product([0, 1], repeat=2))
    found = {y: separability(corners, y) for y in itertools.product([0, 1], repeat=4) if 0 < sum(y) < 4}
    assert {y: each.conflicts for y, each in found.items() if not each.separable} == {
        (0, 1, 1, 0): [0, 1, 2, 3],
        (1, 0, 0, 1): [0, 1, 2, 3],
    }


def test_identical_drawings_are_the_conflict(digits):
    found = separability(digits.patterns[[0, 1, 2, 1]], list("abcd"))
    assert (found.conflicts, found.identical) == ([1, 3], True)


@pytest.mark.parametrize("count", [40, 56, 64, 400])
@pytest.mark.parametrize("seed", range(4))
def test_separability_agrees_with_one_plain_linear_program(count, seed, monkeypatch):
    from scipy.optimize import linprog

    monkeypatch.setattr("retina_app.analysis.separability.HINT_WORK", 1)  # leave all the work to the program

    def separable(X, y):
        rows = np.column_stack([X, np.ones(len(X))]) * (1 - 2 * y)[:, None]
        return linprog(np.zeros(31), rows, -np.ones(len(X)), bounds=(None, None)).success

    alphabet = random_alphabet(2, count // 2, seed=seed)
    found = separability(alphabet.flat, alphabet.labels)
    assert found.separable == separable(alphabet.flat, alphabet.targets)
    assert found.separable or not separable(alphabet.flat[found.conflicts], alphabet.targets[found.conflicts])


def test_separability_can_be_cancelled():
    def cancel(_):
        raise Cancelled

    alphabet = random_alphabet(2, 200)
    with watched(cancel), pytest.raises(Cancelled):
        separability(alphabet.flat, alphabet.labels)


def test_the_rate_explorer_counts_the_same_runs_as_fit(digits):
    found = explore_rates(digits, Perceptron(floor=0).settings, [0.1, 0.9], [0.6, 1], seeds=20)
    nets = [Perceptron(rate=0.9, decay=0.6, floor=0, seed=seed).fit(digits.flat, digits.labels) for seed in range(20)]
    passes = [len(net.errors_) for net in nets if net.outcome_ == "learned"]
    assert (found.passes[0, 1], found.learned[0, 1]) == (np.median(passes), len(passes) / 20)
    assert found.learned[1].tolist() == [1, 1]


def test_holding_out_takes_a_share_of_each_label(digits):
    learned, tested = hold_out(load_alphabet("digits-noisy"), 0.4)
    assert np.bincount(learned.targets).tolist() == [3] * 10
    assert np.bincount(tested.targets).tolist() == [2] * 10
    assert hold_out(digits, 0.9) == (digits, None)


def test_the_band_is_wilsons_interval_at_95_percent(digits):
    network = Perceptron().fit(digits.patterns, digits.labels).network_
    sweep = noise_sweep([network], digits, [0, 0.1, 0.4], trials=3)
    expected = [binomtest(round(30 * share), 30).proportion_ci(0.95, "wilson") for share in sweep.accuracy[0]]
    np.testing.assert_allclose(np.concatenate(sweep.band).T, expected, atol=1e-4)


def test_the_solver_can_be_cancelled_between_its_turns(monkeypatch):
    turns = []

    def cancel_once_solving(_):
        if turns:
            raise Cancelled

    def run_out_of_time(solver, run=highspy.Highs.run):
        turns.append(solver)
        assert len(turns) == 1, "the solver went on after it was cancelled"
        solver.setOptionValue("time_limit", 0.0)
        return run(solver)

    monkeypatch.setattr(highspy.Highs, "run", run_out_of_time)
    alphabet = random_alphabet(2, 200)
    with watched(cancel_once_solving), pytest.raises(Cancelled):
        separability(alphabet.flat, alphabet.labels)
    assert turns[0].getModelStatus() == highspy.HighsModelStatus.kTimeLimit


def test_the_rate_explorer_gives_up_seeds_on_a_costly_alphabet(digits):
    assert next(rate_maps(digits, TrainingSettings())).seeds == 50
    assert next(rate_maps(random_alphabet(10, shape=(40, 50)), TrainingSettings())).seeds == 20
    assert 1 <= next(rate_maps(random_alphabet(1000), TrainingSettings())).seeds <= 4


def test_the_rate_explorer_refuses_what_would_take_minutes_unless_seeds_are_given():
    hopeless = random_alphabet(1000, per_label=4, shape=(8, 8))
    with pytest.raises(RetinaError, match="too long"):
        explore_rates(hopeless)
    assert explore_rates(hopeless, TrainingSettings(max_passes=1), [0.1], [1], seeds=2).learned.tolist() == [[0]]


def test_a_wide_table_is_projected_in_little_memory():
    values = np.random.default_rng(0).random((40, 20_000))
    tracemalloc.start()
    cloud = project(Samples(TABLE, values, [])).cloud
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert cloud.shape == (40, 2)
    assert peak < 10 * values.nbytes


def test_the_rate_explorer_takes_its_seeds_and_limit_from_the_settings(digits):
    endless = TrainingSettings(seed=7, max_passes=2, stop_early=False)  # such a limit says nothing of learning
    first, last = rate_maps(digits, endless, [0.1, 0.5], [1], seeds=1)
    passes = len(Perceptron(seed=7).fit(digits.flat, digits.labels).errors_)
    assert first.passes[0, 0] == last.passes[0, 0] == passes
    assert np.isnan(first.passes[0, 1])
    assert last.learned.tolist() == [[1, 1]]


def test_only_the_patterns_at_fault_are_named():
    xor_and_bystanders = [[0, 0, 0], [0, 1, 0], [1, 0, 0], [1, 1, 0], [0, 0, 1], [1, 1, 1]]
    found = separability(xor_and_bystanders, list("abbaaa"))
    assert found.conflicts == [0, 1, 2, 3]
    assert "a (#1), b (#2), b (#3), a (#4)." in found.explain("abbaaa")


def test_only_twins_can_defeat_a_hidden_layer():
    xor = load_alphabet("xor")
    plain, hidden = (Perceptron(hidden=cells, max_passes=1).fit(xor.flat, xor.labels).network_ for cells in (0, 2))
    assert (diagnose(plain, xor).separable, diagnose(hidden, xor).separable) == (False, True)


def test_a_solver_that_gives_up_is_not_believed(monkeypatch):
    monkeypatch.setattr(highspy.Highs, "getModelStatus", lambda _: highspy.HighsModelStatus.kUnknown)
    xor = load_alphabet("xor")
    with pytest.raises(RetinaError, match="could not decide"):
        separability(xor.flat, xor.labels)


def test_shifts_go_all_eight_ways_and_have_no_known_limit(digits):
    dots = np.zeros((400, 3, 3), np.uint8)
    dots[:, 1, 1] = 1
    landed = DRAWING_NOISES["shifts"].add(dots, 1, np.random.default_rng(0).random(dots.shape)).any(axis=0)
    assert np.array_equal(landed, dots[0] == 0)
    assert noise_sweep([], digits, [0.1], kind="shifts", trials=1).limit is None


def test_a_noise_level_given_as_a_percentage_is_refused(digits):
    with pytest.raises(RetinaError, match="fractions"):
        noise_sweep([], digits, [10])


def test_an_ambiguous_verdict_is_neither_right_nor_wrong():
    activations = np.array([[1, -1], [-1, 1], [-1, -2], [2, 1]], np.float32)
    assert Verdicts(activations).tally(np.zeros(4, int)) == [3, 1, 1, 1, 1]


def test_the_solver_is_given_only_the_hard_patterns(monkeypatch):
    sizes, run = [], highspy.Highs.run
    monkeypatch.setattr(highspy.Highs, "run", lambda solver: (sizes.append(solver.getNumCol()), run(solver)))
    monkeypatch.setattr("retina_app.analysis.separability.HINT_WORK", 1)
    patterns = random_alphabet(1, 4000).flat
    assert separability(patterns, patterns.sum(axis=1) > 13).separable
    assert max(sizes) < 1000


def test_a_long_list_of_identical_rows_shows_both_labels():
    labels = ["a"] * 9 + ["b"]
    assert "a (#1), b (#10), a (#2)" in separability([[0.5]] * 10, labels).explain(labels)
