from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import Qt

from retina_app import KohonenMap, load_project
from retina_app.colours import LIGHT
from retina_app.gui.editor.verdict import VerdictPanel
from retina_app.gui.kohonen.map_view import class_colours
from retina_app.gui.state import playback
from retina_app.learning.maps.settings import MapSettings
from retina_app.sources.shapes import SHAPES

from helpers.driver import point
from helpers.map_window import at, on_show, show, unfold_curves
from helpers.tables import rows_of, texts_of, write_towns


def test_the_window_gives_the_librarys_map_and_can_rewind_it(app, monkeypatch):
    monkeypatch.setattr(playback, "KEPT_BYTES", 4000)  # room for five snapshots
    tab = app.train("kohonen")
    final = KohonenMap().fit(SHAPES["square"].points(3000)).map_.weights
    assert np.array_equal(tab.player.scene.map.weights, final)
    assert len(tab.player.playback._kept) < 8
    assert all(len(plot.curves[0].x) > 50 for plot in unfold_curves(app, tab).values())
    app.click(tab.timeline.slider, point(30, 8))
    app.until(lambda: tab.player.step < 100 and not tab.player.task.busy)
    app.step(tab)
    assert len(tab.player.scene.map.update.neighbours) > 40
    assert tab.space.moment.is_detailed
    app.train("kohonen")
    assert np.array_equal(tab.player.scene.map.weights, final)


@pytest.mark.parametrize("kind", [*SHAPES, "drawing", "alphabet"])
def test_every_source_unfolds_in_every_view(app, kind):
    tab = app.tab("kohonen")
    app.choose(tab.source.kind, kind)
    app.click(tab.panel.mapping.more)
    app.set(tab.panel.mapping, "columns", "7")
    app.choose(tab.panel.mapping.editors["lattice"], "hexagonal" if len(kind) % 2 else "rectangular")
    app.train("kohonen")
    assert len(tab.bar.titles) >= 5
    for name in tab.bar.titles:
        image = show(app, tab, name).grab().toImage()
        assert len(np.unique(np.frombuffer(image.constBits(), np.uint32))) > 20
    assert app.project.map.plan.samples.kind.name == kind
    assert app.project.map.map.done


def test_a_click_on_an_empty_map_does_nothing_and_on_a_neuron_shows_it(app):
    tab = app.tab("kohonen")
    app.click(tab.space)
    app.qtbot.keyClick(tab.space, Qt.Key.Key_Right)
    assert tab.selected is None
    app.set(tab.panel.mapping, "rows", "7")
    app.train("kohonen")
    grid = show(app, tab, "hits")
    app.click(grid, point(*grid.cells().centres[23]))
    hits = tab.player.scene.fit.hits[23]
    assert tab.details.neuron.title.text() == "Row 2, column 3"
    assert tab.details.neuron.count.text() == f"{hits} samples"
    assert len(tab.details.neuron.members.toPlainText().splitlines()) == hits


def test_the_drawing_lights_up_its_winner(app):
    tab = app.tab("kohonen")
    app.choose(tab.source.kind, "alphabet")
    app.train("kohonen")
    app.until(lambda: tab.player.scene.labels)
    for digit in 1, 4, 7:
        app.pick(digit)
        assert tab.player.scene.labels[on_show(tab).moment.winner] == str(digit)


def test_a_run_does_not_outlive_its_samples(app):
    tab = app.tab("kohonen")
    app.choose(tab.source.kind, "drawing")
    app.click(tab.run_controls.play)
    app.until(lambda: tab.player.step)
    app.stroke((2, 2))
    app.qtbot.wait(60)
    assert not tab.player.playing
    assert "out of date" in tab.banner.text.text()
    assert tab.run_controls.play.text() == "Train"


def test_painted_samples_are_followed_by_a_growing_map(app):
    tab = app.tab("kohonen")
    app.choose(tab.source.kind, "painted")
    assert not tab.run_controls.play.isEnabled()
    app.drag(tab.space, at(tab, 0.1, 0.2), at(tab, 0.3, 0.2))
    app.click(tab.panel.grow, point(8, 8))
    app.train("kohonen")
    assert tab.player.scene.map.weights[:, 1].max() < 0.3
    app.click(tab.tools.buttons["move"])
    app.drag(tab.space, at(tab, 0.2, 0.2), at(tab, 0.2, 0.5), at(tab, 0.2, 0.8))
    app.until(lambda: tab.player.over and not tab.player.task.busy)
    neurons = tab.player.scene.map
    assert neurons.weights[:, 1].min() > 0.7
    assert f"{neurons.deaths} dead" in texts_of(tab.space.svg().decode())
    app.menu("Undo")
    assert app.project.source_named("painted").points[:, 1].max() < 0.3


