import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt

from retina_app import Perceptron, load_alphabet, recipe
from retina_app.formats.examples import example_path

from helpers.driver import point


def start_a_long_run(app):
    app.window.files.open_example("xor")
    tab = app.tab("perceptron")
    app.set(tab.form, "max_passes", "10000000")
    app.click(tab.run_controls.play)
    app.until(lambda: tab.player.step > 4)
    return tab


def test_stepping_pausing_and_pacing_give_the_librarys_run(app, digits):
    tab = app.tab("perceptron")
    app.step(tab)
    app.step(tab, tab.run_controls.whole_pass)
    assert tab.timeline.position.text() == "pass 1"
    app.click(tab.run_controls.play)
    app.until(lambda: tab.player.step > 20)
    app.click(tab.run_controls.play)
    assert tab.run_controls.play.text() == "Resume"
    app.train()
    expected = Perceptron().fit(digits.patterns, digits.labels)
    assert np.array_equal(app.project.network.layers[0], expected.network_.layers[0])
    assert app.figure("errors").view.curves[0].y.tolist() == expected.errors_
    assert len(app.project.networks) == 1


def test_two_clicks_give_the_courses_figure_and_hovering_reads_it(app):
    tab = app.train()
    app.choose(tab.recipe, "decaying")
    app.train()
    assert [(curve.name, curve.colour.alphaF() < 1) for curve in app.figure("errors").view.curves] == [
        ("Constant rate", True),
        ("Decaying rate", False),
    ]
    first, second = (f"{network.errors[3]}" for network in app.project.networks)
    assert app.figure("errors").view.reading(QPointF(*app.figure("errors").view.pixels([4, 5]))) == [
        "pass 4",
        f"Constant rate: {first}",
        f"Decaying rate: {second}",
    ]
    app.click(tab.run_controls.reset)
    assert app.project.network is None
    assert len(app.figure("errors").view.curves) == 2
    assert app.editor.verdict.headline.text() == "Not trained yet"


def test_a_step_shows_the_rule_with_its_real_numbers(app, digits):
    tab = app.tab("perceptron")
    app.step(tab)
    before = tab.player.network.layers[0]
    app.step(tab)
    seen = np.append(digits.flat[tab.player.presentation.index], 1)
    correction = app.figure("correction")
    table = correction.table()
    _, sums, thresholds, wanted, given, changes = map(np.array, zip(*table[1:], strict=True))
    assert correction.isVisible()
    assert correction.grab()
    np.testing.assert_allclose(sums, seen[:-1] @ before[:-1], atol=1e-6)
    assert np.array_equal(given, sums > thresholds)
    np.testing.assert_allclose(changes, 0.1 * (wanted - given))
    np.testing.assert_allclose(tab.player.network.layers[0] - before, np.outer(seen, changes), atol=1e-6)


def test_the_timeline_rewinds_weights_and_recognition(app, digits):
    tab = app.train()
    weights = app.figure("weights").view
    app.qtbot.keyClick(tab.timeline.slider, Qt.Key.Key_Home)
    for _ in range(3):
        app.qtbot.keyClick(tab.timeline.slider, Qt.Key.Key_Right)
    app.until(lambda: tab.player.step == 30 and not tab.player.task.busy)
    third = Perceptron(max_passes=3).fit(digits.patterns, digits.labels)
    assert np.array_equal(weights.pictures[7].values.ravel(), third.weights_[7])
    assert np.array_equal(app.editor.verdict.bars.activations, third.activations(digits.patterns[:1])[0])
    assert app.project.network.outcome == "learned"


def test_settings_take_a_comma_and_refuse_nonsense(app):
    form = app.tab("perceptron").form
    app.set(form, "rate", "0,75")
    for wrong in "-1", "nan", "fast":
        app.set(form, "rate", wrong)
        assert form.problem.isVisible()
        assert wrong in form.problem.text()
    app.set(form, "max_passes", "auto")
    assert (app.project.training.rate, app.project.training.max_passes) == (0.75, None)


def test_editing_during_a_run_stops_it_and_marks_it_out_of_date(app):
    tab = start_a_long_run(app)
    app.pick(0)
    app.menu("Delete")
    assert not tab.player.playing
    assert "out of date" in tab.banner.text.text()
    app.menu("Undo")
    assert tab.banner.isHidden()
    assert tab.run_controls.play.text() == "Resume"


@pytest.mark.parametrize("leave", ["open", "quit", "stop"])
def test_leaving_a_run_is_safe(app, leave):
    tab = start_a_long_run(app)
    with app.answering(*([] if leave == "stop" else ["Don't save"])):
        {"open": lambda: app.menu("Digits"), "quit": app.window.close, "stop": tab.run_controls.stop.click}[leave]()
    app.qtbot.wait(50)
    assert not tab.player.playing
    assert app.window.frame.status.text().startswith("Stopped after") == (leave == "stop")
    assert (app.project.network is None) == (leave == "open")


