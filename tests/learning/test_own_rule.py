"""A student's rule: how it runs, what is said about it, and when it may not run."""

import json
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from sklearn.base import clone

from retina_app import KohonenMap, Perceptron, RetinaError, load_model, load_project
from retina_app.analysis.clouds import starting_points
from retina_app.language import set_language
from retina_app.learning.own_rule.check import Difference
from retina_app.learning.own_rule.runner import CodeNotAllowed, RuleFault
from retina_app.learning.own_rule.starters import starter
from retina_app.learning.perceptron.recipes import recipe_settings
from retina_app.learning.perceptron.training import Training
from retina_app.progress import Cancelled, watched

SQUARE = np.random.default_rng(0).random((200, 2))
DELTA = "import numpy as np\ndef learn(w, x, t, rate):\n    return w + rate * np.outer(t - (w @ x > 0), x)\n"
KOHONEN = """import numpy as np
def learn(w, x, places, rate, radius):
    winner = np.linalg.norm(x - w, axis=1).argmin()
    near = np.abs(places - places[winner]).max(axis=1) <= radius
    w[near] += rate * (x - w[near])
    return w
"""
LEAVES_A_TRACE = "open('ran', 'w').close()\n"


def function(code):
    exec(code, names := {})
    return names["learn"]


def run_of(data, code, **changes):
    return Training.on(data, recipe_settings("own", code=code, **changes))


def rule_that(body):
    return f"import os, sys, numpy as np\ndef learn(w, x, t, rate):\n    {body}\n"


@pytest.mark.parametrize("changes", [{}, {"noise": 0.1, "decay": 0.9, "max_passes": 9, "stop_early": False}])
def test_the_delta_rule_written_by_hand_gives_the_built_in_run(digits, changes):
    for data in digits, starting_points("clouds"):
        own, built_in = (Perceptron(rule=rule, **changes).fit(data) for rule in (function(DELTA), None))
        assert (own.matches_, own.difference_, own.errors_) == (True, None, built_in.errors_)
        assert own.weights_ == pytest.approx(built_in.weights_, abs=1e-5)


def test_in_its_own_process_a_run_is_the_same_however_it_is_cut(digits):
    run = run_of(digits, DELTA).allow_code()
    straight, (_, first, *_, last) = run.finish(), run.snapshots(stride=lambda now: 1 + now.step % 7)
    assert np.array_equal(last.weights, straight.weights)
    assert straight.network.check_in_words() == "This is the delta rule."
    step = first.presentation
    assert first.network.layers[0] == pytest.approx(step.before[0] + np.outer([*step.inputs, 1], step.corrections))


@pytest.mark.parametrize(
    ("old", "new", "slip"),
    [
        ("w + rate", "w - rate", "sign"),
        ("rate * ", "", "rate"),
        ("), x)", "), np.append(x[:-1], 0))", "threshold"),
        ("), x)", "), np.append(x[:-1], -1))", "threshold-sign"),
        ("), x)", "), 1)", "input"),
        (" - (w @ x > 0)", "", "hebb"),
        (" > 0", "", "sum"),
        ("(w @ x > 0)", "np.sign(w @ x)", "signed"),
        ("w + rate", "rate", "replaced"),
        ("rate * ", "0 * ", "still"),
        ("rate * ", "1.01 * rate * ", ""),
    ],
)
def test_a_perceptrons_usual_slips_are_named(digits, old, new, slip):
    net = Perceptron(rule=function(DELTA.replace(old, new)), max_passes=2).fit(digits)
    assert (net.matches_, net.network_.check.difference.slip) == (False, slip)


def test_the_first_difference_is_told_with_its_numbers(digits):
    calls = []

    def learn(w, x, t, rate):
        w = function(DELTA)(w, x, t, rate)
        calls.append((digits.labels[t.argmax()], w[4, 7]))
        w[4, 7] += len(calls) >= 13
        return w

    text = Perceptron(rule=learn, max_passes=2).fit(digits).difference_
    label, wanted = calls[12]
    assert text.startswith(f"At presentation 13, of a pattern “{label}”")
    assert "w[4, 7]" in text
    assert f" {wanted:.4g}, but your rule gives {wanted + 1:.4g}." in text