def test_a_table_is_mapped_saved_and_restored(open_window, tmp_path):
    rows = "".join(f"<b>{n % 3};{n};{n % 7},5;{n % 5};{n * n};9\n" for n in range(40))
    Path("t.csv").write_text("kind;a;b;c;d;e\n" + rows + "x;1;;2;3;9\n")
    app = open_window()
    tab = app.tab("kohonen")
    app.window.files.open([Path("t.csv")])
    app.until(lambda: tab.player.ready)
    assert tab.panel.summary.text() == "41 samples, 5 dimensions, 1 missing value skipped"
    assert "Projected from 5 dimensions" in tab.player.scene.projection.note
    app.unfold(tab.panel.table)
    tab.panel.table.item(2).setCheckState(0, Qt.CheckState.Unchecked)
    app.train("kohonen")
    assert tab.panel.summary.text() == "41 samples, 4 dimensions"
    with app.answering(tmp_path / "m.retina"):
        app.menu("Save")

    again = open_window()
    again.window.files.open([Path("m.retina")])
    restored = again.tab("kohonen")
    again.until(lambda: restored.player.scene and restored.player.scene.fit)
    assert np.array_equal(restored.player.scene.map.weights, tab.player.scene.map.weights)
    assert restored.player.curves == tab.player.curves
    again.qtbot.keyClick(restored.timeline.slider, Qt.Key.Key_Home)
    again.until(lambda: restored.player.scene.map.step == 0)
    assert not again.document.unsaved


def test_undo_brings_back_a_map_with_its_samples(app):
    tab = app.train("kohonen")
    weights = tab.player.scene.map.weights
    app.choose(tab.source.kind, "painted")
    assert app.project.map is None
    assert not tab.space.grab().isNull()
    app.menu("Undo")
    assert np.array_equal(tab.player.scene.map.weights, weights)
    assert tab.source.kind.currentData() == "square"


def test_a_step_is_forgotten_when_its_sample_goes(app):
    tab = app.tab("kohonen")
    app.click(tab.panel.grow, point(8, 8))
    app.step(tab)
    app.set(tab.panel.forms[type(app.project.source)], "count", "3")
    assert tab.player.scene.map.update is None
    assert not tab.space.grab().isNull()
    assert len(app.project.map.plan.samples) == 3


def test_a_table_goes_from_its_file_to_groups_a_figure_and_its_rows(app, retina, tmp_path):
    write_towns()
    Path("towns.csv").write_text("Weather of 2020\n" + Path("towns.csv").read_text())
    app.window.files.open([Path("towns.csv")])
    tab = app.train("kohonen")
    assert not app.editor.isVisible()
    assert tab.current == "groups"
    assert tab.panel.file.text() == "towns"
    app.unfold(tab.panel.table)
    assert "title “Weather of 2020”" in tab.panel.table.asides.text()
    app.until(lambda: tab.group_bar.count.value() == 3)
    app.qtbot.keyClick(tab.group_bar.count, Qt.Key.Key_Up)
    app.until(lambda: len(tab.player.scene.grouping.groups) == 4)
    for action, name in ("Figure: Groups", "a.svg"), ("Rows with", "a.csv"), ("Save", "a.retina"):
        with app.answering(tmp_path / name):
            app.menu(action)
    retina("map towns.csv --clusters 4 --annotated b.csv --figure b.svg")
    assert rows_of("a.csv") == rows_of("b.csv")
    assert load_project("a.retina").map.groups == 4
    texts = texts_of(Path("a.svg").read_text("utf-8"))
    assert texts == texts_of(Path("b.svg").read_text("utf-8"))
    assert texts[0] == "towns · 5×8, analysis"
    assert any(text.startswith("Group 4 · ") for text in texts)

    Path("new.csv").write_text("town,height,heat,rain\nPeak,50.5,10,300\n")
    with app.answering(tmp_path / "new.csv"):
        app.click(tab.group_bar.place)
    app.until(lambda: tab.player.scene.new_rows)
    ((winner, name, _),) = tab.player.scene.new_rows
    assert (name, tab.player.scene.labels[winner]) == ("Peak", "high")
    with app.answering(tmp_path / "c.csv"):
        app.menu("New rows")
    assert rows_of("c.csv")[0]["neuron"] == str(winner)

    app.set(tab.panel.mapping, "rows", "4")
    app.train("kohonen")
    app.until(lambda: tab.player.scene.grouping)
    assert [each.groups for each in app.project.map_history.results] == [4, 4]
    assert tab.group_bar.count.value() == 4
    app.choose(tab.source.kind, "alphabet")
    assert app.editor.isVisible()
    app.choose(tab.source.kind, "square")
    assert app.project.mapping == MapSettings()