def test_a_failure_is_diagnosed_and_cured(app):
    app.window.files.open_example("xor")
    tab = app.train()
    app.until(lambda: tab.banner.action.text() == "Use a hidden layer")
    assert app.editor.gallery.flagged == {0, 1, 2, 3}
    assert tab.figures.current == "boundary"
    app.click(tab.banner.action)
    app.until(lambda: app.project.network and app.project.network.outcome == "learned")
    assert not app.editor.gallery.flagged
    assert tab.banner.isHidden()


def test_too_few_passes_are_diagnosed_as_such(app):
    tab = app.tab("perceptron")
    app.set(tab.form, "max_passes", "2")
    app.train()
    assert app.window.frame.status.text().startswith("Pass limit reached after 2 passes")
    app.until(lambda: "more passes would do" in tab.banner.text.text())


def test_a_probabilistic_network_shows_chances_and_can_be_sampled(app):
    tab = app.tab("perceptron")
    app.choose(tab.recipe, "annealed")
    app.train()
    assert [curve.name for curve in app.figure("errors").below["schedule"].curves] == ["temperature T"]
    temperature = app.figure("temperature")
    assert "T = 0.10" in app.editor.verdict.detail.text()
    assert temperature.value.text() == "T = 0.10"
    temperature.slider.setValue(40)
    assert temperature.view.curves[1].y.max() == pytest.approx(1 / 8)  # the slope at T = 2
    app.click(app.editor.verdict.sample)
    assert app.editor.verdict.detail.text().startswith("0 ×")
    assert app.editor.verdict.headline.text() == "Recognised: 0"


def test_a_cell_of_the_rate_explorer_gives_its_settings(app):
    explorer = app.figure("rates")
    app.click(explorer.start)
    app.until(lambda: not app.workspace.exploration.task.busy)
    assert (app.workspace.exploration.value.seeds, explorer.view.grid.values[5, 11]) == (50, 9)
    app.click(explorer.view, (explorer.view.cell(5, 11).center() * explorer.view.zoom).toPoint())
    assert app.project.training == recipe("decaying").settings
    assert not app.workspace.exploration.out_of_date
    app.document.set(training=recipe("adaline").settings)
    assert app.workspace.exploration.out_of_date


def test_the_noise_tab_compares_networks_and_opens_their_failures(app):
    noise = app.tab("noise")
    assert noise.train.isVisible()
    app.choose(app.train().recipe, "robust")
    app.train()
    app.tab("noise")
    app.until(lambda: noise.headline.text().startswith("Accuracy: 100.0"))
    assert not noise.verdicts.isVisible()
    app.qtbot.keyClick(noise.level.slider, Qt.Key.Key_PageUp)
    assert app.workspace.stimulus.level == 0.1
    right = noise.comparison.learned.shares["right"][1, 4]
    app.until(lambda: f"{100 * right:.1f}" in noise.explanation.text())
    noise.bar.tabs.setCurrentIndex(2)
    page = noise.confusion
    plain, robust, limit = noise.accuracy.curves
    assert plain.y[4] < 80 < 91 < robust.y[4] < limit.y[4] + 0.3
    app.click(page.map, (page.map.cell(5, 6).center() * page.map.zoom).toPoint())
    app.until(lambda: page.examples.labels[:1] == ["5"] and "“6”" in page.title.text() and not page.search.task.busy)
    app.click(page.examples.viewport(), point(20, 20))
    assert app.editor.verdict.bars.activations.argmax() == 6
    noise.bar.tabs.setCurrentIndex(3)
    app.until(lambda: np.array_equal(noise.fragile.pattern, app.document.drawing))
    app.choose(noise.form.editors["kind"], "shifts")
    app.until(lambda: len(noise.accuracy.curves) == 2)


def test_test_patterns_get_their_own_curves(app, tmp_path):
    app.menu("Noisy digits")
    noise = app.tab("noise")
    app.choose(noise.chooser.source, "share")
    app.train()
    assert app.project.network.pattern_count == 40
    assert app.figure("errors").view.curves[-1].name.startswith("test patterns")
    app.tab("noise")
    with app.answering(example_path("digits")):
        app.choose(noise.chooser.source, "file")
    app.until(lambda: noise.comparison)
    assert noise.accuracy.curves[1].name == "test: Constant rate (out of date)"
    assert noise.accuracy.curves[1].y[0] == 100 * app.project.network.accuracy(load_alphabet("digits"))


def test_a_network_is_not_tested_on_patterns_that_it_learned(app):
    app.menu("Noisy digits")
    app.train()
    noise = app.tab("noise")
    app.choose(noise.chooser.source, "share")
    app.until(lambda: noise.comparison)
    assert noise.comparison.tested is None
    app.until(lambda: noise.headline.text().startswith("Accuracy"))
    app.click(noise.banner.action)
    app.until(lambda: noise.headline.text().startswith("Test accuracy"))
    assert noise.comparison.tested.networks == [app.project.network]
