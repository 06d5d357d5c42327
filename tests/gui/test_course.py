"""The built-in course: each goal refuses a plausible wrong attempt and takes a right one, and what it says is so."""

from dataclasses import replace
from functools import cache

import msgspec
import numpy as np
import pytest

from retina_app import Alphabet
from retina_app.analysis.map_fit import measure_fit
from retina_app.analysis.rates import RATES, rate_maps
from retina_app.analysis.separability import separability
from retina_app.data import Dataset
from retina_app.gui.kohonen.figures import MAP_FIGURES
from retina_app.gui.noise.tab import FIGURE_TITLES
from retina_app.gui.perceptron.figures import NETWORK_FIGURES
from retina_app.gui.state import layout
from retina_app.labs.answers import check_replies
from retina_app.labs.folder import course
from retina_app.labs.goals import evidence_of, judge_lab
from retina_app.labs.tasks import FIGURES
from retina_app.learning.own_rule.starters import starter
from retina_app.learning.perceptron.recipes import TrainingSettings, recipe_for
from retina_app.learning.perceptron.training import Training
from retina_app.project.notebook import WINDOW_PARTS, Notebook, Reply
from retina_app.project.questions import Choice, Goal, Prediction, Prose
from retina_app.project.results import MapResult, NetworkResult

from helpers.coder import DELTA, DISC, HEBB, KOHONEN


@cache
def _network(alphabet, settings, steps):
    run = Training.on(alphabet, settings)
    return (run.advance(run.start(), steps) if steps else run.finish()).network


def run(recipe=None, steps=0, shown=0, flip=(), shift=0, add=(), **changes):
    """Train, with `shown` on the retina. `add` holds (row, cells to flip, label) for each new pattern."""

    def attempt(setup):
        def flipped(row, cells):
            drawing = setup.alphabet.patterns[row].copy()
            drawing.flat[list(cells)] ^= 1
            return drawing

        alphabet = setup.split[0]
        for row, cells, label in add:
            alphabet = alphabet.merged(Alphabet(flipped(row, cells)[None], [label]))
        settings = (recipe_for(recipe, alphabet.size.cells) if recipe else setup.training).changed(**changes)
        result = NetworkResult(_network(alphabet, settings, steps), alphabet, source="")
        return evidence_of(result, np.roll(flipped(shown, flip), shift, axis=1))

    return attempt


def by_hand(threshold):
    def attempt(setup):
        layers = [np.array([[1], [1], [-threshold]], np.float32)]
        network = Training.on(setup.data, setup.training, layers).start().network
        return evidence_of(NetworkResult(network, setup.data, start=layers, source=""), None)

    return attempt


def on_rows(recipe="constant", **changes):
    """Train on the step's points or table."""

    def attempt(setup):
        data, settings = setup.split[0], setup.training.with_recipe(recipe, setup.data).changed(**changes)
        return evidence_of(NetworkResult(_network(data, settings, 0), data, source=""), None)

    return attempt


def unfold(stop=0, erased=None, source=None, **changes):
    """`erased` is the share of the lower left cluster that is then taken from under a growing map."""

    def attempt(setup):
        values = dict(source or {})
        setup = replace(
            setup, mapping=replace(setup.mapping, **changes), source_name=values.pop("kind", setup.source_name)
        )
        setup = setup.with_source_settings(values)
        plan = setup.map_plan(setup.samples())
        last = plan.run().advance(plan.run().start(), stop) if stop else plan.run().finish()
        if erased:
            points = plan.samples.values
            gone = np.flatnonzero((points < 0.5).all(axis=1))
            painted = np.delete(points, gone[: int(erased * len(gone))], axis=0)
            plan = replace(plan, samples=replace(plan.samples, values=painted), origin=last)
            last = plan.run().finish()
        return evidence_of(MapResult(plan, plan.run().map(last), source=""), np.zeros((1, 1)))

    return attempt


