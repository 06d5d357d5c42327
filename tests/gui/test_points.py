"""Points drawn on the plane, and a table seen through it."""

from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import Qt

from retina_app import Perceptron
from retina_app.data import Dataset
from retina_app.gui.export.project import export_project
from retina_app.gui.perceptron.figures import NETWORK_FIGURES
from retina_app.gui.perceptron.weights import WeightGrid
from retina_app.project.choosing import with_cloud


def plane_of(app, example):
    app.menu(example)
    return app.figure("boundary")


def drag(app, panel, rows):
    places = panel.view.shown.plane.places(np.array(rows, float))
    app.drag(panel.view, *(panel.view.position(complex(*place)).toPoint() for place in places))


def test_two_spirals_drawn_by_hand_are_parted_by_a_hidden_layer(app):
    panel = plane_of(app, "An empty plane")
    along = np.linspace(0.05, 1, 40)
    arm = 0.9 * along * np.exp(3j * np.pi * along)
    for label, sign in ("A", 1), ("B", -1):
        app.click(panel.tools.pens[label])
        drag(app, panel, np.column_stack([(sign * arm).real, (sign * arm).imag]))
    assert min(map(app.project.points.labels.count, "AB")) > 80
    tab = app.train()
    app.until(lambda: tab.banner.action.text() == "Use a hidden layer")
    app.click(tab.banner.action)
    app.until(lambda: tab.player.over and app.project.network.has_hidden_layer)
    assert app.project.network.accuracy(app.project.points) > 0.98
    assert panel.view.grab()


def test_a_hidden_layer_chosen_before_drawing_is_not_the_small_one_of_the_gates(app):
    plane_of(app, "An empty plane")
    app.choose(app.tab("perceptron").recipe, "hidden")
    assert app.project.training.rule.hidden >= 16


def test_each_stroke_on_the_plane_is_one_step_to_undo(app):
    panel = plane_of(app, "An empty plane")
    drag(app, panel, [(0.5, -0.25)])
    assert app.project.points.values == pytest.approx(np.array([[0.5, -0.25]]), abs=0.01)
    app.click(panel.tools.more)
    drag(app, panel, [(-0.8, 0.5), (0, 0.5), (3, 0.5)])
    sprayed = app.project.points
    assert sprayed.classes == ["A", "C"]
    assert np.abs(sprayed.values).max() <= 1
    app.click(panel.tools.eraser)
    drag(app, panel, [(-0.9, 0.5), (1, 0.5)])
    assert app.project.points.labels == ["A"]
    app.menu("Undo")
    assert app.project.points == sprayed
    app.click(panel.tools.clear)
    assert len(app.project.points) == 0
    assert panel.tools.pen == "A"


def test_the_answer_follows_a_moved_point_and_its_undoing(app):
    panel = plane_of(app, "Two clouds")
    tab = app.train()
    first, start = app.project.network, app.project.points.values[0]
    drag(app, panel, [start, (-0.1, -0.5), (0.9, -0.5)])
    app.until(lambda: not tab.player.is_following)
    points = app.project.points
    assert points.values[0] == pytest.approx((0.9, -0.5), abs=0.01)
    expected = Perceptron().fit(points.values, points.labels).network_
    assert app.project.network.layers[0].tolist() == expected.layers[0].tolist()
    assert expected.layers[0].tolist() != first.layers[0].tolist()
    assert len(app.project.networks) == 1
    app.menu("Undo")
    app.until(lambda: not tab.player.is_following)
    assert app.project.network.layers[0].tolist() == first.layers[0].tolist()


def test_a_line_set_by_hand_stays_when_a_point_moves_and_training_goes_on_from_it(app):
    app.workspace.learn("AND", with_cloud(app.project, "and"))
    panel = app.figure("boundary")
    drag(app, panel, [(0.5, 0.4), (0.5, 0.5)])
    by_hand = app.project.network.layers[0]
    drag(app, panel, [(1, 1), (0.9, 0.9), (0.8, 0.8)])
    app.settle()
    assert app.project.network.layers[0] is by_hand
    app.menu("Undo")
    app.train()
    assert app.project.network_history.current.start[0].tolist() == by_hand.tolist()


def test_annealing_widens_the_margin(app):
    panel = plane_of(app, "Two clouds")
    tab = app.train()
    plain, points = panel.view.shown.margin.distance, app.project.points
    *weights, bias = app.project.network.layers[0][:, 0]
    assert plain == pytest.approx(np.abs(points.values @ weights + bias).min() / np.hypot(*weights), rel=1e-4)
    app.choose(tab.recipe, "annealed")
    app.train()
    assert panel.view.shown.margin.distance > plain


