"""The network drawn, explained, stepped through and set by hand."""

import numpy as np
import pytest
from PySide6.QtCore import QRectF, Qt

from retina_app import load_alphabet, load_project, recipe
from retina_app.analysis.activity import Link, NetworkActivity
from retina_app.analysis.explanation import explain
from retina_app.gui.perceptron.diagram_layout import lay_out
from retina_app.gui.perceptron.wording import headline
from retina_app.gui.views.pixels import cell_box
from retina_app.language import number
from retina_app.learning.perceptron.training import Training

from helpers.driver import point


def titles(figures):
    return list(figures.bar.titles.values())


def bold(diagram):
    return {each.link(k) for each in diagram.links(diagram.focus) if each.bold for k in range(len(each.values))}


def at_cell(diagram, column, index):
    return point(*diagram.zoom * diagram.arrangement().columns[column].places[index])


@pytest.mark.parametrize("name", ["constant", "robust", "hidden", "handwriting"])
def test_an_explanation_adds_up_to_the_real_activation(digits, name):
    network = recipe(name).fit(digits.patterns, digits.labels).network_
    for drawing in [*digits.patterns[::3], *load_alphabet("digits-noisy").patterns[::9]]:
        found = [explain(network, drawing, output) for output in range(10)]
        np.testing.assert_allclose(
            [each.activation for each in found], network.activations(drawing[None])[0], atol=1e-3
        )
        assert all(each.contributions[drawing == 1].any() for each in found)
        assert name == "handwriting" or not any(each.contributions[drawing == 0].any() for each in found)
    assert network.settings.inputs.nearest(digits, digits.patterns[9], 3)[0] == 9


def test_figures_appear_only_when_they_apply(app):
    tab = app.tab("perceptron")
    assert titles(tab.figures) == ["Errors", "Network", "Weights", "Rate explorer"]
    assert min(app.figure("errors").view.item.getAxis("left").tickValues(-2, 10, 300)[0][1]) == 0
    app.choose(tab.recipe, "robust")
    app.train()
    assert titles(tab.figures) == ["Errors", "Network", "Weights", "Why?", "Temperature", "Rate explorer"]
    assert not app.figure("errors").below
    assert [number(value, spec) for value, spec in ((-0.001, ".2f"), (-0.001, "+.2f"), (-0.01, ".2f"))] == [
        "0.00",
        "0.00",
        "-0.01",
    ]


def test_the_diagram_shows_the_links_of_the_cell_under_the_pointer_or_the_keys(app):
    app.menu("Capitals")
    app.train()
    diagram = app.figure("network").view
    assert bold(diagram) == {Link(0, source, 0) for source in range(31)}
    assert "“A” fires" in headline(diagram.activity, None)
    app.qtbot.mouseMove(diagram, at_cell(diagram, 0, 7))
    app.until(lambda: bold(diagram) == {Link(0, 7, target) for target in range(26)})
    app.qtbot.keyClick(diagram, Qt.Key.Key_Down)
    assert bold(diagram) == {Link(0, source, 1) for source in range(31)}
    outputs = diagram.arrangement().columns[-1]
    gaps = np.linalg.norm(outputs.places[:, None] - outputs.places, axis=2) + 99 * np.eye(26)
    assert gaps.min() >= 2 * outputs.radius > 14


def test_the_diagram_follows_the_timeline_and_can_be_drawn_on_when_it_fills_the_window(app):
    tab = app.train()
    diagram = app.figure("network").view
    app.click(tab.figures.bar.fill)
    app.until(lambda: diagram.width() > 1200 and diagram.height() > 480)
    app.click(diagram, at_cell(diagram, 0, 12))
    assert app.document.drawing[2, 2] == diagram.activity.answers[0][12] == 1
    app.qtbot.keyClick(tab.timeline.slider, Qt.Key.Key_Home)
    app.until(lambda: np.abs(diagram.activity.layers[0]).max() <= 0.05)
    app.shortcut("Esc")
    assert app.editor.isVisible()
    assert tab.figures.strip.isVisible()


def test_why_shows_sums_that_add_up_for_any_rival(app):
    figures = app.train().figures
    app.pick(1)
    app.menu("Shift left")
    app.tab("noise")
    app.click(app.editor.verdict.why)
    why = figures.panel("why")
    assert why.isVisible()
    assert why.view.grab()
    why.rival.setCurrentText("1")
    why.rival.activated.emit(2)
    activations = app.project.network.activations(app.document.drawing[None])[0]
    for explanation, output in zip(why.view.explanations, (4, 1), strict=True):
        (_, total), (_, threshold), (_, result) = why.view.lines(explanation)
        assert total - threshold == pytest.approx(result) == pytest.approx(activations[output], abs=0.005)
        assert total == pytest.approx((explanation.weights * app.document.drawing).sum(), abs=0.011)
    app.until(lambda: why.nearest.labels[:1] == ["4"])


