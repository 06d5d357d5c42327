"""What is on screen when a project is saved is there again when it is opened."""

import pytest

from retina_app.gui.look import theme
from retina_app.gui.state.edits import AlphabetEdits


def reopened(app, open_window, path):
    with app.answering(path):
        app.window.files.save_as()
    (again := open_window()).window.files.open([path])
    return again


def test_the_test_curve_is_kept(app, open_window, tmp_path):
    app.window.files.open_example("digits-noisy")
    app.document.set(held_out=0.25)
    app.train("perceptron")
    result = app.project.network_history.current
    tested = app.project.split[1]
    wrong = len(result.network.wrong_outputs(tested.patterns, tested.targets)) / len(tested)
    assert result.test_curve.points[-1] == (result.network.step, pytest.approx(wrong))
    again = reopened(app, open_window, tmp_path / "a.retina")
    assert again.project.network_history.current.test_curve == result.test_curve


def test_labels_keep_their_colours(app, open_window, tmp_path):
    AlphabetEdits(app.document).add("+")  # it sorts before the digits, but came after them
    colours = [theme.label_colour(label) for label in "+09"]
    reopened(app, open_window, tmp_path / "a.retina")
    assert [theme.label_colour(label) for label in "+09"] == colours
