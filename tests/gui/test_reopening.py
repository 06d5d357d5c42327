"""What is on screen when a project is saved is there again when it is opened."""

import pytest

from retina_app import load_alphabet
from retina_app.alphabet import Alphabet
from retina_app.gui.look import theme

from helpers import ROOT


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
    app.document.append(
        "Add", Alphabet(app.document.drawing[None], ["+"])
    )  # it sorts before the digits, but came after them
    colours = [theme.label_colour(label) for label in "+09"]
    reopened(app, open_window, tmp_path / "a.retina")
    assert [theme.label_colour(label) for label in "+09"] == colours


def test_labels_get_their_colours_back_after_other_data(app):
    app.document.append("Add", Alphabet(app.document.drawing[None], ["+"]))
    colours = [theme.label_colour(label) for label in "+09"]
    app.document.edit("Other data", alphabet=load_alphabet("letters"), alphabet_name="Capitals")
    app.document.undo.undo()
    assert [theme.label_colour(label) for label in "+09"] == colours


def test_the_chosen_map_stays_on_show(app, open_window, tmp_path):
    for seed in 1, 2:
        app.document.set(mapping=app.project.mapping.changed(rows=3, columns=3, steps=200, seed=seed))
        app.train("kohonen")
    app.tab("kohonen").player.choose(1)
    again = reopened(app, open_window, tmp_path / "a.retina")
    player = again.tab("kohonen").player
    again.until(lambda: player.scene and player.scene.map)
    assert player.shown.plan.settings.seed == 1


def test_a_network_too_wide_for_a_retina_is_shown_and_reported_beside_other_data(app, tmp_path):
    app.window.files.open([ROOT / "tests/samples/2.0.0/library-flat.retina"])
    app.document.edit("Other data", alphabet=load_alphabet("letters"), alphabet_name="Capitals")
    assert app.project.network.size.cells == 97
    assert app.figure("weights").isVisible()
    with app.answering(tmp_path / "r.html"):
        app.menu("Report")
    assert "<h2>library-flat" in (tmp_path / "r.html").read_text("utf-8")