def programmed(body, **changes):
    def attempt(setup):
        is_map = setup.mapping.recipe == "own"
        code = starter("map" if is_map else "perceptron").replace("return w\n", body.replace("\n", "\n    "))
        if is_map:
            plan = replace(setup, mapping=setup.mapping.changed(code=code, **changes)).map_plan(setup.samples())
            return evidence_of(MapResult.trained(plan, "", may_run_code=True), None)
        run = Training.on(setup.alphabet, setup.training.changed(code=code, **changes)).allow_code()
        return evidence_of(NetworkResult(run.finish().network, setup.alphabet, source=""), None)

    return attempt


OWN_L, NEW_8 = [(11, [24], "L")], [(8, [0], "B")]
FEWER = [dict.fromkeys(["scribbles", "distortion", "stroke_cells", "centring"][:count], 0) for count in range(1, 5)]
# For each goal: the wrong attempts, each with the words of its refusal, then a right one.
ATTEMPTS = {
    "01-retina": [
        [(run(shown=1, shift=-1), "cells that you changed"), (run(shown=4), "still a drawing"), run(shown=4, flip=[0])],
        [(run(shown=4, flip=[0]), "is “Recognised”"), run(shown=4, flip=[13])],
    ],
    "02-and": [[(on_rows(), "set them yourself"), (by_hand(0.5), "wrong answer"), by_hand(1.5)]],
    "03-or": [[(on_rows(), "set them yourself"), (by_hand(1.5), "wrong answer"), by_hand(0.5)]],
    "04-delta-rule": [[(run(), "own output fired"), run(steps=2)], [(run(steps=30), "wrong answer"), run()]],
    "05-learning-rate": [
        [(run(decay=0.6), "follows the recipe"), run()],
        [(run(), "“Learning rate” was 0.1"), (run("decaying"), "follows the recipe"), run(rate=0.9)],
        [
            (run(rate=0.9), "follows the recipe"),
            (run(decay=0.999), "at most 12"),
            (run(decay=0.1, floor=0), "wrong answer"),
            run("decaying"),
        ],
    ],
    "06-shift": [
        [(run(shown=1), "not show a shifted"), (run(shown=1, shift=1), "not to the place"), run(shown=1, shift=-1)],
        [
            (run("robust"), ""),
            (run(add=[(1, [*range(1, 30, 5), *range(2, 30, 5)], "1")]), "This run learned"),
            run("handwriting"),
        ],
    ],
    "07-own-letters": [
        [(run(), "This run learned"), (run(add=[(11, [], "L")]), "This run learned"), run(add=OWN_L)],
        [(run("decaying", add=OWN_L), "at least 88"), run("robust", add=OWN_L)],
    ],
    "08-unlearnable": [
        [(run(add=[(8, [0], "8")]), "number of labels"), run(add=NEW_8)],
        [(run(add=NEW_8, max_passes=2), "can still learn"), run(add=[(8, [], "B")])],
    ],
    "09-xor": [
        [(on_rows(max_passes=10), "at least 1000"), on_rows()],
        [(on_rows("hidden", hidden=1), "wrong answer"), (on_rows("hidden", hidden=32), "at most 4"), on_rows("hidden")],
    ],
    "10-annealing": [
        [(run("annealed"), "follows the recipe"), run()],
        [(run("robust"), "follows the recipe"), (run("annealed", temperature=0.01), "at least 85"), run("annealed")],
    ],
    "11-handwriting": [
        [(run(**FEWER[0]), "“Scribbles” was 0 "), run()],
        [(run(), "“Scribbles” was 0.2"), run(**FEWER[0])],
        [(run(**FEWER[0]), "“Distortion” was 1"), run(**FEWER[1])],
        [(run(**FEWER[1]), "“Stroke cells” was on"), run(**FEWER[2])],
        [(run(**FEWER[2]), "“Centring” was on"), run(**FEWER[3])],
    ],
    "12-three-phases": [
        [(unfold(stop=500), "not over"), (unfold(radius=0), "topographic error"), unfold()],
        [(unfold(), "“Radius” was"), unfold(radius=0)],
    ],
    "13-map-of-drawings": [
        [(unfold(source={"kind": "square"}), "other data"), unfold()],
        [(unfold(), "at most 16"), (unfold(rows=2, columns=3), "quantisation error"), unfold(rows=4, columns=4)],
    ],
    "14-map-of-a-table": [
        [(unfold(source={"kind": "ring"}), "other data"), unfold()],
        [(unfold(), "Tick Standardise"), unfold(source={"standardise": True})],
    ],
    "15-growing": [
        [(unfold(stop=500), "not over"), unfold()],
        [(unfold(), "step's data"), (unfold(erased=0.5), "less than 4"), unfold(erased=1)],
    ],
    "16-margin": [
        [(on_rows("annealed"), "follows the recipe"), on_rows()],
        [(on_rows(), "follows the recipe"), (on_rows("annealed", max_passes=1), "The margin is"), on_rows("annealed")],
    ],
    "17-iris": [
        [(on_rows("hidden"), "“Hidden cells” was"), on_rows()],
        [(on_rows(), "“Hidden cells” was 0"), (on_rows("hidden", max_passes=1), "at least 97"), on_rows("hidden")],
    ],
    "18-write-the-delta-rule": [
        [(run("constant"), "“My rule”"), (programmed(HEBB, max_passes=2), "differs"), programmed(DELTA)],
        [(programmed(DELTA), "course's own rule"), programmed(HEBB, max_passes=20)],
    ],
    "19-write-kohonens-rule": [
        [(programmed(DISC, steps=100), "differs"), programmed(KOHONEN, steps=3000)],
        [(programmed("return w", steps=100), "error is"), programmed(DISC, steps=3000)],
    ],
}