def test_a_step_tells_one_story_and_gives_the_drawing_back(app, digits):
    tab, verdict = app.tab("perceptron"), app.editor.verdict
    app.stroke((2, 1), (2, 3))
    mine, before = app.document.drawing, tab.player.untrained.layers[0]
    app.step(tab)
    step, diagram = tab.player.presentation, app.figure("network").view
    assert np.array_equal(app.workspace.stimulus.shown, digits.patterns[step.index])
    assert diagram.activity.step is step
    assert verdict.bars.activations is step.activations
    assert app.editor.presented.text() == f"Presented: “{step.target}”"
    changed = tab.player.network.layers[0] != before
    assert bold(diagram) == {Link(0, *pair) for pair in np.argwhere(changed).tolist()}
    assert diagram.grab()
    app.click(app.editor.give_back)
    assert app.workspace.stimulus.shown is mine
    assert diagram.activity.step is None


def test_a_step_through_a_hidden_layer_shows_the_real_changes(digits):
    run = Training.on(digits, recipe("hidden", noise=0).settings)
    before = run.advance(run.start(), 5)
    after = run.advance(before, 1)
    activity = NetworkActivity.during(after.network, after.presentation)
    for layer in 0, 1:
        np.testing.assert_allclose(
            activity.strengths(layer), after.network.layers[layer] - before.network.layers[layer], atol=1e-6
        )


def test_a_weight_and_a_threshold_set_by_hand_then_trained_on(app, tmp_path):
    app.train()
    panel, learned = app.figure("weights"), app.project.network
    _, area, slot = panel.view.places(QRectF(panel.view.rect()))[0]
    app.click(panel.view, panel.view.note_box(area, slot).center().toPoint())
    assert panel.editor.name.text() == "Threshold of “0”"
    app.type(panel.editor.value, "9\r")
    app.until(lambda: panel.editor.errors.text() == "1 error in 10")
    assert app.editor.verdict.headline.text() == "Unknown"
    assert app.project.networks[0] is learned
    _, area, _ = panel.view.places(QRectF(panel.view.rect()))[0]
    app.click(panel.view, cell_box(area, (6, 5), 0, 0).center().toPoint())
    app.type(panel.editor.value, "0,5\r")
    by_hand = app.project.network.layers[0]
    assert (by_hand[0, 0], by_hand[-1, 0]) == (0.5, -9)
    assert len(app.project.networks) == 2
    app.train()
    assert [each.method() for each in app.project.network_history.results][1:] == [
        "Set by hand",
        "By hand, then Constant rate",
    ]
    assert app.project.network.outcome == "learned"
    assert app.project.network.layers[0][-1, 0] < -5
    with app.answering(tmp_path / "a.retina"):
        app.menu("Save")
    assert np.array_equal(load_project("a.retina").network_history.current.start[0], by_hand)
    app.menu("Undo")
    app.menu("Undo")
    assert app.project.network is learned
    assert len(app.project.networks) == 2


def test_projector_mode_keeps_the_page_and_gives_it_the_room(app):
    figures = app.train().figures
    app.figure("why")
    width = figures.width()
    app.menu("Projector")
    app.qtbot.wait(30)
    figures = app.window.frame.tab("perceptron").figures
    assert figures.panel("why").isVisible()
    assert figures.width() > 1.2 * width
    app.shortcut("Escape")
    assert app.window.frame.tab("perceptron").recipe.isVisible()


def test_and_is_set_by_hand_on_one_output_even_without_enter(app):
    app.window.files.open_example("and")
    panel = app.figure("network")
    app.activate()
    for source in range(3):  # both weights, then the always-on link: 10 and 01 lie on the line
        panel.editor.select(Link(0, source, 1))
        panel.editor.value.setFocus()
        app.type(panel.editor.value, ["1\r", "1", "-1"][source])
    app.figure("boundary")
    network, alphabet = app.project.network, app.project.alphabet
    assert network.layers[0][:, 1].tolist() == [1, 1, -1]
    assert not len(network.wrong_outputs(alphabet.patterns, alphabet.targets))


def test_a_step_among_many_outputs_draws_its_target_and_offers_no_other_story(app):
    app.menu("Capitals")
    tab = app.tab("perceptron")
    app.step(tab)
    step, diagram = tab.player.presentation, app.figure("network").view
    outputs = lay_out(diagram.activity, QRectF(0, 0, 400, 60), 50).columns[-1]
    assert step.target in outputs.drawn
    assert len(outputs.drawn) < 26
    assert app.editor.verdict.why.isHidden()


def test_xor_gets_its_small_hidden_layer_however_it_is_reached(app):
    app.choose(app.tab("perceptron").recipe, "hidden")
    app.window.files.open_example("xor")
    assert app.project.training.rule.hidden == 4
    app.menu("Digits")
    assert app.project.training.rule.hidden == 32
