"""A perceptron on points and tables, from a script."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn import datasets
from sklearn.base import clone
from sklearn.model_selection import cross_val_score

from retina_app import Perceptron, RetinaError, load_model, load_project, load_table, noise_sweep, recipe, separability
from retina_app.analysis.clouds import CLOUDS, starting_points
from retina_app.analysis.explanation import explain
from retina_app.analysis.plane import margins
from retina_app.data import Dataset

IRIS, SPECIES = datasets.load_iris(return_X_y=True)
FRAME = datasets.load_iris(as_frame=True).data


@pytest.mark.parametrize("names", [(-1, 1), ("c10", "c2"), (False, True), (2.0, 10.0)])
@pytest.mark.parametrize("X", [IRIS, np.median(IRIS, axis=0) < IRIS], ids=["numbers", "bits"])
def test_scores_follow_the_sorted_classes(X, names):
    y = np.where(SPECIES == 2, *names)
    net = Perceptron(max_passes=50, averaging=0.5).fit(X, y)
    assert net.classes_.tolist() == sorted(names)
    assert cross_val_score(net, X, y, scoring="roc_auc", cv=3).mean() > 0.85
    assert np.array_equal(net.predict(X), net.classes_[net.predict_proba(X).argmax(axis=1)])


@pytest.mark.parametrize("y", [SPECIES == 0, np.array(["c1", "c10", "c2"])[SPECIES]], ids=["two", "three"])
@pytest.mark.parametrize("standardise", [False, True])
def test_coefficients_give_the_decisions_in_the_datas_units(y, standardise):
    net = Perceptron(standardise=standardise, max_passes=20).fit(IRIS, y)
    assert net.coef_.shape == (1 if len(net.classes_) == 2 else 3, 4)
    assert (IRIS @ net.coef_.T + net.intercept_).squeeze() == pytest.approx(net.decision_function(IRIS), abs=1e-4)
    assert net.score(IRIS, y) > 0.6


def test_a_hidden_layer_has_no_coefficients():
    assert not hasattr(recipe("hidden", max_passes=1).fit(IRIS, SPECIES), "coef_")


def test_one_cell_tells_two_classes_apart_and_a_tie_goes_to_the_first():
    net = Perceptron().fit([[-1, -1], [-1, 1], [1, -1], [1, 1]], [-1, -1, -1, 1])
    assert net.network_.outputs == ["1"]
    silent = net.network_.__class__(**vars(net.network_) | {"layers": [np.zeros((3, 1), np.float32)]})
    assert str(silent.answers(np.ones((1, 2)))[0]) == "recognised: -1"


@pytest.mark.parametrize("name", ["constant", "adaline", "hidden"])
def test_a_network_on_a_data_frame_survives_saving(name):
    net = recipe(name, standardise=True, max_passes=20).fit(FRAME, SPECIES * 5)
    net.save("iris.retina")
    again, project = load_model("iris.retina"), load_project("iris.retina")
    assert np.array_equal(again.decision_function(FRAME[FRAME.columns[::-1]]), net.decision_function(IRIS))
    assert again.classes_.tolist() == [0, 5, 10]
    assert (repr(again), again.losses_) == (repr(net), net.losses_)
    assert project.data == project.network_history.current.learned
    assert np.array_equal(clone(again).fit(IRIS, SPECIES * 5).weights_, net.weights_)


def test_a_table_is_standardised_and_its_new_rows_are_read_by_name():
    Path("a.csv").write_text("size,mass,kind\n1.5,9000,big\n1.6,9100,big\n0.2,20,small\n0.3,,small\n0.1,30,small\n")
    Path("b.csv").write_text("mass,note,size\n25,new,0.2\n9050,old,1.4\n")
    net = Perceptron().fit(table := load_table("a.csv"))
    assert net.network_.scaling.means == pytest.approx([0.85, 4537.5])
    assert net.predict(load_table("b.csv")).tolist() == ["small", "big"]
    assert net.score(table) == 1
    assert Perceptron(standardise=False).fit(table, "kind", use=["size"]).network_.scaling is None
    with pytest.raises(RetinaError, match="Row 4 has a missing value"):
        net.predict(table)


@pytest.mark.parametrize("unit", [1e-9, 1, 1e9])
def test_setosa_is_separable_and_versicolor_is_not_in_any_unit(unit):
    assert [separability(IRIS * unit, k == SPECIES).separable for k in range(3)] == [True, False, False]


def test_a_point_between_two_others_is_not_separable_though_it_is_alone_in_its_class():
    assert separability([[0.0], [0.5], [1.0]], list("abc")).conflicts == [0, 1, 2]


def test_of_the_starting_points_a_line_parts_only_the_clouds_and_two_gates():
    assert [name for name in CLOUDS if separability(starting_points(name)).separable] == ["clouds", "and", "or"]


@pytest.mark.parametrize("standardise", [False, True])
def test_the_margin_is_the_distance_to_the_nearest_point(standardise):
    net = Perceptron(standardise=standardise).fit(points := starting_points("clouds"))
    distances = np.abs(net.decision_function(points)) / np.linalg.norm(net.coef_)
    assert margins(net.network_, points) == [(pytest.approx(distances.min(), abs=1e-5), distances.argmin())]


def test_annealing_widens_the_margin():
    points = starting_points("clouds")

    def usual_margin(name):
        return np.median([margins(recipe(name, seed=k).fit(points).network_, points)[0].distance for k in range(20)])

    assert usual_margin("annealed") > 1.5 * usual_margin("constant")


@pytest.mark.parametrize("name", ["constant", "hidden"])
def test_the_columns_evidence_adds_up_to_the_activation(name):
    net = recipe(name, standardise=True, max_passes=20).fit(IRIS, SPECIES)
    why = explain(net.network_, IRIS[60], 1)
    assert why.contributions.shape == (4,)
    assert why.activation == pytest.approx(net.activations(IRIS[60:61])[0, 1], abs=1e-4)


def test_the_nearest_drawings_are_in_the_order_of_the_cells_that_differ(digits):
    for drawing in np.random.default_rng(0).random((20, 6, 5)) < 0.2:
        rows = Perceptron().settings.inputs.nearest(digits, drawing, 10)
        differing = (digits.patterns[rows] != drawing).sum(axis=(1, 2)).tolist()
        assert differing == sorted(differing)


def test_jitter_is_a_share_of_each_columns_spread():
    data = Dataset(np.array([[-1000.0], [1000.0]]), ["a", "b"])
    sweep = noise_sweep([Perceptron().fit(data)], data, [0, 1])
    assert sweep.accuracy[0] == pytest.approx([1, 0.841], abs=0.01)  # a normal law, one deviation from the boundary
    assert sweep.limit is None


def test_a_data_frame_is_a_table_when_y_names_its_class():
    frame = pd.DataFrame({"soil": ["clay", "sand"] * 6, "wet": [True, True, False] * 4, "rain": np.arange(12.0) ** 2})
    frame["grows"] = np.where((frame.soil == "clay") & frame.wet, 1, -1)
    net = Perceptron().fit(frame, "grows")
    assert net.network_.columns == ("soil = clay", "soil = sand", "wet = False", "wet = True", "rain")
    assert net.predict(frame[["rain", "wet", "soil"]]).tolist() == frame.grows.tolist()


def test_a_missing_number_is_refused_with_its_row():
    with pytest.raises(RetinaError, match="row 3"):
        Perceptron().fit([[0.5, 1], [2, 3], [4, np.nan]], [0, 1, 0])


@pytest.mark.parametrize("read", [load_table, pd.read_csv])
def test_score_takes_the_name_of_the_class_column_as_fit_does(read):
    Path("a.csv").write_text("size,kind,guess\n1.5,big,small\n1.6,big,big\n0.2,small,small\n0.1,small,small\n")
    net = Perceptron().fit(table := read("a.csv"), "kind", use=["size"])
    assert net.score(table, "kind") == 1
    assert net.score(table, "guess") == 0.75
