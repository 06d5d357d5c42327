"""Scores that neither flatter a network nor wrong it."""

import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from retina_app import Alphabet, Perceptron, RetinaError, load_alphabet, noise_sweep, recipe, save_alphabet
from retina_app.analysis.holdout import caveats, hold_out
from retina_app.learning.recogniser import Verdicts


@given(arrays(np.float32, st.tuples(st.integers(1, 9), st.integers(1, 5)), elements=st.integers(-2, 2)))
def test_the_best_guess_is_the_first_of_the_strongest(activations):
    assert Verdicts(activations).best.tolist() == activations.argmax(axis=1).tolist()


def test_tied_outputs_score_in_the_sweep_as_they_answer(digits):
    network = Perceptron().fit(digits.patterns, digits.labels).network_
    tied = replace(network, layers=[np.zeros((31, 10), np.float32)])
    sweep = noise_sweep([tied], digits, [0, 0.2])
    assert sweep.accuracy.tolist() == [[0.1, 0.1]]
    assert tied.accuracy(digits) == 0.1
    assert sweep.shares["unknown"].tolist() == [[1, 1]]


def test_labels_are_the_same_as_text_or_as_numbers(digits):
    texts, numbers = (Perceptron().fit(digits.patterns, y) for y in (digits.labels, np.arange(10)))
    assert texts.score(digits.patterns, np.arange(10)) == numbers.score(digits.patterns, digits.labels) == 1
    assert numbers.score(digits.patterns, np.arange(10.0)) == 1
    with pytest.raises(RetinaError, match="None of these labels"):
        texts.score(digits.patterns, list("abcdefghij"))


def test_a_sweep_refuses_a_network_that_could_only_be_wrong(digits):
    turned = Perceptron().fit(digits.patterns.reshape(10, 5, 6), digits.labels)
    with pytest.raises(RetinaError, match="5×6, but the retina is 6×5"):
        noise_sweep([turned], digits)
    with pytest.raises(RetinaError, match="None of these labels"):
        noise_sweep([Perceptron().fit(digits.patterns, list("abcdefghij"))], digits)
    with pytest.raises(RetinaError, match="fit"):
        noise_sweep([Perceptron()], digits)
    assert noise_sweep([Perceptron().fit(digits.flat, digits.labels)], digits, [0]).accuracy == 1


@given(st.lists(st.tuples(st.integers(0, 9), st.sampled_from("ab")), min_size=1, max_size=30), st.floats(0.05, 0.95))
def test_identical_drawings_stay_on_one_side(digits, rows, share):
    alphabet = Alphabet(digits.patterns[[row for row, _ in rows]], [label for _, label in rows])
    learned, tested = hold_out(alphabet, share)
    assert learned.classes == alphabet.classes
    assert len(learned) + len(tested or []) == len(alphabet)
    assert not tested or not str(caveats(learned, tested))


def test_copies_alone_cannot_be_held_out(retina, digits):
    save_alphabet(digits.merged(digits).merged(digits), "thrice.txt")
    result = retina("train thrice.txt --hold-out 0.3")
    assert result.exit_code == 2
    assert "different patterns" in result.stderr


def test_a_test_set_that_overlaps_or_has_new_labels_is_reported(retina, digits):
    save_alphabet(digits.take([1, 2, 3]).merged(load_alphabet("letters").take([0, 1])), "test.txt")
    said = retina("train digits --test test.txt --out a.retina").stdout
    assert "3 of the 5 test patterns were also learned" in said
    assert "2 of the 5 test patterns have a label" in said
    found = json.loads(retina("train digits --test test.txt --json").stdout)
    assert (found["test_accuracy"], found["test_seen"], found["test_unlearned"]) == (0.6, 3, 2)
    assert "3 of the 5" in retina("noise a.retina --test test.txt").stderr


def test_the_diagnosis_examines_only_what_was_learned(retina):
    save_alphabet(load_alphabet("xor"), "x.txt")
    found = json.loads(retina("train x.txt --hold-out 0.5 --passes 1 --rate 1e-6 --json").stdout)
    assert (found["outcome"], found["separable"], found["conflicts"]) == ("pass-limit", True, [])


def test_conflicts_are_numbered_as_in_the_whole_alphabet(retina):
    noisy = load_alphabet("digits-noisy")
    save_alphabet(noisy.merged(Alphabet(noisy.patterns[[47]], ["x"])), "twins.txt")
    assert json.loads(retina("train twins.txt --hold-out 0.4 --json").stdout)["conflicts"] == [47, 50]


def test_networks_of_the_same_name_each_get_a_row(retina, digits):
    retina("train digits --out a.retina")
    save_alphabet(digits.take([0, 1, 2]), "few.txt")
    retina("train a.retina --test few.txt --out a.retina")  # the same run again: one network
    assert list(json.loads(retina("noise a.retina --json").stdout)["networks"]) == ["Constant rate"]
    retina("train digits-noisy --out b.retina")
    retina("train b.retina --hold-out 0.2 --out b.retina")
    assert list(json.loads(retina("noise b.retina --json").stdout)["networks"]) == [
        "Constant rate",
        "Constant rate (2)",
    ]
    assert retina("noise b.retina").stdout.count("Constant rate") == 2


def test_a_slow_recogniser_is_swept_on_fewer_samples(digits):
    quick, slow = (recipe(name).fit(digits.patterns, digits.labels) for name in ("constant", "handwriting"))
    assert [noise_sweep(nets, digits, [0]).trials.count for nets in ([quick], [quick, slow])] == [20_000, 1000]