@pytest.mark.parametrize(
    ("wanted", "given", "sentence"),
    [
        (1, 3, "It should stay at 1, but your rule gives 3."),
        (2, 1, "It should become 2, but your rule leaves it at 1."),
        (2, 3, "It was 1 and should become 2, but your rule gives 3."),
    ],
)
def test_a_weight_that_stays_is_said_to_stay(wanted, given, sentence):
    assert Difference(0, 0, 0, 0, 1, wanted, given, "").in_words("Here.") == f"Here. {sentence}"


def test_doing_nothing_where_nothing_is_needed_is_not_yet_the_delta_rule(digits):
    learned = Perceptron().fit(digits).network_.layers
    run = Training.on(digits, Perceptron(rule=lambda w, *_: w).settings, learned)
    assert not run.finish().network.check.matches


def test_a_rule_that_blows_up_diverges(digits):
    assert Perceptron(rule=lambda w, *_: 50 * w).fit(digits).outcome_ == "diverged"


def test_kohonens_rule_written_by_hand_gives_the_built_in_map():
    own, built_in = (
        KohonenMap(rule=rule, rows=4, columns=6, steps=300).fit(SQUARE) for rule in (function(KOHONEN), None)
    )
    assert (own.matches_, built_in.matches_) == (True, None)
    assert own.weights_ == pytest.approx(built_in.weights_, abs=1e-4)
    assert clone(own).fit(SQUARE).matches_


@pytest.mark.parametrize(
    ("old", "new", "slip"),
    [
        ("+=", "-=", "sign"),
        ("rate * (", "(", "rate"),
        ("<= radius", "<= 0", "alone"),
        ("argmin", "argmax", "furthest"),
        ("argmin()", "argmax(); radius = 0", "furthest-alone"),
        ("(x - w[near])", "x", "towards"),
        ("<= radius", "<= 99", "everyone"),
        ("<= radius", "< radius", "short"),
        ("np.abs(places - places[winner]).max(axis=1)", "np.hypot(*(places - places[winner]).T)", "round"),
    ],
)
def test_a_maps_usual_slips_are_named(old, new, slip):
    som = KohonenMap(rule=function(KOHONEN.replace(old, new)), radius=2, steps=300).fit(SQUARE)
    assert (som.matches_, som.map_.check.difference.slip) == (False, slip)


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_starters_run_and_learn_nothing(digits, language):
    set_language(language)
    assert (
        Perceptron(rule=function(starter("perceptron")), max_passes=1).fit(digits).network_.check.difference.slip
        == "still"
    )
    assert KohonenMap(rule=function(starter("map")), steps=5).fit(SQUARE).map_.check.difference.slip == "still"


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("w += 1", "returned nothing"),
        ("return w.T", r"shape \(31, 10\)"),
        ("return w / 0", "NaN"),
        ("return 'w'", "str"),
    ],
)
def test_a_wrong_result_is_explained(digits, body, cause):
    with pytest.raises(RuleFault, match=cause):
        Perceptron(rule=function(rule_that(body))).fit(digits)


@pytest.mark.parametrize(
    ("code", "cause", "line"),
    [
        (rule_that("return np.dot(w, t)"), r"ValueError: shapes.*\n    return np.dot\(w, t\)", 3),
        (rule_that("return w +"), "Python cannot read this", 3),
        (rule_that("input('Go?')"), "input", 3),
        (rule_that("sys.exit()"), "not end the program", 3),
        (rule_that("os._exit(1)"), "ended its process", None),
        (rule_that("while True: pass"), "endless loop", 3),
        (rule_that("print(t.shape)"), r"returned nothing.*\n.*printing:\n\(10,\)", None),
        ("def teach(w): pass", "no function named learn", None),
    ],
)
def test_a_fault_in_the_code_shows_the_students_line(digits, code, cause, line):
    with pytest.raises(RuleFault, match=cause) as caught:
        run_of(digits, code).allow_code().finish()
    assert caught.value.line == line