def test_a_click_asks_the_network_and_why_explains_it(app):
    panel = plane_of(app, "A ring")
    app.choose(app.tab("perceptron").recipe, "hidden")
    app.train()
    drag(app, panel, [(0.95, 0.95)])
    assert app.project.row == pytest.approx((0.95, 0.95), abs=0.01)
    (explanation,) = app.figure("why").view.explanations
    assert explanation.activation == pytest.approx(
        app.project.network.activations(app.project.row[None])[0, 1], abs=1e-3
    )


def test_a_table_has_a_plane_of_any_two_columns_named_bars_and_a_held_out_score(app):
    panel = plane_of(app, "Iris")
    app.train()
    assert panel.view.shown.names == ("petal length", "petal width")
    app.qtbot.keyClick(panel.across, Qt.Key.Key_Home)
    assert panel.view.shown.names == ("sepal length", "petal width")
    app.qtbot.keyClick(panel.up, Qt.Key.Key_Home)
    assert panel.view.shown.names == ("petal width", "sepal length")
    assert app.figure("weights").view.names == app.project.data.columns
    scores, tested = app.figure("scores").view, app.project.split[1]
    right = round(app.project.network.accuracy(tested) * len(tested))
    assert scores.accessibleName().startswith(f"Held-out rows: {right} right in {len(tested)}")
    assert np.trace(scores.grid.values) == right


@pytest.mark.parametrize(
    ("example", "recipe"), [("Iris", "adaline"), ("Four quadrants", "hidden"), ("Two clouds", "annealed")]
)
def test_every_figure_that_is_offered_can_be_drawn_and_reported(app, example, recipe):
    app.menu(example)
    tab = app.tab("perceptron")
    app.choose(tab.recipe, recipe)
    app.train()
    app.workspace.stimulus.set_level(0.2)
    for _ in "at rest", "after a step":
        for name in list(tab.figures.bar.titles):
            assert NETWORK_FIGURES[name].title == tab.figures.bar.titles[name]
            assert app.figure(name).grab()
        app.step(tab)
    noise = app.tab("noise")
    app.until(lambda: noise.headline.text())
    assert "fragile" not in noise.bar.titles
    export_project(app.project, "Title", Path("r.html"))
    assert "Decision boundary" in Path("r.html").read_text("utf-8")


def test_the_report_keeps_the_test_accuracy_of_data_that_is_no_longer_open(app):
    app.menu("Iris")
    app.train()
    accuracy = app.project.network.accuracy(app.project.split[1])
    app.menu("Two clouds")
    app.document.set(held_out=0.25)
    export_project(app.project, "Title", Path("r.html"))
    assert f"<td>{100 * accuracy:.1f}" in Path("r.html").read_text("utf-8")


def test_a_run_that_cannot_end_gives_way_to_the_next_move(app):
    plane_of(app, "Two clouds")
    tab = app.tab("perceptron")
    app.choose(tab.recipe, "hidden")
    app.document.set(training=app.project.training.changed(max_passes=1_000_000, noise=0))
    app.train()
    points = app.project.points
    on_a_rival, nudged = points.values.copy(), points.values + 0.001
    on_a_rival[points.labels.index("A")] = points.values[points.labels.index("B")]
    outcomes = []
    app.document.networks_changed.connect(lambda: outcomes.append(app.project.network.outcome))
    for values in on_a_rival, nudged:
        app.document.edit("Move", points=Dataset(values, points.labels))
    app.until(lambda: not tab.player.is_following)
    assert (outcomes[0], outcomes[-1]) == (None, "learned")


def test_many_hidden_cells_show_their_weights_in_one_grid_that_can_be_set_by_hand(app):
    app.menu("Iris")
    app.choose(app.tab("perceptron").recipe, "hidden")
    app.document.set(training=app.project.training.changed(max_passes=5))
    app.train()
    panel, layer = app.figure("weights"), app.project.network.layers[0]
    assert isinstance(panel.view, WeightGrid)
    assert panel.view.isVisible()
    export_project(app.project, "", Path("w.csv"), "weights")
    header, *rows = (line.split(",") for line in Path("w.csv").read_text("utf-8-sig").splitlines())
    assert [row[0] for row in rows] == [*app.project.network.columns, "θ"]
    assert float(rows[-1][header.index("3")]) == pytest.approx(-layer[-1, 2], rel=1e-3)
    app.click(panel.view, panel.view.cell(1, 2).center().toPoint())
    assert panel.editor.value.value() == pytest.approx(layer[1, 2], abs=1e-3)
