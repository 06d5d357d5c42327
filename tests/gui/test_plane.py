"""The plane: its line dragged by hand, its geometry, and what it shows of a step."""

import numpy as np
import pytest

from retina_app import load_alphabet, recipe
from retina_app.analysis.plane import Plane, grid, hidden_plane, zero_contour


def drag(app, view, *places):
    app.drag(view, *(view.position(place).toPoint() for place in places))


def place_of(view, x1, x2):
    return complex(*view.shown.plane.places(np.array([[x1, x2]]))[0])


@pytest.mark.parametrize("ends", [[(1.25, 0.25), (0.25, 1.25)], [(0.25, 1.25), (1.25, 0.25)]])
def test_a_line_dragged_between_the_points_faces_the_right_way_whichever_grip_goes_where(app, ends):
    app.window.files.open_example("and")
    view = app.figure("boundary").view
    drag(app, view, 0.5 + 0.5j, 0.5 + 0.5j)
    targets = [place_of(view, *end) for end in ends]
    drag(app, view, view.shown.line.grips[0], targets[0])
    drag(app, view, max(view.shown.line.grips, key=lambda grip: abs(grip - targets[0])), targets[1])
    drag(app, view, place_of(view, 0.75, 0.75), place_of(view, 0.76, 0.76))
    assert len(view.shown.wrong) == 0
    drag(app, view, place_of(view, 0.75, 0.75), place_of(view, 0.25, 0.25))
    gate = load_alphabet("or")
    assert (app.project.network.activations(gate.patterns).argmax(axis=1) == gate.targets).all()
    assert len(app.project.networks) == 1


def test_step_leaves_the_earlier_lines_behind(app):
    app.window.files.open_example("and")
    tab, view = app.tab("perceptron"), app.figure("boundary").view
    lines = [view.shown.line]
    for _ in range(8):
        app.step(tab)
        if view.shown.line != lines[-1]:
            lines.append(view.shown.line)
    assert len(lines) > 2
    assert list(view.earlier_lines) == lines[:-1][-6:]
    assert view.grab()


@pytest.mark.parametrize("cells", [2, 4])
def test_in_the_hidden_space_a_line_parts_xor(app, cells):
    app.window.files.open_example("xor")
    tab = app.tab("perceptron")
    app.choose(tab.recipe, "hidden")
    app.set(tab.form, "hidden", str(cells))
    app.train()
    network, corners = app.project.network, app.project.split[0].values.astype(float)
    moved, _ = hidden_plane(network, corners, corners)
    np.testing.assert_allclose(
        hidden_plane(network, corners, moved)[1][:, -1], network.activations(corners)[:, -1], atol=1e-3
    )
    assert ((moved > 0) & (moved < 1)).all()
    assert tab.figures.current == "boundary"
    assert tab.figures.grab()


def test_a_network_restricted_to_a_plane_gives_the_same_answers():
    values = np.random.default_rng(0).normal(size=(30, 5)) * (1, 50, 2, 3, 4) + 100
    network = recipe("hidden", standardise=True, max_passes=5).fit(values, np.arange(30) % 3).network_
    plane = Plane.around(values, (3, 1))
    expected = network.activations(plane.rows(grid(5)))
    np.testing.assert_allclose(plane.restrict(network).activations(grid(5)), expected, atol=1e-3)


def test_a_contour_follows_a_circle():
    segments = zero_contour((np.linalg.norm(grid(60) - (0.5, 0.4), axis=1) - 0.3).reshape(60, 60))
    np.testing.assert_allclose(np.linalg.norm(segments - (0.5, 0.4), axis=2), 0.3, atol=1e-3)
    assert np.linalg.norm(np.diff(segments, axis=1), axis=2).sum() == pytest.approx(2 * np.pi * 0.3, rel=0.01)


def test_a_plane_through_a_table_passes_through_rows_that_its_two_columns_decide():
    pair = np.random.default_rng(0).normal(size=(30, 2)) * (1, 50)
    values = np.column_stack([pair[:, 1], pair @ (2, 0.1) + 7, pair[:, 0]])
    plane, weights = Plane.around(values, (2, 0)), np.array([0.3, -1, 2, 0.5])
    places = plane.places(values)
    np.testing.assert_allclose(plane.rows(places), values, atol=1e-8)
    sides = [plane.line(weights).distance(complex(*place)) > 0 for place in places]
    assert sides == (values @ weights[:-1] + weights[-1] > 0).tolist()
