import math
import os
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from retina_app import Alphabet, RetinaError, load_alphabet, recipe
from retina_app.analysis.explanation import explain
from retina_app.learning.handwriting import features, loops, strokes
from retina_app.learning.handwriting.examples import BATCH
from retina_app.learning.handwriting.pen import curve, fitted, written
from retina_app.learning.handwriting.specks import without_specks
from retina_app.learning.perceptron.recipes import RECIPES
from retina_app.learning.perceptron.training import Training
from retina_app.progress import Cancelled, watched

from patterns.scribe import writer as scribe

HANDWRITING = RECIPES["handwriting"]
SHORT = HANDWRITING.changed(max_passes=2)
STAGES = ["centring", "stroke_cells", "distortion", "scribbles"]
# Strokes through points (column + row·j), in a box of 10 × 10.
SYMBOLS = {
    "arrow": [[5j, 10 + 5j], [6 + 1j, 10 + 5j], [6 + 9j, 10 + 5j]],
    "cross": [[0, 10 + 10j], [10, 10j]],
    "plus": [[5, 5 + 10j], [5j, 10 + 5j]],
    "heart": [[5 + 3j, 2, 3j, 5 + 10j], [5 + 3j, 8, 10 + 3j, 5 + 10j]],
    "wave": [[7j, 2 + 3j, 5 + 5j, 8 + 7j, 10 + 3j]],
}
DOTTED = {
    "i": [[5 + 4j, 5 + 10j], [5]],
    "l": [[5, 5 + 10j]],
    "!": [[5, 5 + 6j], [5 + 10j]],
    "÷": [[5j, 10 + 5j], [5 + 1j], [5 + 9j]],
    "−": [[5j, 10 + 5j]],
    "two": [[0], [10 + 10j]],
    "three": [[0], [5 + 5j], [10 + 10j]],
    "four": [[0], [10], [10j], [10 + 10j]],
    "five": [[0], [10], [5 + 5j], [10j], [10 + 10j]],
}
FRENCH_1 = [[1 + 4j, 6], [6, 6 + 10j]]
CROSSED_7 = [[1, 8], [8, 3 + 10j], [3 + 5j, 8 + 5j]]


def draw(symbol, *, length=22, pen=3, side=32, shift=0, tremor=0.0, seed=0):
    random = np.random.default_rng(seed)
    lines = [curve(np.array(line, complex) + random.normal(0, tremor, 2 * len(line)).view(complex)) for line in symbol]
    return written([line + shift for line in fitted(lines, length, side)], pen, side)


def in_many_hands(symbols, count=6, **style):
    drawings = [draw(symbol, tremor=0.35, seed=seed, **style) for symbol in symbols.values() for seed in range(count)]
    return np.array(drawings), np.repeat(list(symbols), count)


def taught(symbols, **style):
    return recipe("handwriting").fit([draw(symbol, **style) for symbol in symbols.values()], list(symbols))


@pytest.fixture(scope="module")
def hand():
    return load_alphabet("handwriting")


@pytest.fixture(scope="module")
def reader(hand):
    return recipe("handwriting").fit(hand.patterns, hand.labels)


@pytest.fixture(scope="module")
def strangers():
    """Digits that the bundled network has not seen."""
    return scribe.write_alphabet(scribe.DIGITS, copies=30, width=0.7, seed=1)


@pytest.fixture(scope="module")
def symbols():
    return taught(SYMBOLS)


# The run


@pytest.mark.parametrize("temperature", [0, 2])
def test_the_rule_is_the_delta_rule(digits, temperature):
    settings = HANDWRITING.changed(max_passes=2, averaging=0, decay=0.5, temperature=temperature)
    run = Training.on(digits.take([0, 1]), settings)
    w = run.start().network.layers[0].astype(float)
    errors = [0, 0]
    for snapshot in list(run.snapshots(stride=lambda _: 1))[1:]:
        shown, this_pass = snapshot.presentation, (snapshot.step - 1) // run.steps_per_pass
        x = np.append(shown.inputs, 1)
        a = x @ w
        t = np.arange(2) == shown.target
        o = np.array([1 / (1 + math.exp(-each / temperature)) if temperature else each > 0 for each in a], float)
        corrections = settings.rate * 0.5**this_pass * np.where(abs(t - o) > 1e-3, t - o, 0)
        w += np.outer(x, corrections)
        errors[this_pass] += ((a > 0) != t).any()
        assert shown.activations == pytest.approx(a, abs=0.02)
        assert shown.corrections == pytest.approx(corrections, abs=0.002)
    assert snapshot.network.errors.tolist() == errors
    # The network takes the stroke cells as they are: their mean has gone into its thresholds.
    stroke_cells = features.inputs_of(shown.field[None], settings.inputs)[0]
    assert np.append(stroke_cells, 1) @ snapshot.network.layers[0] == pytest.approx(x @ w, abs=0.02)