def test_printing_disturbs_nothing_and_its_first_lines_are_kept(digits):
    code = DELTA.replace("    return", "    print(rate); __import__('os').write(1, b'noise')\n    return")
    check = run_of(digits, code).allow_code().finish().network.check
    assert (check.matches, check.printed) == (True, ("0.1",) * 20)


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def has_stopped_writing():
    size = Path("beats").stat().st_size
    time.sleep(0.4)
    return Path("beats").stat().st_size == size


BEATING = "import time\nwhile True:\n    open('beats', 'a').write('.'); time.sleep(0.01)\n"


def test_stop_ends_the_process(digits):
    def stop_once_it_runs(_):
        if Path("beats").exists():
            raise Cancelled

    run = run_of(digits, BEATING).allow_code()
    with watched(stop_once_it_runs), pytest.raises(Cancelled):
        run.finish()
    assert has_stopped_writing()


def test_the_process_does_not_outlive_a_killed_retina():
    Path("rule.py").write_text(BEATING)
    retina = subprocess.Popen([sys.executable, "-m", "retina_app", "train", "digits", "--rule", "rule.py"])
    wait_until(Path("beats").exists)
    retina.kill()
    retina.wait()
    time.sleep(1)
    assert has_stopped_writing()


def test_code_does_not_run_unless_its_own_run_is_allowed(digits):
    run_of(digits, LEAVES_A_TRACE + DELTA).allow_code()
    with pytest.raises(CodeNotAllowed):
        run_of(digits, LEAVES_A_TRACE + DELTA).finish()
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    ("command", "code"),
    [("train digits", DELTA.replace("w + ", "w - ")), ("map square --steps 200", KOHONEN.replace("argmin", "argmax"))],
    ids=["perceptron", "map"],
)
def test_a_saved_rule_shows_its_verdict_and_never_runs_by_itself(retina, digits, command, code):
    Path("rule.py").write_text(LEAVES_A_TRACE + code)
    told = json.loads(retina(f"{command} --rule rule.py --out a.retina --json").stdout)
    Path("ran").unlink()
    model, project = load_model("a.retina"), load_project("a.retina")
    assert (model.matches_, model.difference_) == (False, told["difference"])
    assert LEAVES_A_TRACE + code in (project.training.code, project.mapping.code)
    assert "runs only once you have read it" in retina(f"{command.split()[0]} a.retina").stderr
    assert retina("export a.retina report.html").exit_code == 0
    with pytest.raises(RetinaError, match="runs only once"):
        model.fit(digits)
    assert not Path("ran").exists()


def test_the_command_names_the_file_and_the_line(retina):
    Path("rule.py").write_text(rule_that("return v"), "utf-8-sig")
    done = retina("train digits --rule rule.py")
    assert done.exit_code == 2
    assert done.stderr.startswith("rule.py, line 3: Your rule stopped on NameError")


@pytest.mark.parametrize("rule", ["adaline", function(DELTA)])
def test_hidden_cells_never_replace_a_chosen_rule_in_silence(digits, rule):
    with pytest.raises(RetinaError, match="no setting “hidden”"):
        Perceptron(rule=rule, hidden=3).fit(digits)


def test_a_scripts_function_is_saved_as_its_source(digits):
    def learn(w, *others):
        return 1 * w

    for model in Perceptron(rule=learn, max_passes=1), KohonenMap(rule=learn, steps=5):
        model.fit(digits).save(name := f"{type(model).__name__}.retina")
        assert load_model(name).settings.code == "def learn(w, *others):\n    return 1 * w\n"


def test_a_rule_that_does_nothing_does_not_match_at_a_tiny_rate(digits):
    assert not Perceptron(rule=lambda w, *_: w, rate=1e-9, max_passes=2).fit(digits).matches_
    assert not KohonenMap(rule=lambda w, *_: w, rate=1e-9, steps=50).fit(SQUARE).matches_
