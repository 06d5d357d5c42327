"""What the network's figures say, and how they leave the window."""

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QFontMetrics

from retina_app import recipe
from retina_app.analysis.activity import Link
from retina_app.analysis.noise import NoiseSettings
from retina_app.gui.look import theme
from retina_app.gui.perceptron.wording import sum_in_words
from retina_app.gui.views.legend import Entry, Legend, row_height
from retina_app.gui.views.plot import Curve, Plot
from retina_app.project.comparison import Comparison
from retina_app.project.work import Project


@pytest.mark.parametrize("count", [1, 3, 17])
@pytest.mark.parametrize("size", [(720, 420), (400, 90)])
def test_a_legend_stays_above_the_curves_and_inside_the_plot(qtbot, count, size):
    qtbot.addWidget(plot := Plot("Title", "x"))
    plot.show_curves([Curve(f"A rather long name {k}", [0, 1], [k, 1], QColor("red")) for k in range(count)], (0, 1))
    plot.resize(*size)
    plot.show()
    axes = plot.item.vb.sceneBoundingRect()
    assert all(box.bottom() <= axes.top() for box in plot.legend.boxes)
    assert all(box.right() <= plot.width() for box in plot.legend.boxes)
    assert axes.height() > 0.25 * plot.height()
    if size[1] > 400:
        assert len(plot.legend.boxes) == count


@pytest.mark.parametrize("name", ["errors", "weights", "why", "network"])
def test_a_figure_leaves_a_dark_window_as_it_would_leave_a_light_one(app, name):
    app.train()
    light = app.figure(name).view.image()
    app.menu("Dark")
    app.qtbot.wait(20)
    view = app.figure(name).view
    printed = view.image()
    for x, y in [(3, 3), *((k * light.width() // 7, k * light.height() // 7) for k in range(1, 7))]:
        assert printed.pixelColor(x, y).lightness() == pytest.approx(light.pixelColor(x, y).lightness(), abs=8)
    assert theme.colours is theme.DARK


def test_no_sum_is_said_to_be_above_the_same_number():
    assert sum_in_words("A", 0.001, 0) == "A fires: its sum is only just above its threshold, 0.00."
    assert "its sum, 0.01, is above its threshold, 0.00" in sum_in_words("A", 0.01, 0)


def test_the_always_on_link_takes_the_number_that_is_typed(app):
    panel = app.figure("network")
    panel.editor.select(Link(0, 30, 2))
    panel.editor.value.lineEdit().setText("−0.5")
    panel.editor.select(Link(0, 4, 2))
    assert app.project.network.layers[0][30, 2] == -0.5
    assert app.project.network.layers[0][4, 2] != -0.5


def test_step_leaves_the_figure_where_it_is(app):
    tab = app.train()
    app.figure("why")
    app.step(tab)
    assert tab.figures.current == "why"
    explained = tab.figures.panel("why").view.explanations[0]
    assert explained.activation == pytest.approx(tab.player.presentation.activations.max(), abs=1e-6)


@pytest.mark.parametrize("name", ["constant", "robust", "hidden", "adaline"])
def test_one_correction_shows_the_weights_before_and_after(app, name):
    tab = app.tab("perceptron")
    app.choose(tab.recipe, name)
    start = tab.player.untrained.layers[-1]
    app.step(tab)
    view = app.figure("correction")
    inputs, before, after = view.weights()
    assert before.tolist() == start[:, view.output].tolist()
    assert after - before == pytest.approx(inputs * tab.player.presentation.corrections[view.output], abs=1e-6)
    assert "It becomes" in view.example()
    assert view.grab()


def test_curves_of_other_data_leave_the_plot(app):
    app.train()
    app.pick(0)
    app.menu("Delete")
    assert [curve.name for curve in app.figure("errors").view.curves] == ["Constant rate (out of date)"]
    app.train()
    assert [curve.name for curve in app.figure("errors").view.curves] == ["Constant rate"]


def test_adaline_shows_its_squared_error_its_targets_and_the_rates_that_diverge(app):
    tab = app.tab("perceptron")
    app.choose(tab.recipe, "adaline")
    app.step(tab)
    assert {row[3] for row in app.figure("correction").table()[1:]} == {-1, 1}
    app.train()
    assert app.figure("errors").below["loss"].curves[0].y.tolist() == app.project.network.losses.tolist()
    app.set(tab.form, "max_passes", "20")
    explorer = app.figure("rates")
    app.click(explorer.start)
    app.settle()
    grid = explorer.view.grid
    assert grid.crossed[-1, -1]
    assert not grid.crossed[-1, 0]
    assert "diverge" in grid.tip(11, 11)
    assert explorer.grab()


def test_a_slow_network_gets_a_rough_noise_curve_first(digits):
    network = recipe("handwriting", max_passes=2).fit(digits.patterns, digits.labels).network_
    project = Project(digits, noise=NoiseSettings(trials=11)).with_result(network)
    rough, fine = (each.learned for each in Comparison.refined(project))
    assert (rough.trials.count, fine.trials.count) == (100, 110)
    assert set(rough.levels) < set(fine.levels)
    assert rough.accuracy[0, 0] == fine.accuracy[0, 0]


def test_a_legend_counts_the_classes_that_it_has_no_room_for(qapp):
    entries = [Entry(f"class {k}", "red") for k in range(500)]
    legend = Legend(entries, QFontMetrics(qapp.font()), QRectF(0, 0, 300, 2 * row_height()))
    *named, rest = legend.entries
    assert named == entries[: len(named)]
    assert rest.text == f"and {500 - len(named)} more"
    assert len(legend.boxes) == len(legend.entries) > 2


def test_a_step_that_needs_a_trained_network_says_how_to_get_one(app):
    app.workspace.layout.show_only(["why"])
    figures = app.tab("perceptron").figures
    assert "F5" in figures.panel(figures.current).view.hint
    app.workspace.perceptron.speed = float("inf")
    app.shortcut("F5")
    app.until(lambda: figures.current == "why")


def test_the_settings_are_headed_by_the_recipe_in_use(app):
    tab = app.tab("perceptron")
    app.document.set(training=app.project.training.with_recipe("adaline", app.project.data))
    assert tab.recipe_title.text() == "Adaline"
