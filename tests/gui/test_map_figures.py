"""The Kohonen tab shows one figure at a time, from the table that exports use too."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QRectF

from retina_app.gui.export.figures import figure_names
from retina_app.gui.export.subject import FigureData
from retina_app.gui.kohonen.figures import MAP_FIGURES
from retina_app.gui.views import legend

from helpers.map_window import on_show, show, unfold_curves
from helpers.tables import write_towns


def share_of_window(app, widget):
    app.qtbot.wait(20)
    return widget.width() * widget.height() / (app.window.width() * app.window.height())


def test_the_knot_on_show_before_training_is_the_one_that_training_starts_from(app):
    tab = app.tab("kohonen")
    app.set(tab.panel.mapping, "rows", "4")
    knot = tab.space.scene.map.weights
    assert "knot" in tab.guide.text()
    assert list(tab.bar.titles) == ["lattice"]
    assert app.project.map is None
    app.train("kohonen")
    assert "knot" not in tab.guide.text()
    tab.player.seek(0)
    app.until(lambda: tab.player.step == 0)
    assert np.array_equal(tab.space.scene.map.weights, knot)


def test_the_sentence_names_the_phase_on_show(app):
    tab = app.train("kohonen")
    for start, name in zip(tab.player.run.phases.starts, ["Ordering", "Refinement", "Fine tuning"], strict=True):
        tab.player.seek(start + 1)
        app.settle()
        assert tab.guide.text().startswith(name)


def test_the_small_plots_are_folded_and_each_can_become_the_figure(app):
    tab = app.train("kohonen")
    assert not tab.details.isVisible()
    plot = unfold_curves(app, tab)["radius"]
    app.click(plot.viewport())
    assert tab.current == "radius"
    app.click(tab.bar.fill)
    assert share_of_window(app, on_show(tab)) > 0.7
    assert np.array_equal(on_show(tab).curves[0].y, plot.curves[0].y)


@pytest.mark.parametrize("example", ["islands", "cities", "sunset"])
def test_the_window_and_the_exports_offer_the_same_figures(app, example):
    app.window.files.open_map_example(example)
    tab = app.train("kohonen")
    exported = [name for name in figure_names(FigureData(app.project)) if name in MAP_FIGURES]
    offered = [name for name in tab.bar.titles if MAP_FIGURES[name].is_exported]
    assert offered == [name for name in exported if not MAP_FIGURES[name].series]
    assert ("picture" in offered) == (example == "sunset")


def test_a_line_in_the_table_adds_a_figure_to_the_window(app, monkeypatch):
    monkeypatch.setitem(MAP_FIGURES, "other", replace(MAP_FIGURES["hits"], title="Other"))
    assert show(app, app.train("kohonen"), "other").heading == "Other · Square · 10×10"


def test_a_step_shows_its_table_before_training_and_its_groups_after(app):
    app.window.resize(1366, 768)
    write_towns()
    app.menu("Course")
    app.window.files.open([Path("towns.csv")])
    tab = app.tab("kohonen")
    app.workspace.layout.show_only(["groups", "table"])
    app.settle()
    model = on_show(tab).model()
    assert model.rowCount() == 60
    assert model.index(2, model.header.index("town")).data() == "t2"
    tab.player.toggle(full_speed=True)
    app.settle()
    assert tab.current == "groups"
    assert share_of_window(app, on_show(tab)) >= 0.4


def test_on_a_projector_every_figure_has_most_of_the_window(app):
    tab = app.train("kohonen")
    app.menu("Projector")
    app.qtbot.wait(20)
    tab = app.window.frame.tab("kohonen")
    for name in tab.bar.titles:
        show(app, tab, name)
        assert share_of_window(app, tab.stack) >= 0.7, name


def test_the_legend_never_covers_the_samples(app, monkeypatch):
    written = []
    monkeypatch.setattr(legend, "write", lambda _, box, *__: written.append(box))
    tab = app.tab("kohonen")
    app.choose(tab.source.kind, "alphabet")
    app.settle()
    space = show(app, tab, "lattice")
    for size in (900, 400), (420, 400):
        written.clear()
        space.resize(*size)
        space.image(zoom=1)
        points = space.on_screen(space.scene.projection.cloud)
        samples = QRectF(*points.min(axis=0), *np.ptp(points, axis=0))
        assert len(written) == 2 * 11
        assert not any(map(samples.intersects, written))


def test_the_constant_recipe_offers_one_rate_and_one_radius_and_has_no_phases(app):
    tab = app.tab("kohonen")
    app.choose(tab.panel.recipe, "constant")
    app.set(tab.panel.mapping, "rate", "0.2")
    app.train("kohonen")
    assert set(unfold_curves(app, tab)["rate"].curves[0].y) == {0.2}
    assert tab.player.timeline()[1] == [(0, "")]
    tab.player.seek(10)
    app.settle()
    assert tab.guide.text().startswith("Each sample pulls")


def test_each_figure_of_a_table_can_be_painted_before_its_winners_are_known(app):
    app.menu("Imaginary islands")
    tab = app.train("kohonen")
    app.settle()
    for name in list(tab.bar.titles):
        view, moment = show(app, tab, name), tab.player.moment()
        view.show_moment(replace(moment, scene=replace(moment.scene, fit=None, grouping=None)))
        assert not view.grab().isNull()