@pytest.mark.parametrize("changes", [{}, {"noise": 0.05}, {"stroke_cells": False}])
def test_strides_and_replays_change_nothing(digits, changes):
    settings = SHORT.changed(**changes)
    whole = Training.on(digits, settings).finish().network
    run = Training.on(digits, settings)
    snapshots = list(run.snapshots(stride=lambda snapshot: 1 + snapshot.step % 311))
    for network in snapshots[-1].network, run.finish(snapshots[5]).network:
        assert np.array_equal(network.layers[0], whole.layers[0])
        assert np.array_equal(network.errors, whole.errors)
    assert [layer.shape for layer in whole.layers] == whole.layer_shapes
    assert whole.step == 2 * whole.steps_per_pass == run.total_steps
    assert not np.array_equal(Training.on(digits, settings.changed(seed=1)).finish().network.layers, whole.layers)


def test_threads_change_nothing(digits):
    script = (
        "from retina_app import *; d = load_alphabet('digits'); n = recipe('handwriting', max_passes=2);"
        "print(n.fit(d.patterns, d.labels).activations(d.patterns).tolist())"
    )
    threads = "1" if os.environ.get("OPENBLAS_NUM_THREADS") != "1" else "4"
    there = subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"OPENBLAS_NUM_THREADS": threads})
    here = Training.on(digits, SHORT).finish().network.activations(digits.patterns)
    assert there.decode().strip() == str(here.tolist())


def test_starting_is_free_and_the_work_can_be_cancelled(hand):
    def cancel(_):
        raise Cancelled

    with watched(cancel):
        run = Training.on(hand, SHORT)
        start = run.start()
        with pytest.raises(Cancelled):
            run.advance(start, 1)
    assert run.advance(start, 1).step == 1


def test_a_step_shows_a_distorted_drawing_or_a_scribble(hand):
    run = Training.on(hand, SHORT)
    snapshots = run.snapshots(stride=lambda _: 1)
    shown = [next(snapshots).presentation for _ in range(41)][1:]
    copies = [each for each in shown if each.index >= 0]
    assert {each.target for each in shown if each.index < 0} == {-1}
    assert all(each.target == hand.targets[each.index] for each in copies)
    pairs = [(each.seen, hand.patterns[each.index]) for each in copies]
    assert 0.4 < np.mean([(a & b).sum() / (a | b).sum() for a, b in pairs]) < 0.9


def test_errors_fall_and_a_few_confusable_drawings_are_no_failure(reader):
    assert reader.errors_[0] > 1.5 * reader.errors_[3] > 1.5 * reader.errors_[-1]
    assert reader.outcome_ == "learned"
    assert reader.network_.conclusion() == "Learned from 2000 drawings in 30 passes."


def test_twins_and_frozen_rates_end_as_such(digits):
    twins = Alphabet(digits.patterns[[0, 0]], ["O", "0"])
    assert Training.on(twins, SHORT).finish().network.outcome == "pass-limit"
    frozen = Training.on(digits, HANDWRITING.changed(rate=1e-7, decay=0.01, floor=0)).finish().network
    assert (frozen.outcome, len(frozen.errors)) == ("frozen", 2)


@pytest.mark.parametrize("stage", STAGES)
def test_each_stage_can_be_switched_off(digits, stage):
    settings = HANDWRITING.changed(max_passes=4, **{stage: 0})
    network = Training.on(digits, settings).finish().network
    assert network.accuracy(digits) == 1
    assert settings.recipe == "handwriting"
    assert stage.replace("_", " ") in settings.describe()
    with_all = Training.on(digits, HANDWRITING.changed(max_passes=4)).finish().network
    assert not np.allclose(network.activations(digits.patterns), with_all.activations(digits.patterns), atol=0.5)