def test_a_map_of_drawings_answers_on_the_retina_and_under_noise(app):
    app.train()
    tab = app.tab("kohonen")
    app.choose(tab.source.kind, "alphabet")
    app.train("kohonen")
    app.pick(4)
    verdict = app.editor.findChild(VerdictPanel)
    app.until(lambda: verdict.detail.text().startswith("The map's answer"))
    assert verdict.headline.text() == "Recognised: 4"
    noise = app.tab("noise")
    assert not verdict.detail.text().startswith("The map's answer")
    app.until(lambda: noise.comparison)
    assert [curve.name for curve in noise.accuracy.curves] == ["Constant rate", "Map: 14×20, analysis", "Limit"]
    noise.level.slider.setValue(10)
    network, mapped = noise.comparison.learned.accuracy[:, 4]
    noise.subject.activated.emit(1)
    assert mapped > network
    app.until(lambda: f"{100 * mapped:.1f}" in noise.headline.text())


def test_cities_are_placed_by_clicking_and_toured(app):
    app.menu("A tour")
    tab = app.tab("kohonen")
    app.click(tab.source.clear)
    for x, y in (0.1, 0.1), (0.9, 0.9), (0.5, 0.5), (0.9, 0.1), (0.1, 0.9), (0.5, 0.5):
        app.click(tab.space, at(tab, x, y))
    app.train("kohonen")
    app.until(lambda: tab.player.scene.tour)
    assert tab.player.scene.tour.length == pytest.approx(3.2, abs=0.03)
    assert len(tab.player.scene.map.weights) == 16
    app.click(tab.space, at(tab, 0.5, 0.3))
    assert len(app.project.source_named("cities").points) == 5
    assert tab.banner.isHidden()
    assert "out of date" in " ".join(" ".join(texts_of(tab.space.svg().decode())).split())


def test_a_pictures_colours_are_reduced(app):
    app.menu("A sunset")
    tab = app.train("kohonen")
    app.until(lambda: tab.player.scene.fit)
    before, after = app.project.source.picture, tab.player.scene.repainted
    assert tab.current == "picture"
    assert not on_show(tab).grab().isNull()
    assert 12 < len(np.unique(after.reshape(-1, 3), axis=0)) <= 16
    assert np.abs(after - before.astype(int)).mean() < 10


def test_a_ring_has_one_size_in_the_form(app):
    form = app.tab("kohonen").panel.mapping
    app.choose(form.editors["topology"], "ring")
    assert not form.editors["rows"].isVisible()
    assert form.editors["columns"].value() == 100
    app.set(form, "columns", "250")
    assert app.project.mapping.shape == (1, 250)


def test_cities_are_placed_with_the_keys_too(app):
    app.window.files.open_map_example("cities")
    space, count = app.tab("kohonen").space, len(app.project.source_named("cities").points)
    app.until(lambda: not space.blank and space.tool == "city")
    space.leaveEvent(None)  # wherever the mouse was, start from the middle
    for key in Qt.Key.Key_Right, Qt.Key.Key_Right, Qt.Key.Key_Up, Qt.Key.Key_Space:
        app.qtbot.keyClick(space, key)
    assert len(app.project.source_named("cities").points) == count + 1
    assert app.project.source_named("cities").points[-1] == pytest.approx([0.55, 0.525])


def test_beside_the_editor_and_the_settings_the_figures_keep_their_whole_names(app):
    tab = app.train("kohonen")
    app.choose(tab.panel.recipe, "own")
    app.unfold(tab.panel)
    app.qtbot.wait(20)
    assert tab.tools.isVisible()
    assert tab.bar.tabs.width() >= tab.bar.tabs.sizeHint().width()


def test_a_ring_through_every_city_has_no_error(app):
    app.menu("A tour of cities")
    app.train("kohonen")
    app.settle()
    assert app.window.frame.status.text().startswith("Quantisation error 0,")


def test_a_missing_class_is_grey_in_every_figure(app):
    rows = [f"{row % 3 + row / 100},{row % 5 / 3},{'abc'[row % 3] if row else ''}" for row in range(30)]
    Path("t.csv").write_text("\n".join(["x,y,class", *rows]))
    app.tab("kohonen")
    app.window.files.open([Path("t.csv")])
    app.train("kohonen")
    samples = app.workspace.kohonen.scene.samples
    shown = {name: colour.name() for name, colour in zip(samples.classes, class_colours(samples), strict=True)}
    assert shown == {"?": LIGHT.faint, "a": LIGHT.nth(0), "b": LIGHT.nth(1), "c": LIGHT.nth(2)}