@cache
def completed(name):
    step, notebook = course().step(name), Notebook()
    for key, attempts in zip(step.goals, ATTEMPTS[name], strict=True):
        notebook = notebook.replying(key, Reply(evidence=attempts[-1](step.setup)))
    return step, notebook, judge_lab(course(), notebook)


@pytest.mark.parametrize("name", [step.name for step in course("en").steps])
def test_each_goal_refuses_wrong_work_and_takes_right_work(name):
    step, notebook, findings = completed(name)
    assert [finding.advice for finding in findings.values()] == [""] * len(ATTEMPTS[name])
    for key, attempts in zip(step.goals, ATTEMPTS[name], strict=True):
        for attempt, words in attempts[:-1]:
            finding = judge_lab(course(), notebook.replying(key, Reply(evidence=attempt(step.setup))))[key]
            assert not finding.met, key
            assert words in finding.advice, key
    predictions = [key for key, question in step.questions.items() if isinstance(question, Prediction)]
    assert predictions
    assert all(check_replies(step, notebook, findings)[key].truth for key in predictions)


def measured(name, fact):
    return [finding.values.get(fact) for finding in completed(name)[2].values()]


def last_map(name, goal):
    step, notebook, _ = completed(name)
    result = notebook.reply(list(step.goals)[goal]).evidence.map
    winners = measure_fit(result.map, result.plan.samples.values).winners
    return result.plan.samples, np.column_stack(np.divmod(winners, result.plan.settings.columns))


def test_what_the_course_says_of_the_perceptron_is_so(digits):
    *_, found = rate_maps(digits, TrainingSettings(), [rate for rate in RATES if rate >= 0.01], [1.0])
    assert found.rates[-1] == 0.9
    assert (abs(found.passes - 26) <= 2).all()
    assert measured("06-shift", "best_guess") == ["4", "1"]
    assert (np.roll(digits.patterns[1], -1, axis=1) & digits.patterns[4]).sum() == 5
    gains = np.diff(measured("11-handwriting", "test_accuracy")[::-1])
    assert gains[0] > gains[1] > 0.04 > max(gains[2:])