def test_what_it_cannot_do_is_refused(digits, reader):
    with pytest.raises(RetinaError, match="hidden"):
        Training.on(digits, HANDWRITING.changed(hidden=4))
    with pytest.raises(RetinaError, match="height, width"):
        recipe("handwriting").fit(digits.flat, digits.labels)
    with pytest.raises(RetinaError, match="height, width"):
        reader.predict(digits.flat)


# What it reads


@pytest.mark.parametrize(
    "style",
    [
        {},
        {"length": 12, "shift": 7 - 7j},
        {"length": 28},
        {"length": 50, "pen": 1.2, "side": 64},
        {"length": 60, "pen": 2, "side": 105, "shift": -15},
        {"length": 8, "pen": 1.1, "side": 10},
    ],
)
def test_one_drawing_teaches_a_symbol_at_any_size_and_place(symbols, style):
    assert symbols.score(*in_many_hands(SYMBOLS, **style)) >= 0.95


@pytest.mark.parametrize("style", [{}, {"length": 40, "pen": 1.42, "side": 64}, {"length": 6, "pen": 1.42, "side": 9}])
def test_dots_are_part_of_a_symbol(style):
    drawings, labels = in_many_hands(DOTTED, **style)
    assert np.array_equal(without_specks(drawings), drawings)
    assert taught(DOTTED, **style).score(drawings, labels) >= 0.9


def test_the_bundled_digits_read_other_hands(reader, strangers, digits):
    assert reader.score(strangers.patterns, strangers.labels) > 0.97
    assert reader.score(digits.patterns, digits.labels) >= 0.9
    answers = reader.recognise([draw(FRENCH_1), draw(CROSSED_7)])
    assert [answer.candidates for answer in answers] == [["1"], ["7"]]
    assert reader.predict(strangers.flat).tolist() == reader.predict(strangers.patterns).tolist()


def test_specks_do_not_throw_it(reader, strangers):
    flips = np.random.default_rng(0).random(strangers.patterns.shape) < 0.05
    assert reader.score(strangers.patterns ^ flips, strangers.labels) > 0.97


@pytest.mark.parametrize("pen", [1.2, 3])
def test_a_stray_speck_leaves_the_field_as_it_was(pen):
    clean = draw(CROSSED_7, length=20, pen=pen, side=64, shift=-15 - 15j)
    specked = clean.copy()
    specked[60, 55] = specked[3, 62] = 1
    assert np.array_equal(features.centred_field(specked), features.centred_field(clean))


def test_nonsense_is_unknown(reader):
    drawings, _ = in_many_hands({name: SYMBOLS[name] for name in ("arrow", "cross", "wave")})
    assert np.mean([answer.verdict == "unknown" for answer in reader.recognise(drawings)]) >= 0.85


@pytest.mark.parametrize("shape", [(1, 1), (6, 5), (32, 32), (105, 105)])
def test_no_ink_or_one_cell_is_unknown(reader, symbols, shape):
    drawings = np.zeros((2, *shape), np.uint8)
    drawings[1, -1, 0] = 1
    for network in reader, symbols:
        assert [answer.verdict for answer in network.recognise(drawings)] == ["unknown", "unknown"]


@given(arrays(np.uint8, array_shapes(min_dims=3, max_dims=3, max_side=20), elements=st.integers(0, 1)))
def test_any_drawing_gets_the_same_finite_answer_alone_or_among_others(symbols, drawings):
    together = symbols.activations(drawings)
    assert np.isfinite(together).all()
    assert np.array_equal(together[-1:], symbols.activations(drawings[-1:]))
    shares = symbols.predict_proba(drawings)
    assert shares.sum(axis=1) == pytest.approx(1)
    assert np.array_equal(symbols.classes_[shares.argmax(axis=1)], symbols.predict(drawings))


def test_one_drawing_among_thousands_is_learned(hand):
    zed = [[1, 8], [8, 1 + 10j], [1 + 10j, 8 + 10j]]  # a 2, to the bundled digits
    odd = [draw(zed), draw(SYMBOLS["heart"])]
    network = recipe("handwriting", max_passes=6).fit([*hand.patterns, *odd], [*hand.labels, "7", "heart"])
    assert [answer.candidates for answer in network.recognise(odd)] == [["7"], ["heart"]]
    assert network.score(*in_many_hands({"heart": SYMBOLS["heart"]})) == 1