def test_what_the_course_says_of_points_and_of_iris_is_so():
    plain, annealed = measured("16-margin", "margin")
    assert 0 < plain < 0.02
    assert annealed > 0.15
    iris = course().step("17-iris").setup.data
    assert measured("17-iris", "right_outputs")[0] == 1
    for columns in [0, 1, 2, 3], [2, 3]:
        alone = (Dataset(iris.values[:, columns], [str(each == name) for each in iris.labels]) for name in iris.classes)
        assert [separability(each).separable for each in alone] == [True, False, False]


def test_a_run_that_goes_on_after_its_last_error_says_where_the_errors_end():
    step, notebook, _ = completed("09-xor")
    network = notebook.reply(list(step.goals)[1]).evidence.network
    last = np.flatnonzero(network.errors)[-1] + 1
    assert network.conclusion() == f"Learned: the errors end at pass {last}. Training went on to 1000 passes."


def test_what_the_course_says_of_maps_is_so():
    _, places = last_map("13-map-of-drawings", 0)
    assert min([1, 4, 6], key=lambda digit: np.hypot(*(places[digit] - places[5]))) == 6
    for goal, follows_mass in enumerate([True, False]):
        samples, places = last_map("14-map-of-a-table", goal)
        mass = samples.values[:, 0]
        on_map, in_mass = np.linalg.norm(places[:, None] - places, axis=2), abs(mass[:, None] - mass)
        assert (np.corrcoef(on_map.ravel(), in_mass.ravel())[0, 1] > 0.5) == follows_mass
    assert measured("15-growing", "pieces") == [4, 3]


def test_french_and_english_ask_the_same_of_the_same_data():
    def bare(part):
        values = msgspec.structs.asdict(part)
        words = {"text", "ask", "choices", "because", "hint", "success", "why_not"}
        return type(part), {name: bool(value) if name in words else value for name, value in values.items()}

    for english, french in zip(course("en").steps, course("fr").steps, strict=True):
        assert list(map(bare, english.parts)) == list(map(bare, french.parts))
        assert (english.name, english.views) == (french.name, french.views)
        ours, theirs = english.setup, french.setup
        assert (ours.training, ours.map_settings) == (theirs.training, theirs.map_settings)
        assert (ours.split[0].row_keys(), ours.data.labels) == (theirs.split[0].row_keys(), theirs.data.labels)
        assert ours.samples().fingerprint == theirs.samples().fingerprint


def test_no_goal_comes_before_the_steps_prediction():
    for step in course().steps:
        kinds = [type(part) for part in step.parts if not isinstance(part, Prose)]
        assert kinds.index(Prediction) < kinds.index(Goal)


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_wrong_choice_is_explained(language):
    for choice in (part for step in course(language).steps for part in step.parts if isinstance(part, Choice)):
        assert {choice.answer, *choice.why_not} == set(range(1, len(choice.choices) + 1)), choice.ask


def test_when_the_winner_moves_alone_some_neurons_spread_and_the_others_stay_bunched():
    step, notebook, _ = completed("12-three-phases")
    weights = notebook.reply(list(step.goals)[1]).evidence.map.map.weights
    assert 20 < (np.linalg.norm(weights - 0.5, axis=1) < 0.1).sum() < 80


def test_a_step_can_name_every_figure_of_the_window():
    assert set(FIGURES["kohonen"]) == set(MAP_FIGURES)
    assert set(FIGURES["perceptron"]) == {name for name, figure in NETWORK_FIGURES.items() if figure.panel}
    assert set(FIGURES["noise"]) == set(FIGURE_TITLES)
    assert WINDOW_PARTS == layout.WINDOW_PARTS


def test_a_run_with_a_multiplier_is_not_named_constant():
    assert TrainingSettings(rate=0.9, decay=0.7).describe() == "Decaying rate, multiplier 0.7"