# What it sees


def test_the_field_is_the_same_wherever_the_drawing_is():
    drawing = draw(CROSSED_7, length=14)
    field = features.centred_field(drawing)
    assert features.centred_field(np.roll(drawing, (5, -6), (0, 1))) == pytest.approx(field, abs=1e-4)
    assert features.centred_field(np.kron(drawing, np.ones((3, 3), np.uint8))) == pytest.approx(field, abs=0.1)
    middle = [np.average(along, weights=field) for along in np.indices(field.shape)]
    assert middle == pytest.approx([(len(field) - 1) / 2] * 2, abs=0.3)


def test_slimming_spares_fine_strokes():
    row = np.array([[0, 0, 1, 0, 0, 1, 1, 1, 1, 1, 0, 0]], np.float32)
    loops.slim(row, 1, np.array([0.75], np.float32), np.zeros(12, np.float32))
    assert row.tolist() == [[0, 0, 1, 0, 0, 0.25, 1, 1, 1, 0.25, 0, 0]]


def test_a_coarse_diagonal_is_one_even_stroke():
    along = features.centred_field(np.eye(5, dtype=np.uint8)).sum(axis=1)[8:20]
    assert along.min() > 0.85 * along.max()


def test_stroke_cells_answer_their_angle_and_place():
    cells = features.stroke_cells(features.centred_field(draw(DOTTED["−"])))
    down, up = (np.argmin(abs(strokes.ANGLES - angle)) for angle in (np.pi / 2, 3 * np.pi / 2))
    assert set(np.argsort(cells.sum(axis=(1, 2)))[-2:]) == {down, up}
    assert cells[down].sum(axis=1).argmax() < cells[up].sum(axis=1).argmax()  # going down meets the upper edge


@pytest.mark.parametrize("changes", [{}, {"stroke_cells": False}, {"centring": False}])
def test_evidence_adds_up_to_the_activation(digits, changes):
    network = Training.on(digits, SHORT.changed(**changes)).finish().network
    for drawing in digits.patterns[3], draw(CROSSED_7):
        found = explain(network, drawing, 7)
        cells, remainder = found.contributions, found.rest - found.threshold
        assert remainder == pytest.approx(network.layers[0][-1, 7], abs=1e-3)
        assert cells.sum() + remainder == pytest.approx(network.activations(drawing[None])[0, 7])
        assert np.array_equal(cells != 0, drawing)
    assert not explain(network, np.zeros((6, 5), np.uint8), 7).contributions.any()


def test_evidence_lies_on_the_part_that_tells_labels_apart():
    f = [[2, 2 + 10j], [2, 8], [2 + 5j, 7 + 5j]]
    e = draw([*f, [2 + 10j, 8 + 10j]])
    network = recipe("handwriting", scribbles=0).fit([e, draw(f)], ["E", "F"]).network_
    for_e, for_f = (explain(network, e, output).contributions[24:].sum() for output in (0, 1))
    assert for_e > 1 > -1 > for_f


@pytest.mark.parametrize(("name", "write"), [("handwriting", scribe.digits), ("handwriting-letters", scribe.capitals)])
def test_the_bundled_alphabets_are_the_scribes(name, write):
    bundled, fresh = load_alphabet(name), write()
    assert bundled.labels == fresh.labels
    assert np.count_nonzero(bundled.patterns != fresh.patterns) < 20  # another processor may round otherwise


def test_with_plenty_of_drawings_copies_are_shown_again_and_any_step_still_replays(hand):
    plenty = Alphabet(hand.patterns[:800], ["a", "b"] * 400)
    run, other = (Training.on(plenty, recipe("handwriting", max_passes=5).settings) for _ in range(2))
    count = run.steps_per_pass // BATCH
    first, again = ([run.examples.batch(start + k).number for k in range(count)] for start in (0, 3 * count))
    assert again != first == sorted(again)
    late = run.advance(run.start(), 4 * run.steps_per_pass)
    assert np.array_equal(run.finish(late).weights, other.finish(late).weights)
    step = other.advance(late, 1).presentation
    np.testing.assert_allclose(
        features.inputs_of(step.field[None], run.settings.inputs)[0] - run.examples.mean, step.inputs, atol=1e-5
    )
